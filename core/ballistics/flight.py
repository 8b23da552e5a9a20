"""A bullet's path through empty air, as straight legs.

The legs depend on the bullet alone, never on the caller's ticks, so every tick rate meets the same path.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..maths.vectors import Vec3, minus, mix_points, plus, scaled
from .params import BulletParams
from .routes import Route

LONGEST_FLIGHT = 30.0  # seconds of falling, after which a projectile is dropped
_LONGEST_STEP = 1 / 64
_SAG = 0.0003  # metres by which a leg may cut the corner of the true arc
_SPEED_LOSS = 0.01  # the share of its speed that a projectile may lose within a leg


class Knot(NamedTuple):
    time: float
    point: Vec3
    flown: float

    def toward(self, other: "Knot", share: float) -> "Knot":
        return Knot(
            self.time + (other.time - self.time) * share,
            mix_points(self.point, other.point, share),
            self.flown + (other.flown - self.flown) * share,
        )


class Drop(NamedTuple):
    distance: float
    drop: float
    time: float


def knots(params: BulletParams, route: Route) -> Iterator[Knot]:
    """The points between which a bullet flies straight, to the end of its range. It computes lazily."""
    free = _until_range(_free_flight(params, route.origin, route.direction), params.range)
    return _from_muzzle(free, route) if route.join else free


def drop_table(params: BulletParams, distances: Iterable[float]) -> list[Drop]:
    """A level shot's drop and time of flight at each distance over the ground that it reaches."""
    origin = (0.0, 0.0, 0.0)
    legs = itertools.pairwise(knots(params, Route(origin, (0.0, 1.0, 0.0), origin)))
    start, end = next(legs)
    table: list[Drop] = []
    for distance in sorted(distance for distance in distances if distance >= 0):
        while end.point[1] < distance:
            if (leg := next(legs, None)) is None:
                return table
            start, end = leg
        knot = start.toward(end, (distance - start.point[1]) / (end.point[1] - start.point[1]))
        table.append(Drop(distance, 0.0 - knot.point[2], knot.time))
    return table


def _free_flight(params: BulletParams, point: Vec3, direction: Vec3) -> Iterator[Knot]:
    yield Knot(0.0, point, 0.0)
    if params.kind == "ray":
        yield Knot(0.0, plus(point, direction, params.range), params.range)
        return
    knot = Knot(params.zeroing / params.speed, plus(point, direction, params.zeroing), params.zeroing)
    if params.zeroing:
        yield knot
    velocity = scaled(direction, params.speed)
    longest = min(_LONGEST_STEP, math.sqrt(8 * _SAG / params.gravity) if params.gravity else math.inf)
    last_time = knot.time + LONGEST_FLIGHT
    while knot.time < last_time:
        braking = params.drag * math.hypot(*velocity)
        step = min(longest, _SPEED_LOSS / braking) if braking else longest
        point, velocity = _runge_kutta(params, knot.point, velocity, step)
        knot = Knot(knot.time + step, point, knot.flown + math.dist(knot.point, point))
        yield knot


def _runge_kutta(params: BulletParams, point: Vec3, velocity: Vec3, step: float) -> tuple[Vec3, Vec3]:
    """One classic fourth-order step, which is exact without drag."""

    def pull(at: Vec3) -> Vec3:
        return plus((0.0, 0.0, -params.gravity), at, -params.drag * math.hypot(*at))

    first = pull(velocity)
    second = pull(plus(velocity, first, step / 2))
    third = pull(plus(velocity, second, step / 2))
    fourth = pull(plus(velocity, third, step))
    point = plus(point, velocity, step)
    for acceleration in (first, second, third):
        point = plus(point, acceleration, step * step / 6)
    for acceleration, weight in ((first, 1), (second, 2), (third, 2), (fourth, 1)):
        velocity = plus(velocity, acceleration, step * weight / 6)
    return point, velocity


def _until_range(path: Iterator[Knot], limit: float) -> Iterator[Knot]:
    yield (last := next(path))
    for knot in path:
        if knot.flown >= limit:
            yield last.toward(knot, (limit - last.flown) / (knot.flown - last.flown))
            return
        yield (last := knot)


def _from_muzzle(path: Iterator[Knot], route: Route) -> Iterator[Knot]:
    """Slides the path's start to the muzzle, by an offset that is gone at the correction point.

    Turning the bullet there instead would leave one that has begun to drop off the crosshair's line.
    """
    offset = minus(route.muzzle, route.origin)
    last = next(path)
    yield (slid := Knot(0.0, route.muzzle, 0.0))
    for knot in path:
        stops = [knot]
        if last.flown < route.join < knot.flown:
            stops.insert(0, last.toward(knot, (route.join - last.flown) / (knot.flown - last.flown)))
        for stop in stops:
            point = plus(stop.point, offset, max(1 - stop.flown / route.join, 0.0))
            yield (slid := Knot(stop.time, point, slid.flown + math.dist(slid.point, point)))
        last = knot
