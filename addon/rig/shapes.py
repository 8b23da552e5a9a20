"""Geometry as an engine will hold it: unposed vertices, linear skin weights and morph targets."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import NodesModifier, Object

from ...core.maths.transforms import Array, transform_points
from ..blender import relations
from ..blender.journal import Journal
from .stage import Stage, positions, read_rows

ENGINE_WEIGHTS = 4

_LEAST_WEIGHT = 1e-4  # below this total, Blender leaves a vertex where it is


@dataclass
class Shape:
    obj: Object
    world: Array  # in the base pose
    points: Array = field(default_factory=lambda: np.zeros((0, 3)))  # in the object's space
    triangles: Array = field(default_factory=lambda: np.zeros((0, 3), int))
    morphs: list[Array] = field(default_factory=list)  # each shape key's offsets
    armature: Object | None = None
    unbind: Array | None = None  # from the armature's space to each bone's, at rest
    # The strongest weights, as indices into `armature.pose.bones`. A vertex without any has a row of zeros.
    bones: Array = field(default_factory=lambda: np.zeros((0, ENGINE_WEIGHTS), int))
    weights: Array = field(default_factory=lambda: np.zeros((0, ENGINE_WEIGHTS)))
    most_weights: int = 0
    mesh: bpy.types.Mesh | None = None  # lasts as long as the stage

    def vertices_by_bone(self) -> dict[str, int]:
        counts = np.bincount(self.bones[self.weights > 0])
        return {
            self.armature.pose.bones[int(index)].name: int(counts[index]) for index in counts.nonzero()[0]
        }

    def morphed(self, stage: Stage) -> Array:
        """The points with the shape keys as they are at the stage's present frame."""
        values = stage.shape_values(self.obj) if self.morphs else []
        return self.points + sum(value * morph for value, morph in zip(values, self.morphs, strict=True))

    def in_armature(self, stage: Stage) -> Array:
        """The object's matrix in its armature's space, at the stage's present frame."""
        return np.linalg.pinv(stage.world(self.armature or self.obj)) @ stage.world(self.obj)

    def posed(self, stage: Stage) -> Array:
        """Where an engine puts the vertices at the stage's present frame."""
        points = self.morphed(stage)
        if self.armature is None:
            return transform_points(stage.world(self.obj), points)
        matrices = (stage.posed(self.armature) @ self.unbind @ self.in_armature(stage))[:, :3]
        blended = np.einsum("vk,vkij->vij", self.weights, matrices[self.bones])
        blended[self.weights[:, 0] == 0] = stage.world(self.obj)[:3]
        return np.einsum("vij,vj->vi", blended[..., :3], points) + blended[..., 3]


def read_shapes(stage: Stage, objects: list[Object]) -> list[Shape]:
    """Reads the geometry of those objects that have faces. The stage must be in the base pose."""
    shapes = [Shape(obj, stage.world(obj)) for obj in objects if obj.type in relations.GEOMETRY_TYPES]
    for shape in shapes:
        if armature := relations.skin_of(shape.obj):
            rests = np.reshape(
                [relations.array(b.bone.matrix_local) for b in armature.pose.bones], (-1, 4, 4)
            )
            shape.armature = armature
            shape.unbind = np.linalg.inv(rests)
    with _unposed(stage, shapes):
        for shape in shapes:
            with realized(stage, shape.obj) as whole:
                _read_mesh(stage, shape, whole)
                _read_morphs(stage, shape, whole)
    return [shape for shape in shapes if len(shape.triangles)]


def morph_keys(obj: Object) -> list[bpy.types.ShapeKey]:
    keys = getattr(obj.data, "shape_keys", None)
    return list(keys.key_blocks[1:]) if keys and keys.use_relative else []


@contextmanager
def _unposed(stage: Stage, shapes: list[Shape]) -> Iterator[None]:
    with Journal() as journal:
        journal.callback(stage.play, None)
        for shape in shapes:
            obj = shape.obj
            if shape.armature:
                journal.set(shape.armature.data, "pose_position", "REST")
            for modifier in relations.armature_modifiers(obj):
                journal.set(modifier, "show_viewport", False)
            for block in morph_keys(obj):
                journal.remember(block, "value")
                journal.set(block, "slider_min", min(block.slider_min, 0))
                journal.set(block, "slider_max", max(block.slider_max, 1))
                block.value = 0
            if morph_keys(obj):
                journal.set(obj, "show_only_shape_key", False)
                animation = obj.data.shape_keys.animation_data
                for driver in animation.drivers if animation else ():
                    journal.set(driver, "mute", True)
        stage.play(None)
        yield


