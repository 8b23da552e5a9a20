"""Finding the iron sights: a line on the rear notch and the front post, or else just clear of the body."""

from typing import NamedTuple

import numpy as np

from ...maths.transforms import Array
from .scope import Scope
from .view import FRONT, View

_CLEARANCE = 0.0003  # between the line and what it lies on
_LEAST_GAP = 0.001  # that an eye can aim through
_STEEPEST = np.tan(np.radians(2))


class Irons(NamedTuple):
    aim: Array
    slope: float  # the line's rise for each metre forward
    notch: float | None  # the rear sight's Y


def find_irons(local: Array, scope: Scope | None, bore: Array, eye: float) -> Irons:
    """The sight line. `eye` is the Y from which the gun must leave a view."""
    bare, length = local[~scope.holds(local)] if scope else local, bore[1] - local[..., 1].min()
    behind = bore[1] - 0.45 * length
    post = _front_post(_section(bare, bore[0]), bore, behind)
    found = _on_sights(bare, post, eye)
    points = bare[bare[..., 1] > behind]
    if found is None and len(points):
        # A launcher's sights stand beside its tube.
        tops = points[points[:, 2] > points[:, 2].max() - 0.003, 0]
        beside = np.array([(tops.min() + tops.max()) / 2, *bore[1:]])
        found = _on_sights(bare, _front_post(_section(bare, beside[0]), beside, behind), eye)
    if found:
        return found
    cuts = np.concatenate([_section(local, bore[0] + side * _LEAST_GAP / 2) for side in (-1, 0, 1)])
    start = _barrel_top(cuts, bore) if post is None else post[2]
    if scope and abs(scope.x - bore[0]) < scope.radius:  # its tube is no gap for iron sights
        across = [(scope.front, scope.z - scope.radius), (scope.front, scope.z + scope.radius)]
        cuts = np.concatenate([cuts, [across]])
    floor, ceiling = _gap_above(_ahead_of(cuts, eye), start)
    # In the window of a reflex sight, the reticle is in the middle.
    is_window = floor > start + 0.002 and ceiling - floor < 0.045
    z = (floor + ceiling) / 2 if is_window else floor + _CLEARANCE
    return Irons(np.array([bore[0], bore[1] - 0.02 * length if post is None else post[1], z]), 0.0, None)


def _on_sights(bare: Array, post: Array | None, eye: float) -> Irons | None:
    """The line from a rear notch to this post, if there is one. It stays there even behind a scope."""
    if post is None or (notch := _rear_notch(bare, post, eye)) is None:
        return None
    cuts, slope = _section(bare, post[0]), float((post[2] - notch[2]) / (post[1] - notch[1]))
    for tried in [slope, 0.0] if abs(slope) < _STEEPEST else [0.0]:
        floor = _gap_above(_ahead_of(_tilted(cuts, tried, post[1]), min(eye, notch[1] - 0.07)), post[2])[0]
        if floor < post[2] + 0.001:
            return Irons(np.array([*post[:2], floor + _CLEARANCE]), tried, float(notch[1]))
    return None


def _section(local: Array, x: float) -> Array:
    """The segments in which a plane just beside `x` cuts the triangles, as (n, 2 ends, Y and Z)."""
    x += 1e-5
    ends = np.roll(local, 1, axis=1)
    crosses = (local[..., 0] < x) != (ends[..., 0] < x)
    start, end = local[crosses], ends[crosses]
    share = (x - start[:, 0]) / (end[:, 0] - start[:, 0])
    return np.asarray(start + share[:, None] * (end - start))[:, 1:].reshape(-1, 2, 2)


def _tilted(cuts: Array, slope: float, about: float) -> Array:
    return np.stack([cuts[..., 0], cuts[..., 1] - slope * (cuts[..., 0] - about)], axis=-1)


def _ahead_of(cuts: Array, y: float) -> Array:
    return _between(cuts, y, np.inf)


