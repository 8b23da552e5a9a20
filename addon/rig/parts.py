"""The parts of a gun that a hand can take: a bone or an object."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import bpy
from bpy.types import Object

from ...core.errors import InputError, suggest
from ...core.rig import names
from ..blender import channels, relations
from .arms import skinned_by
from .hands import hands_of
from .rig import Rig

HELPER = "Gunfeel_"  # starts the name of a bone that is only mechanism

_BODY = 0.7  # of the longest mesh's length; an object that long is the gun's body
# The likelier first.
_MAGAZINE_WORDS = ({"magazine", "mag"}, {"clip", "speedloader"}, {"shell", "round", "cartridge", "bullet"})


class Part(NamedTuple):
    obj: Object
    bone: str = ""  # empty for the object itself

    @property
    def name(self) -> str:
        return self.bone or self.obj.name

    @property
    def holder(self) -> Any:
        """The pose bone or the object, which has the transform and the constraints."""
        return self.obj.pose.bones[self.bone] if self.bone else self.obj

    def path(self, channel: str) -> str:
        return channels.bone_path(self.bone, channel) if self.bone else channel


def parts_of(rig: Rig) -> list[Part]:
    """The gun's own bones and rigid objects, the bones first."""
    found = []
    for armature in (obj for obj in rig.armatures if rig.role(obj) != "ARMS"):
        arms = skinned_by(armature).arm_bones
        controls = {hand.control for hand in hands_of(rig).values() if hand.armature == armature}
        own = (bone.name for bone in armature.data.bones if bone.name not in arms | controls)
        found += [Part(armature, n) for n in own if not (names.is_spec_bone(n) or n.startswith(HELPER))]
    rigid = (obj for obj in rig.objects if obj.type != "ARMATURE" and not relations.skin_of(obj))
    return found + [Part(obj) for obj in rigid if rig.role(obj) != "ARMS" and _carries_geometry(obj)]


def part_named(rig: Rig, name: str) -> Part:
    parts = parts_of(rig)
    if found := next((part for part in parts if part.name == name), None):
        return found
    raise InputError(f"The gun has no bone or loose part '{name}'. {suggest(name, [p.name for p in parts])}")


def selected_name() -> str:
    """The active bone in Pose Mode, or else the active object, if it is selected."""
    obj = bpy.context.view_layer.objects.active
    if obj and obj.mode == "POSE" and (bone := obj.data.bones.active):
        # Blender 5 moved selection from the bone to the pose bone.
        is_selected = (bone if hasattr(bone, "select") else obj.pose.bones[bone.name]).select
        return bone.name if is_selected else ""
    return obj.name if obj and obj.select_get() else ""


def loose_parts(rig: Rig) -> list[Part]:
    """The parts that can leave the gun: not its body, nor a bone that moves no geometry."""
    body = set(placing(Part(rig.main, names.SIGHT))) if names.SIGHT in rig.main.data.bones else set()
    meshes = [obj for obj in rig.parts if rig.role(obj) != "ARMS"]
    sizes = {obj: max(obj.dimensions[:]) for obj in meshes}
    body |= {Part(obj) for obj, size in sizes.items() if size > _BODY * max(sizes.values())}
    skins = {obj: relations.skin_of(obj) for obj in meshes}
    used = {Part(o.parent, bone) for o in rig.objects if o.parent and (bone := relations.parent_bone(o))}
    used |= {
        Part(skin, b) for o, skin in skins.items() if skin for b in relations.deforming_groups(o).values()
    }
    used |= {Part(p.obj, above.name) for p in used for above in p.holder.parent_recursive}
    return [part for part in parts_of(rig) if part not in body and (part in used or not part.bone)]


def guess_magazine(parts: list[Part]) -> Part | None:
    """The part that is named as a magazine, or else a round. A bone wins, then the shortest name."""
    for words in _MAGAZINE_WORDS:
        if found := [part for part in parts if names.words(part.name) & words]:
            others = {"release", "catch", "well", "button", "spring", "follower"}
            if found := [part for part in found if not names.words(part.name) & others]:
                return min(found, key=lambda part: (not part.bone, len(part.name)))
    return None


def placing(part: Part) -> Iterator[Part]:
    """The part, and every bone and object that Blender evaluates to place it."""
    seen = [part]
    for link in seen:
        yield link
        seen += [found for found in dict.fromkeys(_placed_by(link)) if found not in seen]


def _placed_by(part: Part) -> Iterator[Part]:
    obj, holder = part.obj, part.holder
    constraints = list(holder.constraints)  # Blender orders its work by muted ones too
    if part.bone:
        yield Part(obj, holder.parent.name if holder.parent else "")
        for tip in (bone for bone in obj.pose.bones if any(c.type == "IK" for c in bone.constraints)):
            for reach in (c for c in tip.constraints if c.type == "IK"):
                constraints += [reach] * (holder in [tip, *tip.parent_recursive][: reach.chain_count or None])
    elif obj.parent:
        yield Part(obj.parent, relations.parent_bone(obj) or "")
    for target, bone in (found for constraint in constraints for found in relations.targets(constraint)):
        yield Part(target, bone if bone and bone in target.data.bones else "")


def _carries_geometry(obj: Object) -> bool:
    below = [obj, *obj.children_recursive]
    return any(map(relations.has_surface, below)) and not any(found.type == "ARMATURE" for found in below)
