"""Where to look from, so that a rig with no feel on it is seen as the player sees it with feel.

Feel is one rigid move of HP_Root, under which hangs all that the player holds. Moving the eye the opposite
way gives the same picture, and changes nothing on the rig.
"""

import math
from typing import NamedTuple

import numpy as np

from ..control.motion import Path
from ..feel.frame import Frame
from ..feel.pose import ORIGIN, UNTURNED, mix_rotations, multiply, rotate
from ..maths.transforms import Array, continuous, decompose
from ..maths.vectors import Vec3, minus, plus
from ..weapon.strips import Play
from .picture import placed

Box = tuple[float, float, float, float]  # left, bottom, width, height


class Mounts(NamedTuple):
    """The matrices of the bones that carry the gun and the eye, in the world and in metres."""

    above_root: Array  # HP_Root's parent
    root: Array
    iron: Array  # HP_Camera_Iron
    above_motion: Array  # HP_Camera_Motion's parent
    motion: Array  # HP_Camera_Motion. On a rig without it, these two are the same.


class Eye:
    """Finds the eye for a rig whose mounts are `rest` in its base pose. `view` is its view space there."""

    def __init__(self, rest: Mounts, view: Array, pivot: Vec3) -> None:
        self._rest, self._pivot = rest, pivot
        self._view_in_parent = np.linalg.solve(rest.above_root, view)
        self._view_in_motion = np.linalg.solve(rest.motion, view)
        self._iron_to_motion = np.linalg.solve(rest.iron, rest.above_motion)
        self._kicks: dict[str, Path] = {}

    def learn_kick(self, clip: str, times: Array, roots: Array) -> None:
        """Notes how a fire clip moves HP_Root, given that bone's matrices. A shot lays it over any pose."""
        rest = self._rest
        shifts = (roots[:, :3, 3] - rest.root[:3, 3]) @ np.linalg.inv(rest.above_root[:3, :3]).T
        turns = continuous(decompose(np.linalg.inv(rest.root) @ roots)[1])
        self._kicks[clip] = Path(tuple(map(tuple, np.column_stack([times, shifts, turns]).tolist())))

    def in_world(self, posed: Mounts, frame: Frame, shown: str) -> Array:
        """The eye among bones that are posed by the clip `shown`: X right, Y forward, Z up."""
        turn, pivot = frame.gun.rotation, self._pivot
        feel = placed(minus(plus(frame.gun.location, pivot), rotate(turn, pivot)), turn)
        carried = posed.above_root @ self._view_in_parent
        keyed = posed.iron @ self._iron_to_motion @ np.linalg.solve(posed.above_motion, posed.motion)
        eye = keyed @ self._view_in_motion @ placed(frame.eye.location, frame.eye.rotation)
        eye = carried @ np.linalg.solve(carried @ feel, eye)
        if shots := [p for p in frame.plays if p.additive and p.clip != shown and p.clip in self._kicks]:
            eye = posed.root @ np.linalg.solve(self._kicked(posed, shots), eye)
        return np.asarray(eye)

    def _kicked(self, posed: Mounts, shots: list[Play]) -> Array:
        """HP_Root's matrix with the fire clips on top."""
        shift, turn = ORIGIN, UNTURNED
        for play in shots:
            x, y, z, w, i, j, k = self._kicks[play.clip].at(play.time)
            shift = plus(shift, (x, y, z), play.weight)
            turn = multiply(turn, mix_rotations(UNTURNED, (w, i, j, k), play.weight))
        root = posed.root @ placed(ORIGIN, turn)
        root[:3, 3] += posed.above_root[:3, :3] @ shift
        return np.asarray(root)


def screen_height(region: tuple[float, float], room: Box, aspect: float) -> float:
    """The height of the largest screen of this shape that is centred in a region and within `room`.

    A viewport's middle cannot be shifted. Where a sidebar comes near it, the screen goes on underneath.
    """
    halves = [
        max(min(size / 2 - start, start + length - size / 2), size / 4)
        for size, start, length in zip(region, room[:2], room[2:], strict=True)
    ]
    return 2 * min(halves[0] / aspect, halves[1])


def focal_length(height: float, fov: float) -> float:
    """The distance from which a screen of this height fills a vertical field of view, in the same unit."""
    return height / 2 / math.tan(math.radians(fov) / 2)
