"""Dropping the keys that straight lines between the others pass close to."""

from collections.abc import Callable, Iterable

import numpy as np

from .transforms import Array

MAX_ERROR_MM = 100
MIN_TOLERANCE_MM = 0.01  # of editable keys


def moving_keys(values: Array) -> Array:
    """The indices of all keys but those inside a run of equal values."""
    changes = np.r_[True, np.diff(values.reshape(len(values), -1), axis=0).any(axis=1), True]
    return np.flatnonzero(changes[:-1] | changes[1:])


def needed_keys(
    times: Array, values: Array, places: Callable[[Array], Array], error: float, kept: Iterable[float] = ()
) -> Array:
    """The indices of the keys to keep: both ends, those at the `kept` times, and each stretch's worst miss.

    `places` turns rows of values into points, shaped (rows, points, axes). None may stray by over `error`.
    """
    keep, truth = np.zeros(len(times), bool), places(values)
    keep[[0, -1]] = keep[np.searchsorted(times, np.array(list(kept)) - 1e-6).clip(max=len(times) - 1)] = True
    doubtful = np.flatnonzero(~keep)
    while len(doubtful):
        chosen = np.flatnonzero(keep)
        stretches = np.searchsorted(chosen, doubtful)
        before, after = chosen[stretches - 1], chosen[stretches]
        shares = (times[doubtful] - times[before]) / (times[after] - times[before])
        lines = values[before] + (values[after] - values[before]) * shares[:, None]
        misses = np.linalg.norm(places(lines) - truth[doubtful], axis=2).max(axis=1)
        order = np.lexsort((-misses, stretches))
        worst = order[np.unique(stretches[order], return_index=True)[1]]
        worst = worst[misses[worst] > error]
        keep[doubtful[worst]] = True
        doubtful = doubtful[np.isin(stretches, stretches[worst]) & ~keep[doubtful]]
    return np.flatnonzero(keep)
