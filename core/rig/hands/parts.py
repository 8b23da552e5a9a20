"""Measuring the parts of a gun that hands hold, in its outline from the side."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...maths import masks
from ...maths.transforms import Array
from ..shape.grip import Trigger, find_triggers
from ..shape.view import SIDE, View

FINGER = 0.009  # a finger's radius

_USUAL_GRIP, _THICKEST_GRIP = 0.092, 0.135  # its depth and its width together
_PIXEL = 0.002
_PALM = 0.09  # its width
_SUPPORT_REACH = 0.29  # from the grip to where the other hand likes to be


class Bar(NamedTuple):
    """A stretch of the gun that a hand can close round."""

    centre: Array
    rake: float  # how far it leans forward from upright, in radians
    half_width: float  # from side to side
    half_depth: float  # from its back to its front, or from its top to its underside

    @property
    def up(self) -> Array:
        return np.array([0, np.sin(self.rake), np.cos(self.rake)])

    @property
    def front(self) -> Array:
        return np.array([0, np.cos(self.rake), -np.sin(self.rake)])


@dataclass(frozen=True)
class Gun:
    triangles: Array
    grip: Array  # a point in the grip
    muzzle: Array
    pump: Array | None = None  # the middle of a part that is named as the fore-end

    @cached_property
    def side(self) -> View:
        return View.of(self.triangles, SIDE, _PIXEL)

    @property
    def is_handgun(self) -> bool:
        """Whether it has no stock, and too little ahead of the grip for a second hand."""
        along = self.triangles[..., 1] - self.grip[1]
        return bool(along.min() > -0.15 and along.max() < 0.33)

    @property
    def ceiling(self) -> float:
        """How high fingers may come: not into the line of sight, nor onto a handgun's slide."""
        return min(-0.012, self.muzzle[2] - 0.008) if self.is_handgun else -0.012

    @property
    def length(self) -> float:
        return float(np.ptp(self.triangles[..., 1]))

    @property
    def oversize(self) -> float:
        """How many times life size a hand must be to close round the grip. For most guns that is 1."""
        girth = 2 * (self.handle.half_depth + self.handle.half_width)
        # A stock can be deep where the hand goes, but only a gun that is too large is also wide there.
        is_too_large = girth > _THICKEST_GRIP and self.handle.half_width > 0.026
        return min(girth / _USUAL_GRIP, 2.5) if is_too_large else 1.0

    @cached_property
    def handle(self) -> Bar:
        return self._bar_at(self.grip, np.radians(np.arange(-10, 81, 5)))

    @cached_property
    def trigger(self) -> Array | None:
        """Where a finger lies on the trigger, if one is seen ahead of the grip."""
        side, (x, y, z) = self.side, self.handle.centre
        near = [
            found
            for found in (*find_triggers(side, max(self.muzzle[2], z + 0.04)), *self._thick_guards())
            if y - 0.01 < found.back < y + 0.09 and found.bottom - 0.06 < z < found.top + 0.05
        ]
        if not near:
            return None
        guard = max(near, key=lambda found: found.score - 20 * (found.back - y))
        points = self._points()[..., 1]
        # Behind a thick blade, the box holds only the small gap.
        is_within = (points > guard.back - 0.005) & (points < max(guard.front + 0.005, guard.back + 0.035))
        wish = max(guard.top - 0.022, (guard.top + guard.bottom) / 2)
        # From the grip forward, a row has a gap, the blade, and the gap that the finger goes in.
        rows = []
        for height in wish + np.array([0, 1, -1, 2, 3, 4]) * _PIXEL:
            row = self._cell(np.array([x, y, height]))[0]
            gaps = _runs(np.flatnonzero(~side.mask[row]))[1:-1]
            gaps = [gap for gap in gaps if is_within[row, gap].any()]
            rows.append([gap for gap in gaps if self._openings[row, gap].any()] or gaps)
        gaps = next((found for found in rows if any(map(_is_roomy, found[1:]))), rows[0])
        if not gaps or not (self._openings[:, gaps[-1]].any() or len(gaps) > 1):  # a blade without a guard
            return np.array([x, guard.front + FINGER, wish])
        gap = next(filter(_is_roomy, gaps[1:]), max(gaps, key=len))
        return np.array([x, min(side.across(gap[0]) + 0.8 * FINGER, side.across(gap)), wish])

    @cached_property
    def index_place(self) -> Array:
        """The trigger, or where one would be."""
        bar = self.handle
        usual = bar.centre + bar.front * (bar.half_depth + 0.02) + bar.up * 0.03
        return usual if self.trigger is None else self.trigger

    @cached_property
    def nook(self) -> Array:
        """Where the middle finger lies: on the grip's front, as high as the trigger guard lets it."""
        bar, trigger, points = self.handle, self.index_place, self._points()
        blocked = self.side.mask | (self._openings & (np.linalg.norm(points - trigger, axis=-1) < 0.035))
        reach, wish = round(0.75 * FINGER / _PIXEL), trigger - (0, 0.03, 0.018)
        free = points[~masks.grown(blocked, reach, reach) & (points[..., 2] < trigger[2] + 0.005)]
        gaps, ahead = np.linalg.norm(free - wish, axis=1), (free - bar.centre) @ bar.front
        faults = np.where((ahead > 0) & (gaps < 0.06), gaps + 1.3 * ahead, np.inf)
        return np.asarray(free[np.argmin(faults)] if np.isfinite(faults).any() else wish)

    @cached_property
    def fore_end(self) -> Bar:
        """An upright foregrip or else, within reach, the most even and slim stretch under the barrel."""
        tops, bottoms, widths = self._under_barrel()
        y = self._points()[0, :, 1]
        ahead, half = y - self.grip[1], round(_PALM / 2 / _PIXEL)
        if foregrip := self._foregrip(bottoms, ahead):
            return foregrip
        wish = _SUPPORT_REACH if self.pump is None else min(self.pump[1] - self.grip[1], 0.42)

        def stretch(column: int) -> slice:
            return slice(max(column - half, 0), column + half + 1)

        def fault(column: int) -> float:
            under = bottoms[stretch(column)]
            hanging = max(self.muzzle[2] - under.min() - 0.07, 0)
            slim = max(0.03 - np.median(widths[stretch(column)]), 0)
            far = (ahead[column] - wish) / (0.09 if self.pump is None else 0.03)
            overhang = max(y[column] + 0.06 - y[-1], 0) + max(0.12 - ahead[column], 0)
            return float(
                far**2 + min(np.ptp(under) / 0.012, 4) + hanging / 0.03 + slim / 0.008 + overhang / 0.01
            )

        column = min(range(len(y)), key=fault)
        bottom, top, width = (float(np.median(values[stretch(column)])) for values in (bottoms, tops, widths))
        half_depth = min(top - bottom, 0.07) / 2
        return Bar(np.array([self.grip[0], y[column], bottom + half_depth]), np.pi / 2, width / 2, half_depth)

    @cached_property
    def _openings(self) -> Array:
        return masks.holes(masks.grown(self.side.mask, 1, 1))

    def _thick_guards(self) -> list[Trigger]:
        """Openings with room for a finger. A guard as thick as the gun is not told from its body."""
        y, z = self.side.across, self.side.height
        return [
            Trigger(y(columns.min()), y(columns.max()), z(rows.min()), z(rows.max()), 2.5)
            for rows, columns in masks.blobs(self._openings)
            if 0.025**2 < len(rows) * _PIXEL**2 < 0.05**2
        ]

    def _foregrip(self, bottoms: Array, ahead: Array) -> Bar | None:
        """A handle that hangs ahead of the grip. A magazine is longer from back to front, or hangs lower."""
        is_in_reach = (ahead > 0.16) & (ahead < 0.42)
        level = np.percentile(bottoms[is_in_reach], 60) if is_in_reach.any() else 0
        for run in _runs(np.flatnonzero(bottoms < level - 0.045))[::-1]:
            drop = level - bottoms[run].min()
            if is_in_reach[run].all() and 0.018 < len(run) * _PIXEL < 0.05 and 0.055 < drop < 0.135:
                centre = np.array([self.grip[0], self.side.across(run), level - 0.045])
                return self._bar_at(centre, np.radians(np.arange(-20, 31, 5)))
        return None

    def _under_barrel(self) -> tuple[Array, Array, Array]:
        """For each column, the top, underside and width of what hangs together with the barrel."""
        side, bore = self.side, self._cell(self.muzzle)[0]
        joined = ~masks.grown(~masks.grown(side.mask, 4, 0), 4, 0) | side.mask  # over the gap to a pump
        thickness = np.where(side.mask, side.most, 0) - np.where(side.mask, side.least, 0)
        found = np.tile([self.muzzle[2], self.muzzle[2], 0], (joined.shape[1], 1))
        for column, filled in enumerate(joined.T):
            if runs := _runs(np.flatnonzero(filled)):
                run = min(runs, key=lambda rows: np.abs(rows - bore).min())
                found[column] = side.height(run[-1]), side.height(run[0]), thickness[run[:20], column].max()
        return found[:, 0], found[:, 1], found[:, 2]

    def _bar_at(self, point: Array, rakes: Array) -> Bar:
        """The bar through a point, leaning in the way that makes it thinnest."""
        body = masks.without_thin_parts(self.side.mask, 3)
        filled = self._points()[body if body.any() else self.side.mask]
        gaps = np.linalg.norm(filled - point, axis=1)
        point = filled[np.argmin(gaps)]
        steps, found = np.arange(-60, 61) * _PIXEL, []
        for rake in rakes:
            bar = Bar(point, float(rake), 0, 0)
            chords = []
            for lower in (-0.006, 0.006, 0.018, 0.03):
                inside = body[self._cell(point - lower * bar.up + steps[:, None] * bar.front)]
                run = min(
                    _runs(np.flatnonzero(inside)), key=lambda r: np.abs(r - 60).min(), default=np.array([60])
                )
                chords.append((steps[run].mean(), len(run) * _PIXEL))
            middles, depths = np.array(chords).T
            # Along the true axis, the chords' middles lie on one line.
            bar = bar._replace(
                centre=point + bar.front * np.median(middles), half_depth=np.median(depths) / 2
            )
            found.append((0.6 * np.ptp(middles) + depths.mean() + 0.002 * abs(rake - 0.35), bar))
        bar = min(found, key=lambda entry: entry[0])[1]
        is_near = self.side.mask & (np.linalg.norm(self._points() - point, axis=-1) < 0.02)
        left, right = np.percentile(self.side.least[is_near], 20), np.percentile(self.side.most[is_near], 80)
        return bar._replace(
            centre=np.array([(left + right) / 2, *bar.centre[1:]]), half_width=(right - left) / 2
        )

    def _points(self) -> Array:
        """Each pixel's centre, in the gun's middle plane."""
        z, y = self.side.corner[:, None, None] + (np.indices(self.side.least.shape) + 0.5) * _PIXEL
        return np.stack([np.full_like(y, self.grip[0]), y, z], axis=-1)

    def _cell(self, points: Array) -> tuple[Array, Array]:
        cells = np.floor((points[..., :0:-1] - self.side.corner) / _PIXEL).astype(int)
        cells = np.clip(cells, 0, np.array(self.side.least.shape) - 1)
        return cells[..., 0], cells[..., 1]


def _is_roomy(gap: Array) -> bool:
    return len(gap) * _PIXEL > 0.007


def _runs(indices: Array) -> list[Array]:
    return np.split(indices, np.flatnonzero(np.diff(indices) > 1) + 1) if len(indices) else []
