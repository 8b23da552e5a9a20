"""Fewer keys in a bake, within the gun's stated error at its muzzle and sights."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...core.maths.key_reduction import moving_keys, needed_keys
from ...core.maths.transforms import Array, rigid, transform_points
from ..properties.access import settings_of
from ..rig.rig import Rig
from ..rig.view_space import ViewSpace
from . import keying


class Reduction:
    """Chooses the keys that keep a bake within its error. Each method returns their indices."""

    def __init__(self, rig: Rig, view: ViewSpace, tolerance: float) -> None:
        self.view, self.reach = view, float(np.linalg.norm(view.geometry.muzzle))
        # In metres. With 0 the motion is kept exactly, which is what editable keys are fitted to.
        self.error = 0.0 if tolerance else settings_of(rig.main).key_error / 1000

    def of_gun(self, root: Any, frames: Array, bases: Array, kept: Iterable[float]) -> Array:
        """HP_Root's keys, judged at the muzzle, each aim point and the grip."""
        if not self.error:
            return np.arange(len(frames))
        view, geometry = self.view, self.view.geometry
        seen = np.array([geometry.pivot, geometry.muzzle, *(sight.aim for sight in geometry.sights)])
        points = transform_points(np.linalg.inv(rigid(view.root)) @ view.iron, seen)
        unit = np.linalg.norm((view.root @ np.linalg.inv(view.root_basis))[:3, :3], 2)
        return self._of_matrices(root, frames, bases, points, float(unit), kept)

    def of_view(self, obj: Any, frames: Array, matrices: Array, eye: Array, unit: float) -> Array:
        """The camera's or player's keys, judged at the muzzle's distance. `eye` and `unit` are metres."""
        if not self.error:
            return moving_keys(matrices.round(10))
        return self._of_matrices(obj, frames, matrices, eye + self.reach * np.eye(4, 3), unit, ())

    def of_fov(self, frames: Array, fov: Array) -> Array:
        if not self.error:
            return moving_keys(fov)
        return needed_keys(
            frames, fov[:, None], lambda rows: np.radians(rows)[:, None] * self.reach, self.error
        )

    def _of_matrices(
        self, posed: Any, frames: Array, matrices: Array, points: Array, unit: float, kept: Iterable[float]
    ) -> Array:
        def places(rows: Array) -> Array:
            moved = keying.matrices_of(posed, rows[:, :3], rows[:, 3:])
            return points @ moved[:, :3, :3].transpose(0, 2, 1) + moved[:, None, :3, 3] * unit

        # On the channels themselves, since Euler angles take another way between keys than quaternions.
        return needed_keys(frames, np.hstack(keying.channels_of(posed, matrices)), places, self.error, kept)
