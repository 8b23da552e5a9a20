"""The pose in which a gun is held, found from where its clips start and end."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from bpy.types import FCurve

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
_MOST_VOTERS = 16  # clips, since reading every curve of hundreds would double Conform's time


class _Ballot(NamedTuple):
    """What one clip says about one channel."""

    ends: list[list[float]]  # the values at its start and its end
    votes: tuple[int, int]
    curves: list[FCurve]

    @property
    def is_a_state(self) -> bool:
        """Whether the clip only holds the part still, and is no idle."""
        is_still = all(len(set(actions.keys(curve)[:, 1].round(4))) < 2 for curve in self.curves)
        return is_still and self.votes != _VOTES[0][1]


def held_pose(saved: Pose, clips: list[Clip]) -> Pose:
    """The saved pose, with each channel that the clips agree to start and end elsewhere put there.

    A file may have been saved on any frame of any clip, such as the middle of a reload.
    """
    voters = sorted(clips, key=lambda clip: -max(_votes(clip)))[:_MOST_VOTERS]
    ballots: dict[Channel, list[_Ballot]] = defaultdict(list)
    for clip in voters:
        for channel, ballot in _ballots(clip, saved).items():
            ballots[channel].append(ballot)
    everyone = sum(sum(_votes(clip)) for clip in voters)

    def changes(trusts_saved: bool) -> Pose:
        found = {}
        for channel, cast in ballots.items():
            silent = everyone - sum(sum(ballot.votes) for ballot in cast)
            found[channel] = _winner(channel, np.array(saved[channel]), cast, silent, trusts_saved)
        return {channel: values for channel, values in found.items() if values}

    # A clip that leaves a channel unkeyed speaks for the saved value, until that pose is seen to be no hold.
    return saved | (changes(trusts_saved=False) if changes(trusts_saved=True) else {})


def _ballots(clip: Clip, saved: Pose) -> dict[Channel, _Ballot]:
    """A ballot for each channel of real numbers that the clip keys."""
    ballots: dict[Channel, _Ballot] = {}
    votes = _votes(clip)
    for track in clip.tracks:
        for curve in track.curves():
            channel = (track.owner, curve.data_path)
            values = saved.get(channel, ())
            if curve.array_index < len(values) and isinstance(values[0], float):
                ballot = ballots.setdefault(channel, _Ballot([list(values), list(values)], votes, []))
                ballot.curves.append(curve)
                for end, frame in zip(ballot.ends, clip.range, strict=True):
                    end[curve.array_index] = curve.evaluate(frame)
    return ballots


def _winner(
    channel: Channel, saved: Array, ballots: list[_Ballot], silent: int, trusts_saved: bool
) -> tuple[float, ...] | None:
    """The value with the most votes, or None if the saved one has as many.

    `silent` is the number of votes of the clips that do not key the channel.
    """
    ends = np.array([end for ballot in ballots for end in ballot.ends])
    is_saved = _agree(channel, ends, saved)
    if is_saved.all():
        return None
    # A clip that alone holds a part still, such as a slide locked back, shows a state and not the hold.
    votes = np.ravel([(0, 0) if silent and ballot.is_a_state else ballot.votes for ballot in ballots])
    support = _agree(channel, ends[:, None], ends) @ votes + 0.01 * votes
    needed = max(is_saved @ votes + silent * trusts_saved, min(silent, 1)) + 0.5
    return tuple(ends[np.argmax(support)].tolist()) if support.max() > needed else None


def _votes(clip: Clip) -> tuple[int, int]:
    found = words(clip.name)
    return (1, 1) if "empty" in found else next((votes for named, votes in _VOTES if found & named), (1, 1))


def _agree(channel: Channel, first: Array, second: Array) -> Array:
    gap = np.abs(first - second).max(axis=-1)
    if channel[1].endswith("rotation_quaternion"):
        gap = np.minimum(gap, np.abs(first + second).max(axis=-1))
    return np.asarray(gap <= 1e-3 * np.maximum(np.abs(first).max(axis=-1), 1))
