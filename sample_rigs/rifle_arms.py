"""The rifle as a studio would set it up: shared arms linked from another file, and clips on both rigs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import bpy
from mathutils import Matrix, Vector

from ..addon.blender.actions import curves
from . import arms, gun, rifle, scene
from .keying import Key, Tracks, clip, key_tracks, open_with, recording, rotation
from .modelling import MM, vector
from .rigging import Bone

Influences = Mapping[tuple[str, str], Sequence[tuple[int, float]]]  # (bone, constraint): (frame, value)

GRAB, SEATED, RELEASE, END = 13, 47, 50, 66
IDLE_END = gun.IDLE["Body"][-1].frame

CAMERA_DIP = [
    Key(0),
    Key(14, (0, 3, -6), (-3.5, 1.2, -1)),
    Key(29, (-3, 4, -10), (-6, -1, 1.5)),
    Key(45, (0, 3, -6), (-4, 1, -1)),
    Key(48, (0, 2, -3), (-2.4, 2.2, -1.3), slam=True),
    Key(53, (0, 2, -4), (-3, 0.8, -0.8)),
    Key(END),
]
# The left hand's way from the handguard and back, as offsets from its hold on the seated magazine.
LEFT_HAND = [
    Key(7, (-45, 70, 0), (0, 0, -20)),
    Key(10, (-22, 8, -4)),
    Key(GRAB),
    Key(15, (0, 1, -30)),
    Key(17, (0, 3, -68)),
    Key(21, (-15, -70, -170), (-12, 0, 8)),
    Key(27, (-20, -300, -270), (-35, 0, 25)),
    Key(31, (-20, -310, -260), (-35, 0, 25)),
    Key(37, (-14, -50, -140), (-6, 0, 6)),
    Key(41, (0, 3, -68)),
    Key(44, (0, 1, -44)),
    Key(46, (0, 0, -22)),
    Key(SEATED),
    Key(RELEASE),
    Key(53, (-28, 14, -4)),
    Key(57, (-45, 85, 10), (0, 0, -20)),
]
HAND_SPACES: Influences = {
    ("IK_hand_L", "Grip_Magazine"): [
        (0, 0),
        (10, 0),
        (GRAB, 1),
        (15, 0),
        (46, 0),
        (SEATED, 1),
        (RELEASE, 1),
        (53, 0),
        (END, 0),
    ],
    ("IK_hand_L", "Grip_L"): [(0, 1), (1, 1), (7, 0), (57, 0), (63, 1), (END, 1)],
}
_CARRIED = [(0, 0), (GRAB, 1), (SEATED, 0), (END, 0)]
HANDOVER: Influences = {("Magazine", "Leave Gun"): _CARRIED, ("Magazine", "Left Hand"): _CARRIED}


def build(arms_file: Path) -> bpy.types.Object:
    scene.start(gun.FPS)
    extra_bones = [
        Bone("HP_Camera_Motion", "Root", gun.EYE, deform=False),
        arms.RIGHT.hand_bone("Grip_R", "Body"),
        arms.LEFT.hand_bone("Grip_L", "Body"),
        _magazine_grip(),
    ]
    weapon = gun.assemble("Rifle", rifle.LAYOUT, rifle.parts(), extra_bones)
    hands = _link_arms(arms_file)
    _attach(hands, weapon)
    _let_hand_carry_magazine(weapon, hands)
    _idle(weapon, hands)
    _reload(weapon, hands)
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
    for side, grip, influence in (("R", "Grip_R", 1), ("L", "Grip_Magazine", 0), ("L", "Grip_L", 1)):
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


def _reload(weapon: bpy.types.Object, hands: bpy.types.Object) -> None:
    with recording(weapon, "reload"), recording(hands, "reload_arms"):
        key_tracks(weapon, {"Body": rifle.RELOAD["Body"], "HP_Camera_Motion": CAMERA_DIP})
        _key_influences(weapon, HANDOVER, "CONSTANT")
        key_tracks(hands, _left_fingers())
        _key_left_hand(weapon, hands)
        _key_influences(hands, HAND_SPACES, "BEZIER")
        bpy.context.scene.frame_set(0)


def _left_fingers() -> Tracks:
    def opening(wide: float, holding: float) -> list[Key]:
        angles = [(0, 0), (6, wide), (10, wide), (GRAB, holding), (RELEASE, holding), (54, wide), (60, wide)]
        return [*(Key(frame, turn=(0, angle, 0)) for frame, angle in angles), Key(END)]

    tracks = {f"{finger}_1_L": opening(35, 0) for finger in arms.FINGERS}
    tracks |= {f"{finger}_2_L": opening(18, -22) for finger in arms.FINGERS}
    return {**tracks, "thumb_1_L": opening(-40, -42)}


def _key_left_hand(weapon: bpy.types.Object, hands: bpy.types.Object) -> None:
    control, body = hands.pose.bones["IK_hand_L"], weapon.pose.bones["Body"]
    hold = weapon.data.bones["Grip_Magazine"].matrix_local
    places = {0: Matrix.Identity(4), END: Matrix.Identity(4)}
    for key in LEFT_HAND:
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


def _key_influences(rig: bpy.types.Object, influences: Influences, interpolation: str) -> None:
    for (bone, name), keys in influences.items():
        constraint = rig.pose.bones[bone].constraints[name]
        for frame, value in keys:
            constraint.influence = value
            constraint.keyframe_insert("influence", frame=frame, group=bone)
    for curve in curves(cast(bpy.types.Action, rig.animation_data.action)):
        if curve.data_path.endswith(".influence"):
            for point in curve.keyframe_points:
                point.interpolation = interpolation  # type: ignore[assignment]
