"""What the gun itself puts in the way of a sight."""

import numpy as np

from ..maths.raster import in_perspective, rasterize
from ..maths.transforms import Array, unit
from ..maths.triangles import normals
from .clusters import islands

# The view that must be free, in degrees above the aim point and to each side.
_BOTTOM, _TOP, _SIDE = np.tan(np.radians([0.05, 0.3, 0.15]))
_PIXELS = 12
_WIDEST_LENS = 0.05  # metres from the line of view


def view_axes(eye: Array, aim: Array, up: Array) -> Array:
    """The columns right, forward and up of a camera at `eye` that looks at `aim`."""
    forward = unit(aim - eye)
    right = unit(np.cross(forward, up))
    return np.column_stack([right, forward, np.cross(right, forward)])


def hidden_share(triangles: Array, eye: Array, aim: Array, up: Array) -> tuple[float, int]:
    """How much of the view just above the aim point is hidden, and the triangle that hides most, or -1."""
    seen, sources = in_perspective((triangles - eye) @ view_axes(eye, aim, up), 0.01 * _length(eye, aim))
    pixels = (seen - (_BOTTOM, -_SIDE, 0)) / ((_TOP - _BOTTOM) / _PIXELS, 2 * _SIDE / _PIXELS, 1)
    front = rasterize(pixels, (_PIXELS, _PIXELS)).front_triangles()
    hiding = sources[front[front >= 0]]
    return len(hiding) / front.size, int(np.bincount(hiding).argmax()) if len(hiding) else -1


def lenses(triangles: Array, eye: Array, aim: Array, up: Array) -> Array:
    """Which triangles are a scope's lenses: small faces that lie across its line of view, in metres."""
    local = (triangles - eye) @ view_axes(eye, aim, up)
    is_near = (np.hypot(local[..., 0], local[..., 2]) < _WIDEST_LENS).all(axis=1)
    is_near &= ((local[..., 1] > 0) & (local[..., 1] < _length(eye, aim) + 0.04)).all(axis=1)
    facing = np.flatnonzero(is_near & (np.abs(normals(local)[:, 1]) > 0.6))
    found = np.zeros(len(triangles), bool)
    if len(facing):
        # A few pixels about the line, since a fan of faces meets exactly on it.
        crossed = rasterize(local[facing][..., [2, 0, 1]] / (0.001, 0.001, 1) + (2, 2, 0), (4, 4)).triangles
        labels = islands(local[facing])
        found[facing] = np.isin(labels, labels[crossed])
    return found


def _length(start: Array, end: Array) -> float:
    return float(np.linalg.norm(end - start))
