"""Finding a scope by its shape: a tube beside or above the barrel, with a free view at both ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...maths.transforms import Array, unit
from ...maths.triangles import areas, normals
from .view import FRONT, View

_CELL, _SECTORS, _MOST_VOTERS = 0.002, 12, 6000
_RADII = np.arange(0.006, 0.045, _CELL)


class Scope(NamedTuple):
    x: float
    z: float
    rear: float
    front: float
    radius: float  # of its eyepiece

    def holds(self, local: Array) -> Array:
        """Which triangles are the scope or its mount: those within its length that reach its tube."""
        is_along = ((local[..., 1] > self.rear - 0.01) & (local[..., 1] < self.front + 0.01)).all(axis=1)
        apart = np.hypot(local[..., 0] - self.x, local[..., 2] - self.z)
        return np.asarray(is_along & (apart.min(axis=1) < 1.3 * self.radius))


def find_scope(local: Array, side: View, bore: Array, named: Array) -> Scope | None:
    """Finds the gun's scope, if it has one.

    `named` marks the triangles of parts that are called a scope. Those need not be round.
    """
    tubes = list(_tubes(local, bore))
    # One on each side makes them tanks or pods.
    offsets = np.array([tube.x - bore[0] for tube in tubes])
    tubes = [
        t for t, x in zip(tubes, offsets, strict=True) if abs(x) < 0.015 or np.abs(offsets + x).min() > 0.005
    ]
    found = (*tubes, *_boxed(local[named], bore), *_boxed(_on_a_mount(local, side, bore), bore))
    return next((scope for scope in found if _has_a_view(local, scope)), None)


def _on_a_mount(local: Array, side: View, bore: Array) -> Array:
    """The triangles of a thick bar on top of the gun that overhangs at both ends, as a handle does not."""
    mask = side.mask
    rows = np.arange(len(mask))[:, None]
    tops = np.where(mask, rows, 0).max(axis=0)
    bottoms = np.where(~mask & (rows < tops), rows, 0).max(axis=0)
    heights = (tops - bottoms) * side.pixel
    is_lifted = (mask & (rows < bottoms)).any(axis=0) & (
        side.corner[0] + bottoms * side.pixel > bore[2] + 0.01
    )
    columns = np.flatnonzero(is_lifted & (heights > 0.015) & (heights < 0.09))
    if len(columns) * side.pixel < 0.035 or np.ptp(columns) * side.pixel > 0.5:
        return local[:0]
    floor, beyond = bottoms[columns].min(), round(0.02 / side.pixel)
    middle, (back, front) = (floor + tops[columns].max()) // 2, columns[[0, -1]] + np.array([-beyond, beyond])
    if back < 0 or front >= mask.shape[1] or mask[floor : middle + 1, [back, front]].any():
        return local[:0]
    is_inside = (local[..., 1] > side.across(back)) & (local[..., 1] < side.across(front))
    return np.asarray(local[(is_inside & (local[..., 2] > side.height(floor - 1))).all(axis=1)])


def _tubes(local: Array, bore: Array) -> Iterator[Scope]:
    """Round tubes along the barrel, the largest first. Each wall's normal passes through a tube's axis."""
    facing, flat = normals(local), local[..., [0, 2]]
    offsets = flat.mean(axis=1) - bore[[0, 2]]
    is_wall = (np.abs(facing[:, 1]) < 0.6) & (offsets[:, 1] > -0.03) & (np.hypot(*offsets.T) > 0.012)
    walls, outward, flat = local[is_wall], unit(facing[is_wall][:, [0, 2]]), flat[is_wall]
    if not len(walls):
        return
    along = np.column_stack([-outward[:, 1], outward[:, 0]])
    spans = np.einsum("nij,nj->ni", flat - flat.mean(axis=1, keepdims=True), along)
    middles = flat.mean(axis=1) + along * ((spans.min(axis=1) + spans.max(axis=1)) / 2)[:, None]
    sectors = np.round(np.arctan2(*outward.T) / (2 * np.pi) * _SECTORS + 0.2).astype(int) % _SECTORS
    sizes = areas(walls)
    largest = np.argsort(-sizes, kind="stable")[:_MOST_VOTERS]
    for centre in _likely_axes(middles[largest], outward[largest], sectors[largest], sizes[largest]):
        for _ in range(2):
            distances = np.einsum("ni,ni->n", middles - centre, outward)
            is_on = (np.abs(np.einsum("ni,ni->n", middles - centre, along)) < _CELL) & (distances > 0.005)
            is_on &= (distances < _RADII[-1]) & (np.ptp(spans, axis=1) < 1.6 * distances)
            if len(set(sectors[is_on])) < 6:
                break
            weighted = along[is_on] * np.sqrt(sizes[is_on])[:, None]
            centre = np.linalg.lstsq(weighted, np.einsum("ni,ni->n", weighted, middles[is_on]), rcond=None)[0]
        else:
            yield from _stretches(walls[is_on], sectors[is_on], distances[is_on], centre, bore)


def _likely_axes(middles: Array, outward: Array, sectors: Array, sizes: Array) -> Iterator[Array]:
    """The points across the barrel from which the most wall faces away in six directions or more."""
    places = (middles[:, None] - outward[:, None] * _RADII[:, None]) / _CELL
    # Each vote goes to the four nearest corners of the grid.
    cells = (np.floor(places) @ (1, 1j))[..., None] + (0, 1, 1j, 1 + 1j)
    cells, index = np.unique(cells.ravel(), return_inverse=True)
    index = index * _SECTORS + sectors.repeat(4 * len(_RADII))
    votes = np.bincount(index, sizes.repeat(4 * len(_RADII)), len(cells) * _SECTORS).reshape(-1, _SECTORS)
    scores = np.partition(votes, -6, axis=1)[:, -6]
    for _ in range(8):
        if scores.max() > 2e-5:
            best = cells[np.argmax(scores)]
            scores[np.abs(cells - best) < 4] = 0
            yield np.array([best.real, best.imag]) * _CELL


def _stretches(walls: Array, sectors: Array, radii: Array, centre: Array, bore: Array) -> Iterator[Scope]:
    """The stretches of an axis that have walls all round them and the build of a scope."""
    backs, fronts = walls[..., 1].min(axis=1), walls[..., 1].max(axis=1)
    stations = np.arange(backs.min(), fronts.max(), _CELL) + _CELL / 2
    covers = (backs <= stations[:, None] + _CELL / 2) & (fronts >= stations[:, None] - _CELL / 2)
    is_round = (covers @ (sectors[:, None] == np.arange(_SECTORS))).sum(axis=1) >= 5
    found = stations[is_round]

    def radius_near(y: float) -> float:
        """The outer radius that most directions agree on, since a stray face may point at the axis too."""
        is_near = (backs < y + 0.007) & (fronts > y - 0.007)
        return float(np.median([radii[is_near & (sectors == way)].max() for way in set(sectors[is_near])]))

    # Turrets and rings interrupt a tube for a short way.
    for run in np.split(found, np.flatnonzero(np.diff(found) > 0.06) + 1) if len(found) else ():
        rear, front = float(run[0]), float(run[-1])
        radius = radius_near(rear + 0.005)
        is_a_stalk = radius_near(front - 0.005) < 0.5 * radius
        is_apart = np.hypot(*(centre - bore[[0, 2]])) > radius + 0.003 and centre[1] > bore[2] - 0.005
        # Level with the bore, a tube that reaches the muzzle is a second barrel.
        is_barrel = centre[1] < bore[2] + radius + 0.02 and front > bore[1] - 0.08
        has_the_size = radius > 0.008 and front - rear > max(0.03, 1.5 * radius)
        if is_apart and has_the_size and not (is_barrel or is_a_stalk):
            yield Scope(float(centre[0]), float(centre[1]), rear, front, radius)


def _boxed(part: Array, bore: Array) -> Iterator[Scope]:
    """The part as a scope, if its rear end is about as tall as it is wide."""
    points = part.reshape(-1, 3)
    if len(points):
        rear, front = points[:, 1].min(), points[:, 1].max()
        eyepiece = points[points[:, 1] < rear + 0.008]
        (x, _, z), (width, _, height) = (
            (eyepiece.min(axis=0) + eyepiece.max(axis=0)) / 2,
            np.ptp(eyepiece, axis=0),
        )
        if 0.012 < width < 0.1 and 0.6 * width < height < 1.6 * width and z > bore[2] + 0.015:
            yield Scope(x, z, rear, front, min(width, height) / 2)


def _has_a_view(local: Array, scope: Scope) -> bool:
    """Whether an eye can get behind the tube and see out of it, unlike a gas tube or a lamp."""
    backs, fronts = local[..., 1].min(axis=1), local[..., 1].max(axis=1)

    centre, reach = np.array([scope.z, scope.x]), 0.3 * scope.radius

    def seen(chosen: Array) -> View:
        return View.of(local[chosen], FRONT, reach / 4, np.array([centre - reach, centre + reach]))

    # A lens lies square to the axis, where a handle bends down to the gun.
    top, bottom = seen(backs < scope.rear + scope.radius).least[[-1, 0], 4]
    is_handle = np.isfinite(top + bottom) and top - bottom > 0.2 * reach
    outside = (backs < scope.rear - 0.035, fronts > scope.front + 0.035)
    return not is_handle and all(seen(chosen).mask.mean() < 0.4 for chosen in outside)