@contextmanager
def realized(stage: Stage, obj: Object) -> Iterator[Object]:
    """The object, or a copy whose mesh takes in what Geometry Nodes only instances.

    It is a copy because a linked object cannot be given a modifier.
    """
    with Journal() as journal:
        if any(modifier.type == "NODES" for modifier in obj.modifiers):
            tree, obj = _realizing_tree(journal), obj.copy()
            journal.callback(bpy.data.objects.remove, obj)
            cast(NodesModifier, obj.modifiers.new(tree.name, "NODES")).node_group = tree
            stage.scene.collection.objects.link(obj)
            stage.go(0)
        yield obj


def copied_mesh(stage: Stage, obj: Object) -> bpy.types.Mesh:
    """The object's mesh with its modifiers applied. It lasts as long as the stage."""
    evaluated = obj.evaluated_get(stage.depsgraph)
    mesh = bpy.data.meshes.new_from_object(
        evaluated, preserve_all_data_layers=True, depsgraph=stage.depsgraph
    )
    stage.journal.callback(bpy.data.meshes.remove, mesh)
    return mesh


def _realizing_tree(journal: Journal) -> Any:
    tree = bpy.data.node_groups.new("gunfeel realize", "GeometryNodeTree")  # type: ignore[arg-type]
    journal.callback(bpy.data.node_groups.remove, tree)
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    nodes = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeRealizeInstances", "NodeGroupOutput"))
    for before, after in itertools.pairwise(nodes):
        tree.links.new(before.outputs[0], after.inputs[0])
    return tree


def _read_mesh(stage: Stage, shape: Shape, whole: Object) -> None:
    mesh = copied_mesh(stage, whole)
    shape.mesh, shape.points = mesh, positions(mesh)
    shape.triangles = read_rows(mesh.loop_triangles, "vertices", 3, "i4")
    if shape.armature:
        _read_weights(shape, mesh)


def _read_weights(shape: Shape, mesh: bpy.types.Mesh) -> None:
    deforming = {bone.name: i for i, bone in enumerate(shape.armature.pose.bones) if bone.bone.use_deform}
    bone_of = {
        group.index: deforming[group.name] for group in shape.obj.vertex_groups if group.name in deforming
    }
    shape.bones = np.zeros((len(mesh.vertices), ENGINE_WEIGHTS), int)
    shape.weights = np.zeros((len(mesh.vertices), ENGINE_WEIGHTS))
    for index, vertex in enumerate(mesh.vertices):
        entries = [(e.weight, bone_of[e.group]) for e in vertex.groups if e.group in bone_of and e.weight > 0]
        shape.most_weights = max(shape.most_weights, len(entries))
        for place, (weight, bone) in enumerate(sorted(entries, reverse=True)[:ENGINE_WEIGHTS]):
            shape.weights[index, place], shape.bones[index, place] = weight, bone
    totals = shape.weights.sum(axis=1, keepdims=True)
    shape.weights = np.where(totals > _LEAST_WEIGHT, shape.weights / np.maximum(totals, _LEAST_WEIGHT), 0)
    if not shape.weights.any() and (relations.parent_bone(shape.obj) or shape.obj.parent != shape.armature):
        shape.armature = None  # the modifier does nothing: the object is a rigid part


def _read_morphs(stage: Stage, shape: Shape, whole: Object) -> None:
    for block in morph_keys(shape.obj):
        block.value = 1
        stage.go(0)
        with stage.mesh(whole) as mesh:
            moved = positions(mesh)
        # A modifier such as Weld can give the key another vertex count, which no engine can blend.
        shape.morphs.append(moved - shape.points if moved.shape == shape.points.shape else 0 * shape.points)
        block.value = 0
    if shape.morphs:
        stage.go(0)
