"""The gun's place at the hip, in a sprint and at a wall, and the parameters that put it there.

A place is the gun's offset from where it is when aiming, and its turn about HP_Root, both as the player
sees them. The sprint and the wall add to the hip.
"""

import itertools
import operator
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError, suggest
from ..feel.pose import ORIGIN, Pose
from ..feel.profile import Profile
from ..maths.vectors import Vec3, minus, plus
from .parameters import PARAMETERS, value_at

PATHS = {
    "hip": ("ads.hip_offset", "ads.hip_rotation"),
    "sprint": ("sprint.offset", "sprint.rotation"),
    "wall": ("wall.offset", "wall.rotation"),
}
_DIGITS = 5, 3  # that are stored of an offset and of a turn


class _Triple(NamedTuple):
    """Three numbers that show as `under` plus `scale` times what is stored."""

    under: Vec3
    scale: float
    limit: float  # of what is stored, either way
    digits: int

    def stored(self, shown: Vec3) -> Vec3:
        x, y, z = (round(value / self.scale, self.digits) + 0.0 for value in minus(shown, self.under))
        return x, y, z

    def nearest(self, shown: Vec3) -> Vec3:
        x, y, z = (min(max(value, -self.limit), self.limit) for value in self.stored(shown))
        return plus(self.under, (x, y, z), self.scale)


class Stance:
    """The gun's pose in one stance, and the values to store for another pose.

    `profile` has the attachments' multipliers in it, and `factors` lists them by the parameter's path.
    """

    def __init__(self, name: str, profile: Profile, factors: Mapping[str, Sequence[float]]) -> None:
        self.name, self.paths = name, paths_of(name)
        strength = profile.ads.strength if name == "hip" else getattr(profile, name).gain(0.0, 0.0, 0.0)
        triples, shown = [], []
        for path, hip, digits in zip(self.paths, PATHS["hip"], _DIGITS, strict=True):
            under = plus(ORIGIN, value_at(profile, hip), profile.ads.strength * (name != "hip"))
            # The value must be in its range as it is stored, and again after each attachment.
            products = list(itertools.accumulate(factors.get(path, ()), operator.mul, initial=1.0))
            high, most = PARAMETERS[path].high or 0.0, max(products)
            limit = high if most == 1 else round(high / most - 0.001, 3)  # short of it, against rounding
            triples.append(_Triple(under, strength * products[-1], limit, digits))
            shown.append(plus(under, value_at(profile, path), strength))
        self._offset, self._turn = triples
        self.pose = Pose(shown[0], *shown[1])

    @property
    def can_move(self) -> bool:
        return bool(self._offset.scale and self._turn.scale)

    def nearest(self, pose: Pose) -> Pose:
        """The pose, as far as the parameters' ranges allow it."""
        return Pose(self._offset.nearest(pose.location), *self._turn.nearest(pose[1:]))

    def values_for(self, pose: Pose) -> dict[str, Vec3]:
        """What to store, by path, for the gun to show in this pose."""
        values = {}
        for path, triple, shown in zip(
            self.paths, (self._offset, self._turn), (pose.location, pose[1:]), strict=True
        ):
            values[path] = triple.stored(shown)
            if not all(abs(value) <= triple.limit for value in values[path]):
                given, unit = ", ".join(f"{value:g}" for value in values[path]), PARAMETERS[path].unit
                raise InputError(
                    f"That {self.name} position needs `{path}` to be {given}, and on this gun it can be at "
                    f"most {triple.limit:g} {unit} either way. Choose one that is nearer."
                )
        return values


def paths_of(stance: str) -> tuple[str, str]:
    if stance not in PATHS:
        raise InputError(f"'{stance[:60]}' is not a position that can be set. {suggest(stance, PATHS)}")
    return PATHS[stance]