def _between(cuts: Array, back: float, front: float) -> Array:
    """The parts of the segments that lie between two values of Y."""
    cuts = cuts[(cuts[..., 0].max(axis=1) >= back) & (cuts[..., 0].min(axis=1) <= front)]
    ys, (run, rise) = cuts[..., 0].clip(back, front), (cuts[:, 1] - cuts[:, 0]).T
    slopes = rise / np.where(run == 0, np.inf, run)
    return np.stack([ys, cuts[..., 1] + (ys - cuts[..., 0]) * slopes[:, None]], axis=-1)


def _gap_above(cuts: Array, start: float) -> tuple[float, float]:
    """The floor and ceiling of the lowest level gap above a height."""
    spans = np.sort(cuts[..., 1], axis=1)
    lows, highs = np.vstack([spans[np.argsort(spans[:, 0])], [np.inf, np.inf]]).T
    floors = np.maximum.accumulate(np.concatenate([[start], highs[:-1]]))
    first = np.argmax(lows > floors + _LEAST_GAP)
    return float(floors[first]), float(lows[first])


def _barrel_top(cuts: Array, bore: Array) -> float:
    """A height inside the barrel's upper wall, so that a line does not run down the bore itself."""
    heights = _between(cuts, bore[1] - 0.02, bore[1])[..., 1]
    above = heights[heights > bore[2] + 0.001]
    return float(max(above.min(), bore[2] + 0.003) if len(above) else bore[2])


def _front_post(cuts: Array, bore: Array, behind: float) -> Array | None:
    """The top of the foremost narrow thing that stands on the front of the gun, under any hood."""
    start, step = _barrel_top(cuts, bore), 0.004
    stations = np.arange(bore[1], behind, -step)
    # From the muzzle back, the lowest level line climbs each thing that stands in its way.
    floors = np.array([_gap_above(_between(cuts, y - step, bore[1]), start)[0] for y in stations])
    for index in np.flatnonzero(np.diff(floors, prepend=-np.inf) > 1e-4)[::-1]:
        top, ends = floors[index], _between(cuts, stations[index] - 0.03, bore[1]).reshape(-1, 2)
        tops = np.append(ends[np.abs(ends[:, 1] - top) < 3e-4, 0], stations[index] - step / 2)
        y = (tops[tops > tops.max() - 0.03].min() + tops.max()) / 2
        after = _between(cuts, y - 0.05, y - 0.03)[..., 1]
        if not ((after > top - 0.0012) & (after < top + 0.03)).any():
            return np.array([bore[0], y, top])
    return None


def _rear_notch(local: Array, post: Array, eye: float) -> Array | None:
    """Looks from behind for a notch or a peep hole at about the post's height."""
    behind = local[(local[..., 1].max(axis=1) < post[1] - 0.05) & (local[..., 1].max(axis=1) > eye)]
    reach = np.array([0.016, 0.014])
    view = View.of(behind, FRONT, 0.0002, np.array([post[[2, 0]] - reach, post[[2, 0]] + reach]))
    solid, middle = view.mask, view.mask.shape[1] // 2
    is_flanked = ~solid[:, middle] & solid[:, :middle].any(axis=1) & solid[:, middle:].any(axis=1)
    rows = np.flatnonzero(is_flanked)
    runs = [run for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(run) >= 4]
    if not runs:
        return None
    run = min(runs, key=lambda found: abs(view.height(found) - post[2]))
    is_peep = solid[run[-1] + 1 : run[-1] + 2, middle].any()
    # The post's top goes level with a notch's shoulders, unless those are tall guards.
    level = (
        view.height(run)
        if is_peep
        else np.clip(post[2], view.height(run[len(run) // 2]), view.height(run[-1]))
    )
    row = run[len(run) // 2]
    wall = middle + int(np.argmax(solid[row, middle:]))
    return np.array([post[0], view.least[row, wall], level])
