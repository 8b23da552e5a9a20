"""A gun and its arms as lumps that can be posed one at a time, since few come near the camera."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..maths.masks import lowest_linked
from ..maths.transforms import Array
from ..preview.picture import Part

_WELD = 5e-5  # metres
_OPAQUE = 0.9


class Points(NamedTuple):
    """Skinned points, as they are before any pose."""

    positions: Array
    joints: Array
    weights: Array

    def taken(self, rows: Array) -> "Points":
        return Points(*(column[rows] for column in self))

    def posed(self, skin: Array) -> Array:
        blended = (self.weights[:, None] @ skin[:, :3].reshape(-1, 12)[self.joints]).reshape(-1, 3, 4)
        return np.asarray(np.einsum("vij,vj->vi", blended[..., :3], self.positions) + blended[..., 3])


class Lump(NamedTuple):
    """Triangles of one object that hang together."""

    object: str
    is_arm: bool
    points: Points
    triangles: Array  # rows of `points`
    is_opaque: Array  # of each triangle

    def posed(self, skin: Array) -> Array:
        return np.asarray(self.points.posed(skin)[self.triangles])

    def surrounds(self, skin: Array, points: Array) -> Array:
        """Which points are inside it, that is, have it on more than half of all sides. Holes do no harm."""
        a, b, c = np.moveaxis(self.posed(skin) - points[:, None, None], 2, 0)
        la, lb, lc = (np.sqrt(_dot(corner, corner)) for corner in (a, b, c))
        # Half of each triangle's solid angle, by van Oosterom and Strackee's formula.
        halves = np.arctan2(
            _dot(a, np.cross(b, c)), la * lb * lc + _dot(a, b) * lc + _dot(b, c) * la + _dot(c, a) * lb
        )
        return np.asarray(np.abs(halves.sum(axis=1)) > math.pi)


class Model:
    """The lumps of a gun and its arms, with a box round each.

    `arms` has the joints that are an arm's for each object with arms in it, or None if all are.
    """

    def __init__(self, parts: Mapping[str, Sequence[Part]], arms: Mapping[str, Sequence[int] | None]) -> None:
        self.lumps = [lump for name in parts if parts[name] for lump in _lumps(name, parts[name], arms)]
        # A skinned point lies between the places to which its joints would each take it alone.
        boxes = [
            (number, joint, points.positions[((points.joints == joint) & (points.weights > 0)).any(axis=1)])
            for number, points in enumerate(lump.points for lump in self.lumps)
            for joint in np.unique(points.joints[points.weights > 0])
        ]
        self._firsts = np.searchsorted([number for number, *_ in boxes], np.arange(len(self.lumps)))
        self._joints = np.array([joint for _, joint, _ in boxes], int)
        self._halves = np.reshape([np.ptp(held, axis=0) / 2 for *_, held in boxes], (-1, 3, 1))
        self._centres = np.reshape([held.min(axis=0) for *_, held in boxes], (-1, 3, 1)) + self._halves

    def bounds(self, skin: Array) -> tuple[Array, Array]:
        """The low and the high corner of a box round each lump."""
        matrices = skin[self._joints, :3]
        centres = (matrices[..., :3] @ self._centres)[..., 0] + matrices[..., 3]
        halves = (np.abs(matrices[..., :3]) @ self._halves)[..., 0]
        lows, highs = centres - halves, centres + halves
        return np.minimum.reduceat(lows, self._firsts), np.maximum.reduceat(highs, self._firsts)


class Posed:
    """The model in one pose, in the camera's space: X right, Y ahead and Z up."""

    def __init__(self, model: Model, skin: Array) -> None:
        self.lumps, self.skin = model.lumps, skin
        self._lows, self._highs = model.bounds(skin)

    def about(self, points: Array) -> list[Lump]:
        """The lumps that may reach into the box round these points."""
        meets = (self._lows <= points.max(axis=0)) & (self._highs >= points.min(axis=0))
        return [self.lumps[number] for number in np.flatnonzero(meets.all(axis=1))]


def _lumps(name: str, parts: Sequence[Part], arms: Mapping[str, Sequence[int] | None]) -> list[Lump]:
    corners = Points(*(np.concatenate([getattr(part, key) for part in parts]) for key in Points._fields))
    corners = corners._replace(joints=corners.joints.astype(int))
    is_opaque = np.concatenate([np.full(len(p.positions) // 3, p.material.alpha >= _OPAQUE) for p in parts])
    # Importers split a mesh along its seams. Parts that only touch, on bones of their own, stay apart.
    mean_joints = (corners.joints * corners.weights).sum(axis=1)
    keys = np.column_stack([corners.positions / _WELD, mean_joints * 100]).round().astype(np.int64)
    _, firsts, welded = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    points, triangles = corners.taken(firsts), welded.reshape(-1, 3)
    labels = lowest_linked(triangles, len(firsts))[triangles[:, 0]]
    order, lumps = np.argsort(labels, kind="stable"), []
    for chosen in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1):
        rows, renumbered = np.unique(triangles[chosen], return_inverse=True)
        own, arm_joints = points.taken(rows), arms.get(name, ())
        is_arm = arm_joints is None or bool(np.isin(own.joints[:, 0], arm_joints).any())
        lumps.append(Lump(name, is_arm, own, renumbered.reshape(-1, 3), is_opaque[chosen]))
    return lumps


def _dot(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", first, second))
