"""First-person arms as a control rig, for other files to link. At rest they hold the sample rifle."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import bpy
from mathutils import Vector

from . import gun, rifle, scene
from .modelling import Modeller, Point, Weights, circle, vector
from .palette import CLOTH, GLOVE, POLYMER
from .rigging import Bone, armature

COLLECTION = "Arms"
FINGERS = ("index", "middle", "ring", "little")


@dataclass(frozen=True)
class Arm:
    side: str
    shoulder: Vector
    elbow: Vector
    wrist: Vector
    back_of_hand: Vector
    digits: Mapping[str, Sequence[Point]]  # three joints and the tip

    @property
    def knuckles(self) -> Vector:
        return (vector(self.digits["index"][0]) + vector(self.digits["little"][0])) / 2

    def hand_bone(self, name: str, parent: str, deform: bool = False) -> Bone:
        """A bone that lies exactly where the hand does."""
        return Bone(name, parent, self.wrist, self.knuckles, self.back_of_hand, deform)


RIGHT = Arm(
    "R",
    shoulder=Vector((130, -290, -110)),
    elbow=Vector((155, -140, -305)),
    wrist=Vector((32, 44, -172)),
    back_of_hand=Vector((1, 0, 0)),
    digits={
        "thumb": [(22, 68, -150), (4, 88, -124), (-21, 106, -118), (-24, 138, -122)],
        "index": [(29, 130, -126), (26, 166, -119), (11, 186, -120), (-8, 186, -121)],
        "middle": [(29, 125, -148), (17, 153, -154), (-12, 151, -154), (-25, 130, -150)],
        "ring": [(28, 117, -168), (16, 142, -174), (-12, 140, -174), (-25, 120, -169)],
        "little": [(27, 108, -187), (15, 132, -193), (-8, 132, -193), (-22, 117, -189)],
    },
)
LEFT = Arm(
    "L",
    shoulder=Vector((-190, -120, -170)),
    elbow=Vector((-170, 150, -290)),
    wrist=Vector((-48, 346, -126)),
    back_of_hand=Vector((0.2, 0.1, -1)),
    digits={
        "thumb": [(-34, 372, -114), (-36, 398, -90), (-32, 424, -72), (-30, 452, -64)],
        "index": [(12, 432, -104), (32, 444, -82), (32, 451, -57), (22, 455, -41)],
        "middle": [(18, 412, -104), (34, 423, -79), (32, 430, -53), (20, 434, -38)],
        "ring": [(21, 392, -104), (34, 402, -80), (32, 409, -56), (22, 413, -41)],
        "little": [(22, 372, -104), (33, 381, -84), (32, 387, -65), (28, 391, -49)],
    },
)


def build() -> bpy.types.Object:
    scene.start(gun.FPS)
    collection = bpy.data.collections.new(COLLECTION)
    bpy.context.scene.collection.children.link(collection)
    origin = rifle.LAYOUT.grip
    root = Bone("Arms_Root", None, (0, -100, -200), deform=False)
    rig = armature("Arms", [root, *_bones(RIGHT), *_bones(LEFT)], origin, collection)
    rig.animation_data_create()
    shapes = Modeller()
    for arm in (RIGHT, LEFT):
        _sleeve(shapes, arm)
        _glove(shapes, arm)
        _add_ik(rig, arm.side)
    shapes.skin("Arms_Mesh", rig, origin)
    _dress_controls(rig)
    return rig


def _bones(arm: Arm) -> list[Bone]:
    side = arm.side
    reach = (arm.wrist - arm.shoulder).normalized()
    outwards = (arm.elbow - arm.shoulder - (arm.elbow - arm.shoulder).project(reach)).normalized()
    bones = [
        Bone(f"upper_arm_{side}", "Arms_Root", arm.shoulder, arm.elbow, outwards),
        Bone(f"forearm_{side}", f"upper_arm_{side}", arm.elbow, arm.wrist, outwards),
        arm.hand_bone(f"hand_{side}", f"forearm_{side}", deform=True),
        arm.hand_bone(f"IK_hand_{side}", "Arms_Root"),
        Bone(f"IK_elbow_{side}", "Arms_Root", arm.elbow + outwards * 250, deform=False),
    ]
    for digit, joints in arm.digits.items():
        parent = f"hand_{side}"
        for number, (head, tail) in enumerate(pairwise(joints), start=1):
            bones.append(Bone(f"{digit}_{number}_{side}", parent, head, tail, arm.back_of_hand))
            parent = bones[-1].name
    return bones


def _add_ik(rig: bpy.types.Object, side: str) -> None:
    reach = rig.pose.bones[f"forearm_{side}"].constraints.new("IK")
    reach.target, reach.subtarget = rig, f"IK_hand_{side}"
    reach.pole_target, reach.pole_subtarget = rig, f"IK_elbow_{side}"
    reach.pole_angle = math.pi / 2  # the upper arm's Z axis faces the pole
    reach.chain_count = 2
    turn = rig.pose.bones[f"hand_{side}"].constraints.new("COPY_ROTATION")
    turn.target, turn.subtarget = rig, f"IK_hand_{side}"


def _dress_controls(rig: bpy.types.Object) -> None:
    ring = _widget("WGT_Ring", [(0, 1, 0)])
    ball = _widget("WGT_Ball", [(1, 0, 0), (0, 1, 0), (0, 0, 1)])
    controls, deform = (rig.data.collections.new(name) for name in ("Controls", "Deform"))
    for bone in rig.pose.bones:
        (deform if bone.bone.use_deform else controls).assign(bone.bone)
        if not bone.bone.use_deform:
            bone.custom_shape = ring if "hand" in bone.name else ball
            bone.bone.color.palette = "THEME01" if bone.name.endswith("_R") else "THEME04"


def _widget(name: str, axes: Sequence[Point]) -> bpy.types.Object:
    sides = 16
    points = [point for axis in axes for point in circle((0, 0, 0), axis, 0.7, sides)]
    edges = [(i, i - i % sides + (i + 1) % sides) for i in range(len(points))]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, edges, [])
    return bpy.data.objects.new(name, mesh)


def _shared(first: str, second: str) -> Weights:
    return {first: 0.5, second: 0.5}


def _sleeve(shapes: Modeller, arm: Arm) -> None:
    upper, fore, hand = (f"{bone}_{arm.side}" for bone in ("upper_arm", "forearm", "hand"))
    above = [(-0.06, 34), (0.04, 55), (0.45, 54), (0.8, 48)]
    below = [(0.2, 47), (0.34, 48), (0.4, 43), (0.56, 43), (0.62, 38), (0.78, 36), (0.84, 31)]
    path = [arm.shoulder + (arm.elbow - arm.shoulder) * along for along, _ in above]
    path += [arm.elbow, *(arm.elbow.lerp(arm.wrist, along) for along, _ in below)]
    radii = [*(radius for _, radius in above), 52, *(radius for _, radius in below)]
    weights = [*[{upper: 1.0}] * len(above), _shared(upper, fore), *[{fore: 1.0}] * len(below)]
    shapes.part(upper, CLOTH).limb(path, radii, weights, sides=10)
    cuff = [arm.elbow.lerp(arm.wrist, along) for along in (0.83, 0.93)]
    shapes.part(fore, POLYMER).rod(cuff[0], cuff[1], (30, 31, 30, 28), sides=10)
    wrist = [cuff[0], cuff[1], arm.wrist, arm.wrist.lerp(arm.knuckles, 0.3)]
    weights = [{fore: 1.0}, {fore: 1.0}, _shared(fore, hand), {hand: 1.0}]
    shapes.part(hand, GLOVE).limb(wrist, (25, 26, 25, 17), weights, sides=10)


def _glove(shapes: Modeller, arm: Arm) -> None:
    hand = f"hand_{arm.side}"
    across = (vector(arm.digits["index"][0]) - vector(arm.digits["little"][0])).normalized()
    back = across.cross(arm.knuckles - arm.wrist).normalized()
    back *= math.copysign(1, back.dot(arm.back_of_hand))
    octagon = [(1, 0.5), (0.7, 1), (-0.7, 1), (-1, 0.5), (-1, -0.5), (-0.7, -1), (0.7, -1), (1, -0.5)]

    def section(along: float, width: float, depth: float, lift: float = 0) -> list[Vector]:
        centre = arm.wrist + (arm.knuckles - arm.wrist) * along + back * lift
        return [centre + across * (u * width) + back * (v * depth) for u, v in octagon]

    palm = [section(0, 23, 18), section(0.35, 38, 18), section(0.9, 43, 14), section(1.1, 39, 9)]
    shapes.part(hand, GLOVE).loft(palm)
    pad = [section(0.55, 24, 3, 15), section(0.7, 35, 5, 14), section(0.98, 37, 5, 11)]
    shapes.part(hand, POLYMER).loft(pad)
    for digit, joints in arm.digits.items():
        first, second, third = (f"{digit}_{number}_{arm.side}" for number in (1, 2, 3))
        tip, last = vector(joints[3]), vector(joints[2])
        path = [*joints[:3], last.lerp(tip, 0.85), tip + (tip - last) * 0.15]
        radii = (18, 14, 11.5, 10, 5.5) if digit == "thumb" else (11.5, 10.5, 9.6, 8.6, 4.5)
        weights = [_shared(hand, first), _shared(first, second), _shared(second, third), *[{third: 1.0}] * 2]
        shapes.part(hand, GLOVE).limb(path, radii, weights)
