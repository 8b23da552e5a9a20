"""What the solver needs to know of a rig: a few points in view space.

View space is the rest frame of HP_Camera_Iron, in metres: X right, Y forward, Z up.
"""

from dataclasses import dataclass

from ..data.params import REQUIRED, param
from ..maths.vectors import Vec3

Quat = tuple[float, float, float, float]  # w, x, y, z

_REACH = 1e6  # far past any rig, however badly scaled, and far short of overflow


@dataclass(frozen=True)
class Sight:
    name: str = param(REQUIRED, "The sight's name in lower case: iron, optical, or the X of HP_Camera_X")
    camera: Vec3 = param(REQUIRED, "Where the sight's camera bone is", "m", -_REACH, _REACH)
    aim: Vec3 = param(REQUIRED, "Where the sight's aim point is", "m", -_REACH, _REACH)
    rotation: Quat = param((1.0, 0.0, 0.0, 0.0), "The camera bone's orientation, as w, x, y, z", "", -2, 2)
    magnification: float = param(1.0, "How much the sight narrows the field of view", "×", 1, 100)


@dataclass(frozen=True)
class Geometry:
    pivot: Vec3 = param(REQUIRED, "HP_Root's head, about which the gun turns", "m", -_REACH, _REACH)
    muzzle: Vec3 = param(
        REQUIRED, "Function_Muzzle's head, or the iron aim point on a rig without it", "m", -_REACH, _REACH
    )
    sights: tuple[Sight, ...] = param(REQUIRED, "Every sight, the iron one first")

    def __post_init__(self) -> None:
        if not self.sights:
            raise ValueError("there is no sight. Give at least the iron one.")
        for sight in self.sights:
            if not any(sight.rotation):
                raise ValueError(
                    f"the rotation of the sight '{sight.name}' is all zeros. Write [1, 0, 0, 0]."
                )


SAMPLE_RIFLE = Geometry(
    pivot=(0.0, 0.13, -0.13),
    muzzle=(0.0, 0.72, -0.065),
    sights=(
        Sight("iron", camera=(0.0, 0.0, 0.0), aim=(0.0, 0.56, 0.0)),
        Sight("optical", camera=(0.0, 0.02, 0.045), aim=(0.0, 0.30, 0.045), magnification=4.0),
    ),
)
