"""Sampling a tree's nodes into world matrices."""

from typing import cast

import numpy as np
from bpy.types import Object

from ...core.rig import names
from ...core.transforms import Array, rigid, scaling
from .. import follow, relations
from ..rig import Rig
from ..shapes import Shape
from ..stage import Stage
from .tree import Source, Tree

Reading = list[Array]


class Sampler:
    """Make it with the stage in the base pose.

    Each node sheds a constant scale, such as its armature's or the scene's unit, which goes into the
    vertices instead. So the export is in metres, and a bone at rest has a scale of 1.
    """

    def __init__(self, stage: Stage, tree: Tree, shapes: list[Shape]) -> None:
        self._stage = stage
        rig, count = stage.rig, len(tree.sources)
        self._sources, self._armatures = tree.sources, rig.armatures
        rests = np.empty((count, 4, 4))
        for index, (obj, bone) in enumerate(tree.sources):
            world = stage.world(obj)
            rests[index] = (
                world @ relations.array(obj.data.bones[bone].matrix_local)
                if bone
                else _usable(world, rig.metres)
            )
        self.binds = rigid(rests)
        self.shed = np.linalg.inv(self.binds) @ rests
        self._unshed = np.linalg.inv(self.shed)
        self._main_world, self._still = stage.world(rig.main), _held_still(stage, tree, shapes)
        self.morphed = {tree.sources.index((shape.obj, None)): shape.obj for shape in shapes if shape.morphs}
        self._locate(list(tree.sources), self._unshed)

    def drop_riders(self) -> None:
        """Takes parts that only ride an armature off the stage, which halves the cost of a frame."""
        stage, anchors, offsets = self._stage, list(self._sources), self._unshed.copy()
        riders, dropped = _riders(stage.rig), set()
        for index, (obj, _) in enumerate(self._sources):
            if obj in riders and obj not in self.morphed.values():
                holder, bone = cast(Object, obj.parent), relations.parent_bone(obj)
                held = stage.bone(holder, bone) if bone else stage.world(holder)
                if np.linalg.cond(held[:3, :3]) < 100:
                    anchors[index] = holder, bone
                    dropped.add(obj)
                    offsets[index] = np.linalg.inv(held) @ stage.world(obj) @ offsets[index]
        for obj in dropped:
            stage.scene.collection.objects.unlink(obj)
        stage.play(None)
        self._locate(anchors, offsets)

    def _locate(self, anchors: list[Source], offsets: Array) -> None:
        """Each node's place among the stage's objects and then each armature's bones."""
        objects = self._stage.objects
        rows: list[Source] = [(obj, None) for obj in objects]
        rows += [(armature, bone.name) for armature in self._armatures for bone in armature.pose.bones]
        places = {source: place for place, source in enumerate(rows)}
        self._armature_places = [places[armature, None] for armature in self._armatures]
        self._places = np.array([places[obj, bone or None] for obj, bone in anchors])
        self._offsets = offsets

    def read(self) -> Reading:
        """At the stage's present frame. Arithmetic waits for `worlds`, which does many frames at once."""
        return [self._stage.worlds(), *map(self._stage.pose, self._armatures)]

    def worlds(self, readings: list[Reading]) -> Array:
        """Shaped (readings, nodes, 4, 4)."""
        objects, *poses = map(np.array, zip(*readings, strict=True))
        armatures = objects[:, self._armature_places, None].swapaxes(0, 1)
        bones = [armature @ pose for armature, pose in zip(armatures, poses, strict=True)]
        worlds = np.concatenate([objects, *bones], axis=1)[:, self._places]
        if self._still:
            worlds[:, self._still] = self._main_world @ np.linalg.inv(armatures[0]) @ worlds[:, self._still]
        return worlds @ self._offsets

    def morph_weights(self) -> dict[int, list[float]]:
        return {index: self._stage.shape_values(obj) for index, obj in self.morphed.items()}

    def as_node(self, index: int, worlds: Array) -> Array:
        """A bone's or object's own world matrices, as its node's."""
        return worlds @ self._unshed[index]


def _riders(rig: Rig) -> set[Object]:
    """The objects that nothing moves but the armature or bone that they hang from."""
    keyed = {track.owner for clip in rig.clips for track in clip.tracks}
    return {
        obj
        for obj in rig.objects
        if obj.parent in rig.armatures
        and obj.type != "ARMATURE"
        and (obj.parent_type == "OBJECT" or relations.parent_bone(obj))
        and not (obj in keyed or obj.constraints or (obj.animation_data and obj.animation_data.drivers))
    }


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
