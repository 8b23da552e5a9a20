"""The rifle as a studio would set it up: shared arms linked from another file, and clips on both rigs."""

from dataclasses import replace
from pathlib import Path
from typing import cast

import bpy
from mathutils import Matrix, Vector

from ..addon.blender.actions import curves
from . import arms, gun, rifle, scene
from . import rifle_arms_moves as moves
from .keying import Key, clip, key_tracks, open_with, recording, rotation
from .modelling import MM, Point, vector
from .rigging import Bone

IDLE_END = gun.IDLE["Body"][-1].frame


def build(arms_file: Path) -> bpy.types.Object:
    scene.start(gun.FPS)
    extra_bones = [
        Bone("HP_Camera_Motion", "Root", gun.EYE, deform=False),
        arms.RIGHT.hand_bone("Grip_R", "Body"),
        arms.LEFT.hand_bone("Grip_L", "Body"),
        _magazine_grip(),
        _handle_grip(),
    ]
    weapon = gun.assemble("Rifle", rifle.LAYOUT, rifle.parts(), extra_bones)
    hands = _link_arms(arms_file)
    _attach(hands, weapon)
    _let_hand_carry_magazine(weapon, hands)
    _idle(weapon, hands)
    clip(weapon, "fire", rifle.FIRE)
    clip(weapon, "fire_last", moves.FIRE_LAST)
    for name, move in moves.MOVES.items():
        _record(weapon, hands, name, move)
    open_with(weapon, "idle")
    open_with(hands, "idle_arms")
    library = bpy.data.libraries[0]
    library.filepath = " " * 1000  # a shorter path would leave the end of the absolute one in the file
    library.filepath = f"//{arms_file.name}"
    return weapon


def _magazine_grip() -> Bone:
    """The left hand's hold on the handguard, turned thumb up and moved to the seated magazine."""
    turn = rotation((12, 0, 0)).to_matrix() @ Matrix(((0, 0, 1), (1, 0, 0), (0, 1, 0)))
    hand = arms.LEFT
    wrist, knuckles = (
        turn @ (point - Vector((0, 400, -92))) + Vector((-13, 260, -204))
        for point in (hand.wrist, hand.knuckles)
    )
    turned = replace(hand.hand_bone("Grip_Magazine", "Body"), head=wrist, tail=knuckles)
    return replace(turned, up=turn @ hand.back_of_hand)


def _handle_grip() -> Bone:
    """The left hand's hold on the charging handle, which it rides."""
    hold, turn = _magazine_grip(), rotation(moves.ON_HANDLE.turn)
    wrist = vector(hold.head) + vector(moves.ON_HANDLE.move)
    knuckles = wrist + turn @ (vector(cast(Point, hold.tail)) - vector(hold.head))
    return Bone("Grip_Handle", "Charging_Handle", wrist, knuckles, turn @ vector(hold.up), deform=False)


def _link_arms(path: Path) -> bpy.types.Object:
    with bpy.data.libraries.load(str(path), link=True) as (_, wanted):
        wanted.collections = [arms.COLLECTION]
    context = bpy.context
    override = wanted.collections[0].override_hierarchy_create(
        context.scene, context.view_layer, do_fully_editable=True
    )
    return next(obj for obj in override.objects if obj.type == "ARMATURE")


def _attach(hands: bpy.types.Object, weapon: bpy.types.Object) -> None:
    hands.parent, hands.parent_type, hands.parent_bone = weapon, "BONE", "HP_Root"
    # A bone's children hang from its tail.
    hands.matrix_parent_inverse = Matrix.Translation(-weapon.data.bones["HP_Root"].tail_local)
    holds = ("R", "Grip_R", 1), ("L", "Grip_Magazine", 0), ("L", "Grip_Handle", 0), ("L", "Grip_L", 1)
    for side, grip, influence in holds:
        hold = hands.pose.bones[f"IK_hand_{side}"].constraints.new("COPY_TRANSFORMS")
        hold.name, hold.target, hold.subtarget, hold.influence = grip, weapon, grip, influence


