"""At which frames the check looks."""

import math
from typing import NamedTuple

import numpy as np

from ....core.maths.transforms import Array
from ...rig.clips import Clip
from .causes import Cause, bears_on

_SPOT_CHECKS = 8  # over all clips
_CLOSE_LOOKS = 400  # over all the clips in which a difference can arise
_MOST_KEYS = 50  # of the causes, in one clip
_BETWEEN = (0.25, 0.5)  # an ease strays most at the first, and a spin at the second


class Look(NamedTuple):
    clip: Clip | None
    frame: float
    is_between: bool = False


def plan_looks(clips: list[Clip], causes: list[Cause], thorough: bool) -> list[Look]:
    """Chooses the times to compare: the base pose, and then frames of each clip in turn."""
    looks, doubtful = [Look(None, 0.0)], [clip for clip in clips if bears_on(causes, clip)]
    # Spread over the clips, and over each clip's length, without falling into step with its rhythm.
    spots = [
        (len(clips) * number // _SPOT_CHECKS, (0.5 + number * 0.618) % 1) for number in range(_SPOT_CHECKS)
    ]
    for number, clip in enumerate(clips):
        (start, end), between = clip.range, np.zeros(0)
        whole = np.unique([start, *range(math.ceil(start), math.ceil(end)), end])
        frames = whole[[int(share * len(whole)) for place, share in spots if place == number]]
        if thorough:
            frames, between = whole, (whole[:-1] + np.outer(_BETWEEN, np.diff(whole))).ravel()
        elif clip in doubtful:
            keys = np.unique([frame for cause in bears_on(causes, clip) for frame in cause.frames])
            on_keys = whole[np.searchsorted(whole, keys - 1e-4).clip(max=len(whole) - 1)]
            spread = _spread(whole, max(_CLOSE_LOOKS // len(doubtful), 3))
            frames = np.concatenate([frames, spread, _spread(on_keys, _MOST_KEYS)])
        looks += [Look(clip, frame) for frame in np.unique(frames).tolist()]
        looks += [Look(clip, frame, True) for frame in np.unique(between).tolist()]
    return looks


def _spread(frames: Array, count: int) -> Array:
    return frames[np.linspace(0, len(frames) - 1, min(count, len(frames))).round().astype(int)]
