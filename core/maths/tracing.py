"""Following something that moves with as few straight lines as stay close to it."""

from collections.abc import Callable

import numpy as np

from .transforms import Array

_PROBES = np.array([0.3, 0.7])  # off the middle, where an ease in and out crosses the straight line


def traced(
    measure: Callable[[Array], Array], times: Array, tolerance: float, shortest: float
) -> tuple[Array, Array]:
    """Measures at the times, and between them wherever a straight line misses by more than the tolerance.

    `measure` gives points shaped (times, points, axes). A stretch under `shortest` is a jump, and is not
    split. It returns every time that it measured at, in order, with the points there.
    """
    points = measure(times)
    starts = np.arange(len(times) - 1)
    while len(starts := starts[times[starts + 1] - times[starts] > shortest]):
        probes = times[starts, None] + (times[starts + 1] - times[starts])[:, None] * _PROBES
        found = measure(probes.ravel())
        before, after = points[starts, None], points[starts + 1, None]
        lines = before + (after - before) * _PROBES[:, None, None]
        misses = np.linalg.norm(found.reshape(lines.shape) - lines, axis=-1).max(axis=(1, 2))
        doubtful = np.column_stack([times[starts], probes])[misses > tolerance].ravel()
        times, order = np.unique(np.r_[times, probes.ravel()], return_index=True)
        points, starts = np.concatenate([points, found])[order], np.searchsorted(times, doubtful)
    return times, points
