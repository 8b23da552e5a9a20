"""The part of a bone's motion that moves the whole character: a shift, and a turn about the vertical."""

from dataclasses import dataclass

import numpy as np

from ..maths.transforms import Array, compose, rigid

_STILL = 1e-3  # metres or radians


@dataclass(frozen=True)
class Travel:
    """How one clip carries its character, read off the world matrices of a bone or an object."""

    bone: str | None  # None is the armature object
    frames: Array  # each frame and key of the clip
    worlds: Array  # its matrices at those frames
    is_even: bool  # whether it goes evenly and the short way from each of them to the next
    pointer: Array | None  # a direction of its own whose heading is the turn; None never turns
    rises: bool  # whether its height counts; the hips' is part of the pose

    def moves(self, worlds: Array, on_ground: bool = False) -> Array:
        """For each of its matrices, the move in the world that takes the character there from the start."""
        moves = turned(self._turns(worlds))
        moves[:, :3, 3] = worlds[:, :3, 3] - moves[:, :3, :3] @ self.worlds[0, :3, 3]
        moves[:, 2, 3] *= self.rises and not on_ground
        return moves

    @property
    def shifts(self) -> bool:
        return bool(np.ptp(self.worlds[:, :3, 3], axis=0).max() > _STILL)

    @property
    def turns(self) -> bool:
        return bool(np.abs(np.sin(self._turns(self.worlds) / 2)).max() > _STILL / 2)

    def _turns(self, worlds: Array) -> Array:
        if self.pointer is None:
            return np.zeros(len(worlds))
        return np.asarray(
            headings(rigid(worlds), self.pointer) - headings(rigid(self.worlds[0]), self.pointer)
        )


def steadiest_pointer(worlds: Array) -> Array:
    """Of the directions that start along X and Y, the one that tips least, in the matrices' own space.

    A heading means nothing where it points straight up, as forward does in a somersault.
    """
    turns = rigid(worlds)[:, :3, :3]
    pointers = turns[0, :2]
    return np.asarray(pointers[np.argmin(np.abs(turns[:, 2] @ pointers.T).max(axis=0).round(6))])


def headings(matrices: Array, pointer: Array) -> Array:
    """Which way each matrix points a direction over the ground, in radians to the left of +X."""
    pointed = matrices[..., :3, :3] @ pointer
    return np.asarray(np.arctan2(pointed[..., 1], pointed[..., 0]))


def turned(radians: Array) -> Array:
    """Matrices that turn to the left about the vertical."""
    still = np.zeros_like(radians)
    return compose((0, 0, 0), np.stack([np.cos(radians / 2), still, still, np.sin(radians / 2)], axis=-1))
