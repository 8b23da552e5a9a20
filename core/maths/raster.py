"""Triangles as pixels, without a GPU, so that a gun can be looked at where there is no window."""

from typing import NamedTuple

import numpy as np

from .transforms import Array


class Fragments(NamedTuple):
    """Every place where a triangle covers a pixel's centre. `pixels` counts row by row."""

    pixels: Array
    depths: Array
    triangles: Array
    shape: tuple[int, int]

    def nearest(self) -> Array:
        """Each pixel's least depth, or infinity where nothing covers it."""
        found = np.full(self.shape[0] * self.shape[1], np.inf)
        np.minimum.at(found, self.pixels, self.depths)
        return found.reshape(self.shape)

    def farthest(self) -> Array:
        return -self._replace(depths=-self.depths).nearest()

    def front_triangles(self) -> Array:
        """The index of each pixel's nearest triangle, or -1."""
        found = np.full(self.shape[0] * self.shape[1], -1)
        is_front = self.depths == self.nearest().ravel()[self.pixels]
        found[self.pixels[is_front]] = self.triangles[is_front]
        return found.reshape(self.shape)


def rasterize(triangles: Array, shape: tuple[int, int]) -> Fragments:
    """Draws triangles whose corners are (row, column, depth). The first pixel's centre is at (0.5, 0.5)."""
    ordered = np.take_along_axis(triangles, np.argsort(triangles[..., 0], axis=1)[..., None], axis=1)
    owner, rows = _centres_between(ordered[:, 0, 0], ordered[:, 2, 0], shape[0])
    top, middle, bottom = np.moveaxis(ordered[owner], 1, 0)
    is_upper = (rows + 0.5 < middle[:, 0])[:, None]
    long = _at(top, bottom, 0, rows + 0.5)
    short = _at(np.where(is_upper, top, middle), np.where(is_upper, middle, bottom), 0, rows + 0.5)
    left, right = np.minimum(long[:, 1], short[:, 1]), np.maximum(long[:, 1], short[:, 1])
    span, columns = _centres_between(left, right, shape[1])
    slopes = (short[:, 2] - long[:, 2]) / np.where(short[:, 1] == long[:, 1], 1, short[:, 1] - long[:, 1])
    depths = long[span, 2] + slopes[span] * (columns + 0.5 - long[span, 1])
    return Fragments(rows[span] * shape[1] + columns, depths, owner[span], shape)


def in_perspective(triangles: Array, near: float) -> tuple[Array, Array]:
    """Triangles as seen from the origin along +Y, as (z/y, x/y, -1/y), with the index of each one's source.

    What is nearer than `near` is cut off.
    """
    is_ahead = triangles[..., 1] >= near
    count = is_ahead.sum(axis=1)
    sources = np.flatnonzero((count == 1) | (count == 2))
    # Turn each cut triangle so that its first corner is the one that is alone on its side.
    is_tip = count[sources] == 1
    first = np.argmax(is_ahead[sources] == is_tip[:, None], axis=1)
    a, b, c = (triangles[sources, (first + step) % 3] for step in range(3))
    ab, ac = _at(a, b, 1, near), _at(a, c, 1, near)
    pieces = [((a, ab, ac), is_tip), ((ab, b, c), ~is_tip), ((ab, c, ac), ~is_tip)]
    whole = np.flatnonzero(count == 3)
    x, y, z = np.moveaxis(
        np.concatenate([triangles[whole], *(np.stack(corners, axis=1)[kept] for corners, kept in pieces)]),
        -1,
        0,
    )
    return np.stack([z / y, x / y, -1 / y], axis=-1), np.concatenate(
        [whole, *(sources[k] for _, k in pieces)]
    )


def _at(start: Array, end: Array, axis: int, value: Array | float) -> Array:
    """The points on these segments at which one coordinate has a value."""
    share = (value - start[:, axis]) / (end[:, axis] - start[:, axis])
    return np.asarray(start + share[:, None] * (end - start))


def _centres_between(low: Array, high: Array, limit: int) -> tuple[Array, Array]:
    """Lists the pixels whose centres lie in each range: the range's index, and the pixel's."""
    first, last = (np.ceil(np.clip(edge - 0.5, 0, limit)).astype(int) for edge in (low, high))
    owner = np.repeat(np.arange(len(first)), last - first)
    return owner, np.arange(len(owner)) + (last - np.cumsum(last - first))[owner]
