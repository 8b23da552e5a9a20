"""Where a preview is played: the built-in range and training ground, or a copy of the animator's scene."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..ballistics.hitboxes import Hitbox, Target
from ..ballistics.world import World, empty_world
from ..maths.transforms import translation
from ..maths.vectors import Vec3
from .picture import Drawable, Material, Mesh, Part
from .solids import block, capsule_matrices, capsule_mesh, faceted, merged, upright_ring

WALL_DISTANCE = 15.0
# Guns are grey, black, brown or tan, so the floor is none of those.
FLOOR = Material((0.13, 0.33, 0.36), grid=True)

_CONCRETE = Material((0.5, 0.51, 0.52), grid=True)
_SLATE = Material((0.1, 0.125, 0.165), grid=True)
_ORANGE = Material((0.8, 0.19, 0.02), grid=True)
_PAINT, _INK = Material((0.85, 0.85, 0.82)), Material((0.75, 0.1, 0.02))
_HILL = Material((0.05, 0.1, 0.07))
_DUMMY_BODY, _DUMMY_HEAD = Material((0.04, 0.25, 0.5), 0.45), Material((0.9, 0.55, 0.05), 0.4)

_DUMMY = (
    Hitbox("head", "feet", (0, 0, 1.64), (0, 0, 1.69), 0.11, 2.0),
    Hitbox("chest", "feet", (-0.07, 0, 1.33), (0.07, 0, 1.33), 0.165, 1.0),
    Hitbox("belly", "feet", (0, 0, 1.0), (0, 0, 1.25), 0.165, 1.0),
    *(Hitbox("arm", "feet", (0.26 * s, 0, 1.4), (0.34 * s, 0, 0.88), 0.06, 0.75) for s in (-1, 1)),
    *(Hitbox("leg", "feet", (0.09 * s, 0, 0.9), (0.14 * s, 0, 0.085), 0.085, 0.75) for s in (-1, 1)),
)
_DUMMY_PLACES = ((-3.0, 9.5), (7.0, 24.0), (-12.0, 48.5), (23.0, 97.3))


@dataclass
class Scenery:
    drawables: list[Drawable]
    world: World = empty_world
    targets: list[Target] = field(default_factory=list)
    feet: Vec3 = (0.0, 0.0, 0.0)  # where the player starts
    yaw: float = 0.0
    has_floor: bool = True


def fixed(mesh: Mesh) -> Drawable:
    return Drawable(mesh, np.eye(4)[None], "scenery")


def floor() -> Part:
    return faceted(FLOOR, [[(-2000, -2000, 0), (2000, -2000, 0), (2000, 2000, 0), (-2000, 2000, 0)]])


def shooting_range() -> Scenery:
    """A target wall, dummies at four distances and cover to peek round. The caller gives it its `world`."""
    face = (0.0, WALL_DISTANCE - 0.004, 1.65)
    parts = [
        block(_CONCRETE, (0, WALL_DISTANCE + 0.25, 0), (6, 0.5, 5)),
        block(_ORANGE, (0, WALL_DISTANCE + 0.25, 5), (6.4, 0.8, 0.3)),
        *(block(_SLATE, (x, WALL_DISTANCE + 0.25, 0), (0.4, 0.8, 5)) for x in (-3, 3)),
        *(upright_ring(_PAINT if i % 2 else _INK, face, i * 0.2, i * 0.2 + 0.2) for i in range(5)),
        block(_ORANGE, (3.5, 6.5, 0), (1, 1, 1)),
        block(_SLATE, (4.6, 7, 0), (1, 2, 2.6)),
        block(_SLATE, (-4.5, 5.5, 0), (1, 1, 3)),
        block(_ORANGE, (-7.5, 14, 0), (1, 2, 1)),
        block(_ORANGE, (11, 27, 0), (2, 2, 2)),
        *(block(_SLATE, (x, 54, 0), (1, 132, 3)) for x in (-30.5, 30.5)),
        *(block(_ORANGE, (x, y, 0), (1.4, 1, 4)) for x in (-30.5, 30.5) for y in range(0, 121, 15)),
        *(block(_SLATE, (0, y, 0), (62, 1, height)) for y, height in ((-12, 3), (120, 6))),
        *_hills(),
    ]
    targets = [
        Target(f"Dummy at {math.hypot(x, y):.0f} m", _DUMMY, {"feet": translation((x, y, 0))})
        for x, y in _DUMMY_PLACES
    ]
    placed = [entry for target in targets for entry in target.placed]
    mesh = capsule_mesh(tuple(_DUMMY_HEAD if box.multiplier > 1 else _DUMMY_BODY for box, _ in placed))
    dummies = Drawable(mesh, capsule_matrices([capsule for _, capsule in placed]))
    return Scenery([fixed(merged(parts))._replace(kind="actor"), dummies], targets=targets)


def training_ground() -> Scenery:
    posts = [(14 * math.sin(i * math.tau / 14), 14 * math.cos(i * math.tau / 14)) for i in range(14)]
    parts = [
        *(block(_SLATE, (x, y, 0), (0.9, 0.9, 3.2), 0.85) for x, y in posts),
        *(block(_ORANGE, (x, y, 3.2), (1.0, 1.0, 0.3)) for x, y in posts),
        *_hills(),
    ]
    return Scenery([fixed(merged(parts))._replace(kind="actor")])


def _hills() -> list[Part]:
    def hill(number: int) -> Part:
        angle, size = number * math.tau / 22, 1 + 0.45 * math.sin(number * 2.4)
        return block(
            _HILL, (520 * math.sin(angle), 520 * math.cos(angle), 0), (270, 270, 48 * size), 0.12 * size
        )

    return [hill(number) for number in range(22)]
