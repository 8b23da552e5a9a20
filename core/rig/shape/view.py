"""A gun as seen from far away along one of its axes."""

from dataclasses import dataclass

import numpy as np

from ...maths.raster import rasterize
from ...maths.transforms import Array

SIDE, FRONT = (2, 1, 0), (2, 0, 1)  # the coordinates that a view's rows, columns and depth stand for


@dataclass(frozen=True)
class View:
    least: Array  # each pixel's least and greatest depth
    most: Array
    corner: Array  # the row's and the column's coordinate at the first pixel's corner
    pixel: float

    @classmethod
    def of(
        cls, triangles: Array, axes: tuple[int, int, int], pixel: float, box: Array | None = None
    ) -> "View":
        """Draws triangles as they are seen along an axis.

        `box` holds the lowest and highest coordinates of rows and columns. By default all is seen.
        """
        seen = triangles[..., axes]
        flat = seen[..., :2].reshape(-1, 2)
        low, high = (flat.min(axis=0) - 2 * pixel, flat.max(axis=0) + 2 * pixel) if box is None else box
        rows, columns = np.ceil((high - low) / pixel).astype(int).tolist()
        corner = (low + high - np.array([rows, columns]) * pixel) / 2
        fragments = rasterize((seen - (*corner, 0)) / (pixel, pixel, 1), (rows, columns))
        return cls(fragments.nearest(), fragments.farthest(), corner, pixel)

    @property
    def mask(self) -> Array:
        return np.asarray(np.isfinite(self.least))

    def height(self, row: Array | float) -> float:
        """The Z of a row, or of the middle of several."""
        return float(self.corner[0] + (np.mean(row) + 0.5) * self.pixel)

    def across(self, column: Array | float) -> float:
        return float(self.corner[1] + (np.mean(column) + 0.5) * self.pixel)

    def middles(self) -> Array:
        """The depth halfway through the gun at each pixel that it covers."""
        return np.asarray((self.least[self.mask] + self.most[self.mask]) / 2)
