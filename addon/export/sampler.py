"""Sampling a tree's nodes into world matrices."""

import numpy as np

from ...core.rig import names
from ...core.transforms import Array, rigid, scaling
from .. import follow, relations
from ..shapes import Shape
from ..stage import Stage
from .tree import Tree


class Sampler:
    """Make it with the stage in the base pose.

    Each node sheds a constant scale, such as its armature's or the scene's unit, which goes into the
    vertices instead. So the export is in metres, and a bone at rest has a scale of 1.
    """

    def __init__(self, stage: Stage, tree: Tree, shapes: list[Shape]) -> None:
        self._stage = stage
        rig, count = stage.rig, len(tree.sources)
        self._objects = [(index, obj) for index, (obj, bone) in enumerate(tree.sources) if not bone]
        self._bones = []
        rests = np.empty((count, 4, 4))
        for index, obj in self._objects:
            rests[index] = _usable(stage.world(obj), rig.metres)
        for armature in rig.armatures:
            own = {index: bone for index, (obj, bone) in enumerate(tree.sources) if obj == armature and bone}
            self._bones.append(
                (armature, list(own), [armature.pose.bones.find(bone) for bone in own.values()])
            )
            for index, bone in own.items():
                rests[index] = stage.world(armature) @ relations.array(armature.data.bones[bone].matrix_local)
        self.binds = rigid(rests)
        self.shed = np.linalg.inv(self.binds) @ rests
        self._unshed = np.linalg.inv(self.shed)
        self._main_world, self._still = stage.world(rig.main), _held_still(stage, tree, shapes)
        self.morphed = {tree.sources.index((shape.obj, None)): shape.obj for shape in shapes if shape.morphs}

    def worlds(self) -> Array:
        """At the stage's present frame."""
        stage, worlds = self._stage, np.empty_like(self.binds)
        for index, obj in self._objects:
            worlds[index] = stage.world(obj)
        for armature, indices, places in self._bones:
            if indices:
                worlds[indices] = stage.posed(armature)[places]
        if self._still:
            worlds[self._still] = (
                self._main_world @ np.linalg.inv(stage.world(stage.rig.main)) @ worlds[self._still]
            )
        return worlds @ self._unshed

    def morph_weights(self) -> dict[int, list[float]]:
        return {index: self._stage.shape_values(obj) for index, obj in self.morphed.items()}

    def as_node(self, index: int, worlds: Array) -> Array:
        """A bone's or object's own world matrices, as its node's."""
        return worlds @ self._unshed[index]


def _usable(world: Array, metres: float) -> Array:
    """Something that is scaled to nothing in the base pose keeps its own scale."""
    return world if abs(np.linalg.det(world)) > 1e-24 else rigid(world) @ scaling(metres)


def _held_still(stage: Stage, tree: Tree, shapes: list[Shape]) -> list[int]:
    """Where the gun's whole armature rides a hand, its cameras must not."""
    main = stage.rig.main
    if not (stage.rig.is_weapon and follow.rides_on_arms(stage.rig)):
        return []
    weighted = {bone for shape in shapes if shape.armature == main for bone in shape.vertices_by_bone()}
    still = {names.ROOT, names.HP_ROOT, *filter(names.is_camera, main.data.bones.keys())} - weighted
    return [index for index, (obj, bone) in enumerate(tree.sources) if obj == main and bone in still]
