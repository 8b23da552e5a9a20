"""Finding the grip in a gun's outline: the handle that hangs behind a trigger."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...maths import masks
from ...maths.transforms import Array
from .view import View

SURE = 0.9  # the score from which a grip needs no second look

_SIZES = ((1, 0), (0.62, 1), (1.5, 1))  # by which the gun is tried, and what each costs the score
_THIN = 0.0065  # half the thickness of the thickest trigger guard
_PALM = 0.042  # from the top of a grip to the middle of the hand


class Grip(NamedTuple):
    y: float
    z: float
    score: float  # above 0 for something like a handle, and about 7 for a raked one behind a guarded trigger


class Trigger(NamedTuple):
    back: float
    front: float
    bottom: float
    top: float
    score: float


def find_grips(side: View, bore: float) -> list[Grip]:
    """The places where the firing hand may hold, the likeliest first. `bore` is the barrel's height."""
    # A model's hand can be far from life size, and a launcher's bore can lie below its trigger.
    level = max(bore, side.height(np.nonzero(side.mask)[0])) if side.mask.any() else bore
    grips = [
        Grip(grip.y / size, grip.z / size, grip.score - doubt)
        for size, doubt in _SIZES
        for grip in _at_one_size(
            replace(side, corner=side.corner * size, pixel=side.pixel * size), level * size
        )
    ]
    return sorted(grips, key=lambda grip: -grip.score)


def find_triggers(side: View, bore: float) -> list[Trigger]:
    """The boxes of whatever may be a trigger with its guard."""
    return _triggers(side, *_masks(side, bore))


def _masks(side: View, bore: float) -> tuple[Array, Array, Array]:
    """The outline, the outline without its thin parts, and the rows below the barrel."""
    outline = masks.grown(side.mask, 1, 1)  # closes the gaps that a thin guard leaves between pixels
    body = masks.without_thin_parts(side.mask, max(round(_THIN / side.pixel), 1))
    return outline, body, (side.corner[0] + np.arange(len(body)) * side.pixel < bore - 0.008)[:, None]


def _at_one_size(side: View, bore: float) -> list[Grip]:
    outline, body, is_below = _masks(side, bore)
    triggers = _triggers(side, outline, body, is_below)
    grips = _handles(side, body & is_below, triggers)
    grips += [wrist for trigger in triggers if (wrist := _wrist(side, body, trigger))]
    rear, length = side.across(2), side.pixel * (body.shape[1] - 4)
    return [grip._replace(score=grip.score - _misplacement(grip.y - rear, length)) for grip in grips]


def _misplacement(from_rear: float, length: float) -> float:
    """The score that a grip loses for lying where no hand would be: near the muzzle, or on a butt."""
    on_butt = np.interp(from_rear, (0.04, 0.14), (1, 0)) * np.interp(length, (0.4, 0.7), (0, 2))
    return float(np.interp(from_rear / length, (0.3, 0.45, 0.6, 0.8), (0, 0.6, 1, 5)) + on_butt)


def _triggers(side: View, outline: Array, body: Array, is_below: Array) -> list[Trigger]:
    """Thin things and openings under the body that are the size of a trigger or its guard."""
    openings = masks.holes(outline)
    thin = side.mask & ~masks.grown(body, 1, 1)
    found = []
    for blob in masks.blobs((outline | openings) & ~masks.grown(body, 1, 1) & is_below):
        height, width = ((np.ptp(pixels) + 1) * side.pixel for pixels in blob)
        over = slice(blob.rows.max() + 1, blob.rows.max() + 5)
        if not (0.009 < height < 0.15 and width < 0.16 and body[over, blob.columns].any()):
            continue
        is_open = openings[blob].sum() * side.pixel**2 > 0.008**2
        if not is_open and not (thin[blob].sum() * side.pixel**2 > 0.004**2 and height < 0.05):
            continue
        score = 1 + 1.0 * is_open + 0.5 * (is_open and thin[blob].mean() > 0.12)
        score += 1.5 * _has_a_tooth(openings, blob, side.pixel)
        score -= float(np.interp(max(height, 0.6 * width), (0.06, 0.12), (0, 1.5)))
        back, front = side.across(blob.columns.min()), side.across(blob.columns.max())
        found.append(Trigger(back, front, side.height(blob.rows.min()), side.height(blob.rows.max()), score))
    return found


def _has_a_tooth(openings: Array, blob: masks.Blob, pixel: float) -> bool:
    """Whether something stands in an opening, with room on both sides: the trigger in its guard."""
    rows, columns = (pixels[openings[blob]] for pixels in blob)
    split = sum(np.ptp(found := columns[rows == row]) >= len(found) for row in np.unique(rows))
    return bool(split * pixel > 0.003)


def _handles(side: View, body: Array, triggers: list[Trigger]) -> list[Grip]:
    """Scores each bar that hangs from the gun: a grip, but also a magazine, a foregrip or a butt plate."""
    widths = masks.run_widths(body) * side.pixel
    bars = (widths > 0.014) & (widths < 0.085)
    # A thick guard joins a few of a grip's rows to what lies ahead.
    reach = round(0.01 / side.pixel)
    bars = ~masks.grown(~masks.grown(bars, reach, 0), reach, 0) & body
    grips = []
    for blob in masks.blobs(bars):
        rows, counts = np.unique(blob.rows, return_counts=True)
        height = len(rows) * side.pixel
        if height < 0.025:
            continue
        middles = np.bincount(blob.rows - rows[0], blob.columns) / counts
        hand = slice(-max(round(min(0.85 * height, 2 * _PALM) / side.pixel), 3), None)
        rake = np.polyfit(rows[hand], middles[hand], 1)[0]
        width = float(np.median(counts[hand])) * side.pixel
        palm = -max(round(min(0.45 * height, _PALM) / side.pixel), 1)
        top, edge = side.height(rows[-1]), side.across(middles[hand].max()) + width / 2
        ahead = [
            trigger.score
            for trigger in triggers
            if edge - 0.035 < trigger.back < edge + 0.03 < trigger.front + 0.025
            and trigger.bottom - 0.035 < top < trigger.top + 0.04
        ]
        score = (
            1.5 + max(ahead, default=0) + np.interp(rake, (-0.25, 0, 0.2, 1, 1.5), (-1.5, 0, 1.5, 1.5, -1))
        )
        score -= 2 * np.log(width / 0.042) ** 2 + np.interp(height, (0.025, 0.05), (2, 0))
        grips.append(Grip(side.across(middles[palm]), side.height(rows[palm]), float(score)))
    return grips


def _wrist(side: View, body: Array, trigger: Trigger) -> Grip | None:
    """The hold behind a trigger where the stock itself is the handle."""
    y = min(trigger.back - 0.03, (trigger.back + trigger.front) / 2 - 0.06)
    column = round((y - side.corner[1]) / side.pixel)
    rows = np.flatnonzero(body[:, max(column, 0)])
    if not len(rows):
        return None
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    run = min(runs, key=lambda found: abs(side.height(found) - trigger.top))
    z = min(side.height(run), trigger.top + 0.015)
    is_slim = 0.02 < len(run) * side.pixel < 0.085
    drops = trigger.top - side.height(run[0])
    return Grip(y, z, float(trigger.score - 1.5 + is_slim + np.interp(drops, (0, 0.012), (0, 1))))
