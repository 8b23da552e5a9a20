"""What many curves' keys say about sampling them, read in bulk."""

import itertools
from typing import NamedTuple

import numpy as np
from bpy.types import FCurve

from ...core.maths.transforms import Array
from .actions import CONSTANT, LINEAR

_NOISE, _RELATIVE_NOISE = 2e-7, 1e-6  # what importers leave on a value that holds still


class KeySurvey(NamedTuple):
    curves: list[FCurve]
    frames: Array  # of every key
    steps: Array  # the frames at which a held value jumps
    is_level: Array  # for each curve, whether it keeps one value throughout
    leaps: Array  # for each curve, the largest change from one key to the next
    is_straight: bool  # whether every key is linear or held, and no curve has a modifier


def survey_keys(curves: list[FCurve]) -> KeySurvey:
    runs = [curve.keyframe_points for curve in curves]
    bounds = [0, *itertools.accumulate(map(len, runs))]
    # Modes are bytes, as Blender stores them. It then copies them without converting each.
    points, modes = np.empty(2 * bounds[-1], "f4"), np.empty(bounds[-1], "u1")
    into_points = points.data  # a memoryview is sliced faster than an array
    for run, (start, end) in zip(runs, itertools.pairwise(bounds), strict=True):
        run.foreach_get("co", into_points[2 * start : 2 * end])
        run.foreach_get("interpolation", modes[start:end])
    frames, values, owners = points[::2], points[1::2], np.repeat(np.arange(len(runs)), np.diff(bounds))
    changes = np.flatnonzero((values[1:] != values[:-1]) & (owners[1:] == owners[:-1]))
    leaps = np.zeros(len(runs), "f4")
    np.maximum.at(leaps, owners[changes], np.abs(values[changes + 1] - values[changes]))
    # Handles can bend a curve between equal keys, and so can a modifier.
    is_bent = np.array([bool(curve.modifiers) for curve in curves], bool)
    is_bent[owners[modes > LINEAR]] = True
    is_level, firsts = ~is_bent, values[np.array(bounds)[owners]]
    is_level[owners[np.abs(values - firsts) > _NOISE + _RELATIVE_NOISE * np.abs(firsts)]] = False
    steps = frames[changes[modes[changes] == CONSTANT] + 1]
    return KeySurvey(curves, frames, steps, is_level, leaps, not is_bent.any())
