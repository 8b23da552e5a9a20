"""Giving an armature Root and HP_Root, with everything in its place under them."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...core.maths.transforms import Array, rigid, translation
from ...core.rig import names
from ...core.rig.names import HP_ROOT, ROOT
from ..blender import channels, relations
from ..rig.rig import Rig
from .edit import Edit

STILL_TWIN = "Gunfeel_Still"  # stays where HP_Root rests; see carry.py
_SPEC_NAMES = (*names.HP_BONES, names.MUZZLE)


def add_armature(edit: Edit, beside: bpy.types.Object, origin: Array) -> None:
    data = bpy.data.armatures.new("Gun")
    edit.journal.callback(bpy.data.armatures.remove, data)
    edit.rig.armature = edit.add_object("Gun_Rig", data, beside)
    edit.rig.armature.matrix_basis = Matrix(translation(origin).tolist())
    edit.rig.armature.show_in_front = True
    edit.done.append(f"Added the armature '{edit.rig.armature.name}'.")


def add_bone(bones: Any, name: str, parent: str | None, matrix: Array, length: float) -> Any:
    """Adds or moves an edit bone that deforms nothing. `matrix` is in the armature's space."""
    bone = bones.get(name) or bones.new(name)
    bone.use_connect = False
    bone.head, bone.tail = (0, 0, 0), (0, length, 0)
    bone.matrix = Matrix(rigid(matrix).tolist())
    bone.parent, bone.use_deform = bones[parent] if parent else None, False
    bone.bbone_x = bone.bbone_z = length / 10
    return bone


def set_bone_parent(bones: Any, name: str, parent: str | None) -> None:
    bone = bones[name]
    if bone.parent is None:
        # These meant nothing on a bone without a parent, and would now keep feel from it.
        bone.use_inherit_rotation, bone.inherit_scale = True, "FULL"
    bone.use_connect, bone.parent = False, bones[parent] if parent else None


def adopt_near_misses(edit: Edit) -> dict[str, str]:
    bones = edit.rig.main.data.bones.keys()
    wanted = (*_SPEC_NAMES, ROOT) if names.is_weapon(bones) else (names.MUZZLE,)
    renamed = {near: name for name in wanted if name not in bones and (near := names.near_miss(name, bones))}
    for near, name in renamed.items():
        rename(edit, near, name)
    return renamed


def rename(edit: Edit, old: str, new: str) -> None:
    edit.rename_bone(old, new)
    edit.done.append(f"Renamed the bone '{old}' to {new}.")


def body_bone(bones: Any) -> str:
    """The bone that the sight hangs from, if that is under HP_Root, and otherwise HP_Root."""
    sight = bones.get(names.SIGHT)
    return (
        sight.parent.name if sight and sight.parent and relations.is_under(sight.parent, HP_ROOT) else HP_ROOT
    )


def bone_moves(rig: Rig, name: str) -> bool:
    """Whether the bone ever leaves its rest pose, apart from feel."""
    main, prefix = rig.main, channels.bone_path(name)
    in_use = ("location", "scale", channels.rotation_property(main.pose.bones[name]))
    rests = {f"{prefix}.{channel}": channels.REST[channel] for channel in in_use}
    return (
        is_overridden(rig, name)
        or any(
            not np.allclose(rig.base.get((main, path), rest), rest, atol=1e-6) for path, rest in rests.items()
        )
        or any(rig.leaves_base(clip, main, path) for clip in rig.own_clips for path in rests)
    )


def is_overridden(rig: Rig, name: str) -> bool:
    driven = {channels.bone_path(name, channel) for channel in channels.REST} & relations.driven_paths(
        rig.main
    )
    return bool(driven) or any(not constraint.mute for constraint in rig.main.pose.bones[name].constraints)


def free_name(edit: Edit, name: str, reason: str) -> str:
    """Renames a bone that holds a spec name without its role."""
    new = edit.rename_bone(name, "Gun_" + ("Body" if name == HP_ROOT else name.removeprefix("HP_")))
    edit.done.append(f"Renamed the bone {name} to '{new}', with its keys and weights, because {reason}.")
    return new


