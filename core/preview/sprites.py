"""Flat things, in the world or on the screen: tracers, marks, sparks, bars and rings."""

import enum
import itertools
import math
from collections.abc import Sequence

import numpy as np

from ..maths.transforms import Array
from ..maths.vectors import Vec3, cross, minus, plus, scaled

Colour = tuple[float, float, float, float]  # as the screen shows it, with its opacity
Row = tuple[float, ...]  # four corners, a colour, a shape and the shape's own number
ROW_LENGTH = 18


class Shape(enum.IntEnum):
    SOLID = 0
    DISC = 1  # its number is the radius of its hole, as a share of its own
    GLOW = 2
    STAR = 3  # its number picks a variant
    STREAK = 4
    HOLE = 5
    FADE = 6  # from clear at the first two corners to solid at the others


def square(centre: Vec3, across: Vec3, up: Vec3, colour: Colour, shape: Shape, number: float = 0.0) -> Row:
    low, high = plus(centre, up, -1), plus(centre, up, 1)
    corners = (*plus(low, across, -1), *plus(low, across), *plus(high, across), *plus(high, across, -1))
    return (*corners, *colour, shape, number)


def decal(point: Vec3, normal: Vec3, radius: float, colour: Colour, shape: Shape, number: float = 0.0) -> Row:
    across = cross(normal, (0.0, 0.0, 1.0) if abs(normal[2]) < 0.9 else (0.0, 1.0, 0.0))
    across = scaled(across, radius / (math.hypot(*across) or 1.0))
    return square(point, across, cross(normal, across), colour, shape, number)


class Sprites:
    """Collects a frame's flat shapes. `pixel` is a pixel's size one metre from the eye."""

    def __init__(self, eye: Vec3, right: Vec3, up: Vec3, pixel: float) -> None:
        self._eye, self._right, self._up, self._pixel = eye, right, up, pixel
        self.decals: Array = np.zeros((0, ROW_LENGTH), "f4")  # drawn first
        self.rows: list[Row] = []

    def facing(self, point: Vec3, radius: float, colour: Colour, shape: Shape, number: float = 0.0) -> None:
        """Adds a square that faces the eye, a little nearer, or a surface would cut it in half."""
        share = min(radius / max(math.dist(point, self._eye), 1e-6), 0.5)
        point, radius = plus(point, minus(self._eye, point), share), radius * (1 - share)
        self.rows.append(
            square(point, scaled(self._right, radius), scaled(self._up, radius), colour, shape, number)
        )

    def streak(self, points: Sequence[Vec3], width: float, colour: Colour) -> None:
        """Adds a line through points, never thinner than a few pixels, however far away."""
        for tail, head in itertools.pairwise(points):
            side = cross(minus(head, tail), minus(tail, self._eye))
            if (size := math.hypot(*side)) > 1e-12:
                near, far = (
                    max(width, 3 * self._pixel * math.dist(end, self._eye)) / size for end in (tail, head)
                )
                ends = (
                    plus(tail, side, -near),
                    plus(tail, side, near),
                    plus(head, side, far),
                    plus(head, side, -far),
                )
                self.quad(ends, colour, Shape.STREAK)

    def quad(self, corners: Sequence[Vec3], colour: Colour, shape: Shape = Shape.SOLID) -> None:
        self.rows.append((*corners[0], *corners[1], *corners[2], *corners[3], *colour, shape, 0.0))

    def array(self) -> Array:
        return np.vstack([self.decals, np.array(self.rows, "f4").reshape(-1, ROW_LENGTH)])
