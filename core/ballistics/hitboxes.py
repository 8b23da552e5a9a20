"""Hurtboxes, in their bones' space and placed in the world."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..data.params import REQUIRED, param
from ..errors import AssetError, suggest
from ..maths.vectors import Vec3
from .capsule import Capsule


@dataclass(frozen=True)
class Hitbox:
    """A capsule in its bone's own space, so that it moves, turns and scales with the bone."""

    name: str = param(REQUIRED, "What a hit here is called")
    bone: str = param(REQUIRED, "The bone that it follows")
    start: Vec3 = param((0.0, 0.0, 0.0), "The centre of one round end, in the bone's space", "m")
    end: Vec3 = param((0.0, 0.0, 0.0), "The centre of the other; the same point makes a sphere", "m")
    radius: float = param(0.1, "Half its thickness, in the bone's space", "m", 0)
    multiplier: float = param(1.0, "What a hit here multiplies damage by", "×", 0, 100)


class Target:
    """A character's hurtboxes in one pose. Make a new one, with the same name, when it moves.

    `matrices` gives each bone's 4×4 matrix from its own space to the world, translation in the last
    column. `inflation` is in metres, and adds to the bullet's own `hitbox_inflation`.
    """

    def __init__(
        self, name: str, hitboxes: Iterable[Hitbox], matrices: Mapping[str, ArrayLike], inflation: float = 0.0
    ) -> None:
        self.name = name
        self.inflation = inflation
        self.placed: list[tuple[Hitbox, Capsule]] = []
        for hitbox in hitboxes:
            if hitbox.bone not in matrices:
                raise AssetError(
                    f"{name}: the hurtbox '{hitbox.name}' follows a missing bone, '{hitbox.bone}'. "
                    + suggest(hitbox.bone, matrices)
                )
            capsule = Capsule(hitbox.start, hitbox.end, hitbox.radius).carried(matrices[hitbox.bone])
            if capsule.radius > 0:  # scaling a bone to nothing is how animators hide a part
                self.placed.append((hitbox, capsule))
        self.bounds = _bounds([capsule for _, capsule in self.placed])


def _bounds(capsules: list[Capsule]) -> Capsule:
    """A sphere round all the capsules, so that most bullets need one test for a whole character."""
    ends = [(end, capsule.radius) for capsule in capsules for end in (capsule.start, capsule.end)]
    x, y, z = (sum(end[axis] for end, _ in ends) / max(len(ends), 1) for axis in range(3))
    reach = max((math.dist(end, (x, y, z)) + radius for end, radius in ends), default=0.0)
    return Capsule((x, y, z), (x, y, z), reach)
