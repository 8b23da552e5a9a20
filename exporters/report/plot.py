"""Plots of lines and dots, as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .tags import Html, fitted, legend, number, svg, tag

Point = tuple[float, float]

BLUE, ORANGE, GREEN, INK, GREY = "#2f7ed8", "#e8702a", "#2a9d6f", "var(--ink)", "#98a0ab"

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 400, 46, 12, 22, 36


class Series(NamedTuple):
    label: str  # for the legend; none if empty
    colour: str
    points: Sequence[Point]
    dot: float = 0.0  # the radius of its dots; a line if 0
    opacity: float = 1.0


class Band(NamedTuple):
    label: str
    start: float
    end: float


@dataclass(frozen=True)
class Plot:
    x_label: str
    y_label: str
    series: Sequence[Series]
    bands: Sequence[Band] = ()
    is_map: bool = False  # both axes have one scale
    remark: str = ""


class _Axis(NamedTuple):
    low: float
    high: float
    start: float  # in pixels
    end: float

    def at(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


def draw(plot: Plot, peers: Sequence[Plot], title: str) -> Html:
    """Draws a plot on axes that hold its `peers` too, so that plots side by side can be compared."""
    height = _WIDTH - _LEFT - _RIGHT + _TOP + _BOTTOM if plot.is_map else 250
    x, y = _axes([plot, *peers], height)
    picture = svg(
        _WIDTH,
        height,
        title,
        *_bands(plot.bands, x, y),
        *_grid(x, y),
        tag("text", plot.x_label, x=(x.start + x.end) / 2, y=height - 4, text_anchor="middle"),
        tag(
            "text",
            plot.y_label,
            x=-(y.start + y.end) / 2,
            y=11,
            text_anchor="middle",
            transform="rotate(-90)",
        ),
        *(_series(series, x, y) for series in plot.series if series.points),
    )
    keys = legend((series.label, series.colour) for series in plot.series if series.label)
    return tag("div", picture, keys, tag("p", plot.remark, class_="remark") if plot.remark else "")


def ticks(low: float, high: float, most: int = 7) -> list[float]:
    """Round numbers from low to high."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * m for m in (1, 2, 5, 10) if power * m * most >= high - low)
    return [step * i for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _axes(plots: Sequence[Plot], height: float) -> tuple[_Axis, _Axis]:
    xs, ys = zip((0.0, 0.0), *(p for plot in plots for s in plot.series for p in s.points), strict=True)
    (left, right), (low, high) = (min(xs), max(xs)), (min(ys), max(ys))
    wide, tall = (span if span > 1e-6 else 1.0 for span in (right - left, high - low))
    if plots[0].is_map:
        wide = tall = 1.1 * max(right - left, high - low, 0.01)
        left = (left + right - wide) / 2
    else:
        tall *= 1.12
    low = (low + high - tall) / 2
    return _Axis(left, left + wide, _LEFT, _WIDTH - _RIGHT), _Axis(low, low + tall, height - _BOTTOM, _TOP)


def _grid(x: _Axis, y: _Axis) -> Iterator[Html]:
    for value in ticks(x.low, x.high):
        at = x.at(value)
        yield tag("line", x1=at, x2=at, y1=y.start, y2=y.end, class_="grid" if value else "zero")
        yield tag("text", number(value, 8), x=at, y=y.start + 15, text_anchor="middle")
    for value in ticks(y.low, y.high):
        at = y.at(value)
        yield tag("line", x1=x.start, x2=x.end, y1=at, y2=at, class_="grid" if value else "zero")
        yield tag("text", number(value, 8), x=x.start - 5, y=at + 4, text_anchor="end")


def _bands(bands: Sequence[Band], x: _Axis, y: _Axis) -> Iterator[Html]:
    free_from = 0.0
    for label, start, end in bands:
        left, right = x.at(start), min(x.at(end), x.end)
        if right - left > 1:
            size = {"x": left, "y": y.end, "width": right - left - 1, "height": y.start - y.end}
            yield tag("rect", tag("title", label), class_="band", **size)
        at = max(left, free_from)
        if at < right and (shown := fitted(label, _WIDTH - at)):
            yield tag("text", shown, x=at, y=y.end - 5)
            free_from = at + 6 * len(shown) + 4


def _series(series: Series, x: _Axis, y: _Axis) -> Html:
    places = [f"{x.at(px):.1f} {y.at(py):.1f}" for px, py in series.points]
    # A dot is a line of no length with round ends, which takes a fifth of the bytes of a circle.
    path = "".join(f"M{place}h0" for place in places) if series.dot else "M" + "L".join(places)
    width = 2 * series.dot or 1.7
    return tag("path", d=path, style=f"stroke:{series.colour}", stroke_width=width, opacity=series.opacity)
