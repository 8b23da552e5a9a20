"""Finds the part of a swing that strikes, from the speed of the weapon's tip."""

import numpy as np

from ..maths.transforms import Array

_FAST = 0.33  # a stroke lasts while the tip has this share of its top speed
_RIVAL = 0.6  # a stroke with this share of the top speed may be the blow, and the fastest its wind-up
_SLOWEST = 4.0  # the top speed of a blow, in reaches a second; a walk swings a sword more slowly


def strike_of(times: Array, tips: Array) -> tuple[float, float] | None:
    """When the blow starts and ends. None if the tip never moves fast.

    `tips` is N×3, from the character's feet with Z up. Of the fast strokes, the blow is the one that
    ends up furthest out, since a thrust can be slower than the pull before it.
    """
    speeds = np.linalg.norm(np.diff(tips, axis=0), axis=1) / np.diff(times)
    reach, top = np.linalg.norm(tips[:, :2], axis=1), speeds.max(initial=0)
    if not top > _SLOWEST * reach.max():
        return None
    bounds = np.flatnonzero(np.diff(speeds >= _FAST * top, prepend=False, append=False)).reshape(-1, 2)
    strokes = [(first, last) for first, last in bounds.tolist() if speeds[first:last].max() >= _RIVAL * top]
    first, last = max(strokes, key=lambda stroke: reach[sum(stroke) // 2 : stroke[1] + 1].max())
    return float(times[first]), float(times[last])
