"""Simple shapes as triangles, for the range, its dummies and the player's body."""

import functools
import math
from collections.abc import Iterable, Sequence

import numpy as np

from ..ballistics.capsule import Capsule
from ..maths.transforms import Array, unit
from ..maths.vectors import Vec3
from .picture import Material, Mesh, Part

_TWO_TRIANGLES = [0, 1, 2, 0, 2, 3]


def rigid_part(material: Material, positions: Array, normals: Array, joints: Array | int = 0) -> Part:
    """A part in which each corner follows one joint."""
    count = len(positions)
    indices = np.zeros((count, 4))
    indices[:, 0] = joints
    weights = np.tile((1.0, 0, 0, 0), (count, 1))
    return Part(material, positions, normals, np.zeros((count, 2)), indices, weights, np.ones((count, 3)))


def faceted(material: Material, quads: Iterable[Sequence[Vec3]]) -> Part:
    corners = np.array(list(quads), float)
    normals = unit(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    return rigid_part(material, corners[:, _TWO_TRIANGLES].reshape(-1, 3), normals.repeat(6, axis=0))


def block(material: Material, foot: Vec3, size: Vec3, top: float = 1.0) -> Part:
    """A box that stands on the middle of its base. A `top` under 1 narrows it into a mound."""
    (x, y, z), signs = foot, ((-1, -1), (1, -1), (1, 1), (-1, 1))
    low, high = (
        [(x + a * size[0] / 2 * scale, y + b * size[1] / 2 * scale, level) for a, b in signs]
        for scale, level in ((1.0, z), (top, z + size[2]))
    )
    return faceted(material, [high, *((low[i - 1], low[i], high[i], high[i - 1]) for i in range(4))])


def upright_ring(material: Material, centre: Vec3, inner: float, outer: float) -> Part:
    """A flat ring that faces -Y."""

    def point(radius: float, step: int) -> Vec3:
        angle = math.tau * step / 64
        return centre[0] + radius * math.cos(angle), centre[1], centre[2] + radius * math.sin(angle)

    return faceted(
        material,
        [(point(inner, i), point(outer, i), point(outer, i + 1), point(inner, i + 1)) for i in range(64)],
    )


def merged(parts: Iterable[Part]) -> Mesh:
    """Joins parts into a mesh with one part for each material, the opaque ones first."""
    groups: dict[Material, list[Part]] = {}
    for part in sorted(parts, key=lambda part: part.material.alpha < 1):
        groups.setdefault(part.material, []).append(part)
    columns = {
        material: zip(*(part[1:] for part in group), strict=True) for material, group in groups.items()
    }
    return Mesh([Part(material, *map(np.concatenate, found)) for material, found in columns.items()])


@functools.cache
def capsule_mesh(materials: tuple[Material, ...]) -> Mesh:
    """A capsule for each material: a unit ball whose halves follow the two joints of `capsule_matrices`."""
    lifts = np.radians([-90, -67, -45, -22, 0, 0, 22, 45, 67, 90])[:, None]
    turns = np.linspace(0, math.tau, 17)
    ball = np.stack(
        [np.cos(lifts) * np.cos(turns), np.cos(lifts) * np.sin(turns), np.sin(lifts) + 0 * turns], -1
    )
    grid = np.dstack([ball, np.broadcast_to((np.arange(10) >= 5)[:, None], (10, 17))])
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], 2)
    corners = quads[:, :, _TWO_TRIANGLES].reshape(-1, 4)
    points, halves = corners[:, :3], corners[:, 3]
    return merged(
        rigid_part(material, points, points, halves + 2 * i) for i, material in enumerate(materials)
    )


def capsule_matrices(capsules: Sequence[Capsule]) -> Array:
    ends = np.array([(capsule.start, capsule.end) for capsule in capsules], float)
    along = unit(ends[:, 1] - ends[:, 0] + (0, 0, 1e-9))
    # The shortest turn from Z to the axis. Straight down has none, so it leans a little.
    x, y, z = unit(np.add(along, (1e-4, 0, 0))).T
    k = 1 / (1 + z)
    turns = np.array([[1 - k * x * x, -k * x * y, x], [-k * x * y, 1 - k * y * y, y], [-x, -y, z]])
    matrices = np.zeros((len(capsules), 2, 4, 4))
    matrices[:, :, :3, :3] = (turns * [capsule.radius for capsule in capsules]).transpose(2, 0, 1)[:, None]
    matrices[:, :, :3, 3], matrices[:, :, 3, 3] = ends, 1
    return matrices.reshape(-1, 4, 4)
