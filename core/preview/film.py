"""A game as the frames of a video, with the events that fire on the way."""

import bisect
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..control.clock import STEP
from ..data.shortening import shortened
from .combo import Combo
from .event_feed import feed_for
from .fired import Fired
from .hud import DIM, MARGIN, PLATE, RIGHT, Hud
from .one_clip import CharacterClip
from .picture import Picture
from .shooter import Shooter
from .video_options import VideoOptions

_JUST_AFTER = 1e-6  # seconds; what happens at a frame's own instant shows in that frame
_LONGEST_TICK = 1 / 60
_COUNTER = (440.0, 104.0)


@dataclass
class Film:
    """A game to be filmed, for `seconds` from `start` on its clock.

    The times in `fired` count from that start.
    """

    game: Shooter | Combo
    seconds: float
    options: VideoOptions
    scene_fps: float
    first_frames: Mapping[str, float]  # where each clip starts on the animator's timeline
    start: float = 0.0
    keyed: Sequence[Fired] = ()  # the events of a clip that plays alone, which the game does not fire
    fired: list[Fired] = field(default_factory=list, init=False)  # so far

    def pictures(self) -> Iterator[Picture]:
        """Plays the game, once, and gives each frame of the video."""
        options, (width, height) = self.options, self.options.size
        step, waiting, heard = options.speed / options.rate(self.scene_fps), list(self.keyed), 0
        feed = feed_for(self.game)
        for number in range(options.count_frames(self.seconds, self.scene_fps)):
            time = min(number * step, self.seconds)
            self._advance_to(self.start + time + _JUST_AFTER)
            due = bisect.bisect(waiting, time + _JUST_AFTER, key=lambda event: event.time)
            keyed, waiting = waiting[:due], waiting[due:]
            played, heard = self.game.fired[heard:], len(self.game.fired)
            if any(event.type == "fire" for event in keyed):  # a fire clip's marker is that same shot
                played = []
            # A fight's step can end a little after the frame, but a sound must not follow its picture.
            fresh = [e._replace(time=min(max(e.time - self.start, 0.0), time)) for e in played] + keyed
            self.fired += fresh
            feed.add(fresh)
            picture = self.game.picture(width / height)
            if not options.readouts:
                picture.hud = Hud(width / height)
            if options.events:
                feed.draw(picture.hud, time)
            if options.frame_numbers:
                self._draw_counter(picture.hud, time)
            yield picture

    def _advance_to(self, time: float) -> None:
        game = self.game
        if isinstance(game, Combo) and not isinstance(game, CharacterClip):
            time = max(math.ceil((time - 2 * _JUST_AFTER) / STEP), 1) * STEP
        before = game.time
        ticks = math.ceil((time - before) / _LONGEST_TICK - 1e-3) or 1
        for tick in range(1, ticks + 1):
            game.advance_to(max(before + (time - before) * tick / ticks, game.time))

    def _draw_counter(self, hud: Hud, time: float) -> None:
        """Draws the clip's name and frame, and the time, at the top left."""
        (clip, seconds), speed = self._playing(), self.options.speed
        top, left, right = Hud.HEIGHT - MARGIN, MARGIN + 16, MARGIN + _COUNTER[0] - 16
        hud.box(MARGIN, top - _COUNTER[1], *_COUNTER, PLATE)
        hud.text(shortened(clip or "no clip", lambda text: len(text) < 28), left, top - 34, 26, DIM)
        if clip:
            frame = math.floor(self.first_frames[clip] + seconds * self.scene_fps + 1e-3)
            hud.text(f"frame {frame}", left, top - 86, 44)
        hud.text(f"{time:.2f} s" + f"  {speed:.2g}×" * (speed != 1), right, top - 86, 26, DIM, RIGHT)

    def _playing(self) -> tuple[str, float]:
        """The topmost clip in the pose, and the time in it."""
        if isinstance(self.game, Shooter):
            return self.game.frame.clip or "", self.game.frame.clip_time
        base = self.game.state.base
        return (base.clip, base.time) if base else ("", 0.0)
