"""The one shape that hurtboxes have. With both ends at one point it is a sphere."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..maths.vectors import Vec3, dot, minus, mix_points, plus, scaled

Span = tuple[float, float]


class Capsule(NamedTuple):
    start: Vec3
    end: Vec3
    radius: float

    def carried(self, matrix: ArrayLike) -> "Capsule":
        """The capsule moved, turned and scaled by a 4×4 matrix."""
        rows = np.asarray(matrix, dtype=float)[:3].tolist()

        def carry(point: Vec3) -> Vec3:
            x, y, z = (row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3] for row in rows)
            return x, y, z

        # The middle one of the three scales, so that a limb stretched along its length gets no thicker.
        scale = sorted(math.hypot(*(row[axis] for row in rows)) for axis in range(3))[1]
        return Capsule(carry(self.start), carry(self.end), self.radius * scale)

    def core_point(self, point: Vec3) -> Vec3:
        """The point between the two ends that is nearest to `point`."""
        axis = minus(self.end, self.start)
        square = dot(axis, axis)
        share = dot(minus(point, self.start), axis) / square if square else 0.0
        return mix_points(self.start, self.end, min(max(share, 0.0), 1.0))

    def span(self, origin: Vec3, direction: Vec3, margin: float = 0.0) -> Span | None:
        """Where a line of unit direction enters and leaves the capsule, grown by `margin`, as distances."""
        radius = self.radius + margin
        from_start = minus(origin, self.start)
        parts = (
            _within(from_start, direction, radius),
            _within(minus(origin, self.end), direction, radius),
            _through_side(from_start, direction, minus(self.end, self.start), radius),
        )
        # A capsule is convex, so the spans of its parts join into one.
        spans = [part for part in parts if part]
        return (min(span[0] for span in spans), max(span[1] for span in spans)) if spans else None


def _within(offset: Vec3, direction: Vec3, radius: float) -> Span | None:
    """The values of t for which |offset + t·direction| ≤ radius."""
    square = dot(direction, direction)
    if square < 1e-18:
        return (-math.inf, math.inf) if dot(offset, offset) <= radius**2 else None
    # Working from the nearest point keeps its digits for a small target far away.
    middle = -dot(offset, direction) / square
    nearest = plus(offset, direction, middle)
    room = radius**2 - dot(nearest, nearest)
    if room < 0:
        return None
    half = math.sqrt(room / square)
    return middle - half, middle + half


def _through_side(offset: Vec3, direction: Vec3, axis: Vec3, radius: float) -> Span | None:
    length = math.hypot(*axis)
    if length < 1e-12:
        return None
    axis = scaled(axis, 1 / length)
    height, climb = dot(offset, axis), dot(direction, axis)
    tube = _within(plus(offset, axis, -height), plus(direction, axis, -climb), radius)
    if tube is None or climb == 0:
        return tube if 0 <= height <= length else None
    low, high = sorted((-height / climb, (length - height) / climb))
    enters, leaves = max(tube[0], low), min(tube[1], high)
    return (enters, leaves) if enters <= leaves else None
