"""The one sampler: Blender's own evaluation, in a scene of our own that holds only the rig.

A scene that is not the current one never writes its results back to the animator's objects.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from ..core.rig.snapshot import Bone
from ..core.transforms import Array, scaling, transform_points
from . import actions, base_pose, channels, relations
from .clips import Clip, owners_of
from .journal import Journal
from .rig import Rig


class Stage:
    """Matrices and points are in world space and in metres."""

    def __init__(self, rig: Rig, scene: Scene, journal: Journal) -> None:
        self.rig, self.scene, self.journal = rig, scene, journal
        self._to_metres = scaling(rig.metres)
        self._clip: Clip | None = None
        self.play(None)

    def play(self, clip: Clip | None) -> None:
        """Goes to a clip's start, or to the base pose."""
        for track in self._clip.tracks if self._clip else ():
            actions.assign(track.owner, None)
            track.owner.update_tag()
        for track in clip.tracks if clip else ():
            actions.assign(track.owner, track.action, track.slot)
            track.owner.update_tag()
        self._clip = clip
        self.go(clip.range[0] if clip else 0)

    def go(self, frame: float) -> None:
        self.scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))
        self.depsgraph = self.scene.view_layers[0].depsgraph

    def run(self, clip: Clip | None, frames: Array) -> Iterator[float]:
        self.play(clip)
        for frame in frames.tolist():
            self.go(frame)
            yield frame
        self.play(None)

    def world(self, obj: Object) -> Array:
        return self._to_metres @ relations.array(obj.evaluated_get(self.depsgraph).matrix_world)

    @property
    def objects(self) -> list[Any]:
        return [obj.original for obj in self.depsgraph.view_layer_eval.objects]

    def worlds(self) -> Array:
        """Of all `objects`, for less than the cost of `world` for one."""
        return self._to_metres @ _matrices(self.depsgraph.view_layer_eval.objects, "matrix_world")

    def pose(self, armature: Object) -> Array:
        """Every bone's matrix in its armature's space, in the order of `armature.pose.bones`."""
        return _matrices(armature.evaluated_get(self.depsgraph).pose.bones, "matrix")

    def posed(self, armature: Object) -> Array:
        return self.world(armature) @ self.pose(armature)

    def bone(self, armature: Object, name: str) -> Array:
        matrix = armature.evaluated_get(self.depsgraph).pose.bones[name].matrix
        return self.world(armature) @ relations.array(matrix)

    def bones(self, armature: Object) -> dict[str, Bone]:
        world = self.world(armature)
        return {
            bone.name: Bone(
                bone.parent and bone.parent.name, world @ relations.array(bone.bone.matrix_local), posed
            )
            for bone, posed in zip(armature.pose.bones, self.posed(armature), strict=True)
        }

    def shape_values(self, obj: Object) -> list[float]:
        return [block.value for block in obj.data.shape_keys.evaluated_get(self.depsgraph).key_blocks[1:]]

    @contextmanager
    def mesh(self, obj: Object) -> Iterator[bpy.types.Mesh]:
        evaluated = obj.evaluated_get(self.depsgraph)
        try:
            yield evaluated.to_mesh()
        finally:
            evaluated.to_mesh_clear()

    def vertices(self, obj: Object) -> Array:
        with self.mesh(obj) as mesh:
            return transform_points(self.world(obj), positions(mesh))

    @contextmanager
    def without_modifiers(self) -> Iterator[None]:
        """Deforming meshes is most of the cost of a frame, and matrices rarely depend on it."""
        objects = self.rig.objects
        needed = {obj.parent for obj in objects if obj.parent_type.startswith("VERTEX")}
        for obj in objects:
            needed.update(t for _, c in relations.constraints(obj) for t, _ in relations.targets(c))
        with Journal() as journal:
            journal.callback(self.play, None)
            for modifier in (modifier for obj in objects if obj not in needed for modifier in obj.modifiers):
                journal.set(modifier, "show_viewport", False)
            for owner in owners_of(objects):
                actions.empty_strips(owner, journal)
            yield


def read_rows(collection: Any, name: str, width: int, kind: str = "f4") -> Array:
    """One property of every item, read in bulk."""
    values = np.empty(width * len(collection), kind)
    collection.foreach_get(name, values)
    return values.reshape(-1, width)


def _matrices(collection: Any, name: str) -> Array:
    return read_rows(collection, name, 16).reshape(-1, 4, 4).transpose(0, 2, 1)


def positions(mesh: bpy.types.Mesh) -> Array:
    return read_rows(mesh.vertices, "co", 3).astype(float)


@contextmanager
def staged(rig: Rig, geometry: bool = True, also: Sequence[Object] = ()) -> Iterator[Stage]:
    """The rig in its base pose with nothing playing. Everything is put back afterwards.

    Without `geometry`, only armatures can be read, and the size of the meshes costs nothing.
    """
    with Journal() as journal:
        for owner, path in rig.base:
            journal.remember(owner, path)
        # Reassigned actions are evaluated first, or they would wipe a pose that is not keyed yet.
        journal.callback(bpy.context.view_layer.update)
        scene = bpy.data.scenes.new("gunfeel stage")
        journal.callback(bpy.data.scenes.remove, scene)
        scene.render.fps, scene.render.fps_base = rig.scene.render.fps, rig.scene.render.fps_base
        for owner in owners_of(rig.objects):
            actions.silence(owner, journal)
        for player in {obj.parent for obj in rig.objects if relations.is_player(obj.parent)}:
            for name, rest in channels.REST.items():
                journal.remember(player, name)
                channels.write(player, name, rest)
            actions.silence(player, journal)
        for obj in (*rig.objects, *also) if geometry else rig.armatures:
            scene.collection.objects.link(obj)
            journal.set(obj, "hide_viewport", False)
            if obj.type == "ARMATURE":
                journal.set(obj.data, "pose_position", "POSE")
        base_pose.apply(rig.base)
        yield Stage(rig, scene, journal)
