"""Finding an arm's joints and fingers in a skeleton, whatever its bones are called and however they point."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from ...maths.transforms import Array, unit
from .. import names

HAND = 0.19  # metres from the wrist to the fingertips, at life size
LIFE_SIZES = (0.15, 0.23)

_FOREARM = 1.35  # in lengths of the hand
_UPPER_ARM = 1.1  # in lengths of the forearm


@dataclass(frozen=True)
class Skeleton:
    """An armature at rest. It has no tails, since importers only guess those."""

    parents: Mapping[str, str | None]
    heads: Mapping[str, Array]
    skin: Mapping[str, Array]  # points on the surface that each bone leads; most bones of a rig lead none

    def above(self, bone: str) -> list[str]:
        """A bone's ancestors, the nearest first."""
        parent = self.parents[bone]
        return [parent, *self.above(parent)] if parent else []

    def below(self, bone: str) -> list[str]:
        """A bone's descendants."""
        return [other for other in self.parents if bone in self.above(other)]

    def gap(self, first: str, second: str) -> float:
        return float(np.linalg.norm(self.heads[first] - self.heads[second]))


@dataclass(frozen=True)
class Digit:
    bones: list[str]  # one to three, from the knuckle
    joints: Array  # their heads, and the tip

    @property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.joints, axis=0), axis=1).sum())


@dataclass(frozen=True)
class Arm:
    side: str  # "left" or "right"
    upper: list[str]  # from the shoulder down. Arms that end at the elbow may have none
    fore: list[str]  # from the elbow down
    hand: str
    digits: list[Digit]  # the thumb, then the fingers from the index on
    joints: Array  # shoulder, elbow and wrist
    axes: Array  # the hand's, as columns: towards the thumb, along the fingers, out of its back
    size: float  # from the wrist to the tip of the longest finger

    @property
    def scale(self) -> float:
        """How many times life size it is. Its pose is worked out at life size, on a gun shrunk to match."""
        return 1.0 if self.size <= LIFE_SIZES[1] else self.size / HAND


def find_arm(skeleton: Skeleton, hand: str, hands: Collection[str]) -> Arm | None:
    """The arm that ends in one of the `hands`, unless it lacks a forearm, a thumb or a finger."""
    digits, wrist = _digits(skeleton, hand), skeleton.heads[hand]
    shared = {bone for other in hands if other != hand for bone in skeleton.above(other)}
    line = [bone for bone in skeleton.above(hand) if bone not in shared and skeleton.gap(bone, hand) > 0]
    if len(digits) < 2 or not line:
        return None
    digits = _in_order(digits, wrist)
    size = max(float(np.linalg.norm(digit.joints[0] - wrist)) + digit.length for digit in digits[1:])
    skinned = [bone for bone in line if bone in skeleton.skin] or line
    elbow = min(skinned, key=lambda bone: _misfit(skeleton.gap(bone, hand), _FOREARM * size))
    fore, rest = line[: line.index(elbow) + 1], line[line.index(elbow) + 1 :]
    misfits = {b: _misfit(skeleton.gap(b, elbow), _UPPER_ARM * skeleton.gap(elbow, hand)) for b in rest}
    # A bone that deforms nothing can come out of a glTF anywhere.
    top = min((bone for bone in rest if misfits[bone] < 0.8), key=misfits.__getitem__, default=None)
    at_elbow = skeleton.heads[elbow]
    shoulder = skeleton.heads[top] if top else at_elbow + _UPPER_ARM * (at_elbow - wrist)
    upper = rest[: rest.index(top) + 1] if top else []
    across, along = _flat_of_hand(digits, wrist)
    side = next(filter(None, map(names.side_of, [hand, *fore])), None) or _side_by_shape(digits, wrist)
    back = np.cross(across, along) * (1 if side == "left" else -1)
    joints, axes = np.array([shoulder, at_elbow, wrist]), np.column_stack([across, along, back])
    return Arm(side, upper[::-1], fore[::-1], hand, digits, joints, axes, size)


