"""Sampling a tree's nodes into world matrices."""

from typing import NamedTuple, cast

import numpy as np
from bpy.types import Object

from ...core.export.model import Samples
from ...core.maths.transforms import Array, rigid, scaling
from ...core.rig import names
from ..blender import relations
from ..checks import follow
from ..rig.clips import Clip
from ..rig.rig import Rig
from ..rig.root import world_of
from ..rig.shapes import Shape
from ..rig.stage import Stage
from .root_motion import RootMotion
from .tree import Source, Tree, is_own_joint


class Reading(NamedTuple):
    objects: list[list[tuple[float, ...]]]
    poses: list[Array]  # by armature
    hidden: list[bool]  # by blinking part
    weights: list[float]  # of every shape key


class Sampler:
    """Reads the world matrices of a tree's nodes. Make it with the stage in the base pose.

    Each node sheds a constant scale, such as its armature's or the scene's unit, which goes into the
    vertices instead. So the export is in metres, and a bone at rest has a scale of 1.
    """

    def __init__(self, stage: Stage, tree: Tree, shapes: list[Shape], root: RootMotion | None = None) -> None:
        self._stage, self._root, self._is_rearranged = stage, root, tree.is_rearranged
        rig, count = stage.rig, len(tree.sources)
        self._sources, self._armatures = tree.sources, rig.armatures
        rests = np.empty((count, 4, 4))
        for index, (obj, bone) in enumerate(tree.sources):
            world = stage.world(obj)
            is_bone = bone and obj.type == "ARMATURE"
            rests[index] = world @ _rest(obj, bone) if is_bone else _usable(world, rig.metres)
        self.binds = rigid(rests)
        self.shed = np.linalg.inv(self.binds) @ rests
        self._unshed = np.linalg.inv(self.shed)
        self._main_world, self.still = stage.world(rig.main), _held_still(stage, tree, shapes)
        self._morphed = [shape for shape in shapes if shape.morphs]
        ends = np.cumsum([len(shape.morphs) for shape in self._morphed]).tolist()
        # Each node that has shape keys, with its columns in `Samples.weights`.
        self.morphed = {
            tree.sources.index((shape.obj, None)): slice(end - len(shape.morphs), end)
            for shape, end in zip(self._morphed, ends, strict=True)
        }
        # For each joint that a mesh has of its own, the bone that it stands under.
        self._skins = {
            i: tree.sources[tree.nodes[i].parent or 0] for i, s in enumerate(tree.sources) if is_own_joint(s)
        }
        self._blinking = _nodes_by_blinking_part(rig, tree, shapes)
        self._locate(list(tree.sources), self._unshed)
        self._carrier = None
        if tree.carrier is not None:
            self._carrier = tree.carrier, rigid(world_of(stage, tree.sources[tree.carrier][1]))

    def drop_riders(self) -> None:
        """Takes parts that only ride an armature off the stage, which halves the cost of a frame."""
        stage, anchors, offsets = self._stage, list(self._sources), self._unshed.copy()
        riders = _riders(stage.rig) - {shape.obj for shape in self._morphed}
        riders -= {self._sources[index][0] for index in self._skins}
        dropped = set()
        for index, (obj, _) in enumerate(self._sources):
            if obj in riders:
                holder, bone = cast(Object, obj.parent), relations.parent_bone(obj)
                held = stage.matrix_of(holder, bone)
                if np.linalg.cond(held[:3, :3]) < 100:
                    anchors[index] = holder, bone
                    dropped.add(obj)
                    offsets[index] = np.linalg.inv(held) @ stage.world(obj) @ offsets[index]
        for obj in dropped:
            stage.scene.collection.objects.unlink(obj)
        stage.play(None)
        self._locate(anchors, offsets)

    def _locate(self, anchors: list[Source], offsets: Array) -> None:
        """Finds each node's row in a reading: among the objects, armatures first, and then the bones."""
        self._objects = list(dict.fromkeys([*self._armatures, *(obj for obj, _ in anchors)]))
        rows: list[Source] = [(obj, None) for obj in self._objects]
        rows += [(armature, bone.name) for armature in self._armatures for bone in armature.pose.bones]
        places = {source: place for place, source in enumerate(rows)}
        self._places = np.array([places.get(anchor, places[anchor[0], None]) for anchor in anchors])
        self._own_joints = [
            (index, places[skin, bone], places[skin, None], np.linalg.inv(_rest(skin, bone)))
            for index, (skin, bone) in self._skins.items()
        ]
        self._offsets, self._rows = offsets, places

    def sample(self, frames: Array) -> Samples:
        """Samples the playing clip at these frames."""
        readings = []
        for frame in frames.tolist():
            self._stage.go(frame)
            readings.append(self._read())
        return Samples(frames, self._worlds(readings), np.array([reading.weights for reading in readings]))

    def bends(self, clip: Clip) -> bool:
        """Whether taking root motion apart from the pose makes curves of the clip's straight lines."""
        if self._root is None or not (travel := (self._root.kept | self._root.left_out).get(clip.name)):
            return False
        is_kept_as_it_is = (
            self._carrier is not None
            and clip.name in self._root.kept
            and not self._is_rearranged
            and np.allclose(travel.worlds[0, :3, 3], self._carrier[1][:3, 3], atol=1e-3)
        )
        return travel.turns and not is_kept_as_it_is

    def as_node(self, index: int, worlds: Array) -> Array:
        """A bone's or object's own world matrices, as its node's."""
        return worlds @ self._unshed[index]

    def _read(self) -> Reading:
        """Reads the stage's present frame. Arithmetic waits for `_worlds`, which does many frames at once."""
        stage = self._stage
        return Reading(
            [*map(stage.rows, self._objects)],
            [*map(stage.pose, self._armatures)],
            [*map(stage.is_hidden, self._blinking)],
            [value for shape in self._morphed for value in stage.shape_values(shape.obj)],
        )

    def _worlds(self, readings: list[Reading]) -> Array:
        objects = scaling(self._stage.rig.metres) @ np.array([reading.objects for reading in readings])
        poses = map(np.array, zip(*(reading.poses for reading in readings), strict=True))
        bones = [objects[:, place, None] @ pose for place, pose in enumerate(poses)]
        rows = np.concatenate([objects, *bones], axis=1)
        worlds = rows[:, self._places]
        for index, bone, armature, unbind in self._own_joints:
            worlds[:, index] = rows[:, bone] @ unbind @ np.linalg.pinv(rows[:, armature]) @ worlds[:, index]
        if self.still:
            worlds[:, self.still] = self._main_world @ np.linalg.inv(objects[:, :1]) @ worlds[:, self.still]
        worlds = worlds @ self._offsets
        if self._root:
            clip, main = self._stage.playing, self._stage.rig.main
            worlds = self._root.apply(
                clip.name if clip else "", worlds, self._carrier, lambda bone: rows[:, self._rows[main, bone]]
            )
        for number, nodes in enumerate(self._blinking.values()):
            hidden = np.flatnonzero([reading.hidden[number] for reading in readings])[:, None]
            # All on one point, or a face between two joints would still be seen.
            worlds[hidden, nodes] = worlds[hidden, nodes[:1]] * (0, 0, 0, 1)
        return worlds


