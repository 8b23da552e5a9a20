"""Telling keys that were scaled or moved as a whole from keys that were edited one by one."""

from collections.abc import Callable

import numpy as np

from ..maths.transforms import Array

Range = tuple[float, float]

SAME, _SNAPPED = 2e-3, 0.502  # frames


def mapping(old: Range, new: Range) -> Callable[[float], float]:
    """The function that takes a frame of the old range to its place in the new one."""
    factor = (new[1] - new[0]) / (old[1] - old[0]) if old[1] > old[0] else 1.0
    return lambda frame: new[0] + (frame - old[0]) * factor


def were_scaled(old: Array, new: Array) -> bool:
    """Whether the new keys are the old ones scaled, and perhaps snapped to whole frames by an editor."""
    expected = np.interp(old, old[[0, -1]], new[[0, -1]])
    if len(old) == len(new) and np.abs(expected - new).max() <= _SNAPPED:
        return True
    is_lengthened_or_cut = max(_share(old, new, SAME), _share(new, old, SAME)) > 0.9
    return not is_lengthened_or_cut and _share(expected, new, _SNAPPED) > 0.9


def look_scaled(then: Range, now: Range, keys: Array) -> bool:
    """Guesses whether keys were scaled, where the old ones are not known.

    They were if each lies where a key from a whole frame of the old range would.
    """
    miss = np.abs(np.interp(np.interp(keys, now, then).round(), then, now) - keys).max()
    if miss <= SAME:
        return True
    # A clip that was only lengthened has a key at its old end. So may one that had a key on every frame.
    length = then[1] - then[0]
    may_be_lengthened = _share(np.array(then), keys, SAME) == 1 and len(keys) != length + 1
    by_chance = min(length / (now[1] - now[0]), 1) ** (len(keys) - 2)  # that snapped keys fit so well
    return bool(miss <= _SNAPPED and by_chance < 0.2 and not may_be_lengthened)


def _share(frames: Array, keys: Array, within: float) -> float:
    """The share of the frames that have a key."""
    first, last = np.searchsorted(keys, frames - within), np.searchsorted(keys, frames + within, "right")
    return float((last > first).mean())
