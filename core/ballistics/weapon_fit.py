"""Fits an attack shape to a weapon's mesh."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import AssetError
from ..maths.transforms import Array
from .capsule import Capsule

_STEPS = 64  # points along an edge as long as the weapon
_SLICES = 24
_STRIKING = 0.6  # the share of the length, furthest from the hand, that decides the thickness
_COVERED = 75  # the percentage of those slices within the radius; the rest is guards and spikes
_THINNEST = 0.01  # as a share of the length, so that a flat card or a line can be seen and can hit


def fit_weapon(vertices: ArrayLike, edges: ArrayLike) -> Capsule:
    """The capsule that runs a weapon's whole length, as thick as its blade or head. Its `end` is the tip.

    `vertices` is N×3, with the hand at the origin, and `edges` is M×2. A capsule that held every vertex
    would be as thick as a sword's cross-guard, and hit what the blade misses.
    """
    corners = np.asarray(vertices, dtype=float).reshape(-1, 3)
    if not len(corners) or not np.isfinite(corners).all() or not np.ptp(corners, axis=0).any():
        raise AssetError("There is nothing of any size to fit a shape to. Select the weapon, or more of it.")
    points = _spread_evenly(corners, np.asarray(edges, dtype=int).reshape(-1, 2))
    frame = np.linalg.eigh(np.cov(points.T))[1].T[::-1]  # its rows: along, then across
    if -(points @ frame[0]).min() > (points @ frame[0]).max():
        frame = -frame
    along, across = points @ frame[0], points @ frame[1:].T
    low, high = along.min(), along.max()
    places = np.minimum((along - low) / (high - low) * _SLICES, _SLICES - 1).astype(int)
    slices = [across[places == place] for place in np.unique(places[places >= (1 - _STRIKING) * _SLICES])]
    near = np.percentile([cut.min(axis=0) for cut in slices], 100 - _COVERED, axis=0)
    centre = (near + np.percentile([cut.max(axis=0) for cut in slices], _COVERED, axis=0)) / 2
    widths = [np.linalg.norm(cut - centre, axis=1).max() for cut in slices]
    radius = float(np.clip(np.percentile(widths, _COVERED), _THINNEST * (high - low), (high - low) / 2))
    start, end = ((np.array([height, *centre]) @ frame).tolist() for height in (low + radius, high - radius))
    return Capsule(tuple(start), tuple(end), radius)


def _spread_evenly(corners: Array, edges: Array) -> Array:
    """Points along the edges, one to each cell of a grid, or an ornate hilt would outvote a plain blade."""
    cell = np.ptp(corners, axis=0).max() / _STEPS
    starts, spans = corners[edges[:, 0]], corners[edges[:, 1]] - corners[edges[:, 0]]
    counts = np.ceil(np.linalg.norm(spans, axis=1) / cell).astype(int)
    edge = np.repeat(np.arange(len(edges)), counts)
    shares = (np.arange(len(edge)) - np.repeat(np.cumsum(counts) - counts, counts)) / counts[edge]
    points = np.vstack([corners, starts[edge] + spans[edge] * shares[:, None]])
    cells = np.floor((points - points.min(axis=0)) / cell * 4)
    return points[np.unique(cells, axis=0, return_index=True)[1]]
