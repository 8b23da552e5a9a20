"""Curves y = f(x) for x from 0 to 1: a named shape, hand-keyed points, or points with a sampled table."""

from __future__ import annotations

import bisect
import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..data.node import Node, keyword
from ..data.params import REQUIRED, json_schema, param, read, to_data
from ..errors import suggest

Point = tuple[float, float]

MAX_POINTS = 256
MAX_TABLE = 4097
MAX_HEIGHT = 1000.0

NAMED: dict[str, Callable[[float], float]] = {
    "linear": lambda x: x,
    "instant": lambda x: 1.0 if x > 0 else 0.0,
    "ease_in": lambda x: x * x,
    "ease_out": lambda x: x * (2 - x),
    "ease_in_out": lambda x: x * x * (3 - 2 * x),
    # Five half-lives, scaled to arrive exactly.
    "half_life": lambda x: (1 - 2 ** (-5 * x)) * 32 / 31,
    "overshoot": lambda x: 1 + (x - 1) ** 2 * (2.7 * x - 1),
    "eight_x": lambda x: -math.cos(math.tau * x),
    "eight_y": lambda x: -math.sin(2 * math.tau * x),
}

_SEAM = 0.1  # the share of a loop, at each end, over which unequal slopes are evened out


@dataclass(frozen=True)
class _Keyed:
    points: tuple[Point, ...] = param(
        REQUIRED, "Keys as [x, y], with x rising from 0 to 1", "", -MAX_HEIGHT, MAX_HEIGHT
    )
    table: tuple[float, ...] = param(
        (), "Evenly spaced samples from x = 0 to 1, joined by straight lines", "", -MAX_HEIGHT, MAX_HEIGHT
    )


@dataclass(frozen=True)
class Curve:
    """A function of x from 0 to 1: `Curve("ease_out")`, or `Curve(points=…)` with or without a `table`.

    Points are joined by a cubic that never overshoots them. A table, where there is one, gives the
    values, and the points are only kept for the editor that sampled it. Ends hold their value.
    """

    name: str = ""
    points: tuple[Point, ...] = ()
    table: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", tuple((float(x), float(y)) for x, y in self.points))
        object.__setattr__(self, "table", tuple(float(y) for y in self.table))
        if not self.name:
            self._check_keys()
        elif self.points or self.table:
            raise ValueError("a curve has both a name and points. Keep one.")
        elif self.name not in NAMED:
            raise ValueError(f"'{self.name[:60]}' is not a named curve. {suggest(self.name, NAMED)}")

    def __call__(self, x: float) -> float:
        return NAMED.get(self.name, self._keyed)(0.0 if x < 0 else 1.0 if x > 1 else x)

    def _keyed(self, x: float) -> float:
        if self.table:
            place = x * (len(self.table) - 1)
            index = min(int(place), len(self.table) - 2)
            return self.table[index] + (self.table[index + 1] - self.table[index]) * (place - index)
        index = bisect.bisect_right(self.knots, x)
        if index in (0, len(self.points)):
            return self.points[0 if index == 0 else -1][1]
        (x0, y0), (x1, y1) = self.points[index - 1], self.points[index]
        u = (x - x0) / (x1 - x0)
        bend = self._slopes[index - 1] * (1 - u) - self._slopes[index] * u
        return y0 + (y1 - y0) * u * u * (3 - 2 * u) + (x1 - x0) * u * (1 - u) * bend

    def pinned(self, x: float, start: float = 0.0, end: float = 1.0) -> float:
        """The curve tilted to run from `start` to `end`, so that no hand-keyed end makes a jump."""
        x = 0.0 if x < 0 else 1.0 if x > 1 else x
        first, last = self.ends
        value = NAMED[self.name](x) if self.name else self._keyed(x)
        return value + (start - first) * (1 - x) + (end - last) * x

    def looped(self, x: float) -> float:
        """The curve repeated for ever, its end brought to its start in value and in slope."""
        x %= 1.0
        edge, (first, last) = x if x < 0.5 else 1 - x, self.ends
        evening = self._seam_slope * edge * (1 - edge / _SEAM) ** 2 if edge < _SEAM else 0.0
        return (NAMED[self.name](x) if self.name else self._keyed(x)) + (first - last) * x + evening

    def editable_points(self) -> tuple[Point, ...]:
        """Points for an editor to start from: the curve's own, or some along a named one."""
        count = {"linear": 1, "eight_x": 8, "eight_y": 16}.get(self.name, 6)
        return self.points or tuple((i / count, self(i / count)) for i in range(count + 1))

    @functools.cached_property
    def ends(self) -> tuple[float, float]:
        return self(0.0), self(1.0)

    @functools.cached_property
    def knots(self) -> tuple[float, ...]:
        """The x of each point, where a sampler should look so as to miss no peak."""
        return tuple(x for x, _ in self.points)

    @classmethod
    def from_node(cls, node: Node) -> Curve:
        try:
            if isinstance(node.value, list | dict):
                mapping = {"points": node} if isinstance(node.value, list) else node.value
                keyed = read(_Keyed, Node(mapping, node.source, node.line, node.path))
                return cls(points=keyed.points, table=keyed.table)
            return cls(keyword(node.text("a curve's name, or points such as [[0, 0], [1, 1]]")))
        except ValueError as error:
            raise node.error(str(error)) from error

    def to_data(self) -> Any:
        if self.table:
            return to_data(_Keyed(self.points, self.table))
        return self.name or to_data(self.points)

    @staticmethod
    def json_schema() -> dict[str, Any]:
        keyed = json_schema(_Keyed)
        return {"anyOf": [{"enum": list(NAMED)}, keyed["properties"]["points"], keyed]}

    def _check_keys(self) -> None:
        if not 2 <= len(self.points) <= MAX_POINTS:
            raise ValueError(f"the curve has {len(self.points)} points. Give it from 2 to {MAX_POINTS}.")
        if len(self.table) == 1 or len(self.table) > MAX_TABLE:
            raise ValueError(f"the table has {len(self.table)} samples. Give it from 2 to {MAX_TABLE}.")
        if not all(abs(y) <= MAX_HEIGHT for y in (*self.table, *(y for _, y in self.points))):
            raise ValueError(f"the curve leaves the range ±{MAX_HEIGHT:g}. Keep it near 0 to 1.")
        for x in self.knots:
            if not 0 <= x <= 1:
                raise ValueError(f"a point has x = {x:g}. Keep x between 0 and 1.")
        for before, after in itertools.pairwise(self.knots):
            # An editor lets two points share an x, and then its table says what is meant.
            if after - before < (0 if self.table else 1e-6):
                raise ValueError(f"x = {after:g} follows x = {before:g}. Make x rise from point to point.")

    @functools.cached_property
    def _slopes(self) -> list[float]:
        chords = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in itertools.pairwise(self.points)]
        # A curve that ends as it began may be looped, so its ends are each other's neighbours.
        closed = self.points[0][1] == self.points[-1][1]
        around = [chords[-1], *chords, chords[0]] if closed else [chords[0], *chords, chords[-1]]
        return [2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in itertools.pairwise(around)]

    @functools.cached_property
    def _seam_slope(self) -> float:
        if self.name == "instant":
            return 0.0
        step = 1e-8
        return ((self(1) - self(1 - step)) - (self(step) - self(0))) / (2 * step)
