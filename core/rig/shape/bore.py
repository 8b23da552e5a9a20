"""Finding the muzzle, by looking at the gun from the front."""

from typing import NamedTuple

import numpy as np

from ...maths import masks
from ...maths.transforms import Array
from .view import FRONT, View

# Behind the tip, as shares of the length. The second set reaches past a bayonet.
_DEPTHS = ((0.004, 0.015, 0.04, 0.1), (0.13, 0.16, 0.19, 0.22, 0.25, 0.28, 0.31, 0.35))
_LEAST_BORE = 0.0035


class Muzzle(NamedTuple):
    point: Array
    is_hollow: bool
    is_round: bool


def find_muzzle(local: Array) -> Muzzle:
    """The middle of the foremost round opening, or of twin ones, or else of the gun's tip."""
    found = _within(local, _DEPTHS[0], 0) or _within(local, _DEPTHS[1], _DEPTHS[0][-1])
    tip = local.reshape(-1, 3)[np.argmax(local[..., 1])]
    return found or Muzzle(tip, False, False)


def _within(local: Array, depths: tuple[float, ...], blade: float) -> Muzzle | None:
    """The muzzle within these depths of the tip, passing over what stands out as far as the depth `blade`."""
    front, length = float(local[..., 1].max()), float(np.ptp(local[..., 1]))
    end = local[local[..., 1].max(axis=1) > front - depths[-1] * length]
    size = float(np.ptp(end[..., [0, 2]].reshape(-1, 2), axis=0).max())
    view = View.of(end, FRONT, max(size / 160, 1e-4))
    tip, passed = None, masks.grown(view.most > front - blade * length, 1, 1)
    for depth in depths:
        solid = view.most > front - depth * length
        openings = masks.holes(solid)
        parts = [
            part for part in masks.blobs((solid | openings) & ~passed) if not _is_a_blade(part, view.pixel)
        ]
        if tip is None and parts:
            largest = max(parts, key=lambda part: len(part.rows))
            tip = _joined([part for part in parts if len(part.rows) > 0.85 * len(largest.rows)])
        if bores := _bores(view, openings, tip):
            rows, columns = _joined(bores)
            rim = masks.grown(_only(rows, columns, solid), 2, 2) & solid
            return Muzzle(_point(view, rows, columns, float(view.most[rim].max())), True, True)
        if tip and blade:
            break
    return tip and Muzzle(_point(view, *tip, float(view.most[tip].max())), False, _is_round(largest, 0.93))


def _is_a_blade(part: masks.Blob, pixel: float) -> bool:
    """Whether a part that reaches far forward is too thin for a barrel, as a bayonet or a cleaning rod is."""
    thickness, breadth = sorted(float(np.ptp(pixels)) * pixel for pixels in part)
    return thickness < 0.005 or (thickness < 0.009 and breadth > 2.5 * thickness)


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


def _joined(twins: list[masks.Blob]) -> masks.Blob:
    return masks.Blob(*map(np.concatenate, zip(*twins, strict=True)))


def _only(rows: Array, columns: Array, like: Array) -> Array:
    mask = np.zeros_like(like)
    mask[rows, columns] = True
    return mask


def _point(view: View, rows: Array, columns: Array, y: float) -> Array:
    return np.array([view.across(columns), y, view.height(rows)])
