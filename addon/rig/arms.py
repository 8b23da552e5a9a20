"""Which bones and meshes are arms, read from the skeleton and its weights."""

import itertools
from collections import Counter
from typing import NamedTuple

import bpy
from bpy.types import Bone, Object

from ...core.rig import names
from ...core.rig.limbs import arm_bones
from ..blender.cache import cached, scene_stamp
from ..blender.relations import deforming_groups, is_hidden, skin_of
from ..properties.access import settings_of

_MOST_FACES = 4000  # read from an armature's meshes, since the panels ask


class Skinned(NamedTuple):
    """What an armature deforms, by name."""

    arm_bones: set[str]
    arm_meshes: set[str]  # those that hold nothing but arms
    other_meshes: dict[str, set[str]]  # the rest, each with the arm bones that it has vertices on


def skinned_by(armature: Object) -> Skinned:
    known, key = _known(), (armature.session_uid, *armature.data.bones.keys())
    if key not in known:
        objects = bpy.context.scene.objects
        known[key] = _read(armature, [o for o in objects if o.type == "MESH" and skin_of(o) == armature])
    return known[key]


def forget_skins() -> None:
    """Makes `skinned_by` read the weights again, since Blender gives no notice when a script changes them."""
    _known().clear()


def is_named_arms(obj: Object) -> bool:
    """Whether an object's name says that it is arms. With no other mesh there, it is a hand cannon."""
    meshes = (other for other in bpy.context.scene.objects if other.type == "MESH" and not is_hidden(other))
    return names.is_arm(obj.name) and any(not names.is_arm(other.name) for other in meshes)


def arm_bones_beside_gun(obj: Object) -> set[str]:
    """The arms' bones in a mesh that holds both arms and gun. For any other object it is empty."""
    skin = skin_of(obj)
    if skin is None or settings_of(obj).role != "AUTO":
        return set()
    # On one arm bone alone, it is a gun that is weighted to the hand.
    skinned = skinned_by(skin)
    return skinned.arm_bones if len(skinned.other_meshes.get(obj.name, ())) > 1 else set()


def hand_bones(armature: Object) -> list[Bone]:
    """The arm bones from which fingers branch. Under a hand, only a palm bone may branch again."""
    arms = skinned_by(armature).arm_bones
    forks = [
        bone
        for bone in armature.data.bones
        if bone.name in arms and sum(bool(child.children) for child in bone.children) >= 2
    ]
    above = {parent for fork in forks for parent in fork.parent_recursive[1:]}
    hands = [fork for fork in forks if fork not in above]
    return [hand for hand in hands if hand.parent not in hands]


@cached(scene_stamp)
def _known() -> dict[object, Skinned]:
    return {}


def _read(armature: Object, meshes: list[Object]) -> Skinned:
    bones = armature.data.bones
    carriers, joins = {}, set()
    for obj in meshes:
        carriers[obj], found = _carriers_and_joins(obj, max(_MOST_FACES // len(meshes), 100))
        joins |= found
    weighted = {bone for found in carriers.values() for bone in found} | {b for pair in joins for b in pair}
    arms = arm_bones(
        {bone.name: bone.parent.name if bone.parent else None for bone in bones}, sorted(weighted), joins
    )
    torso = {parent.name for bone in arms for parent in bones[bone].parent_recursive}

    def is_arms(obj: Object, found: Counter[str]) -> bool:
        others = found.keys() - arms
        if is_named_arms(obj) or (names.is_arm(obj.name) and found.keys() & arms):
            return not names.names_a_gun(others)
        if len(found) == 1 and _is_held(obj, carriers):
            return False
        return others <= torso and 4 * sum(found[bone] for bone in others) < found.total()

    arm_meshes = {obj.name for obj, found in carriers.items() if is_arms(obj, found)}
    others = {
        o.name: arms & found.keys() for o, found in carriers.items() if found and o.name not in arm_meshes
    }
    return Skinned(arms, arm_meshes, others)


def _is_held(obj: Object, carriers: dict[Object, Counter[str]]) -> bool:
    """Whether a mesh that lies on one arm bone is a gun, and not a watch or a piece of a jointed arm."""
    skins = [other for other, found in carriers.items() if len(found) > 1]
    is_large = any(obj.dimensions.length > 0.1 * skin.dimensions.length for skin in skins)
    return is_large or names.names_a_gun([obj.name])


def _carriers_and_joins(obj: Object, most: int) -> tuple[Counter[str], set[tuple[str, str]]]:
    """How many corners each bone leads, and the pairs of bones whose weights shift across a face."""
    groups = deforming_groups(obj)
    polygons, vertices = obj.data.polygons, obj.data.vertices
    carriers: Counter[str] = Counter()
    joins: set[tuple[str, str]] = set()
    for index in range(0, len(polygons) if groups else 0, len(polygons) // most + 1):
        corners = [
            {groups[entry.group]: entry.weight for entry in vertices[corner].groups if entry.group in groups}
            for corner in polygons[index].vertices[:4]
        ]
        carriers.update(max(found, key=found.__getitem__) for found in corners if any(found.values()))
        if corners.count(corners[0]) < len(corners):
            spans = {bone: [found.get(bone, 0) for found in corners] for bone in set().union(*corners)}
            joins.update(itertools.pairwise(sorted(b for b, w in spans.items() if max(w) - min(w) > 0.03)))
    return carriers, joins
