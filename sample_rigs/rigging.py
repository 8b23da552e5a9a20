"""Armatures from lists of bones, in the same millimetres as the models."""

from collections.abc import Sequence
from dataclasses import dataclass

import bpy
from mathutils import Vector

from .modelling import MM, Point, vector


@dataclass(frozen=True)
class Bone:
    name: str
    parent: str | None
    head: Point
    tail: Point | None = None  # None points along +Y
    up: Point = (0, 0, 1)
    deform: bool = True


def armature(
    name: str,
    bones: Sequence[Bone],
    origin: Point = (0, 0, 0),
    collection: bpy.types.Collection | None = None,
) -> bpy.types.Object:
    """Makes the active armature object, with `origin` moved to the world's origin."""
    data = bpy.data.armatures.new(name)
    data.display_type = "STICK"
    rig = bpy.data.objects.new(name, data)
    rig.show_in_front = True
    (collection or bpy.context.scene.collection).objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        made = data.edit_bones.new(bone.name)
        tail = vector(bone.head) + Vector((0, 30, 0)) if bone.tail is None else vector(bone.tail)
        made.head = (vector(bone.head) - vector(origin)) * MM
        made.tail = (tail - vector(origin)) * MM
        made.align_roll(vector(bone.up))
        made.use_deform = bone.deform
    for bone in bones:
        if bone.parent:
            data.edit_bones[bone.name].parent = data.edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig
