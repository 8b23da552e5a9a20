"""Renaming a bone so that only the rig's own data follows, and so that it can be taken back exactly."""

from collections.abc import Iterator
from typing import Any, cast

import bpy
from bpy.types import Mesh, Object

from ..blender import actions, channels, relations
from ..blender.journal import Journal

_BONE_FIELDS = ("subtarget", "pole_subtarget", "space_subtarget", "bone_from", "bone_to")

Field = tuple[Any, str]


def rename_bone(armature: Object, old: str, new: str, journal: Journal) -> str:
    """Renames a bone with its weights, constraints and drivers. Actions are left for the caller.

    Returns the name that the bone got. The armature's data must be a copy that a rollback discards.
    """
    _set_meshes_apart(armature, old, journal)
    # Blender also renames the curves of slots that other objects play, and would rename back too much.
    keys = _values(_in_actions(), old, new)
    journal.callback(_restore, keys + _values(_in_objects(), old, new))
    bone = armature.data.bones[old]
    bone.name = new
    journal.callback(_rename_back, armature, bone.name, old)
    _restore(keys)
    return bone.name


def _rename_back(armature: Object, name: str, old: str) -> None:
    bones = armature.data.bones
    if old in bones:
        bones[old].name = "Gunfeel_Discarded"  # a bone that was added since has taken the name
    bones[name].name = old


def _set_meshes_apart(armature: Object, bone: str, journal: Journal) -> None:
    """Gives another gun that shares a mesh a copy of it, since a mesh holds its vertex groups' names."""
    meshes = [obj for obj in bpy.data.objects if obj.type == "MESH" and bone in obj.vertex_groups]
    ours = [obj for obj in meshes if any(getattr(m, "object", None) == armature for m in obj.modifiers)]
    ours += [obj for obj in meshes if relations.skin_of(obj) == armature]
    for mesh in dict.fromkeys(obj.data for obj in ours):
        if others := [obj for obj in meshes if obj.data == mesh and obj not in ours]:
            copy = cast(Mesh, mesh.copy())
            journal.callback(bpy.data.meshes.remove, copy)
            for obj in others:
                journal.set(obj, "data", copy)


def _in_actions() -> Iterator[Field]:
    for action in bpy.data.actions:
        if action.users > action.use_fake_user:
            yield from ((curve, "data_path") for curve in actions.curves(action))
            bags = [b for layer in getattr(action, "layers", ()) for s in layer.strips for b in s.channelbags]
            for holder in bags if actions.HAS_SLOTS else [action]:
                yield from ((group, "name") for group in holder.groups)


def _in_objects() -> Iterator[Field]:
    for obj in bpy.data.objects:
        yield obj, "parent_bone"
        yield from ((group, "name") for group in obj.vertex_groups)
        constraints = [
            c for holder in (obj, *(obj.pose.bones if obj.pose else ())) for c in holder.constraints
        ]
        aims = [target for constraint in constraints for target in getattr(constraint, "targets", ())]
        for holder in (*constraints, *aims, *obj.modifiers):
            yield from ((holder, name) for name in _BONE_FIELDS if hasattr(holder, name))
    for owner in (*bpy.data.objects, *bpy.data.shape_keys):
        for curve in owner.animation_data.drivers if owner.animation_data else ():
            yield curve, "data_path"
            for target in (target for variable in curve.driver.variables for target in variable.targets):
                yield from ((target, "bone_target"), (target, "data_path"))


def _values(fields: Iterator[Field], *bones: str) -> list[tuple[Any, str, str]]:
    """The fields that name one of the bones, with their present values."""
    paths = tuple(map(channels.bone_path, bones))
    found = ((holder, name, getattr(holder, name)) for holder, name in fields)
    return [field for field in found if field[2] in bones or field[2].startswith(paths)]


def _restore(values: list[tuple[Any, str, str]]) -> None:
    for holder, name, value in values:
        if getattr(holder, name) != value:
            setattr(holder, name, value)