def free_spec_names(edit: Edit, in_use: set[str]) -> dict[str, str]:
    """Renames bones that have a spec name but cannot play its role. `in_use` are those with geometry."""
    rig, bones = edit.rig, edit.rig.main.data.bones.keys()
    reasons = {name: "it carries geometry" for name in bones if names.is_camera(name) and name in in_use}
    if ROOT in bones:
        root = rig.main.data.bones[ROOT]
        holds_hp_root = HP_ROOT in bones and relations.is_under(rig.main.data.bones[HP_ROOT], ROOT)
        if ROOT in in_use:
            reasons[ROOT] = "it carries geometry"
        elif not holds_hp_root and (root.parent or bone_moves(rig, ROOT)):
            reasons[ROOT] = "it moves"
    if HP_ROOT in bones:
        outside = [name for name in in_use if not relations.is_under(rig.main.data.bones[name], HP_ROOT)]
        if is_overridden(rig, HP_ROOT):
            reasons[HP_ROOT] = "a constraint or driver moves it"
        elif outside and bone_moves(rig, HP_ROOT):
            reasons[HP_ROOT] = "it moves only part of the gun"
    return {name: free_name(edit, name, reason) for name, reason in reasons.items()}


def arrange(edit: Edit, in_use: set[str], pivot: Array, size: float) -> None:
    """Adds Root and HP_Root, and puts cameras under one and the rest under the other.

    `pivot` is a new HP_Root's matrix in the armature's space, and `size` the gun's length there.
    """
    main = edit.rig.main
    parents = _wanted_parents(edit.rig, in_use)
    missing = [name for name in (ROOT, HP_ROOT) if name not in main.data.bones]
    if not (parents or missing or main.data.bones[HP_ROOT].use_connect):
        return
    with edit.bones() as bones:
        # Without Local Location, a bone's keys are read along its parent's axes.
        if not all(bones[name].use_local_location for name in parents if name in bones):
            pivot = translation(pivot[:3, 3])
        if ROOT in missing:
            add_bone(bones, ROOT, None, np.eye(4), 0.15 * size)
        if HP_ROOT in missing:
            add_bone(bones, HP_ROOT, ROOT, pivot, 0.2 * size)
        bones[HP_ROOT].use_connect = False
        for name, parent in parents.items():
            set_bone_parent(bones, name, parent)
    edit.done += [f"Added {' and '.join(missing)}."] if missing else []
    for parent in (ROOT, HP_ROOT):
        if moved := [name for name in parents if parents[name] == parent and name not in missing]:
            edit.done.append(f"Put {listed(moved)} under {parent}.")


def renew_hp_root(edit: Edit, reason: str) -> None:
    """Leaves the old HP_Root, renamed, under a new one that nothing but feel moves."""
    old = free_name(edit, HP_ROOT, reason)
    with edit.bones() as bones:
        parent = bones[old].parent
        add_bone(
            bones, HP_ROOT, parent and parent.name, relations.array(bones[old].matrix), bones[old].length
        )
        set_bone_parent(bones, old, HP_ROOT)


def add_camera_motion(edit: Edit, camera: str) -> None:
    main = edit.rig.main
    if names.CAMERA_MOTION not in main.data.bones:
        with edit.bones() as bones:
            like, parent = bones[camera], ROOT if ROOT in bones else None
            add_bone(bones, names.CAMERA_MOTION, parent, relations.array(like.matrix), like.length / 2)
        main.pose.bones[names.CAMERA_MOTION].rotation_mode = main.pose.bones[camera].rotation_mode
        edit.done.append(f"Added {names.CAMERA_MOTION}.")


def listed(items: list[str]) -> str:
    return ", ".join(items[:4]) + (f" and {len(items) - 4} more" if len(items) > 4 else "")


def _with_parents(bones: Iterable[Any]) -> set[str]:
    found = set()
    for bone in bones:
        while bone and bone.name not in found:
            found.add(bone.name)
            bone = bone.parent
    return found


def _wanted_parents(rig: Rig, in_use: set[str]) -> dict[str, str]:
    bones = rig.main.data.bones
    is_new = HP_ROOT not in bones
    wanted: dict[str, str] = {}
    mattering = _with_parents(
        b for b in bones if b.name in in_use or b.name.startswith((names.SIGHT, "Function_"))
    )
    above = [] if is_new else [bone.name for bone in bones[HP_ROOT].parent_recursive]
    if not is_new and (ROOT not in above or in_use & set(above)):
        wanted[HP_ROOT], above = ROOT, [ROOT]
    for bone in bones:
        if names.is_camera(bone.name):
            under = {parent.name for parent in bone.parent_recursive}
            if ROOT not in under or HP_ROOT in under or (is_new and bone.parent.name != ROOT):
                wanted[bone.name] = ROOT
        elif bone.name not in (ROOT, HP_ROOT, STILL_TWIN, *above):
            parent = bone.parent.name if bone.parent else ""
            is_top = parent in ("", ROOT, *above) or names.is_camera(parent)
            # Controls go too, or IK would hold the hands back. On a spec rig, only what matters moves.
            if is_top and (is_new or bone.name in mattering):
                wanted[bone.name] = HP_ROOT
    return wanted
