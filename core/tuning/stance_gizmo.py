"""The gizmo that places the gun: its handles, and what dragging each does.

It lies flat on the player's screen, since a gun points almost straight away from the eye, where the arrows
and rings of an ordinary gizmo are seen end on.
"""

import math
from typing import NamedTuple

import numpy as np

from ..feel.geometry import Geometry
from ..feel.pose import Pose, inverse, rotate
from ..maths.transforms import Array
from ..maths.vectors import Vec3, minus, mix_points, plus
from .stances import Stance

Pixel = tuple[float, float]

_SLANT = math.sqrt(0.5)
_MARGIN = 0.72  # of the screen, within which the gizmo's middle stays
_NEAREST = 0.1  # metres from the eye
_DEGREES = 20.0  # for a drag as long as the ring's radius
_REACH = 0.16  # of that radius, within which the mouse is on a handle


def _arc(width: float, height: float, start: float, end: float) -> Array:
    angles = np.radians(np.linspace(start, end, 65))
    return np.column_stack([width * np.cos(angles), height * np.sin(angles)])


# Each is a line, about a ring of radius 1. An arrow ends at its tip.
ARROWS = {
    name: np.outer(np.linspace(1.15, 1.75, 9), way)
    for name, way in (("right", (1, 0)), ("forward", (-_SLANT, _SLANT)), ("up", (0, 1)))
}
HANDLES = {
    "move": _arc(0.17, 0.17, 0, 360),
    **ARROWS,
    "yaw": _arc(0.85, 0.52, 200, 340),
    "pitch": _arc(0.52, 0.85, -25, 70),
    "roll": _arc(1, 1, 0, 360),
}


def handle_at(point: Pixel) -> str:
    """The handle at a point, given from the gizmo's middle in radii of its ring. It is empty for none."""
    gaps = {name: float(np.hypot(*(line - point).T).min()) for name, line in HANDLES.items()}
    nearest = min(gaps, key=gaps.__getitem__)
    return "move" if math.hypot(*point) < 0.3 else nearest if gaps[nearest] < _REACH else ""


class Screen(NamedTuple):
    """The player's screen, in pixels."""

    middle: Pixel
    half_size: Pixel
    focus: float  # how far the eye is from it

    def pixel(self, point: Vec3) -> Pixel:
        scale = self.focus / point[1]
        return self.middle[0] + point[0] * scale, self.middle[1] + point[2] * scale


def anchor_of(geometry: Geometry, pose: Pose, screen: Screen) -> Vec3:
    """The gizmo's place from the eye: halfway from the grip to the muzzle, or the nearest place on screen."""
    middle = minus(mix_points(geometry.pivot, geometry.muzzle, 0.5), geometry.pivot)
    x, y, z = plus(plus(geometry.pivot, pose.location), rotate(pose.rotation, middle))
    y = max(y, _NEAREST)
    width, height = (_MARGIN * half * y / screen.focus for half in screen.half_size)
    return min(max(x, -width), width), y, min(max(z, -height), height)


class Drag:
    """One drag of a handle. The gun turns about the gizmo, so that it stays in view."""

    def __init__(
        self, handle: str, stance: Stance, geometry: Geometry, screen: Screen, radius: float, mouse: Pixel
    ) -> None:
        self._handle, self._stance, self._radius, self._mouse = handle, stance, radius, mouse
        start, anchor = stance.pose, anchor_of(geometry, stance.pose, screen)
        self._centre, self._metres = screen.pixel(anchor), anchor[1] / screen.focus  # for a pixel
        self._reach = minus(anchor, geometry.pivot)
        self._arm = rotate(inverse(start.rotation), minus(self._reach, start.location))
        self._across = self._up = self._round = 0.0

    def follow(self, mouse: Pixel, speed: float = 1.0) -> Pose:
        """The gun's pose once the mouse has gone on to here. A lower `speed` makes that last step finer."""
        last, self._mouse = self._mouse, mouse
        self._across += (mouse[0] - last[0]) * speed
        self._up += (mouse[1] - last[1]) * speed
        before, after = (math.atan2(x - self._centre[0], y - self._centre[1]) for x, y in (last, mouse))
        self._round += math.degrees(math.remainder(after - before, math.tau)) * speed

        start, across, up, rate = self._stance.pose, self._across, self._up, _DEGREES / self._radius
        shift = {
            "move": (across, 0.0, up),
            "right": (across, 0.0, 0.0),
            "forward": (0.0, (up - across) * _SLANT, 0.0),
            "up": (0.0, 0.0, up),
        }.get(self._handle, (0.0, 0.0, 0.0))
        turn = {
            "yaw": (across * rate, 0.0, 0.0),
            "pitch": (0.0, up * rate, 0.0),
            "roll": (0.0, 0.0, self._round),
        }.get(self._handle, (0.0, 0.0, 0.0))
        turned = self._stance.nearest(Pose(start.location, *plus(start[1:], turn)))
        location = minus(plus(self._reach, shift, self._metres), rotate(turned.rotation, self._arm))
        return self._stance.nearest(turned._replace(location=location))
