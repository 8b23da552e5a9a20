"""What there is to look at: each clip in each view that a player can have, and what the feel does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..feel.geometry import Geometry
from ..feel.inputs import Input
from ..feel.profile import Profile
from ..maths.transforms import Array
from ..preview.figure import Figure
from ..preview.scenery import Scenery
from ..preview.shooter import Shooter
from ..rig.findings import HIP
from ..weapon.clips import GunClips
from ..weapon.strips import Play

_RATE = 60  # pictures a second, at least: a game shows what lies between a clip's frames
_SETTLED = 60.0  # seconds after which any blend has ended
_BURST, _MOST_SHOTS = 1.5, 10  # seconds of firing, and the shots in them
_NEVER_AIMED = ("sprint", "holster")  # aiming ends the one, and the other ends aiming


class Still(NamedTuple):
    frame: float
    skin: Array  # in the camera's space
    fov: float


class Scene(NamedTuple):
    view: str  # `HIP`, or a sight's name
    clip: str  # empty for the base pose
    feel: str  # empty for a clip; else firing, sprint or wall
    stills: Iterator[Still]


@dataclass
class Scenes:
    figure: Figure
    clips: GunClips
    geometry: Geometry
    profile: Profile
    seed: int
    ranges: dict[str, tuple[float, float]]  # each clip's first and last frame
    fps: float

    def all(self) -> list[Scene]:
        """View by view. Each view starts with the gun at rest, which is the idle or else the base pose."""
        roles, scenes = self.clips.roles, []
        idle = roles.get("idle", "")
        for view in self._views():
            left_out = {idle, *(roles.get(role) for role in _NEVER_AIMED if view != HIP)}
            clips = [idle, *(clip for clip in self.ranges if clip not in left_out)]
            scenes += [Scene(view, clip, "", self._playing(view, clip)) for clip in clips]
            scenes.append(Scene(view, idle, "firing", self._firing(view)))
            if view == HIP and "sprint" not in roles:
                scenes.append(Scene(view, idle, "sprint", self._sprinting()))
            if view == HIP:
                scenes.append(Scene(view, idle, "wall", self._at_a_wall()))
        return scenes

    def _views(self) -> list[str]:
        """The hip, and each sight that shows something of its own."""
        views: dict[object, str] = {}
        for sight in self.geometry.sights:
            fov = self._standing(sight.name).frame.gun_fov
            views.setdefault((sight.camera, sight.aim, sight.rotation, fov), sight.name)
        return [HIP, *views.values()]

    def _standing(self, view: str) -> Shooter:
        profile = replace(self.profile, breathing=replace(self.profile.breathing, enabled=False))
        shooter = Shooter(self.figure, self.clips, self.geometry, profile, self.seed, Scenery([]))
        shooter.feed(Input(0.0, view="first_person", aim=view != HIP, sight=None if view == HIP else view))
        shooter.advance_to(_SETTLED)
        return shooter

    def _playing(self, view: str, clip: str) -> Iterator[Still]:
        shooter, (start, end) = self._standing(view), self.ranges.get(clip, (0.0, 0.0))
        steps = math.ceil(_RATE / self.fps - 0.01)
        inner = np.arange(math.floor(start * steps) + 1, math.ceil(end * steps)) / steps
        for frame in np.unique([start, *inner, end]).tolist():
            shooter.show((Play(clip, (frame - start) / self.fps),) if clip else ())
            yield _still(shooter, frame)

    def _firing(self, view: str) -> Iterator[Still]:
        shooter = self._standing(view)
        fire = shooter.weapon.profile.fire
        pulls = 1 if fire.mode == "auto" else min(math.ceil(_BURST / fire.interval), _MOST_SHOTS)
        for pull in range(pulls):
            shooter.feed(Input(_SETTLED + pull * fire.interval * 1.01, fire=False))
            shooter.feed(Input(_SETTLED + pull * fire.interval * 1.01, fire=True))
        return self._running(shooter, _BURST, 2 * _RATE)  # a kick peaks within a frame or two

    def _sprinting(self) -> Iterator[Still]:
        shooter, sprint = self._standing(HIP), self.profile.sprint
        shooter.feed(Input(_SETTLED, sprint=True))
        return self._running(shooter, sprint.in_time + sprint.period, _RATE)

    def _at_a_wall(self) -> Iterator[Still]:
        shooter = self._standing(HIP)
        shooter.feed(Input(_SETTLED, wall=0.0))
        return self._running(shooter, 2 * self.profile.wall.time, 2 * _RATE)

    def _running(self, shooter: Shooter, seconds: float, rate: float) -> Iterator[Still]:
        first = self.ranges.get(self.clips.roles.get("idle", ""), (0.0,))[0]
        for step in range(1, math.ceil(seconds * rate) + 2):
            shooter.advance_to(_SETTLED + step / rate)
            yield _still(shooter, first)


def _still(shooter: Shooter, frame: float) -> Still:
    skin = np.linalg.inv(shooter.camera) @ shooter.figure.skin(shooter.worlds)
    return Still(frame, skin, shooter.frame.gun_fov)
