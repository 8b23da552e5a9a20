"""Showing the animator the object or bone that a finding is about."""

import bpy

from ...core.errors import InputError
from .state import select, set_mode


def reveal(name: str, bone_name: str = "") -> None:
    obj = bpy.context.view_layer.objects.get(name)
    if obj is None:
        raise InputError(f"'{name}' is no longer in this view layer. Validate again.")
    set_mode("OBJECT")
    obj.hide_set(False)
    select([obj], obj)
    if obj.pose and bone_name in obj.pose.bones and not obj.library and obj.visible_get():
        set_mode("POSE")
        for bone in obj.pose.bones:
            # Blender 5 moved selection and hiding from the bone to the pose bone.
            holder = bone if hasattr(bone, "select") else bone.bone
            holder.select = bone.name == bone_name
            if holder.select:
                holder.hide = False
        obj.data.bones.active = obj.data.bones[bone_name]
