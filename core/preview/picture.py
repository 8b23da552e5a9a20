"""One frame as plain data, ready for a renderer. Metres, with Z up; colours of materials are linear."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from ..feel.geometry import Quat
from ..maths.transforms import Array
from ..maths.vectors import Vec3
from .hud import Hud
from .sprites import Sprites

Tint = tuple[float, float, float, float]  # a colour, and how much of it covers the material's


@dataclass(frozen=True)
class Material:
    colour: Vec3
    roughness: float = 0.8
    metallic: float = 0.0
    emission: Vec3 = (0.0, 0.0, 0.0)
    alpha: float = 1.0
    image: str = ""  # the name of a texture that multiplies the colour
    grid: bool = False  # ruled in metres, which makes motion and distance easy to see
    emission_image: str = ""
    vertex_colours: str | None = None  # the colour attribute that a part's `colours` are read from


class Part(NamedTuple):
    """Triangles of one material, with a row for each corner."""

    material: Material
    positions: Array
    normals: Array
    uvs: Array
    joints: Array  # four indices into a drawable's matrices
    weights: Array
    colours: Array  # multiply the material's


@dataclass(eq=False)
class Mesh:
    parts: list[Part]


class Drawable(NamedTuple):
    mesh: Mesh
    matrices: Array  # (joints, 4, 4), from the mesh's space to the world
    kind: Literal["scenery", "actor", "held", "ghost"] = "actor"  # held is drawn over the world
    tint: Tint = (0.0, 0.0, 0.0, 0.0)


@dataclass
class Picture:
    camera: Array  # 4×4 in the world, looking along +Y
    fov: float  # vertical, in degrees
    hud: Hud
    sprites: Sprites = field(init=False)
    drawables: list[Drawable] = field(default_factory=list)
    flash: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # a light's place and strength
    has_floor: bool = True  # an endless one at Z = 0, on which actors cast shadows
    gun_fov: float = 0.0  # what is held is drawn with this, if it is not 0

    def __post_init__(self) -> None:
        self._right, self._ahead, self._up, self._eye = self.camera[:3].T.tolist()
        self._focus = Hud.HEIGHT / 2 / math.tan(math.radians(self.fov) / 2)
        self.sprites = Sprites(self._eye, self._right, self._up, 1 / self._focus)

    def on_screen(self, point: Vec3) -> tuple[float, float] | None:
        """Where a point of the world shows, in the HUD's pixels, or None behind the camera."""
        x, y, z = (a - b for a, b in zip(point, self._eye, strict=True))
        right, depth, up = (x * a + y * b + z * c for a, b, c in (self._right, self._ahead, self._up))
        if depth < 0.05:
            return None
        return self.hud.width / 2 + self._focus * right / depth, Hud.HEIGHT / 2 + self._focus * up / depth


def placed(location: Vec3, rotation: Quat) -> Array:
    """`transforms.compose` for one matrix, at a tenth of its cost."""
    w, x, y, z = rotation
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), location[0]],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), location[1]],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), location[2]],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


def place_of(matrix: Array) -> Vec3:
    x, y, z = matrix[:3, 3].tolist()
    return x, y, z
