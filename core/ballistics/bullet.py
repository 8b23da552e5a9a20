"""One bullet: flown through the world and the targets until it lands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..maths.vectors import Vec3, cross, minus, plus, scaled, unit
from .capsule import Capsule
from .flight import Knot, knots
from .hitboxes import Hitbox, Target
from .params import BulletParams
from .routes import Route
from .world import Surface, World

# How far past an assisted touch the real bullet may still claim the hit: about a body's depth.
_LOOK_AHEAD = 1.0
# Casts overlap by this much, or a surface that lies just where a tick or a leg ends could be missed.
_OVERLAP = 0.001


@dataclass(frozen=True)
class Impact:
    """Where a bullet landed, on the target or surface `name`. Scenery has no hurtbox and takes no damage."""

    point: Vec3
    normal: Vec3
    time: float
    distance: float
    name: str
    hitbox: Hitbox | None = None
    damage: float = 0.0
    assisted: bool = False  # only inflation, the bullet's radius or a virtual bullet made it a hit


class _Touch(NamedTuple):
    along: float
    target: Target
    box: int
    lane: int  # 0 is the real bullet, and the rest are the virtual ones
    point: Vec3


class Bullet:
    """One bullet in flight. `shot` counts the gun's shots from 0, and decides which show a tracer."""

    def __init__(self, params: BulletParams, route: Route, shot: int = 0) -> None:
        self.params = params
        self.route = route
        self.has_tracer = params.tracer_every > 0 and shot % params.tracer_every == 0
        self.impact: Impact | None = None
        self.flying = True
        self._ahead = knots(params, route)
        self._passed = [next(self._ahead)]
        self._next = next(self._ahead)
        self._now = self._passed[0]
        self._covered: set[tuple[str, int, int]] = set()

    @property
    def position(self) -> Vec3:
        return self._now.point

    def advance(self, age: float, world: World, targets: Sequence[Target] = ()) -> Impact | None:
        """Flies on until `age` seconds after the shot. Gives the impact once, in the call that reaches it."""
        while self.flying and age >= self._now.time:
            start, end = self._passed[-1], self._next
            arrives = age >= end.time
            stop = end if arrives else start.toward(end, (age - start.time) / (end.time - start.time))
            if impact := self._fly(stop, world, targets):
                self.impact, self.flying = impact, False
                self._now = Knot(impact.time, impact.point, impact.distance)
                return impact
            self._now = stop
            if not arrives:
                break
            if following := next(self._ahead, None):
                self._passed.append(end)
                self._next = following
            else:
                self.flying = False
        return None

    def trail(self) -> list[Vec3]:
        """The tracer's whole line so far: from the muzzle to the bullet, or to its impact."""
        return [knot.point for knot in self._trail()]

    def streak(self, age: float) -> list[Vec3]:
        """The part of the trail that glows at `age`, tail first. It is empty once it has burnt out."""
        if not self.has_tracer:
            return []
        trail = self._trail()
        if self.params.kind == "ray":
            head = age * self.params.tracer_speed
        else:
            head = self._now.flown + (age - self._now.time) * self.params.speed
        tail, head = max(head - self.params.tracer_length, 0.0), min(head, self._now.flown)
        if tail >= head:
            return []
        inner = [knot.point for knot in trail if tail < knot.flown < head]
        return [_point_at(trail, tail), *inner, _point_at(trail, head)]

    def _trail(self) -> list[Knot]:
        total = self._now.flown
        offset = minus(self.route.muzzle, self._passed[0].point)
        slid = [
            knot._replace(point=plus(knot.point, offset, 1 - knot.flown / total))
            for knot in self._passed[1:]
            if knot.flown < total
        ]
        return [Knot(0.0, self.route.muzzle, 0.0), *slid, self._now]

    def _fly(self, stop: Knot, world: World, targets: Sequence[Target]) -> Impact | None:
        """Flies to `stop`, and gives any impact. Distances count from the leg's start at any tick rate."""
        start, end = self._passed[-1], self._next
        if math.dist(start.point, end.point) < 1e-9:
            return None
        direction = unit(minus(end.point, start.point))
        near, far = self._now.flown - start.flown, stop.flown - start.flown
        behind = plus(self._now.point, direction, -min(_OVERLAP, self._now.flown))
        surface = _cast(world, behind, stop.point)
        if surface:
            far = math.dist(start.point, surface.point)
        touches = [touch for target in targets for touch in self._touches(target, direction, near, far)]
        for touch in sorted(touches, key=lambda touch: touch.along):
            if impact := self._hit(touch, direction, world):
                return impact
        if surface:
            return Impact(surface.point, surface.normal, *self._time_and_distance(far), surface.name)
        return None

    def _touches(self, target: Target, direction: Vec3, near: float, far: float) -> Iterator[_Touch]:
        params, origin = self.params, self._passed[-1].point
        margin = params.radius + params.hitbox_inflation + target.inflation
        widest = margin + (params.virtual_radius if params.virtual_count else 0.0)

        def entry(capsule: Capsule, source: Vec3, grown: float) -> float | None:
            span = capsule.span(source, direction, grown)
            return max(span[0], near) if span and span[1] >= near and span[0] <= far else None

        if entry(target.bounds, origin, widest) is None:
            return
        sources = [origin, *_ring(origin, direction, params.virtual_count, params.virtual_radius)]
        for box, (_, capsule) in enumerate(target.placed):
            if entry(capsule, origin, widest) is None:
                continue
            for lane, source in enumerate(sources):
                if (along := entry(capsule, source, margin)) is not None:
                    yield _Touch(along, target, box, lane, plus(source, direction, along))

    def _hit(self, touch: _Touch, direction: Vec3, world: World) -> Impact | None:
        target, origin = touch.target, self._passed[-1].point
        key = (target.name, touch.box, touch.lane)
        if key in self._covered:
            return None
        centre = plus(origin, direction, touch.along)

        # Help must never turn a true head shot into a graze of the shoulder in front of it.
        direct = _first_entry(target, centre, direction)
        if direct and _cast(world, centre, plus(centre, direction, direct[0])):
            direct = None
        assisted = direct is None
        further, box = direct or (0.0, touch.box)
        hitbox, capsule = target.placed[box]
        point = touch.point if assisted else plus(centre, direction, further)
        core = capsule.core_point(point)
        normal = unit(minus(point, core)) if point != core else scaled(direction, -1)
        if assisted:
            point = plus(core, normal, capsule.radius)
            if _cast(world, centre, point):
                # Remembered, or a later tick would try again from a spot that depends on the tick rate.
                self._covered.add(key)
                return None
        time, distance = self._time_and_distance(touch.along + further)
        damage = self.params.damage * hitbox.multiplier
        return Impact(point, normal, time, distance, target.name, hitbox, damage, assisted)

    def _time_and_distance(self, along: float) -> tuple[float, float]:
        start, end = self._passed[-1], self._next
        knot = start.toward(end, along / math.dist(start.point, end.point))
        return knot.time, knot.flown


