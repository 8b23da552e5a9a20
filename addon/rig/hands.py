"""A rig's hands, and the controls that move them."""

from typing import Any, NamedTuple

from bpy.types import Object, PoseBone

from ...core.rig import names
from ..blender import relations
from .arms import hand_bones
from .rig import Rig


class Hand(NamedTuple):
    armature: Object
    bone: str  # the one that deforms the hand
    control: str  # the bone that an animator moves: the arm's IK target, or without IK the hand itself


def hands_of(rig: Rig) -> dict[str, Hand]:
    """The rig's hands, under "left" and "right". A side without a hand is missing."""
    found = [
        Hand(armature, bone.name, control_of(armature, bone.name) or bone.name)
        for armature in rig.armatures
        for bone in hand_bones(armature)
    ]
    hands: dict[str, Hand] = {}
    unnamed = []
    for hand in found:
        if side := names.side_of(hand.control) or names.side_of(hand.bone):
            hands.setdefault(side, hand)
        else:
            unnamed.append(hand)
    unnamed.sort(key=lambda hand: -_rightwards(rig, hand))
    return hands | dict(zip((side for side in ("right", "left") if side not in hands), unnamed, strict=False))


def reach_of(armature: Object, hand: str) -> tuple[PoseBone, Any] | None:
    """The IK constraint that places a hand, after the bone that holds it.

    In a control rig it is not on the arm that deforms, but on a chain which that arm copies.
    """
    bones = armature.pose.bones
    seen = [bones[hand]]
    for bone in seen:
        for constraint in (c for c in bone.constraints if not c.mute):
            inside = [name for target, name in relations.targets(constraint) if target == armature]
            if constraint.type == "IK" and constraint.target == armature and constraint.subtarget in bones:
                return bone, constraint
            seen += [bones[name] for name in inside if name in bones and bones[name] not in seen]
        seen += [bone.parent] if bone.parent and bone.parent not in seen else []
    return None


def control_of(armature: Object, hand: str) -> str | None:
    """The bone that moves a hand by IK, if there is one."""
    reach = reach_of(armature, hand)
    return handle_of(armature.pose.bones[reach[1].subtarget]) if reach else None


def handle_of(target: PoseBone) -> str:
    """The bone by which an animator moves a target: itself, or the parent of one that is mere mechanism."""
    line = [target, *target.parent_recursive]
    return next((bone for bone in line if not bone.name.startswith(("MCH", "ORG"))), target).name


def _rightwards(rig: Rig, hand: Hand) -> float:
    """How far to the player's right the hand's forearm starts."""
    bone, eye = hand.armature.pose.bones[hand.bone], rig.main.pose.bones.get(names.CAMERA_IRON)
    place = hand.armature.matrix_world @ (bone.parent or bone).head
    return ((rig.main.matrix_world @ eye.matrix).inverted_safe() @ place if eye else place).x
