"""A screenshot of a wall, as angles from a burst's first shot.

A screen is flat, so a degree takes more pixels at its edge than in its middle. The view is taken to be level.
"""

import math
from dataclasses import dataclass

from .pattern import Point

Spot = tuple[float, float]  # shares of the picture's width from its left, and of its height from its bottom


@dataclass(frozen=True)
class WallPicture:
    aspect: float  # width over height
    fov: float  # in degrees
    is_horizontal: bool  # whether that spans the width, and not the height
    first_shot: Spot

    def point(self, spot: Spot) -> Point:
        """The yaw and pitch of a spot in the picture."""
        (yaw, pitch), first = self._from_middle(spot), self._from_middle(self.first_shot)
        return yaw - first[0], pitch - first[1]

    def spot(self, point: Point) -> Spot | None:
        """Where a yaw and pitch lie in the picture, if they do."""
        first, (width, height) = self._from_middle(self.first_shot), self._size
        yaw, pitch = math.radians(point[0] + first[0]), math.radians(point[1] + first[1])
        x, y = math.tan(yaw) / width, math.tan(pitch) / math.cos(yaw) / height
        is_inside = max(abs(yaw), abs(pitch)) < math.pi / 2 and max(abs(x), abs(y)) <= 0.5
        return (0.5 + x, 0.5 + y) if is_inside else None

    @property
    def _size(self) -> tuple[float, float]:
        """The picture's width and height on a plane one metre ahead."""
        span = 2 * math.tan(math.radians(self.fov) / 2)
        return (span, span / self.aspect) if self.is_horizontal else (span * self.aspect, span)

    def _from_middle(self, spot: Spot) -> Point:
        width, height = self._size
        x, y = (spot[0] - 0.5) * width, (spot[1] - 0.5) * height
        return math.degrees(math.atan(x)), math.degrees(math.atan2(y, math.hypot(x, 1)))
