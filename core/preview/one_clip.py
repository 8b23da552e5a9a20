"""The preview's two games, made to play one clip exactly as it is keyed.

A game blends a clip in and out, stretches it to a bolt time, and stops it for a hit. A review should not:
there, each frame has the pose that the animator gave it.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..control import take as control
from ..control.checks import check_moveset
from ..control.fighters import Stats
from ..control.moveset import Command, Move, Moveset
from ..control.timeline import Event, Timeline
from ..feel.frame import Frame
from ..feel.geometry import Geometry
from ..feel.pose import Pose
from ..feel.profile import Profile
from ..feel.take import Input
from ..maths.vectors import Vec3, mix_points
from ..weapon.clips import FIRE_ROLES, LIVE_FIRE_ROLES, SHOT_ROLES, GunClips
from .combo import Combo
from .figure import Figure, Play
from .fired import Fired
from .hud import Hud
from .picture import Picture
from .scenery import Scenery
from .settings import Options
from .shooter import Shooter

_SETTLING = 0.5  # seconds in which the springs come to rest, once the gun is in its place
_DRAWN = (
    *("hitbox", "trail", "projectile", "weapon_visible", "camera_shake"),
    *("invincible", "super_armour", "parry", "block"),
)
_FAR_AWAY = Stats(position=(0.0, 1e4, 0.0))  # a fight needs an opponent
_PLAY = "play"


def events_of(timeline: Timeline) -> list[Fired]:
    """A clip's events at their keyed times, in seconds from its start. A span counts as it opens."""
    starts = ((cue.time, timeline.events[cue.event]) for cue in timeline.cues if cue.phase != "close")
    return [Fired(time, event.type, event.params) for time, event in starts]


class GunClip(Shooter):
    """One of a gun's clips with the feel on top. It begins at `start`, when the gun is up and still.

    `spans` are its `feel_weight` spans, timed from its own start. A fire clip gets its shot, and a sprint
    clip its run. Only that shot is in `fired`. A clip that `holds_stance` takes the gun to the hip by its
    own keys, so the feel leaves the gun alone.
    """

    def __init__(
        self,
        figure: Figure,
        clips: GunClips,
        geometry: Geometry,
        profile: Profile,
        seed: int,
        scenery: Scenery,
        clip: str,
        sight: str = "",
        spans: Sequence[Input] = (),
        holds_stance: bool = False,
    ) -> None:
        self._clip, self._idle, self._holds_stance = clip, clips.roles.get("idle"), holds_stance
        self._role = role = next((role for role, name in clips.roles.items() if name == clip), "")
        runs = role == "sprint" and not sight
        self.start = (
            profile.ads.in_time + _SETTLING if sight else profile.sprint.in_time + _SETTLING if runs else 0.0
        )
        self._mode = profile.fire.mode
        self.follow_through = (
            _SETTLING if role in LIVE_FIRE_ROLES else 0.0
        )  # for the kick, after the clip's end
        quiet = {name: replace(timeline, events=()) for name, timeline in clips.timelines.items()}
        one_shot = replace(profile.fire, mode="semi")
        super().__init__(
            figure, replace(clips, timelines=quiet), geometry, replace(profile, fire=one_shot), seed, scenery
        )
        if sight:
            self.feed(Input(0.0, aim=True, sight=sight))
        elif runs:
            self.feed(Input(0.0, sprint=True, move=(0.0, 1.0)))
        if role in LIVE_FIRE_ROLES:
            self.feed(Input(self.start, fire=True))
        for span in () if role in ("idle", *SHOT_ROLES) else spans:  # as in a game
            self.feed(replace(span, at=self.start + span.at))

    def _pose(self, frame: Frame) -> None:
        self.walker.feet = self.scenery.feet  # a sprint would soon reach the range's wall
        duration, role = self.figure.reels[self._clip].duration, self._role
        time = min(max(frame.time - self.start, 0.0), duration)
        idle = (play for play in frame.plays if play.clip == self._idle)
        shown = frame._replace(
            plays=(*idle, Play(self._clip, time, additive=role in FIRE_ROLES)),
            fire_mode=self._mode,
            clip=self._clip,
            clip_time=time,
            action=role if role.startswith(("reload", "holster")) else frame.action,
            action_progress=time / duration if duration else 1.0,
        )
        super()._pose(shown._replace(gun=Pose(), eye=Pose()) if self._holds_stance else shown)


class BakedTake(Shooter):
    """A gun's baked take: its input moves the camera and fires, and its keys pose the gun.

    So polish, edits and the clip underneath all show. The keys begin `start` seconds into the input. Nothing
    is in `fired`, since the take's events are its markers.
    """

    def __init__(
        self,
        figure: Figure,
        clips: GunClips,
        geometry: Geometry,
        profile: Profile,
        seed: int,
        scenery: Scenery,
        clip: str,
        start: float,
    ) -> None:
        self._clip, self._start = clip, start
        super().__init__(figure, clips, geometry, profile, seed, scenery)

    def advance_to(self, time: float) -> None:
        super().advance_to(time)
        self.fired.clear()

    def _pose(self, frame: Frame) -> None:
        time = min(max(frame.time - self._start, 0.0), self.figure.reels[self._clip].duration)
        played = (Play(self._clip, time),)
        super()._pose(frame._replace(plays=played, gun=Pose(), clip=self._clip, clip_time=time))


def alone(clip: str, timeline: Timeline) -> Moveset:
    """A moveset that plays just this clip, with those of its events that the preview can draw."""

    def with_events(*events: Event) -> Moveset:
        # It outlasts the clip, so that the last frame is still the clip's.
        length = (timeline.length or 0.0) + timeline.fps
        played = Timeline(length, timeline.fps, events=events, in_place=timeline.in_place)
        moves: dict[str, tuple[Move, ...]] = {"": (Move(_PLAY, clip),)}
        return Moveset(
            timeline.fps, blend=0.0, commands={_PLAY: Command()}, weapons=moves, clips={clip: played}
        )

    def can_play(event: Event) -> bool:
        return not any(problem.severity == "error" for problem in check_moveset(with_events(event)))

    def harmless(event: Event) -> Event:
        kept = {
            key: value
            for key, value in event.params.items()
            if key not in ("hit", "on_hit", "on_end", "cost")
        }
        return replace(event, params=kept)

    return with_events(*filter(can_play, (harmless(e) for e in timeline.events if e.type in _DRAWN)))


class CharacterClip(Combo):
    """One of a character's clips, with nobody to hit. `moveset` comes from `alone`."""

    def __init__(self, figure: Figure, moveset: Moveset, scenery: Scenery) -> None:
        super().__init__(figure, moveset, control.Take(targets={"dummy": _FAR_AWAY}), Options(), scenery)
        self.dummies.clear()
        self.fight.controller.feed(control.Input(command=_PLAY))
        self.advance_to(0.0)

    def advance_to(self, time: float) -> None:
        """Goes straight to the time, where a fight would stop at its last fixed step."""
        fight, share = self.fight, 1 - 0.5 ** ((time - self.time) / 0.15)
        fight.controller.advance_to(time)
        fight.state, fight.game_time = fight.controller.state(), time
        self._focus = mix_points(self._focus, self._framing()[0], share)
        self._pose()

    def picture(self, aspect: float) -> Picture:
        picture = super().picture(aspect)
        picture.hud = Hud(aspect)  # the readouts are all about a fight
        return picture

    def _framing(self) -> tuple[Vec3, float, float]:
        right, forward, _ = self.fight.arena.player.position
        return (right, forward, 0.55 * self._height), 0.0, 2.45 * self._height
