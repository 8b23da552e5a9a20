"""A take as keys for the gun and the camera."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..transforms import Array, continuous
from .blend import MOMENT
from .geometry import Geometry
from .keys import ANGLE, MIN_SPACING, Key, Rigid, arms_of, grid, keys_between, rigid_follows, spaced
from .pose import inverse, minus, multiply, plus, rotate
from .profile import Profile
from .solver import Frame, Solver, playing
from .take import Take

_LONGEST_GAP = 1 / 24  # probed in quarters, which is fine enough to notice anything that moves


@dataclass(frozen=True, eq=False)
class CameraTrack:
    """On the clip's times, in the iron camera's rest space."""

    locations: Array  # the view camera: the active sight's camera bone, moved by feel
    rotations: Array
    fov: Array  # vertical, in degrees
    # The gun's keys are relative to the camera, so to look through it, move the whole rig by this.
    # It turns about the iron camera, and keeps the active camera bone on the view camera.
    rig_locations: Array
    rig_rotations: Array
    headings: Array  # the yaw and pitch of the player's own turning, which none of the above includes


class TakeKeys(NamedTuple):
    times: Array
    locations: Array
    rotations: Array
    camera: CameraTrack
    shots: tuple[float, ...]
    bolts: tuple[float, ...]


class _Sample(NamedTuple):
    gun: Rigid
    view: Rigid
    rig: Rigid
    fov: float
    heading: tuple[float, float]


def sample_take(
    profile: Profile, geometry: Geometry, take: Take, seed: int, extra_times: Iterable[float]
) -> TakeKeys:
    events, shots, bolts = _events(playing(profile, take, geometry, seed), take.duration)
    peaks = _peaks(profile, shots)
    needed = spaced((0.0, take.duration, *shots), extra_times)
    times = spaced(needed, events, peaks, grid(take.duration, math.ceil(take.duration / _LONGEST_GAP)))
    solver = playing(profile, take, geometry, seed)
    fixed = [Key(time, _sample(solver.advance_to(time))) for time in times]

    arms = arms_of(geometry)

    def follows(a: _Sample, b: _Sample, share: float, actual: _Sample) -> bool:
        return (
            rigid_follows(a.gun, b.gun, share, actual.gun, arms)
            and rigid_follows(a.view, b.view, share, actual.view)
            and rigid_follows(a.rig, b.rig, share, actual.rig)
            and abs(a.fov + (b.fov - a.fov) * share - actual.fov) <= ANGLE
        )

    # Every event is at a fixed key or within MIN_SPACING of one, so the solver can be read between them.
    solver = playing(profile, take, geometry, seed)
    keys = fixed[:1]
    for start, end in itertools.pairwise(fixed):
        solver.advance_to(min(start.time + MIN_SPACING, end.time))
        keys += [*keys_between(start, end, lambda time: _sample(solver.frame_at(time)), follows), end]
    keys = _without_still_keys(keys, set(needed))

    gun, view, rig, fov, headings = zip(*(key.value for key in keys), strict=True)
    camera = CameraTrack(*_arrays(view), np.array(fov), *_arrays(rig), np.array(headings))
    return TakeKeys(np.array([key.time for key in keys]), *_arrays(gun), camera, tuple(shots), tuple(bolts))


def _peaks(profile: Profile, shots: list[float]) -> list[float]:
    """Where kickback and recoil turn round. Halving the gaps would only come near a sharp corner."""
    kick, recoil = profile.kickback, profile.recoil
    delays = {x * profile.fire.interval for x in (*kick.first_curve.knots, *kick.repeat_curve.knots)}
    if recoil.strength:
        delays |= set(itertools.accumulate((recoil.rise, recoil.hold, recoil.fall)))
    runs = itertools.pairwise([*shots, math.inf])
    return [shot + delay for shot, following in runs for delay in delays if shot + delay < following]


def _events(solver: Solver, duration: float) -> tuple[list[float], list[float], list[float]]:
    """The times of all events, of the shots among them, and of the bolt's starts."""
    events: list[float] = []
    shots: list[float] = []
    bolts = set()
    while solver.next_event + 3 * MOMENT < duration:
        events.append(solver.next_event)
        shots += [shot.time for shot in solver.advance_to(solver.next_event + 3 * MOMENT).shots]
        bolts.add(solver.bolt_start)
    return events, shots, sorted(time for time in bolts if 0 <= time < duration)


def _sample(frame: Frame) -> _Sample:
    eye, eye_turn = frame.eye.location, frame.eye.rotation
    view = Rigid(
        plus(eye, rotate(eye_turn, frame.camera.location)), multiply(eye_turn, frame.camera.rotation)
    )
    turn = multiply(view.rotation, inverse(eye_turn))
    rig = Rigid(minus(view.location, rotate(turn, eye)), turn)
    return _Sample(Rigid(frame.gun.location, frame.gun.rotation), view, rig, frame.fov, frame.heading)


def _without_still_keys(keys: list[Key[_Sample]], needed: set[float]) -> list[Key[_Sample]]:
    return [
        key
        for index, key in enumerate(keys)
        if key.time in needed or not keys[index - 1].value == key.value == keys[index + 1].value
    ]


def _arrays(poses: Iterable[Rigid]) -> tuple[Array, Array]:
    locations, rotations = zip(*poses, strict=True)
    return np.array(locations).round(12) + 0.0, continuous(np.array(rotations)).round(12) + 0.0
