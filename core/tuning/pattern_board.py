"""Where a pattern's points lie in a viewport, and what the mouse is over."""

import itertools
import math

from .pattern import Pattern, Point

Pixel = tuple[float, float]

_REACH = 12  # pixels, at a resolution scale of 1
_LEAST_SPAN = 4.0  # degrees, so that a short pattern has room to grow
_PICTURE_SPAN = 15.0  # degrees, so that the holes of a whole burst show
_ZOOM_LIMITS = (0.01, 5000.0)  # pixels a degree


class Board:
    def __init__(self, pattern: Pattern, caption: str, ui_scale: float) -> None:
        self.pattern, self.caption, self.ui_scale = pattern, caption, ui_scale
        self.frame = (0.0, 0.0, 1.0, 1.0)  # left, bottom, right, top
        self.origin: Pixel = (0.0, 0.0)
        self.zoom = 1.0
        self.hovered: int | None = None

    def fit(self, has_picture: bool = False) -> None:
        least = _PICTURE_SPAN if has_picture else _LEAST_SPAN
        left, bottom, right, top = self.frame
        yaws, pitches = zip(*self.pattern.points, strict=True)
        width, height = (max(max(angles) - min(angles), least) for angles in (yaws, pitches))
        self.zoom = max(0.7 * min((right - left) / width, (top - bottom) / height), _ZOOM_LIMITS[0])
        self.origin = (
            (left + right - (min(yaws) + max(yaws)) * self.zoom) / 2,
            (bottom + top - (min(pitches) + max(pitches)) * self.zoom) / 2,
        )

    def pixel(self, point: Point) -> Pixel:
        return self.origin[0] + point[0] * self.zoom, self.origin[1] + point[1] * self.zoom

    def point(self, pixel: Pixel) -> Point:
        return (pixel[0] - self.origin[0]) / self.zoom, (pixel[1] - self.origin[1]) / self.zoom

    def contains(self, pixel: Pixel) -> bool:
        left, bottom, right, top = self.frame
        return left <= pixel[0] <= right and bottom <= pixel[1] <= top

    def pan(self, right: float, up: float) -> None:
        self.origin = self.origin[0] + right, self.origin[1] + up

    def zoom_about(self, pixel: Pixel, factor: float) -> None:
        held = self.point(pixel)
        self.zoom = min(max(self.zoom * factor, _ZOOM_LIMITS[0]), _ZOOM_LIMITS[1])
        x, y = self.pixel(held)
        self.pan(pixel[0] - x, pixel[1] - y)

    def point_under(self, pixel: Pixel) -> int | None:
        """The index of the point under a pixel, but never the first, which cannot move."""
        gaps = [(math.dist(self.pixel(point), pixel), i) for i, point in enumerate(self.pattern.points) if i]
        gap, index = min(gaps)
        return index if gap <= _REACH * self.ui_scale else None

    def index_for_new(self, pixel: Pixel) -> int:
        """The index for a new point: between two if the pixel is on their line, or else last."""
        pixels = [self.pixel(point) for point in self.pattern.points]
        gap, index = min((_gap(pixel, *ends), i) for i, ends in enumerate(itertools.pairwise(pixels), 1))
        return index if gap <= _REACH * self.ui_scale / 2 else len(pixels)


def _gap(pixel: Pixel, start: Pixel, end: Pixel) -> float:
    x, y = end[0] - start[0], end[1] - start[1]
    along = ((pixel[0] - start[0]) * x + (pixel[1] - start[1]) * y) / (x * x + y * y or 1)
    along = min(max(along, 0), 1)
    return math.dist(pixel, (start[0] + x * along, start[1] + y * along))
