"""Measures of triangles, which come as an array shaped (n, 3, 3)."""

import numpy as np

from .transforms import Array, unit


def normals(triangles: Array) -> Array:
    return unit(_crossed(triangles))


def areas(triangles: Array) -> Array:
    return np.asarray(np.linalg.norm(_crossed(triangles), axis=1) / 2)


def _crossed(triangles: Array) -> Array:
    return np.asarray(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))
