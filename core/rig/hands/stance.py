"""Where the elbow and the shoulder go, so that a hand reaches its place and the arm's end is not seen."""

from typing import NamedTuple

import numpy as np

from ...maths.transforms import Array, unit
from .places import outwards

_SHOULDER = np.array([0, -0.14, -0.2])  # between the two, from the eye
_HALF_SHOULDERS = 0.19
_MOST_STRETCH = 0.93  # of the arm's length, which leaves clips some room
_SLEEVE = 0.07  # an arm's radius, with some to spare


class Sight(NamedTuple):
    """What the player sees."""

    hip: Array  # how far the gun is from its place in the sights
    slope: float  # of the view's lower edge

    def shows(self, point: Array) -> bool:
        margin = _SLEEVE * np.hypot(1, self.slope)
        return any(z + self.slope * y > -margin and y > -_SLEEVE for _, y, z in (point, point + self.hip))


class Stance(NamedTuple):
    shoulder: Array
    pole: Array  # a point that the elbow faces


def stance_for(placement: Array, side: str, lengths: Array, has_upper_arm: bool, sight: Sight) -> Stance:
    """Places the shoulder and the elbow for a hand, out of the player's sight if it can.

    `lengths` are the upper arm's and the forearm's. Without an upper arm, the skin ends at the elbow.
    """
    out, wrist, (upper, fore) = outwards(side), placement[:3, 3], lengths
    for drop in np.linspace(0, 1, 11):
        # A forearm comes from below and outside, but the wrist bends only so far.
        forearm = unit(
            placement[:3, 1] + unit(np.array([0, 0.7, 0.7 + 1.5 * drop]) - 0.4 * out) * (1.5 + drop)
        )
        elbow = wrist - fore * forearm
        to_shoulder = _SHOULDER + _HALF_SHOULDERS * out - (0, 0, 0.3 * drop) - elbow
        # An elbow that is level with the shoulder, as behind a rifle's grip, would fold the arm shut.
        to_shoulder[1] = min(to_shoulder[1], -upper)
        shoulder = elbow + upper * unit(to_shoulder)
        if not sight.shows(shoulder if has_upper_arm else elbow):
            break
    line = unit(shoulder - wrist)
    shoulder = wrist + line * min(np.linalg.norm(shoulder - wrist), _MOST_STRETCH * (upper + fore))
    bend = elbow - wrist + 0.03 * (out - (0, 0, 2))  # a straight arm bends down and out
    return Stance(shoulder, elbow + 0.25 * unit(bend - line * (bend @ line)))
