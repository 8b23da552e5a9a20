"""What is drawn over a picture, in pixels from the bottom left of a screen that is 1080 high."""

import functools
import math
from typing import NamedTuple

import numpy as np

from ..maths.transforms import Array
from .sprites import ROW_LENGTH, Colour, Row, Shape

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
DIM: Colour = (0.8, 0.84, 0.9, 0.85)
AMBER: Colour = (1.0, 0.78, 0.25, 1.0)
RED: Colour = (1.0, 0.33, 0.28, 1.0)
PLATE: Colour = (0.04, 0.055, 0.08, 0.66)

MARGIN = 28.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float = 20.0
    colour: Colour = WHITE
    align: float = LEFT


class Hud:
    HEIGHT = 1080.0

    def __init__(self, aspect: float) -> None:
        self.width = aspect * self.HEIGHT
        self.rows: list[Row] = []
        self.texts: list[Text] = []

    def add(self, other: "Hud") -> None:
        self.rows += other.rows
        self.texts += other.texts

    def text(
        self, text: str, x: float, y: float, size: float = 20, colour: Colour = WHITE, align: float = LEFT
    ) -> None:
        self.texts.append(Text(text, x, y, size, colour, align))

    def banner(self, text: str, y: float, colour: Colour = WHITE) -> None:
        """Draws a line of text on a plate, in the middle of the screen."""
        width = 32 + 10.5 * len(text)
        self.box((self.width - width) / 2, y, width, 36, faded(PLATE, colour[3]))
        self.text(text, self.width / 2, y + 11, 20, colour, CENTRE)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour,
        shape: Shape = Shape.SOLID,
        hole: float = 0,
    ) -> None:
        right, top = x + width, y + height
        self.rows.append((x, y, 0, right, y, 0, right, top, 0, x, top, 0, *colour, shape, hole))

    def disc(self, x: float, y: float, radius: float, colour: Colour, hole: float = 0.0) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, Shape.DISC, hole / radius)

    def spoke(
        self, x: float, y: float, degrees: float, reach: tuple[float, float], width: float, colour: Colour
    ) -> None:
        """Draws a bar that points away from (x, y), between two distances from it."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        (near, far), half = reach, width / 2
        corners = ((near, -half), (far, -half), (far, half), (near, half))
        points = (value for a, b in corners for value in (x + a * cos - b * sin, y + a * sin + b * cos, 0))
        self.rows.append((*points, *colour, Shape.SOLID, 0))

    def array(self) -> Array:
        return np.array(self.rows, "f4").reshape(-1, ROW_LENGTH)


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * min(max(opacity, 0.0), 1.0)


@functools.cache
def from_hex(text: str) -> Colour:
    red, green, blue = (int(text[start : start + 2], 16) / 255 for start in (1, 3, 5))
    return red, green, blue, 1.0
