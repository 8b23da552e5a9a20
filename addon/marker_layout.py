"""Whether an action's keys were scaled or moved since its markers were placed."""

import json
from collections.abc import Callable

import numpy as np
from bpy.types import Action

from ..core.maths.transforms import Array
from .blender import actions
from .properties.access import markup_of

Range = tuple[float, float]

_MOST_KEYS = 2000  # frames with a key; a longer list is not stored
_SAME, _SNAPPED = 2e-3, 0.502  # frames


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
    if then[1] <= then[0] or np.allclose(then, now, atol=_SAME, rtol=0):
        return None
    new = _key_frames(action)
    if len(new) < 2 or not np.allclose((new[0], new[-1]), now, atol=_SAME, rtol=0):
        return None
    has_moved = _look_scaled(then, now, new) if old is None else _were_scaled(old, new)
    return ((then[0], then[1]), now) if has_moved else None


def mapping(old: Range, new: Range) -> Callable[[float], float]:
    factor = (new[1] - new[0]) / (old[1] - old[0]) if old[1] > old[0] else 1.0
    return lambda frame: new[0] + (frame - old[0]) * factor


def _were_scaled(old: Array, new: Array) -> bool:
    """Whether the new keys are the old ones scaled, and perhaps snapped to whole frames by an editor."""
    expected = np.interp(old, old[[0, -1]], new[[0, -1]])
    if len(old) == len(new) and np.abs(expected - new).max() <= _SNAPPED:
        return True
    is_lengthened_or_cut = max(_share(old, new, _SAME), _share(new, old, _SAME)) > 0.9
    return not is_lengthened_or_cut and _share(expected, new, _SNAPPED) > 0.9


def _look_scaled(then: Range, now: Range, keys: Array) -> bool:
    """Without the old keys: whether each key is where one from a whole frame of the old range would be."""
    miss = np.abs(np.interp(np.interp(keys, now, then).round(), then, now) - keys).max()
    if miss <= _SAME:
        return True
    # A clip that was only lengthened has a key at its old end. So may one that had a key on every frame.
    length = then[1] - then[0]
    may_be_lengthened = _share(np.array(then), keys, _SAME) == 1 and len(keys) != length + 1
    by_chance = min(length / (now[1] - now[0]), 1) ** (len(keys) - 2)  # that snapped keys fit so well
    return bool(miss <= _SNAPPED and by_chance < 0.2 and not may_be_lengthened)


def _share(frames: Array, keys: Array, within: float) -> float:
    """The share of the frames that have a key."""
    first, last = np.searchsorted(keys, frames - within), np.searchsorted(keys, frames + within, "right")
    return float((last > first).mean())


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