def _rest(armature: Object, bone: str | None) -> Array:
    return relations.array(armature.data.bones[bone or ""].matrix_local)


def _nodes_by_blinking_part(rig: Rig, tree: Tree, shapes: list[Shape]) -> dict[Object, list[int]]:
    """The nodes that get a scale of 0 while the part is hidden: its own, or its joints if it is skinned."""
    skinned = {shape.obj for shape in shapes if shape.armature}
    found: dict[Object, list[int]] = {}
    for index, (obj, bone) in enumerate(tree.sources):
        if obj in rig.blinking and relations.has_surface(obj) and (bone is not None or obj not in skinned):
            found.setdefault(obj, []).append(index)
    return found


def _riders(rig: Rig) -> set[Object]:
    """The objects that nothing moves but the armature or bone that they hang from."""
    keyed = {track.owner for clip in rig.clips for track in clip.layers}
    return {
        obj
        for obj in rig.objects
        if obj.parent in rig.armatures
        and obj.type != "ARMATURE"
        and (obj.parent_type == "OBJECT" or relations.parent_bone(obj))
        and not (obj in keyed or obj.constraints or (obj.animation_data and obj.animation_data.drivers))
    }


def _usable(world: Array, metres: float) -> Array:
    """A matrix that can be inverted: one that is scaled to nothing is given a scale of 1."""
    return world if abs(np.linalg.det(world)) > 1e-24 else rigid(world) @ scaling(metres)


def _held_still(stage: Stage, tree: Tree, shapes: list[Shape]) -> list[int]:
    """The nodes to hold still: where the gun's whole armature rides a hand, its cameras must not."""
    main = stage.rig.main
    if not (stage.rig.is_weapon and follow.rides_on_arms(stage.rig)):
        return []
    weighted = {bone for shape in shapes if shape.armature == main for bone in shape.vertices_by_bone()}
    still = {names.ROOT, names.HP_ROOT, *filter(names.is_camera, main.data.bones.keys())} - weighted
    return [index for index, (obj, bone) in enumerate(tree.sources) if obj == main and bone in still]