def _let_hand_carry_magazine(weapon: bpy.types.Object, hands: bpy.types.Object) -> None:
    constraints, bones = weapon.pose.bones["Magazine"].constraints, weapon.data.bones
    # Child Of adds to a bone's own parent. Alone, it would move the magazine twice whenever the gun moves.
    # So first put it at the armature's origin, by copying the local transform of a bone that is never posed.
    leave = constraints.new("COPY_TRANSFORMS")
    leave.name, leave.target, leave.subtarget, leave.influence = "Leave Gun", weapon, "Grip_Magazine", 0
    leave.target_space, leave.owner_space = "LOCAL", "POSE"
    carry = constraints.new("CHILD_OF")
    carry.name, carry.target, carry.subtarget, carry.influence = "Left Hand", hands, "hand_L", 0
    carry.inverse_matrix = bones["Grip_Magazine"].matrix_local.inverted() @ bones["Magazine"].matrix_local
    carry.set_inverse_pending = False


def _idle(weapon: bpy.types.Object, hands: bpy.types.Object) -> None:
    clip(weapon, "idle", gun.IDLE, loop=True)
    elbow = [Key(0), Key(40, (0, 0, 14)), Key(IDLE_END)]
    tracks = {"IK_elbow_L": elbow, "IK_elbow_R": elbow}
    for order, finger in enumerate(reversed(arms.FINGERS)):
        at = 30 + 3 * order
        tracks[f"{finger}_1_L"] = [Key(0), Key(at), Key(at + 8, turn=(0, 16, 0)), Key(at + 14), Key(IDLE_END)]
    clip(hands, "idle_arms", tracks, loop=True)


def _record(weapon: bpy.types.Object, hands: bpy.types.Object, name: str, move: moves.Move) -> None:
    """Keys one move on both rigs."""
    with recording(weapon, name), recording(hands, f"{name}_arms"):
        key_tracks(weapon, move.gun)
        _key_influences(weapon, move.handover, "CONSTANT")
        key_tracks(hands, move.arms)
        if move.left_hand:
            _key_left_hand(weapon, hands, move)
        _key_influences(hands, move.hand_spaces, "BEZIER")
        bpy.context.scene.frame_set(0)


def _key_left_hand(weapon: bpy.types.Object, hands: bpy.types.Object, move: moves.Move) -> None:
    control, body = hands.pose.bones["IK_hand_L"], weapon.pose.bones["Body"]
    hold = weapon.data.bones["Grip_Magazine"].matrix_local
    places = {0: Matrix.Identity(4), move.gun["Body"][-1].frame: Matrix.Identity(4)}
    for key in move.left_hand:
        bpy.context.scene.frame_set(key.frame)
        place = Matrix.LocRotScale(
            hold.translation + vector(key.move) * MM, rotation(key.turn) @ hold.to_quaternion(), None
        )
        on_gun = body.matrix @ body.bone.matrix_local.inverted() @ place
        places[key.frame] = control.bone.matrix_local.inverted() @ on_gun
    for frame, place in places.items():
        control.matrix_basis = place
        control.keyframe_insert("location", frame=frame, group=control.name)
        control.keyframe_insert("rotation_quaternion", frame=frame, group=control.name)


def _key_influences(rig: bpy.types.Object, influences: moves.Influences, interpolation: str) -> None:
    for (bone, name), keys in influences.items():
        constraint = rig.pose.bones[bone].constraints[name]
        for frame, value in keys:
            constraint.influence = value
            constraint.keyframe_insert("influence", frame=frame, group=bone)
    for curve in curves(cast(bpy.types.Action, rig.animation_data.action)):
        if curve.data_path.endswith(".influence"):
            for point in curve.keyframe_points:
                point.interpolation = interpolation  # type: ignore[assignment]
