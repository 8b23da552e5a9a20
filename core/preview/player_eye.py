"""Where to look from, so that a rig with no feel on it is seen as the player sees it with feel.

Feel is one rigid move of HP_Root, under which hangs all that the player holds. Moving the eye the opposite
way gives the same picture, and changes nothing on the rig.
"""

import math
from typing import NamedTuple

import numpy as np

from ..feel.frame import Frame
from ..feel.pose import rotate
from ..maths.transforms import Array
from ..maths.vectors import Vec3, minus, plus
from .picture import placed

Box = tuple[float, float, float, float]  # left, bottom, width, height


class Mounts(NamedTuple):
    """The matrices of the bones that carry the gun and the eye, in the world and in metres."""

    above_root: Array  # HP_Root's parent
    iron: Array  # HP_Camera_Iron
    above_motion: Array  # HP_Camera_Motion's parent
    motion: Array  # HP_Camera_Motion, or its parent again on a rig without it


class Eye:
    """Finds the eye for a rig whose mounts are `rest` in its base pose. `view` is its view space there."""

    def __init__(self, rest: Mounts, view: Array, pivot: Vec3) -> None:
        inverse, self._pivot = np.linalg.inv, pivot
        self._view_in_parent = inverse(rest.above_root) @ view
        self._view_in_motion = inverse(rest.motion) @ view
        self._iron_to_motion = inverse(rest.iron) @ rest.above_motion

    def in_world(self, posed: Mounts, frame: Frame) -> Array:
        """The eye among the posed bones: X right, Y forward, Z up."""
        turn, pivot = frame.gun.rotation, self._pivot
        feel = placed(minus(plus(frame.gun.location, pivot), rotate(turn, pivot)), turn)
        carried = posed.above_root @ self._view_in_parent
        keyed = posed.iron @ self._iron_to_motion @ np.linalg.solve(posed.above_motion, posed.motion)
        eye = keyed @ self._view_in_motion @ placed(frame.eye.location, frame.eye.rotation)
        return np.asarray(carried @ np.linalg.solve(carried @ feel, eye))


def screen_in(region: tuple[float, float], room: Box, aspect: float) -> Box:
    """The largest screen of this shape that is centred in a region and clear of its bars, which leave `room`.

    A viewport's middle cannot be shifted. Where a sidebar comes near it, the screen goes on underneath.
    """
    halves = [
        max(min(size / 2 - start, start + length - size / 2), size / 4)
        for size, start, length in zip(region, room[:2], room[2:], strict=True)
    ]
    height = min(halves[0] / aspect, halves[1])
    return region[0] / 2 - height * aspect, region[1] / 2 - height, 2 * height * aspect, 2 * height


def focal_length(height: float, fov: float) -> float:
    """The distance from which a screen of this height fills a vertical field of view, in the same unit."""
    return height / 2 / math.tan(math.radians(fov) / 2)
