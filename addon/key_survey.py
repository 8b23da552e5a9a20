"""What many curves' keys say about sampling them, read in bulk."""

import itertools
from typing import NamedTuple

import numpy as np
from bpy.types import FCurve

from ..core.transforms import Array
from .actions import CONSTANT, LINEAR


class KeySurvey(NamedTuple):
    frames: Array  # of every key
    steps: Array  # the frames at which a held value jumps
    levels: Array  # for each curve, the value of its keys if they make a level line, or NaN


def survey_keys(curves: list[FCurve]) -> KeySurvey:
    runs = [curve.keyframe_points for curve in curves]
    bounds = [0, *itertools.accumulate(map(len, runs))]
    points, modes = np.empty(2 * bounds[-1], "f4"), np.empty(bounds[-1], "i4")
    for run, (start, end) in zip(runs, itertools.pairwise(bounds), strict=True):
        run.foreach_get("co", points[2 * start : 2 * end])
        run.foreach_get("interpolation", modes[start:end])
    frames, values, owners = points[::2], points[1::2], np.repeat(np.arange(len(runs)), np.diff(bounds))
    changes = np.flatnonzero((values[1:] != values[:-1]) & (owners[1:] == owners[:-1]))
    levels = np.full(len(runs), np.nan)
    levels[owners] = values
    levels[owners[changes]] = levels[owners[modes > LINEAR]] = np.nan  # handles can bend between equal keys
    return KeySurvey(frames, frames[changes[modes[changes] == CONSTANT] + 1], levels)
