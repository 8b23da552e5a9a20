"""What is wrong with one picture."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..maths.raster import in_perspective, rasterize
from ..maths.transforms import Array
from .ends import End
from .model import Posed

NEAR_PLANE, ARM_END = "cuts-near-plane", "arm-end-in-view"

_PIXELS = 64  # along each side of the picture
_CLEARANCE = 0.002  # metres by which a face must be before a point to hide it


class Lens(NamedTuple):
    fov: float  # vertical, in degrees
    aspect: float
    near: float

    @property
    def corner(self) -> Array:
        """The picture's top right corner, a metre ahead."""
        half = math.tan(math.radians(self.fov) / 2)
        return np.array([half * self.aspect, 1.0, half])


class Fault(NamedTuple):
    rule: str
    object: str
    end: int = -1  # which of the arms' ends


def faults(posed: Posed, ends: Sequence[End], lens: Lens) -> dict[Fault, float]:
    """Each fault, with how bad it is from 0 to 1."""
    found: dict[Fault, float] = {}
    for name, share in _cuts(posed, lens):
        found[Fault(NEAR_PLANE, name)] = max(share, found.get(Fault(NEAR_PLANE, name), 0.0))
    for number, end in enumerate(ends):
        if share := _seen_share(posed, end, lens):
            found[Fault(ARM_END, end.object, number)] = share
    return found


def _cuts(posed: Posed, lens: Lens) -> Iterator[tuple[str, float]]:
    """The share of the picture in which each lump is nearer than the near plane, or has the camera in it."""
    corner = lens.corner
    box = np.array([corner * (-1, 0, -1), corner]) * lens.near
    for lump in posed.about(box):
        triangles = lump.posed(posed.skin)
        is_close = ((triangles.min(axis=1) <= box[1]) & (triangles.max(axis=1) >= box[0])).all(axis=1)
        if is_close.any():
            seen = in_perspective(triangles[is_close], lens.near / 100)[0]
            pixels = (seen / corner[[2, 0, 1]] + (1, 1, 0)) * (_PIXELS / 2, _PIXELS / 2, 1)
            if share := (rasterize(pixels, (_PIXELS, _PIXELS)).nearest() < -1 / lens.near).mean():
                yield lump.object, float(share)
                continue
        is_around = (triangles.min(axis=(0, 1)) < box[1]).all() and (
            triangles.max(axis=(0, 1)) > box[0]
        ).all()
        if is_around and lump.surrounds(posed.skin, box.mean(axis=0)[None])[0]:
            yield lump.object, 1.0


def _seen_share(posed: Posed, end: End, lens: Lens) -> float:
    rim = end.rim.posed(posed.skin)
    points = rim[(np.abs(rim) <= rim[:, 1:2] * lens.corner).all(axis=1) & (rim[:, 1] >= lens.near)]
    # A hidden object is scaled to nothing.
    if not len(points) or np.ptp(rim, axis=0).max() < 1e-5 or not end.is_bare(posed):
        return 0.0
    for lump in posed.about(np.vstack([points, np.zeros(3)])):
        points = points[~_is_behind(points, lump.posed(posed.skin)[lump.is_opaque])]
    return len(points) / len(rim)


def _is_behind(points: Array, triangles: Array) -> Array:
    """Which points have one of the triangles between them and the camera."""
    sides = np.cross(triangles[:, [1, 2, 0]], triangles[:, [2, 0, 1]])
    volumes = (triangles[:, 0] * sides[:, 0]).sum(axis=1)
    is_solid = np.abs(volumes) > 1e-15
    # Each point as a sum of each triangle's corners. Behind it, no share is negative and they exceed 1.
    shares = sides[is_solid] / volumes[is_solid, None, None] @ points.T
    least = 1 + _CLEARANCE / np.linalg.norm(points, axis=1)
    return np.asarray(((shares >= -1e-9).all(axis=1) & (shares.sum(axis=1) > least)).any(axis=0))
