"""Where a shot is sent, before gravity has a say."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..maths.vectors import Vec3, dot, minus, plus, unit
from .hitboxes import Target
from .params import BulletParams
from .world import World

# The least way that a third-person bullet goes forward, so that none leaves sideways or backward.
_LEAST_AHEAD = 0.01


@dataclass(frozen=True)
class Route:
    """A ray of unit direction. With a `join`, the bullet leaves the muzzle and meets the ray that far on."""

    origin: Vec3
    direction: Vec3
    muzzle: Vec3
    join: float = 0.0


def sight_route(camera: Vec3, aim: Vec3, muzzle: Vec3) -> Route:
    """A first-person shot's route: from the camera through `aim`. Only the tracer starts at the muzzle."""
    return Route(camera, unit(minus(aim, camera)), muzzle)


def third_person_route(
    params: BulletParams, camera: Vec3, aim: Vec3, muzzle: Vec3, world: World, targets: Sequence[Target] = ()
) -> Route:
    """A third-person shot's route: to what the crosshair covers or, if far, to the correction point."""
    forward = unit(minus(aim, camera))
    # What stands between the camera and the gun is behind the shooter, and is not being aimed at.
    depth = max(dot(minus(muzzle, camera), forward), 0.0)
    origin = plus(camera, forward, depth)
    join = max(params.correction_distance - depth, _LEAST_AHEAD)

    distances = []
    if surface := world(origin, plus(origin, forward, join)):
        distances.append(math.dist(origin, surface.point))
    for target in targets:
        for _, capsule in target.placed:
            span = capsule.span(origin, forward)
            if span and span[1] >= 0 and span[0] <= join:
                distances.append(span[0])
    if not distances:
        return Route(origin, forward, muzzle, join)
    covered = plus(origin, forward, max(min(distances), _LEAST_AHEAD))
    return Route(muzzle, unit(minus(covered, muzzle)), muzzle)
