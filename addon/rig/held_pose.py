"""The pose in which a gun is held, found from where its clips start and end."""

from collections import defaultdict

import numpy as np

from ...core.maths.transforms import Array
from ...core.rig.names import words
from ..blender import actions
from .base_pose import Channel, Pose
from .clips import Clip

# How much a clip's start and its end say about the hold, by a word in its name. Other clips count 1 and 1.
_VOTES = (
    ({"idle", "hold"}, (3, 3)),
    ({"draw", "equip", "deploy", "raise", "wield"}, (0, 2)),
    ({"hide", "holster", "unequip", "lower", "unwield"}, (2, 0)),
)


def held_pose(saved: Pose, clips: list[Clip]) -> Pose:
    """The saved pose, with each channel that the clips agree to start and end elsewhere put there.

    A file may have been saved on any frame of any clip, such as the middle of a reload.
    """
    ballots: dict[Channel, list[tuple[Clip, Array]]] = defaultdict(list)
    for clip in clips:
        for channel, ends in _ends(clip, saved).items():
            ballots[channel].append((clip, ends))
    everyone = sum(sum(_votes(clip)) for clip in clips)

    def changes(trusts_saved: bool) -> Pose:
        found = {}
        for channel, keyed in ballots.items():
            silent = everyone - sum(sum(_votes(clip)) for clip, _ in keyed)
            found[channel] = _winner(channel, np.array(saved[channel]), keyed, silent, trusts_saved)
        return {channel: values for channel, values in found.items() if values}

    # A clip that leaves a channel unkeyed speaks for the saved value, until that pose is seen to be no hold.
    return saved | (changes(trusts_saved=False) if changes(trusts_saved=True) else {})


def _ends(clip: Clip, saved: Pose) -> dict[Channel, Array]:
    """The values at the clip's start and end, for each channel of real numbers that it keys."""
    ends: dict[Channel, list[list[float]]] = {}
    for track in clip.tracks:
        for curve in track.curves():
            values = saved.get((track.owner, curve.data_path), ())
            if curve.array_index < len(values) and isinstance(values[0], float):
                both = ends.setdefault((track.owner, curve.data_path), [list(values), list(values)])
                for end, frame in zip(both, clip.range, strict=True):
                    end[curve.array_index] = curve.evaluate(frame)
    return {channel: np.array(both) for channel, both in ends.items()}


def _winner(
    channel: Channel, saved: Array, keyed: list[tuple[Clip, Array]], silent: int, trusts_saved: bool
) -> tuple[float, ...] | None:
    """The value with the most votes, or None if the saved one has as many.

    `silent` is the number of votes of the clips that do not key the channel.
    """
    ends = np.concatenate([found for _, found in keyed])
    is_saved = _agree(channel, ends, saved)
    if is_saved.all():
        return None
    # A clip that alone holds a part still, such as a slide locked back, shows a state and not the hold.
    votes = np.concatenate([(0, 0) if silent and _is_a_state(c, channel) else _votes(c) for c, _ in keyed])
    support = _agree(channel, ends[:, None], ends) @ votes + 0.01 * votes
    needed = max(is_saved @ votes + silent * trusts_saved, min(silent, 1)) + 0.5
    return tuple(ends[np.argmax(support)].tolist()) if support.max() > needed else None


def _votes(clip: Clip) -> tuple[int, int]:
    found = words(clip.name)
    return (1, 1) if "empty" in found else next((votes for named, votes in _VOTES if found & named), (1, 1))


def _is_a_state(clip: Clip, channel: Channel) -> bool:
    owner, path = channel
    curves = (c for t in clip.tracks if t.owner == owner for c in t.curves() if c.data_path == path)
    is_still = all(len(set(actions.keys(curve)[:, 1].round(4))) < 2 for curve in curves)
    return is_still and _votes(clip) != _VOTES[0][1]


def _agree(channel: Channel, first: Array, second: Array) -> Array:
    gap = np.abs(first - second).max(axis=-1)
    if channel[1].endswith("rotation_quaternion"):
        gap = np.minimum(gap, np.abs(first + second).max(axis=-1))
    return np.asarray(gap <= 1e-3 * np.maximum(np.abs(first).max(axis=-1), 1))
