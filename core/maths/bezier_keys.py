"""Fitting few Bézier keys to sampled curves. A key lies on the curve, and only its handles are fitted.

A handle is a third of its segment long, so a segment is a cubic in time, given by its ends' slopes.
"""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .transforms import Array

_SLACK = 0.7  # keys are placed for this share of the error, and the rest pays for joining their handles
_STILL = 1e-3  # of the error
_SHORTEST_HOLD = 3  # frames
_STEP = 0.8  # of a frame's change, where one sample makes it
_BULGE = 4 / 27  # how far a slope of 1 moves a segment of length 1


class Keys(NamedTuple):
    """Keys that several curves share. All but `frames` are shaped (keys, curves)."""

    frames: Array
    values: Array
    left: Array  # slopes, for each frame
    right: Array
    holds: Array  # whether the value is held until the next key, and then jumps

    def at(self, frame: float, segment: int) -> tuple[Array, Array]:
        """The values and slopes of one segment's cubics, which go on beyond its ends."""
        length = self.frames[segment + 1] - self.frames[segment]
        time, chord = frame - self.frames[segment], (self.values[segment + 1] - self.values[segment]) / length
        out, into, moves = self.right[segment], self.left[segment + 1], ~self.holds[segment]
        second, third = (3 * chord - 2 * out - into) / length, (out + into - 2 * chord) / length**2
        rise = time * (out + time * (second + time * third))
        return self.values[segment] + rise * moves, (out + time * (2 * second + 3 * time * third)) * moves

    def between(self, start: float, end: float) -> "Keys":
        """The same curves from `start` to `end`, with a key on each."""
        last = len(self.frames) - 1
        first = int(np.clip(np.searchsorted(self.frames, start, "right") - 1, 0, last - 1))
        final = int(np.clip(np.searchsorted(self.frames, end), first + 1, last))
        cut = Keys(*(column[first : final + 1].copy() for column in self))
        for index, frame, segment in ((0, start, first), (-1, end, final - 1)):
            if cut.frames[index] != frame:
                cut.frames[index], (cut.values[index], slope) = frame, self.at(frame, segment)
                cut.left[index] = cut.right[index] = slope
        return cut

    def column(self, index: int, unit: float, still: float) -> "Keys":
        """One curve, divided by `unit`. It has no key inside a stretch where it moves by under `still`."""
        values, left, right = self.values[:, index], self.left[:, index], self.right[:, index]
        bulges = (np.abs(right[:-1]) + np.abs(left[1:])) * np.diff(self.frames) * _BULGE
        is_flat = (np.diff(np.round(values / still)) == 0) & (bulges < still)
        left, right = left * ~np.r_[False, is_flat], right * ~np.r_[is_flat, False]
        kept = ~np.r_[False, is_flat[:-1] & is_flat[1:], False]
        return Keys(
            self.frames[kept],
            values[kept] / unit,
            left[kept] / unit,
            right[kept] / unit,
            self.holds[kept, index],
        )


class _Segment(NamedTuple):
    """The stretch between two keys, as a least-squares problem for its two slopes."""

    basis: Array  # (samples, 2): what each slope adds
    wanted: Array  # (samples, curves): what they have to add

    def slopes(self) -> Array:
        return np.linalg.solve(self.basis.T @ self.basis, self.basis.T @ self.wanted)


