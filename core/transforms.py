"""4×4 matrices and w, x, y, z quaternions as numpy arrays. Leading axes are batches."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

_COLLAPSED = 1e-9


def translation(offset: ArrayLike) -> Array:
    return compose(offset, (1, 0, 0, 0))


def scaling(factors: ArrayLike) -> Array:
    return np.diag([*np.broadcast_to(np.asarray(factors, float), 3), 1.0])


def transform_points(matrix: Array, points: ArrayLike) -> Array:
    return np.asarray(np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3])


def unit(vectors: ArrayLike) -> Array:
    lengths = np.linalg.norm(np.asarray(vectors), axis=-1, keepdims=True)
    return np.asarray(np.asarray(vectors) / np.maximum(lengths, 1e-30))


def compose(location: ArrayLike, rotation: ArrayLike, scale: ArrayLike = (1, 1, 1)) -> Array:
    w, x, y, z = np.moveaxis(unit(rotation), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
        [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
        [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
    ]
    matrix = np.zeros((*w.shape, 4, 4))
    matrix[..., :3, :3] = np.moveaxis(np.array(rows), (0, 1), (-2, -1)) * np.asarray(scale)[..., None, :]
    matrix[..., :3, 3] = location
    matrix[..., 3, 3] = 1
    return matrix


def decompose(matrix: Array) -> tuple[Array, Array, Array]:
    """Location, rotation and scale. A mirror becomes a negative X scale; shear is lost."""
    axes = matrix[..., :3, :3]
    scale = np.linalg.norm(axes, axis=-2)
    scale[..., 0] *= np.where(np.linalg.det(axes) < 0, -1, 1)
    rotation = np.array(axes / np.where(np.abs(scale) < _COLLAPSED, np.inf, scale)[..., None, :])
    flat = np.abs(scale).min(axis=-1) < _COLLAPSED
    if flat.any():
        # An axis scaled to nothing has no direction: complete the others to a rotation.
        left, _, right = np.linalg.svd(rotation[flat])
        left[..., 2] *= np.linalg.det(left @ right)[..., None]
        rotation[flat] = left @ right
    return matrix[..., :3, 3].copy(), _quaternion(rotation), scale


def rigid(matrix: Array) -> Array:
    """The matrix without its scale."""
    return compose(*decompose(matrix)[:2])


def multiply_quaternions(first: Array, second: Array) -> Array:
    w1, v1, w2, v2 = first[..., :1], first[..., 1:], second[..., :1], second[..., 1:]
    w = w1 * w2 - np.sum(v1 * v2, axis=-1, keepdims=True)
    return np.concatenate([w, w1 * v2 + w2 * v1 + np.cross(v1, v2)], axis=-1)


def continuous(rotations: Array) -> Array:
    """The same rotations, signed so that interpolation between neighbours takes the short way."""
    flips = np.sum(rotations[1:] * rotations[:-1], axis=-1) < 0
    signs = np.concatenate([[1], np.cumprod(np.where(flips, -1, 1))])
    return np.asarray(rotations * signs[:, None])


def angle_of(matrix: Array) -> float:
    """How far a matrix turns, in degrees."""
    rotation = decompose(matrix)[1]
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(rotation[1:]), abs(rotation[0]))))


def _quaternion(rotation: Array) -> Array:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(rotation, (-2, -1), (0, 1))
    # Each row is the quaternion times one of its components; the longest row is the best conditioned.
    rows = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    )
    rows = np.moveaxis(rows, (0, 1), (-2, -1))
    best = np.argmax(np.diagonal(rows, axis1=-2, axis2=-1), axis=-1)
    quaternion = unit(np.take_along_axis(rows, best[..., None, None], axis=-2)[..., 0, :])
    return np.where(quaternion[..., :1] < 0, -quaternion, quaternion)