def _first_entry(target: Target, origin: Vec3, direction: Vec3) -> tuple[float, int] | None:
    """How far ahead a bare line meets the target's bare hurtboxes, and which it meets."""
    spans = ((capsule.span(origin, direction), box) for box, (_, capsule) in enumerate(target.placed))
    ahead = [(max(span[0], 0.0), box) for span, box in spans if span and span[1] >= -1e-9]
    return min((entry for entry in ahead if entry[0] <= _LOOK_AHEAD), default=None)


def _cast(world: World, start: Vec3, end: Vec3) -> Surface | None:
    """Casts a ray through the world, unless the segment is too short to have a direction."""
    return world(start, end) if math.dist(start, end) > 1e-6 else None


def _ring(centre: Vec3, direction: Vec3, count: int, radius: float) -> Iterator[Vec3]:
    """Points evenly round a line, the first to its right."""
    right = unit(cross(direction, (0.0, 0.0, 1.0) if abs(direction[2]) < 0.999 else (0.0, -1.0, 0.0)))
    up = cross(right, direction)
    for index in range(count):
        angle = math.tau * index / count
        yield plus(plus(centre, right, radius * math.cos(angle)), up, radius * math.sin(angle))


def _point_at(trail: list[Knot], flown: float) -> Vec3:
    index = next(index for index in range(1, len(trail)) if trail[index].flown >= flown)
    start, end = trail[index - 1], trail[index]
    return start.toward(end, (flown - start.flown) / (end.flown - start.flown)).point