def fit_keys(
    frames: Array,
    values: Array,
    stops: Array,
    parts: Array,
    error: float,
    kept: Iterable[int] = (),
    loop: bool = False,
) -> Keys:
    """Fits keys to samples, shaped (frames, curves). Keys go only on `stops`, which index the samples.

    `parts` says which curves make one vector, and a miss is the sum of those vectors' lengths. It stays
    within `error` except between neighbouring stops, where the nearest cubic has to do. `kept` are places
    in `stops` that get a key. A loop has the same slope at both ends, unless it has a corner there.
    """
    membership = np.equal.outer(parts, np.unique(parts)).astype(float)

    def size(misses: Array) -> float:
        return float(np.sqrt(misses**2 @ membership).sum(axis=-1).max())

    def segment(first: int, last: int) -> _Segment:
        times, rows = frames[stops[first] : stops[last] + 1], values[stops[first] : stops[last] + 1]
        length = times[-1] - times[0]
        t = (times - times[0]) / length
        basis = np.column_stack([t * (1 - t) ** 2, t**2 * (t - 1)]) * length
        return _Segment(basis, rows - rows[0] - np.outer(t**2 * (3 - 2 * t), rows[-1] - rows[0]))

    def miss(part: _Segment, slopes: Array) -> float:
        return size(part.basis @ slopes - part.wanted)

    def furthest(first: int, limit: int) -> int:
        good, bad = first + 1, limit + 1
        while bad - good > 1:
            trial = min(2 * good - first, limit) if bad > limit else (good + bad) // 2
            part = segment(first, trial)
            good, bad = (trial, bad) if miss(part, part.slopes()) <= error * _SLACK else (good, trial)
        return good

    chosen = [0]
    for limit in sorted({*kept, *_ends_of_holds(values, stops, error * _STILL), len(stops) - 1}):
        while chosen[-1] < limit:
            chosen.append(furthest(chosen[-1], limit))
    segments = [segment(*pair) for pair in itertools.pairwise(chosen)]
    free = np.array([part.slopes() for part in segments])
    limits = [max(error, 1.05 * miss(*pair)) for pair in zip(segments, free, strict=True)]
    rows = stops[chosen]
    is_flat = np.array(
        [np.ptp(values[a : b + 1], axis=0) <= error * _STILL for a, b in itertools.pairwise(rows)]
    )

    # Handles start out joined, and are broken where that costs too much.
    kinks = [size(kink) for kink in free[:, 0] - np.roll(free[:, 1], 1, axis=0)]
    seam = (values[1] - values[0]) / (frames[1] - frames[0]) - (values[-1] - values[-2]) / (
        frames[-1] - frames[-2]
    )
    is_joined = np.r_[loop and size(seam) * _BULGE < error, np.ones(len(segments) - 1, bool)]
    while True:
        slopes = _joined_slopes(segments, is_joined, is_flat)
        before = is_joined.copy()
        for index, part in enumerate(segments):
            ends = [key for key in (index, index + 1) if 0 < key < len(segments) and before[key]]
            if ends and miss(part, slopes[index]) > limits[index]:
                is_joined[max(ends, key=kinks.__getitem__)] = False
        if (before == is_joined).all():
            break
    holds = [
        _is_step(values[a : b + 1], error) & (n == 1)
        for a, b, n in zip(rows, rows[1:], np.diff(chosen), strict=False)
    ]
    left, right = (
        np.concatenate([slopes[:1, 0], slopes[:, 1]]),
        np.concatenate([slopes[:, 0], slopes[-1:, 1]]),
    )
    return Keys(frames[rows], values[rows], left, right, np.array([*holds, np.zeros(len(parts), bool)]))


def _ends_of_holds(values: Array, stops: Array, still: float) -> list[int]:
    """The stops at which every curve comes to rest for a while, or moves on. A hold then stays flat."""
    changes = np.add.reduceat(np.abs(np.diff(values, axis=0)).max(axis=1), stops[:-1])
    edges = np.flatnonzero(np.diff(np.r_[False, changes < still / 10, False])).reshape(-1, 2)
    return [int(edge) for edge in edges[edges[:, 1] - edges[:, 0] >= _SHORTEST_HOLD].ravel()]


def _is_step(values: Array, error: float) -> Array:
    """For each curve, whether it jumps within these samples. A cubic would swing wide of that."""
    changes = np.abs(np.diff(values, axis=0))
    return np.asarray(changes.max(axis=0) > np.maximum(_STEP * changes.sum(axis=0), 10 * error))


def _joined_slopes(segments: list[_Segment], is_joined: Array, is_flat: Array) -> Array:
    """The best slopes, shaped (segments, 2, curves), where a joined key has one slope for both its sides.

    `is_joined` is for the key at each segment's start; the first one joins the last segment's end.
    """
    count = len(segments)
    starts = np.arange(count)
    unknowns = np.column_stack(
        [starts, np.where(np.roll(is_joined, -1), np.roll(starts, -1), starts + count)]
    )
    grams = np.array([part.basis.T @ part.basis for part in segments])
    targets = np.array([part.basis.T @ part.wanted for part in segments])
    weights, moving = np.zeros(2 * count), np.ones((2 * count, is_flat.shape[1]))
    np.add.at(weights, unknowns, grams[:, (0, 1), (0, 1)])
    np.multiply.at(moving, unknowns, ~is_flat[:, None])
    slopes = np.zeros_like(moving)
    for _ in range(64):  # Jacobi's method, which gains at least a quarter each time here
        sums = np.zeros_like(slopes)
        np.add.at(sums, unknowns, targets - grams[:, 0, 1, None, None] * slopes[unknowns[:, ::-1]])
        slopes = moving * sums / np.maximum(weights, 1e-30)[:, None]
    return np.asarray(slopes[unknowns])
