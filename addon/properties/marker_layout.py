"""Stores where an action's keys were when its markers were placed, to tell if they have moved since."""

import json

import numpy as np
from bpy.types import Action

from ...core.control.key_scaling import SAME, Range, look_scaled, were_scaled
from ...core.maths.transforms import Array
from ..blender import actions
from .access import markup_of

_MOST_KEYS = 2000  # frames with a key; a longer list is not stored


def accept(action: Action) -> None:
    """Notes that the markers fit the keys as they are now."""
    markup, keys = markup_of(action), _key_frames(action)
    markup.laid_out_for = action.frame_range
    record = {"range": markup.laid_out_for[:], "keys": keys.tolist()}
    markup.laid_out_keys = json.dumps(record) if 0 < len(keys) <= _MOST_KEYS else ""


def moved_keys(action: Action) -> tuple[Range, Range] | None:
    """Where the keys ran then and where they run now, if they were scaled or moved as a whole.

    Keys that were added, deleted or moved one by one leave the markers right, and do not count.
    """
    markup = markup_of(action)
    if not markup.entries:
        return None
    old = _stored_keys(action)
    then = markup.laid_out_for[:] if old is None else (float(old[0]), float(old[-1]))
    start, end = action.frame_range[:] if old is None else action.curve_frame_range[:]
    now = start, end
    if then[1] <= then[0] or np.allclose(then, now, atol=SAME, rtol=0):
        return None
    new = _key_frames(action)
    if len(new) < 2 or not np.allclose((new[0], new[-1]), now, atol=SAME, rtol=0):
        return None
    has_moved = look_scaled(then, now, new) if old is None else were_scaled(old, new)
    return ((then[0], then[1]), now) if has_moved else None


def _key_frames(action: Action) -> Array:
    frames = [actions.keys(curve)[:, 0] for curve in actions.curves(action)]
    return np.unique(np.concatenate([np.zeros(0), *frames]).round(3))


def _stored_keys(action: Action) -> Array | None:
    """The keys' frames when the markers were last placed. An earlier release stored none."""
    markup = markup_of(action)
    try:
        record = json.loads(markup.laid_out_keys)
        keys = np.array(record["keys"], float).ravel()
        return keys if len(keys) and tuple(record["range"]) == markup.laid_out_for[:] else None
    except (ValueError, KeyError, TypeError):
        return None
