"""Black and white images, as arrays of booleans."""

from typing import NamedTuple

import numpy as np

from .transforms import Array


class Blob(NamedTuple):
    """Pixels that hang together."""

    rows: Array
    columns: Array


def grown(mask: Array, rows: int, columns: int) -> Array:
    """The mask widened by so many pixels on each side."""
    mask = mask.copy()
    for lines, reach in ((mask, rows), (mask.T, columns)):
        for _ in range(reach):
            lines[1:] |= lines[:-1].copy()
            lines[:-1] |= lines[1:].copy()
    return mask


def without_thin_parts(mask: Array, reach: int) -> Array:
    """What is left where a square that reaches so far from its middle must fit."""
    return grown(~grown(~mask, reach, reach), reach, reach)


def run_widths(mask: Array) -> Array:
    """For each pixel, the width of the unbroken stretch of its row that it lies in."""
    runs = _runs(mask)
    return np.asarray(np.bincount(runs.ravel())[runs] * mask)


def blobs(mask: Array) -> list[Blob]:
    rows, columns = np.nonzero(mask)
    labels = _labels(mask)[rows, columns]
    return [Blob(rows[labels == label], columns[labels == label]) for label in np.unique(labels)]


def holes(mask: Array) -> Array:
    """The empty pixels that the mask encloses."""
    labels = _labels(~np.pad(mask, 1))
    return np.asarray((labels != labels[0, 0])[1:-1, 1:-1] & ~mask)


def lowest_linked(rows: Array, count: int) -> Array:
    """For each of `count` items, the lowest one that it is linked to. Each row lists linked items."""
    labels = np.arange(count)
    while np.ptp(found := labels[rows], axis=1).any():
        np.minimum.at(labels, found.ravel(), found.min(axis=1).repeat(rows.shape[1]))
        while (labels != labels[labels]).any():
            labels = labels[labels]
    return labels


def _runs(mask: Array) -> Array:
    return np.asarray(np.cumsum(_starts(mask), dtype="i4").reshape(mask.shape) * mask)


def _starts(mask: Array) -> Array:
    """The first pixel of each stretch of a row."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts


def _labels(mask: Array) -> Array:
    runs, touch = _runs(mask), _starts(mask[1:] & mask[:-1])
    links = np.column_stack([runs[1:][touch], runs[:-1][touch]])
    return np.asarray(lowest_linked(links, int(runs.max()) + 1)[runs])
