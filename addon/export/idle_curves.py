"""Imported clips key every channel, and those that only hold the base pose are half of a frame's cost."""

import itertools
import math
from collections import Counter

from bpy.types import FCurve

from ...core.transforms import Array
from .. import actions, channels
from ..clips import Clip
from ..stage import Stage

_SAME = 2e-7  # the noise of single precision


def mute_idle_curves(stage: Stage, clip: Clip, levels: Array) -> None:
    """Of the playing clip, in the stage's evaluated copies: the animator's actions are not touched.

    `levels` is the survey's, for the clip's curves.
    """
    unread, players = iter(levels.tolist()), Counter((track.action, track.slot) for track in clip.tracks)
    for track in clip.tracks:
        base = {path: values for (owner, path), values in stage.rig.base.items() if owner == track.owner}
        curves, copy = actions.curves(track.action, track.slot), track.action.evaluated_get(stage.depsgraph)
        mutes = iter([curve.mute or _holds(curve, next(unread), base) for curve in curves])
        if copy.is_evaluated and players[track.action, track.slot] == 1:
            for collection in actions.curve_collections(copy, track.slot):
                collection.foreach_set("mute", list(itertools.islice(mutes, len(collection))))


def _holds(curve: FCurve, level: float, base: dict[str, channels.Values]) -> bool:
    if math.isnan(level) or curve.modifiers:
        return False
    values, index = base.get(curve.data_path, ()), curve.array_index
    return index < len(values) and isinstance(values[index], float) and abs(values[index] - level) <= _SAME
