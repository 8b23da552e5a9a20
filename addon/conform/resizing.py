"""Resizing a rig with its keys, and leaving arms that were made for another size as they are."""

import numpy as np
from bpy.types import ChildOfConstraint, Object

from ...core.maths.transforms import Array, scaling, translation
from ..blender import channels, relations
from ..blender.relations import array
from ..properties.access import settings_of
from ..rig.arms import hand_bones
from ..rig.members import is_arms
from ..rig.rig import Rig
from ..rig.stage import staged
from .edit import Edit, linked_error

_HAND = 0.15  # metres from a wrist to its farthest finger joint


def resize(edit: Edit, factor: float) -> None:
    """Scales everything about the world's origin."""
    _scale(edit, edit.rig.objects, factor)


def resize_without(edit: Edit, arms: list[Object], factor: float, grip: Array) -> None:
    """Scales all but the arms. A gun that is tied to them keeps its grip, given in metres, where it is."""
    rig, before = edit.rig, edit.worlds()
    above = {parent for obj in arms for parent in relations.ancestors(obj)}
    gun = [obj for obj in rig.objects if obj not in arms and (obj not in above or _holds_a_gun(rig, obj))]
    tops = _scale(edit, gun, factor)
    is_tied = any(relations.dependencies(o) & set(gun if o in arms else arms) for o in (*arms, *gun))
    pivot, after = grip / rig.metres * is_tied, edit.worlds()
    for obj in tops:
        shift = pivot + factor * (before[obj][:3, 3] - pivot) - after[obj][:3, 3]
        with staged(rig):
            space = after[obj] @ np.linalg.pinv(array(obj.matrix_basis))
        path = "delta_location" if (obj, "location") in rig.base else "location"
        edit.journal.remember(obj, path)
        moved = np.add(channels.read(obj, path) or (), np.linalg.solve(space[:3, :3], shift))
        channels.write(obj, path, tuple(moved.tolist()))
    _keep_ties(edit, arms, gun, before)


def _keep_ties(edit: Edit, arms: list[Object], gun: list[Object], before: dict[Object, Array]) -> None:
    """Changes inverse matrices, so that neither the arms nor the resized gun passes its size to the other."""
    after = edit.worlds()

    def undoing_size(target: Object, bone: str | None, reach: float = 0) -> Array:
        now = edit.posed(target, bone) @ translation((0, reach, 0))
        return np.asarray(np.linalg.inv(now) @ before[target] @ np.linalg.inv(after[target]) @ now)

    for obj in (*arms, *gun):
        if obj in arms and obj.parent in gun:
            bone = relations.parent_bone(obj)
            shift = undoing_size(obj.parent, bone, obj.parent.data.bones[bone].length if bone else 0)
            edit.multiply(obj, "matrix_parent_inverse", shift)
        for holder, tie in relations.constraints(obj):
            if isinstance(tie, ChildOfConstraint) and obj in arms and tie.target in gun:
                edit.multiply(tie, "inverse_matrix", undoing_size(tie.target, tie.subtarget))
            elif isinstance(tie, ChildOfConstraint) and obj in gun and holder != obj and tie.target in arms:
                # On a bone, Child Of works in the armature's space.
                edit.multiply(tie, "inverse_matrix", np.eye(4), np.linalg.inv(before[obj]) @ after[obj])


def foreign_arms(rig: Rig, length: float, factor: float) -> list[Object]:
    """The objects of arms that come from another file, and so have a size of their own.

    Blender's own importers leave no trace, so life-size hands beside a gun of no real length count too.
    """
    gun = [obj for obj in rig.parts if rig.role(obj) == "GUN"]
    sources = {_source(obj) for obj in gun}
    found = []
    for armature in filter(is_arms, rig.armatures):
        own = [armature, *(o for o in rig.objects if relations.skin_of(o) == armature and o not in gun)]
        is_misfit = not 0.1 < length < 2 and _is_life_size_only_now(rig, own, factor)
        if _source(armature) not in sources or (_source(armature) is None and is_misfit):
            found += own
    return found


def _source(obj: Object) -> object:
    linked = relations.original_of(obj) or obj
    appended = obj.data and obj.data.library_weak_reference
    return linked.library or settings_of(obj).imported_from or (appended and appended.filepath) or None


def _is_life_size_only_now(rig: Rig, arms: list[Object], factor: float) -> bool:
    armature, scale = arms[0], arms[0].matrix_world.median_scale
    fingers = [(hand, bone) for hand in hand_bones(armature) for bone in hand.children_recursive]
    hands = [(bone.head_local - hand.head_local).length * scale for hand, bone in fingers]
    size = max(hands, default=max(obj.dimensions.length for obj in arms) / 4) * rig.metres
    now, then = np.abs(np.log(np.array([1, factor]) * max(size, 1e-9) / _HAND))
    return bool(now < np.log(2.2) and then > now + np.log(2))


def _holds_a_gun(rig: Rig, obj: Object) -> bool:
    return obj.type == "ARMATURE" or (obj in rig.parts and rig.role(obj) == "GUN")


def _scale(edit: Edit, objects: list[Object], factor: float) -> list[Object]:
    """Scales the objects, and returns the topmost, whose own channels were changed."""
    tops = [obj for obj in objects if obj.parent not in objects]
    for obj in tops:
        if obj.library:
            raise linked_error(obj)
        edit.scale_channels(obj, dict.fromkeys(("location", "delta_location", "scale"), factor))
    for constraint in (constraint for obj in objects for constraint in obj.constraints):
        if isinstance(constraint, ChildOfConstraint) and constraint.target in objects:
            edit.multiply(constraint, "inverse_matrix", np.eye(4), scaling(1 / factor))
    return tops
