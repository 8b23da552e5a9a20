"""The one sampler: Blender's own evaluation, in a scene of our own that holds only the rig.

A scene that is not the current one never writes its results back to the animator's objects.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Object, Scene

from ...core.maths.transforms import Array, scaling, transform_points
from ...core.rig.snapshot import Bone
from ..blender import actions, drivers, layers, relations
from ..blender.journal import Journal
from ..blender.owners import owners_of
from ..blender.state import set_frame
from .clips import Clip
from .rest import at_rest
from .rig import Rig


class Stage:
    """Plays a rig's clips and reads the result. Matrices and points are in world space and in metres."""

    def __init__(self, rig: Rig, scene: Scene, journal: Journal) -> None:
        self.rig, self.scene, self.journal = rig, scene, journal
        self._to_metres = scaling(rig.metres)
        self._clip: Clip | None = None
        self._layered = journal.enter_context(Journal())
        self._driven = [owner for owner in owners_of(rig.objects) if drivers.drivers_of(owner)]
        self.play(None)

    @property
    def playing(self) -> Clip | None:
        return self._clip

    def play(self, clip: Clip | None) -> None:
        """Goes to a clip's start, or to the base pose."""
        self._layered.close()
        for track in self._clip.tracks if self._clip else ():
            self._assign(track.owner, None)
        for track in clip.tracks if clip else ():
            self._assign(track.owner, track.action, track.slot)
        for track in clip.active_polish if clip and clip.is_polished else ():
            layers.stack_for_now(track.owner, track.action, track.slot, self._layered)
        # Blender can copy a driven value afresh from the animator's scene without running its driver.
        for owner in self._driven:
            owner.update_tag()
        self._clip = clip
        self.go(clip.range[0] if clip else 0)

    def _assign(self, owner: ID, action: bpy.types.Action | None, slot: str = "") -> None:
        player = self.scene if owner == self.rig.scene else owner
        actions.assign(player, action, slot)
        player.update_tag()

    def go(self, frame: float) -> None:
        set_frame(self.scene, frame)
        self.depsgraph = cast(Depsgraph, self.scene.view_layers[0].depsgraph)

    def run(self, clip: Clip | None, frames: Array) -> Iterator[float]:
        self.play(clip)
        for frame in frames.tolist():
            self.go(frame)
            yield frame
        self.play(None)

    def world(self, obj: Object) -> Array:
        return self._to_metres @ relations.array(obj.evaluated_get(self.depsgraph).matrix_world)

    def rows(self, obj: Object) -> list[tuple[float, ...]]:
        """The object's world matrix in Blender's units, for a fraction of the cost of `world`."""
        return [row[:] for row in obj.evaluated_get(self.depsgraph).matrix_world[:]]

    def is_hidden(self, obj: Object) -> bool:
        evaluated = obj.evaluated_get(self.depsgraph)
        return evaluated.hide_viewport or evaluated.hide_render

    def pose(self, armature: Object) -> Array:
        """Every bone's matrix in its armature's space, in the order of `armature.pose.bones`."""
        return _matrices(armature.evaluated_get(self.depsgraph).pose.bones, "matrix")

    def posed(self, armature: Object) -> Array:
        return self.world(armature) @ self.pose(armature)

    def bone(self, armature: Object, name: str) -> Array:
        matrix = armature.evaluated_get(self.depsgraph).pose.bones[name].matrix
        return self.world(armature) @ relations.array(matrix)

    def matrix_of(self, obj: Object, bone: str | None) -> Array:
        """The world matrix of an object's bone or, without a bone, of the object itself."""
        return self.bone(obj, bone) if bone else self.world(obj)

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

    def instances(self, obj: Object) -> list[tuple[Object, Array]]:
        """The geometry that an object repeats, each with its matrix in the object's space.

        It comes from a collection, or stands on the object's vertices, faces or particles.
        """
        if obj.instance_type == "COLLECTION":
            return [(member, relations.array(offset)) for member, offset in relations.instanced(obj)]
        if obj.instance_type == "NONE" and not obj.particle_systems:
            return []
        into = np.linalg.pinv(relations.array(obj.evaluated_get(self.depsgraph).matrix_world))
        return [
            (found.object.original, into @ relations.array(found.matrix_world))
            for found in self.depsgraph.object_instances
            if found.is_instance and found.parent.original == obj != found.object.original
            if found.object.type == "MESH"
        ]

    def vertices(self, obj: Object) -> Array:
        with self.mesh(obj) as mesh:
            return transform_points(self.world(obj), positions(mesh))

    @contextmanager
    def without_modifiers(self) -> Iterator[None]:
        """Switches modifiers off for a while: they are most of a frame's cost, and rarely move a matrix."""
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
    """Puts the rig on a stage, in its base pose with nothing playing. Everything is put back afterwards.

    Without `geometry`, only armatures can be read, and the size of the meshes costs nothing.
    """
    objects = [*rig.objects, *also] if geometry else rig.armatures
    with at_rest(rig, objects) as journal:
        scene = bpy.data.scenes.new("gunfeel stage")
        journal.callback(bpy.data.scenes.remove, scene)
        scene.render.fps, scene.render.fps_base = rig.scene.render.fps, rig.scene.render.fps_base
        for name, value in rig.scene.items():  # drivers may read them
            if isinstance(value, int | float) or hasattr(value, "to_list"):
                scene[name] = value
        drivers.redirect(owners_of(rig.objects), rig.scene, scene, journal)
        for obj in objects:
            scene.collection.objects.link(obj)
        if blinking := rig.blinking.intersection(objects):
            _keep_evaluated(blinking, scene, journal)
        yield Stage(rig, scene, journal)


def _keep_evaluated(objects: set[Object], scene: Scene, journal: Journal) -> None:
    """Makes a visible empty depend on the objects, or Blender would stop evaluating them while hidden."""
    keeper = bpy.data.objects.new("gunfeel keeper", None)
    journal.callback(bpy.data.objects.remove, keeper)
    scene.collection.objects.link(keeper)
    driver = keeper.driver_add("location", 0).driver
    driver.type = "SUM"
    for obj in objects:
        target = driver.variables.new().targets[0]
        target.id, target.data_path = obj, "dimensions[0]"
        for bone in ("", *(obj.pose.bones.keys() if obj.pose else ())):
            variable = driver.variables.new()
            variable.type = "TRANSFORMS"
            variable.targets[0].id, variable.targets[0].bone_target = obj, bone
