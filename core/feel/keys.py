"""Choosing key times so that straight lines between the keys follow a motion."""

import bisect
import math
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from ..maths.vectors import Vec3, minus, mix_points, plus
from .geometry import Geometry, Quat, Sight
from .pose import direction, mix_rotations, rotate

MIN_SPACING = 0.0005

# The promises are 0.1 mm, 0.02° and 0.005°. The rest is for what lies between the probes.
DISTANCE = 0.00006
ANGLE = 0.012
AIM_ANGLE = 0.003

S = TypeVar("S")


class Rigid(NamedTuple):
    location: Vec3
    rotation: Quat


class Key(NamedTuple, Generic[S]):
    time: float
    value: S


def spaced(kept: Iterable[float], *wanted: Iterable[float]) -> list[float]:
    """Sorted key times: all of `kept`, then those of each further group that crowd no earlier one."""
    times = sorted(set(kept))
    for group in wanted:
        added: list[float] = []
        for time in sorted(group):
            index = bisect.bisect(times, time)
            if 0 < index < len(times):
                before = max(times[index - 1], added[-1]) if added else times[index - 1]
                if min(time - before, times[index] - time) >= MIN_SPACING:
                    added.append(time)
        times = sorted(times + added)
    return times


def grid(duration: float, steps: int) -> list[float]:
    return [duration * step / steps for step in range(steps + 1)]


def keys_between(
    start: Key[S],
    end: Key[S],
    sample: Callable[[float], S],
    follows: Callable[[S, S, float, S], bool],
    middle: Key[S] | None = None,
) -> list[Key[S]]:
    """The keys to add between two others. It samples no nearer to either than MIN_SPACING.

    `follows(a, b, share, actual)` says whether the blend from a to b is close enough to the actual value.
    """
    span = end.time - start.time
    if span < 2 * MIN_SPACING:
        return []
    middle = middle or Key(start.time + span / 2, sample(start.time + span / 2))
    early = late = None
    if span >= 4 * MIN_SPACING:
        early, late = (Key(time, sample(time)) for time in (start.time + span / 4, end.time - span / 4))
    probes = ((0.5, middle), (0.25, early), (0.75, late))
    if all(follows(start.value, end.value, share, probe.value) for share, probe in probes if probe):
        return []
    before = keys_between(start, middle, sample, follows, early)
    return [*before, middle, *keys_between(middle, end, sample, follows, late)]


def rigid_follows(a: Rigid, b: Rigid, share: float, actual: Rigid, arms: Iterable[Vec3] = ()) -> bool:
    """Whether the blend from a to b is near the actual pose, at the pivot and at each arm's end."""
    if a == b == actual:
        return True
    miss = minus(mix_points(a.location, b.location, share), actual.location)
    rotation = mix_rotations(a.rotation, b.rotation, share)
    if math.hypot(*miss) > DISTANCE:
        return False
    # For small angles, quaternions lie half the angle apart.
    if 2 * math.dist(mix_rotations(actual.rotation, rotation, 1.0), actual.rotation) > math.radians(ANGLE):
        return False
    return all(
        math.dist(plus(miss, rotate(rotation, arm)), rotate(actual.rotation, arm)) <= DISTANCE for arm in arms
    )


def arms_of(geometry: Geometry) -> list[Vec3]:
    return [minus(point, geometry.pivot) for point in (geometry.muzzle, *(s.aim for s in geometry.sights))]


def aim_follows(a: Rigid, b: Rigid, share: float, actual: Rigid, sight: Sight, pivot: Vec3) -> bool:
    def line(pose: Rigid) -> Vec3:
        aim = plus(plus(pivot, pose.location), rotate(pose.rotation, minus(sight.aim, pivot)))
        return direction(minus(aim, sight.camera))

    blend = Rigid(mix_points(a.location, b.location, share), mix_rotations(a.rotation, b.rotation, share))
    return math.dist(line(blend), line(actual)) <= math.radians(AIM_ANGLE)
