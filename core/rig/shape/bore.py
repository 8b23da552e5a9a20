"""Finding the muzzle, by looking at the gun from the front."""

from typing import NamedTuple

import numpy as np

from ...maths import masks
from ...maths.transforms import Array
from .view import FRONT, View

_DEPTHS = (0.004, 0.015, 0.04, 0.1)  # behind the tip, as shares of the length
_LEAST_BORE = 0.0035


class Muzzle(NamedTuple):
    point: Array
    is_hollow: bool
    is_round: bool


def find_muzzle(local: Array) -> Muzzle:
    """The middle of the foremost round opening, or of twin ones, or else of the gun's tip."""
    front, length = float(local[..., 1].max()), float(np.ptp(local[..., 1]))
    end = local[local[..., 1].max(axis=1) > front - _DEPTHS[-1] * length]
    size = float(np.ptp(end[..., [0, 2]].reshape(-1, 2), axis=0).max())
    view = View.of(end, FRONT, max(size / 160, 1e-4))
    tip = None
    for depth in _DEPTHS:
        solid = view.most > front - depth * length
        openings = masks.holes(solid)
        parts = masks.blobs(solid | openings)
        # A bayonet's edge or a cleaning rod may reach farther than the barrel.
        parts = [part for part in parts if min(map(np.ptp, part)) * view.pixel > 0.005]
        if tip is None and parts:
            tip = max(parts, key=lambda part: len(part.rows))
        if bores := _bores(view, openings, tip):
            rows, columns = (np.concatenate(pixels) for pixels in zip(*bores, strict=True))
            rim = masks.grown(_only(rows, columns, solid), 2, 2) & solid
            return Muzzle(_point(view, rows, columns, float(view.most[rim].max())), True, True)
    if tip is None:
        x, _, z = end.reshape(-1, 3)[np.argmax(end[..., 1])]
        return Muzzle(np.array([x, front, z]), False, False)
    return Muzzle(_point(view, *tip, float(view.most[tip].max())), False, _is_round(tip, 0.93))


def _bores(view: View, openings: Array, tip: masks.Blob | None) -> list[masks.Blob]:
    found = [
        blob
        for blob in masks.blobs(openings)
        if np.ptp(blob.rows) * view.pixel > _LEAST_BORE and _is_round(blob, 1.01)
    ]
    # An opening above the tip is a front sight's hood or a gas tube, unless it is the bore's twin.
    sizes = [len(blob.rows) for blob in found if tip is None or blob.rows.mean() <= tip.rows.max()]
    return [blob for blob in found if sizes and 0.85 < len(blob.rows) / max(sizes) < 1.15]


def _is_round(blob: masks.Blob, fullest: float) -> bool:
    height, width = (np.ptp(pixels) + 1 for pixels in blob)
    return bool(0.7 < height / width < 1.4 and 0.6 < len(blob.rows) / (height * width) < fullest)


def _only(rows: Array, columns: Array, like: Array) -> Array:
    mask = np.zeros_like(like)
    mask[rows, columns] = True
    return mask


def _point(view: View, rows: Array, columns: Array, y: float) -> Array:
    return np.array([view.across(columns), y, view.height(rows)])
