"""Whether an attack shape touches a fighter anywhere on its way from one instant to the next."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..maths.vectors import Vec3, dot, minus, mix_points
from .fighters import Fighter, Hurtbox, ground_distance
from .motion import Motion
from .playback import Span

PRECISION = 0.0005  # metres: a shape that passes this near has touched


class Blade(NamedTuple):
    """An attack shape at one instant."""

    start: Vec3
    end: Vec3
    radius: float


class Touch(NamedTuple):
    point: Vec3
    hurtbox: Hurtbox | None  # none on a fighter that is a plain cylinder


def swept(span: Span, owner: Fighter) -> list[Blade]:
    """The span's attack shape in the world, at each corner of its path since it was last asked for."""
    if not (path := span.shape):
        return []
    motion, now = span.playback.timeline.motion, span.playback.clip_time()
    corners, span.swept_to = path.corners(span.swept_to, now), now
    return [blade_at(values, motion, now, owner) for values in corners]


def blade_at(values: Sequence[float], motion: Motion, now: float, owner: Fighter) -> Blade:
    """Values of a shape's path in the world, for an owner who has come to the time `now` of its clip."""
    start, end = (owner.to_world(motion.from_feet(point, now)) for point in (values[:3], values[3:6]))
    return Blade(start, end, values[6])


def first_touch(blades: Sequence[Blade], victim: Fighter) -> Touch | None:
    """Where a shape that moves through these places first touches the victim's hurtboxes or cylinder."""
    for before, after in itertools.pairwise(blades):
        corners = [victim.to_own(point) for point in (before.start, before.end, after.start, after.end)]
        patches, radius = [corners], max(before.radius, after.radius)
        # The surface between the two is halved until each piece is clear of the victim, or one is inside it.
        while patches and radius > 0:  # scaling a bone to nothing is how animators hide a weapon
            a, b, c, d = patch = patches.pop()
            # Halving alone would take a second to clear a flat swing that just misses a cylinder's flat top.
            if (
                not victim.stats.hurtboxes
                and min(corner[2] for corner in patch) - radius > victim.stats.height
            ):
                continue
            middle = mix_points(mix_points(a, b, 0.5), mix_points(c, d, 0.5), 0.5)
            size, (gap, hurtbox) = max(math.dist(middle, corner) for corner in patch), _gap(middle, victim)
            if gap - size > radius:
                continue
            if size < PRECISION:
                return Touch(victim.to_world(middle), hurtbox)
            if math.dist(a, b) + math.dist(c, d) > math.dist(a, c) + math.dist(b, d):
                top, bottom = mix_points(a, b, 0.5), mix_points(c, d, 0.5)
                halves = [[a, top, c, bottom], [top, b, bottom, d]]
                # The nearer half goes last, to be tried first.
                patches += sorted(
                    halves, key=lambda half: -_gap(mix_points(half[0], half[3], 0.5), victim)[0]
                )
            else:
                left, right = mix_points(a, c, 0.5), mix_points(b, d, 0.5)
                patches += [[left, right, c, d], [a, b, left, right]]
    return None


def is_in_the_way(blade: Blade, attacker: Fighter, victim: Fighter) -> bool:
    """Whether a parrying shape lies in the lane, as wide as the attacker, from it to its victim."""
    lane = [(*fighter.position[:2], 0.0) for fighter in (attacker, victim)]
    ends = [(*point[:2], 0.0) for point in (blade.start, blade.end)]
    samples = (mix_points(ends[0], ends[1], share / 8) for share in range(9))
    nearest = min(ground_distance(point, _nearest(point, lane[0], lane[1])) for point in samples)
    return nearest <= blade.radius + attacker.stats.radius


def _gap(point: Vec3, victim: Fighter) -> tuple[float, Hurtbox | None]:
    """How far a point in the victim's own space is from its surface, and the nearest hurtbox."""
    stats = victim.stats
    if not stats.hurtboxes:
        outward, upward = (
            math.hypot(point[0], point[1]) - stats.radius,
            max(-point[2], point[2] - stats.height),
        )
        return math.hypot(max(outward, 0.0), max(upward, 0.0)), None
    gaps = (
        (math.dist(point, _nearest(point, box.start, box.end)) - box.radius, box) for box in stats.hurtboxes
    )
    return min(gaps, key=lambda gap: gap[0])


def _nearest(point: Vec3, start: Vec3, end: Vec3) -> Vec3:
    axis = minus(end, start)
    square = dot(axis, axis)
    return mix_points(
        start, end, min(max(dot(minus(point, start), axis) / square, 0.0), 1.0) if square else 0.0
    )
