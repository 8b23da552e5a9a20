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
    axes = entries(matrix)
    scale = np.sqrt((axes * axes).sum(axis=0))
    scale[0] *= np.where((axes[:, 0] * _cross(axes[:, 1], axes[:, 2])).sum(axis=0) < 0, -1, 1)
    is_collapsed = np.abs(scale) < _COLLAPSED
    axes /= np.where(is_collapsed, np.inf, scale)
    if (flat := is_collapsed.any(axis=0)).any():
        # An axis scaled to nothing has no direction: complete the others to a rotation.
        rotation = np.moveaxis(axes, (0, 1), (-2, -1))
        left, _, right = np.linalg.svd(rotation[flat])
        left[..., 2] *= np.linalg.det(left @ right)[..., None]
        rotation[flat] = left @ right
    return matrix[..., :3, 3].copy(), _quaternion(axes), np.moveaxis(scale, 0, -1).copy()


def entries(matrix: Array) -> Array:
    """A copy of the 3×3 part with the batch last, on which numpy is several times as fast."""
    return np.array(np.moveaxis(matrix[..., :3, :3], (-2, -1), (0, 1)), float, order="C")


def rigid(matrix: Array) -> Array:
    """The matrix without its scale."""
    return compose(*decompose(matrix)[:2])


def multiply_quaternions(first: Array, second: Array) -> Array:
    w1, v1, w2, v2 = first[..., :1], first[..., 1:], second[..., :1], second[..., 1:]
    w = w1 * w2 - np.sum(v1 * v2, axis=-1, keepdims=True)
    return np.concatenate([w, w1 * v2 + w2 * v1 + np.cross(v1, v2)], axis=-1)


def continuous(rotations: Array) -> Array:
    """The same rotations, signed so that interpolation between neighbours takes the short way."""
    flips = np.einsum("ni,ni->n", rotations[1:], rotations[:-1]) < 0
    signs = np.concatenate([[1], np.cumprod(np.where(flips, -1, 1))])
    return np.asarray(rotations * signs[:, None])


def slerp(first: Array, second: Array, share: Array) -> Array:
    """Rotations part of the way from one to the other, the short way and at an even speed."""
    cosine = np.sum(first * second, axis=-1, keepdims=True)
    angle, share = np.arccos(np.minimum(np.abs(cosine), 1)) / np.pi, share[..., None]
    before, after = ((part * np.sinc(part * angle)) for part in (1 - share, share))
    return unit(first * before + second * np.copysign(after, cosine))


def angle_of(matrix: Array) -> float:
    """How far a matrix turns, in degrees."""
    rotation = decompose(matrix)[1]
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(rotation[1:]), abs(rotation[0]))))


def _cross(a: Array, b: Array) -> Array:
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def _quaternion(axes: Array) -> Array:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = axes
    # Each row is the quaternion times one of its components; the longest row is the best conditioned.
    rows = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    )
    best = rows[0]
    longest = best[0]
    for index in (1, 2, 3):
        best = np.where(rows[index, index] > longest, rows[index], best)
        longest = np.maximum(longest, rows[index, index])
    best = best / (np.sqrt((best * best).sum(axis=0)) * np.where(best[0] < 0, -1, 1))
    return np.array(np.moveaxis(best, 0, -1), order="C")
