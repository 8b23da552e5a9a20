"""The part of the page about a measured spray: its mean and scatter, beside those of each profile."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...core.maths.transforms import Array
from ...core.tuning.bursts import compare
from ...core.tuning.spray import Comparison, Spray
from .plot import BLUE, GREY, ORANGE, Plot, Point, Series, draw
from .tags import Html, number, tag
from .trials import Gun

_RINGS = 4
_TURN = np.linspace(0, 2 * np.pi, 41)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def measured_section(spray: Spray, names: Sequence[str], guns: Sequence[Gun]) -> Html:
    found: list[Comparison | None] = [compare(gun.profile, gun.geometry, spray) for gun in guns] or [None]
    rows = [dict(_plots(spray, comparison)) for comparison in found]
    cards = [
        tag(
            "figure",
            tag("figcaption", title, tag("span", name)),
            draw(plot, [other[title] for other in rows], f"{title}: {name}"),
        )
        for name, row in zip(names or [""], rows, strict=True)
        for title, plot in row.items()
    ]
    bursts = f"{spray.bursts} bursts" if spray.bursts > 1 else "One burst"
    introduction = (
        f"{bursts} of up to {spray.shots} shots. A profile fires as fast as it can: standing, in the sights, "
        "and not pulling down. Scatter is a standard deviation, and a ring is one about a shot's mean."
    )
    across = len(rows[0])
    grid = tag("div", *cards, class_="cards", style=f"--columns:{across};max-width:{480 * across}px")
    return tag("div", tag("p", " ".join([introduction, *spray.notes])), grid)


def _plots(spray: Spray, found: Comparison | None) -> Iterator[tuple[str, Plot]]:
    yield "Mean and scatter", _wall(spray, found)
    if spray.thirds:
        yield "Scatter to the side", _growth(spray, found, 0)
        yield "Scatter up and down", _growth(spray, found, 1)


def _wall(spray: Spray, found: Comparison | None) -> Plot:
    holes = spray.holes.reshape(-1, 2)
    known = np.flatnonzero(spray.weights)[:0:-1]
    ringed = known[:: max(1, -(-len(known) // _RINGS))]
    series = [Series("holes", GREY, _points(holes[np.isfinite(holes[:, 0])]), 1.3, 0.7)]
    series += _path("measured", BLUE, spray.mean, spray.variance, ringed, 3.0)
    remark = ""
    if found:
        series += _path("profile", ORANGE, found.mean, found.variance, ringed, 1.5)
        remark = f"The means are {number(found.typical_gap)}° apart, and at most {number(found.gaps.max())}°."
    return Plot("degrees right", "degrees up", series, is_map=True, remark=remark)


def _path(label: str, colour: str, mean: Array, variance: Array, ringed: Array, dot: float) -> list[Series]:
    rings = [Series("", colour, _points(mean[i] + _CIRCLE * variance[i] ** 0.5), 0, 0.5) for i in ringed]
    return [*rings, Series(label, colour, _points(mean)), Series("", colour, _points(mean), dot)]


def _growth(spray: Spray, found: Comparison | None, axis: int) -> Plot:
    def by_shot(variance: Array) -> Array:
        return np.column_stack([np.arange(spray.shots) + 1, variance[:, axis] ** 0.5])

    series, remark = [Series("measured", BLUE, _points(by_shot(spray.variance)[spray.weights > 0]), 2.5)], ""
    if found and found.late_scatter:
        series.append(Series("profile", ORANGE, _points(by_shot(found.variance))))
        measured, own = (number(scatter[axis]) for scatter in found.late_scatter)
        remark = f"Over the last third it is {own}°, against {measured}° measured."
    return Plot("shot", "degrees", series, remark=remark)


def _points(pairs: Array) -> list[Point]:
    return [(x, y) for x, y in pairs.tolist()]
