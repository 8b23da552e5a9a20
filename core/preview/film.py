"""A game as the frames of a video, with the events that fire on the way."""

import bisect
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..control.clock import STEP
from . import film_hud
from .combo import Combo
from .fired import Fired
from .hud import Hud
from .one_clip import CharacterClip
from .picture import Picture
from .shooter import Shooter
from .video_options import VideoOptions

_JUST_AFTER = 1e-6  # seconds; what happens at a frame's own instant shows in that frame
_LONGEST_TICK = 1 / 60


@dataclass
class Film:
    """`seconds` of a game, from `start` on its clock. The times in `fired` count from that start."""

    game: Shooter | Combo
    seconds: float
    options: VideoOptions
    scene_fps: float
    first_frames: Mapping[str, float]  # where each clip starts on the animator's timeline
    start: float = 0.0
    clip: str = ""  # the one under review; none for a take
    keyed: Sequence[Fired] = ()  # that clip's events, which the game does not fire
    fired: list[Fired] = field(default_factory=list, init=False)  # so far

    def pictures(self) -> Iterator[Picture]:
        """Plays the game, once, and gives each frame of the video."""
        options, (width, height) = self.options, self.options.size
        step, waiting, heard = options.speed / options.rate(self.scene_fps), list(self.keyed), 0
        for number in range(options.count_frames(self.seconds, self.scene_fps)):
            time = min(number * step, self.seconds)
            self._advance_to(self.start + time + _JUST_AFTER)
            due = bisect.bisect(waiting, time + _JUST_AFTER, key=lambda event: event.time)
            keyed, waiting = waiting[:due], waiting[due:]
            played, heard = self.game.fired[heard:], len(self.game.fired)
            if any(event.type == "fire" for event in keyed):  # a fire clip's marker is that same shot
                played = []
            # A fight's step can end a little after the frame, but a sound must not follow its picture.
            self.fired += [e._replace(time=min(max(e.time - self.start, 0.0), time)) for e in played] + keyed
            picture = self.game.picture(width / height)
            if not options.readouts:
                picture.hud = Hud(width / height)
            self._annotate(picture.hud, time)
            yield picture

    def _advance_to(self, time: float) -> None:
        game = self.game
        if isinstance(game, Combo) and not isinstance(game, CharacterClip):
            time = max(math.ceil((time - 2 * _JUST_AFTER) / STEP), 1) * STEP
        before = game.time
        ticks = math.ceil((time - before) / _LONGEST_TICK - 1e-3) or 1
        for tick in range(1, ticks + 1):
            game.advance_to(max(before + (time - before) * tick / ticks, game.time))

    def _annotate(self, hud: Hud, time: float) -> None:
        if self.options.frame_numbers:
            clip, seconds = self._playing()
            frame = self._frame(clip, seconds) if clip else None
            film_hud.draw_counter(hud, clip, frame, time, self.options.speed)
        if self.options.events:
            events = [
                (str(self._frame(self.clip, event.time)) if self.clip else f"{event.time:.2f} s", event)
                for event in self.fired[-film_hud.MOST_EVENTS :]
            ]
            film_hud.draw_events(hud, events, time, self.options.frame_numbers)

    def _playing(self) -> tuple[str, float]:
        """The topmost clip in the pose, and the time in it."""
        if isinstance(self.game, Shooter):
            return self.game.frame.clip or "", self.game.frame.clip_time
        base = self.game.state.base
        return (base.clip, base.time) if base else ("", 0.0)

    def _frame(self, clip: str, seconds: float) -> int:
        return math.floor(self.first_frames[clip] + seconds * self.scene_fps + 1e-3)
