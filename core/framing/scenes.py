"""What there is to look at: each clip in each view that a player can have, and what the feel does."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..feel.frame import Frame
from ..feel.inputs import Input
from ..maths.transforms import Array
from ..preview.feel_track import HIP, LEAD_IN, SPRINT, WALL, Feel, FeelTrack, Performance
from ..preview.figure import Figure
from ..preview.scenery import Scenery
from ..preview.shooter import Shooter
from ..weapon.strips import Play
from ..weapon.weapon import Weapon

FIRING = "firing"

_RATE = 60  # pictures a second, at least: a game shows what lies between a clip's frames
_BURST = 1.5  # seconds
_WALLS = 16  # distances
_NEVER_AIMED = ("sprint", "sprint_pose", "holster")  # aiming ends a sprint, and holstering ends aiming


class Still(NamedTuple):
    frame: float
    skin: Array  # in the camera's space
    fov: float


class Scene(NamedTuple):
    view: str  # the hip, or a sight's name
    line: str  # the first view with the same line of sight, as a gun without a scope has two
    clip: str  # empty for the base pose
    feel: str  # empty for a clip alone; else firing, sprint or wall
    stills: Iterator[Still]


class Scenes:
    """Makes the scenes that the framing check looks at.

    `gun` is the gun at rest, whose clip is the idle. `ranges` has each clip's first and last frame.
    """

    def __init__(self, figure: Figure, gun: Performance, ranges: Mapping[str, tuple[float, float]]) -> None:
        profile = replace(gun.profile, ads=replace(gun.profile.ads, view="first_person"))
        self._gun, self._ranges = replace(gun, profile=profile), {"": (0.0, 0.0), **ranges}
        self._shooter = Shooter(figure, gun.clips, gun.geometry, profile, gun.seed, Scenery([]))

    def all(self, roles: Mapping[str, str]) -> list[Scene]:
        """Lists the scenes view by view, each view starting with the gun at rest.

        `roles` has the name of each role's clip.
        """
        idle, scenes = self._gun.clip, []
        for view, line in self._views().items():
            left_out = {"", idle, *(roles.get(role) for role in _NEVER_AIMED if view != HIP)}
            for clip in (idle, *(clip for clip in self._ranges if clip not in left_out)):
                scenes.append(Scene(view, line, clip, "", self._playing(view, clip)))
            scenes.append(Scene(view, line, idle, FIRING, self._feeling(view, "firing", _BURST)))
            if view == HIP:
                scenes.append(Scene(view, line, idle, WALL, self._nearing_a_wall()))
            if view == HIP and SPRINT not in roles:
                period = self._gun.profile.sprint.period
                scenes.append(Scene(view, line, idle, SPRINT, self._feeling(SPRINT, "still", period)))
        return scenes

    def _views(self) -> dict[str, str]:
        firsts: dict[object, str] = {}
        sights = self._gun.geometry.sights
        return {HIP: HIP} | {s.name: firsts.setdefault((s.camera, s.aim, s.rotation), s.name) for s in sights}

    def _playing(self, view: str, clip: str) -> Iterator[Still]:
        held, (start, end) = self._track(view, "none").at(0), self._ranges[clip]
        for frame in self._frames(start, end, _RATE):
            plays = (Play(clip, (frame - start) / self._gun.fps),) if clip else ()
            yield self._still(frame, held._replace(plays=plays))

    def _feeling(self, place: str, feel: Feel, seconds: float) -> Iterator[Still]:
        track, start = self._track(place, feel), self._ranges[self._gun.clip][0]
        # A kick comes and goes within a frame or two.
        for frame in self._frames(start, start + seconds * self._gun.fps, 2 * _RATE):
            yield self._still(frame, track.at(frame - start))

    def _nearing_a_wall(self) -> Iterator[Still]:
        gun, held = self._gun, self._track(HIP, "none").at(0)
        ads, weapon = gun.profile.ads, Weapon(gun.profile, gun.geometry, gun.seed, gun.clips)
        reach = gun.geometry.muzzle[1] + ads.hip_offset[1] * ads.strength
        for step in range(1, _WALLS + 1):
            weapon.feed(Input(weapon.time, wall=reach - gun.profile.wall.depth * step / _WALLS))
            yield self._still(self._ranges[gun.clip][0], weapon.step(LEAD_IN)._replace(plays=held.plays))

    def _track(self, place: str, feel: Feel) -> FeelTrack:
        return FeelTrack(replace(self._gun, place=place, feel=feel))

    def _frames(self, start: float, end: float, rate: float) -> list[float]:
        """The frames to look at: both ends, every whole frame, and even steps between those."""
        steps = max(math.ceil(rate / self._gun.fps - 0.01), 1)
        inner = np.arange(math.floor(start * steps) + 1, math.ceil(end * steps)) / steps
        return list(np.unique([start, *inner, end]).tolist())

    def _still(self, frame: float, state: Frame) -> Still:
        shooter = self._shooter
        shooter.show(state)
        return Still(
            frame, np.linalg.inv(shooter.camera) @ shooter.figure.skin(shooter.worlds), state.gun_fov
        )