def _misfit(length: float, usual: float) -> float:
    return abs(float(np.log(max(length / usual, 1e-9))))


def _digits(skeleton: Skeleton, hand: str) -> list[Digit]:
    skinned = [bone for bone in skeleton.below(hand) if bone in skeleton.skin]
    above = {bone: [b for b in skeleton.above(bone)[::-1] if b in skinned] for bone in skinned}
    chains = [[*above[end], end] for end in skinned if not any(end in found for found in above.values())]
    if any(len(chain) > 1 for chain in chains):
        chains = [chain for chain in chains if len(chain) > 1]  # not a watch, or a muscle
    reach = max((skeleton.gap(hand, chain[-1]) for chain in chains), default=0)

    def is_in_palm(chain: list[str], place: int) -> bool:
        """Whether a bone starts where another finger's does, as those that fan out in a palm do."""
        others = (other[place] for other in chains if other is not chain and len(other) > place)
        return any(skeleton.gap(chain[place], other) < 0.01 * reach for other in others)

    digits = []
    for chain in chains:
        bones = [bone for place, bone in enumerate(chain) if not is_in_palm(chain, place)] or chain[-1:]
        is_metacarpal = len(bones) > 3 and skeleton.gap(hand, bones[0]) < 0.55 * skeleton.gap(hand, bones[1])
        bones = bones[int(is_metacarpal and not _is_named(bones, "thumb")) :][:3]
        digits.append(
            Digit(bones, np.array([*(skeleton.heads[b] for b in bones), _tip(skeleton, bones[-1])]))
        )
    return digits


def _tip(skeleton: Skeleton, last: str) -> Array:
    skin = [skeleton.skin[bone] for bone in (last, *skeleton.below(last)) if bone in skeleton.skin]
    points = np.concatenate(skin) - skeleton.heads[last]
    direction = unit(points.mean(axis=0))
    direction = unit(points[points @ direction >= np.median(points @ direction)].mean(axis=0))
    return np.asarray(skeleton.heads[last] + direction * (points @ direction).max())


def _is_named(bones: list[str], word: str) -> bool:
    return any(word in bone.lower() for bone in bones)


def _in_order(digits: list[Digit], wrist: Array) -> list[Digit]:
    thumb = min(digits, key=lambda d: (not _is_named(d.bones, "thumb"), np.linalg.norm(d.joints[0] - wrist)))
    fingers = [digit for digit in digits if digit is not thumb]
    ends = max(
        itertools.product(fingers, fingers),
        key=lambda two: np.linalg.norm(two[0].joints[0] - two[1].joints[0]),
    )
    index = min(
        ends, key=lambda d: (not _is_named(d.bones, "index"), np.linalg.norm(d.joints[0] - thumb.joints[-1]))
    )
    return [thumb, *sorted(fingers, key=lambda digit: np.linalg.norm(digit.joints[0] - index.joints[0]))]


def _flat_of_hand(digits: list[Digit], wrist: Array) -> tuple[Array, Array]:
    """The directions towards the thumb and along the fingers.

    The knuckles' line is rarely square to the line from the wrist, so each gives way by half.
    """
    knuckles = np.array([digit.joints[0] for digit in digits[1:]])
    along = unit(knuckles.mean(axis=0) - wrist)
    line = unit(knuckles[0] - knuckles[-1] if len(knuckles) > 1 else digits[0].joints[-1] - wrist)
    square = unit(line - along * (line @ along))
    across = unit(line + square) if len(knuckles) > 2 else square
    return across, unit(along - across * (along @ across))


def _side_by_shape(digits: list[Digit], wrist: Array) -> str:
    """The thumb and the fingertips lie on the palm's side of a hand."""
    tips = sum(digit.joints[-1] - wrist for digit in digits) + digits[0].joints[1] - wrist
    return "left" if tips @ np.cross(*_flat_of_hand(digits, wrist)) < 0 else "right"
