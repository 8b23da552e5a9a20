"""A gun as a hand feels it: how far each point is from its surface.

Models are rarely watertight, and their parts overlap. So the gun counts as solid from its left side to its
right wherever it is seen from the side, which leaves the trigger guard open.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from ...maths.transforms import Array
from ..shape.view import SIDE, View

_CELL = 0.0025
_HALF = np.array([0.11, 0.15, 0.14])  # of the box that a hand stays in
_OUTSIDE, _INSIDE = 12, 6  # cells; along Y and Z, a farther surface is not looked for


@dataclass(frozen=True)
class Solid:
    distances: Array  # on a grid along X, Y and Z; negative inside
    first: Array  # the first cell's centre

    @classmethod
    def around(cls, triangles: Array, centre: Array) -> "Solid":
        low, high = centre - _HALF, centre + _HALF
        is_near = ((triangles.max(axis=1) > low) & (triangles.min(axis=1) < high))[:, 1:].all(axis=1)
        side = View.of(triangles[is_near], SIDE, _CELL, np.array([low[:0:-1], high[:0:-1]]))
        x = np.arange(low[0], high[0], _CELL)[:, None, None]
        beside = np.clip(np.maximum(side.least.T - x, x - side.most.T), -0.1, 0.1).astype("f4")
        outside = _spread(np.maximum(beside, 0), _OUTSIDE)
        inside = _spread(np.maximum(-beside, 0), _INSIDE)
        return cls(outside - inside, np.array([low[0], side.across(0), side.height(0)]))

    def distance(self, points: Array) -> Array:
        shape = np.array(self.distances.shape)
        places = (points - self.first) / _CELL
        within = np.clip(places, 0, shape - 1.001)
        cells = within.astype(int)
        x, y, z = np.moveaxis(within - cells, -1, 0)
        strides = np.array([shape[1] * shape[2], shape[2], 1])
        start, flat = cells @ strides, self.distances.ravel()
        values = [flat[start + strides @ corner] for corner in itertools.product((0, 1), repeat=3)]
        for share in (z, y, x):
            values = [a + (b - a) * share for a, b in zip(values[::2], values[1::2], strict=True)]
        return np.asarray(values[0] + _CELL * np.abs(places - within).max(axis=-1))


def _spread(along_x: Array, reach: int) -> Array:
    """Turns distances along X into distances in any direction."""
    squares = along_x**2
    for axis in (1, 2):
        source = np.moveaxis(squares, axis, 0).copy()
        least = source.copy()
        for step in range(1, reach + 1):
            # The surface lies between two cells' centres.
            farther = source + np.float32(((step - 0.5) * _CELL) ** 2)
            np.minimum(least[step:], farther[:-step], out=least[step:])
            np.minimum(least[:-step], farther[step:], out=least[:-step])
        squares = np.moveaxis(least, 0, axis)
    return np.ascontiguousarray(np.sqrt(squares))
