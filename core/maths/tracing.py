"""Following something that moves with straight lines that stay close to it."""

from collections.abc import Callable

import numpy as np

from .transforms import Array

_PROBES = np.array([0.3, 0.7])  # off the middle, where an ease in and out crosses the straight line
JUMP = 0.002  # frames; a stretch that is shorter is not split


def traced(
    measure: Callable[[Array], Array],
    frames: Array,
    points: Array,
    tolerance: float,
    doubtful: Array | None = None,
    minus: Callable[[Array, Array], Array] = np.subtract,
) -> tuple[Array, Array]:
    """Adds frames between the given ones, until straight lines miss by no more than the tolerance.

    `measure` gives points shaped (frames, points, axes), as `points` is. `doubtful` says which stretches to
    look into; all, unless set. `minus` is the difference of points, for those that hold an angle.
    """
    starts = np.arange(len(frames) - 1) if doubtful is None else np.flatnonzero(doubtful)
    while len(starts := starts[np.diff(frames)[starts] > JUMP]):
        probes = frames[starts, None] + np.diff(frames)[starts, None] * _PROBES
        found = measure(probes.ravel())
        before, after = points[starts, None], points[starts + 1, None]
        lines = before + minus(after, before) * _PROBES[:, None, None]
        misses = np.linalg.norm(minus(found.reshape(lines.shape), lines), axis=-1).max(axis=(1, 2))
        next_starts = np.column_stack([frames[starts], probes])[misses > tolerance].ravel()
        frames, order = np.unique(np.r_[frames, probes.ravel()], return_index=True)
        points, starts = np.concatenate([points, found])[order], np.searchsorted(frames, next_starts)
    return frames, points
