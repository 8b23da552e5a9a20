"""A swordsman, 1.8 m tall, for frame events and combos. He has no weapon bones, so he is a character."""

import math
from collections.abc import Sequence

import bpy
from mathutils import Matrix, Vector

from . import scene
from .keying import open_with
from .modelling import Modeller, Part, mirrored
from .palette import BRASS, CRIMSON, GLOVE, GUNMETAL, SHADOW, STEEL, TUNIC
from .posing import pose_clip
from .rigging import Bone, armature
from .swordsman_moves import LOOPS, MOVES

FPS = 60
SIDES = {"R": 1, "L": -1}
ARM = ((225, 0, 1430), (255, -30, 1145), (270, 0, 885), (272, 5, 790))
LEG = ((100, 0, 930), (105, 30, 500), (110, 0, 90), (110, 170, 20))
FIST_X, FIST_Z = 271, 835
GUARD_Y, TIP_Y = 85, 960


def build(sword_apart: bool = False) -> bpy.types.Object:
    """Builds him with all his clips. `sword_apart` makes the sword an object of its own."""
    scene.start(FPS)
    rig = armature("Swordsman", _bones())
    shapes = Modeller()
    _torso(shapes)
    _helmet(shapes)
    sword = Modeller() if sword_apart else shapes
    _sword(sword)
    for side in SIDES:
        _arm(shapes, side)
        _leg(shapes, side)
    meshes = [shapes.skin("Swordsman_Mesh", rig), *([sword.skin("Sword", rig)] if sword_apart else [])]
    for name, poses in (LOOPS | MOVES).items():
        pose_clip(rig, name, poses, loop=name in LOOPS)
    # Blender's characters face -Y. Keys are relative to their bones, so they turn too.
    for data in (rig.data, *(mesh.data for mesh in meshes)):
        data.transform(Matrix.Rotation(math.pi, 4, "Z"))
    open_with(rig, "idle")
    return rig


def _joints(chain: Sequence[tuple[int, int, int]], side: str) -> list[Vector]:
    return [Vector((x * SIDES[side], y, z)) for x, y, z in chain]


def _bones() -> list[Bone]:
    ahead = (0, 1, 0)
    bones = [
        Bone("root", None, (0, 0, 0), (0, -300, 0), deform=False),
        Bone("hips", "root", (0, 0, 960), (0, 0, 1090), ahead),
        Bone("chest", "hips", (0, 0, 1090), (0, 0, 1500), ahead),
        Bone("head", "chest", (0, 0, 1520), (0, 0, 1780), ahead),
        Bone("blade", "hand_R", (FIST_X, GUARD_Y, FIST_Z), (FIST_X, TIP_Y, FIST_Z)),
    ]
    limbs = (("chest", ARM, ("upper_arm", "forearm", "hand")), ("hips", LEG, ("thigh", "shin", "foot")))
    for side in SIDES:
        for parent, chain, names in limbs:
            joints = _joints(chain, side)
            for index, name in enumerate(names):
                bones.append(Bone(f"{name}_{side}", parent, joints[index], joints[index + 1], ahead))
                parent = bones[-1].name
    return bones


def _stack(part: Part, levels: Sequence[tuple[float, float, float]], y: float = 0) -> None:
    """An upright shape from levels of (height, half width, half depth)."""
    outline = mirrored([(0, 1.1), (0.65, 0.9), (1, 0.4), (1, -0.4), (0.65, -0.9), (0, -1)])
    part.loft([[(u * width, y + v * depth, z) for u, v in outline] for z, width, depth in levels])


def _torso(shapes: Modeller) -> None:
    _stack(shapes.part("hips", TUNIC), [(810, 205, 140), (960, 172, 118), (1060, 145, 102), (1130, 120, 85)])
    _stack(shapes.part("hips", BRASS), [(795, 211, 145), (820, 206, 142)])
    _stack(shapes.part("hips", GUNMETAL), [(770, 150, 90), (796, 200, 134)])
    _stack(shapes.part("hips", GLOVE), [(1010, 166, 117), (1070, 153, 110)])
    shapes.part("hips", BRASS).box((112, 134), (1008, 1072), 70, 6)
    _stack(shapes.part("chest", TUNIC), [(1040, 120, 85), (1110, 146, 102), (1250, 165, 112)])
    plate = [(1160, 158, 114), (1320, 196, 142), (1430, 205, 122), (1495, 120, 80)]
    _stack(shapes.part("chest", STEEL), plate)
    _stack(shapes.part("chest", CRIMSON), [(1465, 118, 104), (1505, 122, 112), (1550, 80, 78)])
    shapes.part("chest", BRASS).bar(mirrored([(0, 1270), (38, 1330), (0, 1390)]), (135, 162), 8)


def _helmet(shapes: Modeller) -> None:
    levels = [(1535, 80, 92), (1590, 100, 112), (1710, 102, 114), (1765, 72, 84), (1785, 25, 30)]
    _stack(shapes.part("head", STEEL), levels, y=8)
    _stack(shapes.part("head", BRASS), [(1688, 105, 117), (1706, 105, 117)], y=8)
    _stack(shapes.part("head", SHADOW), [(1650, 96, 80), (1676, 96, 80)], y=49)
    shapes.part("head", SHADOW).box((110, 135), (1585, 1660), 22)
    crest = [(90, 1745), (70, 1792), (0, 1800), (-110, 1790), (-185, 1710), (-195, 1590), (-110, 1690)]
    shapes.part("head", CRIMSON).slab(crest, 36, 9)


def _arm(shapes: Modeller, side: str) -> None:
    shoulder, elbow, wrist, _ = _joints(ARM, side)
    upper, fore = f"upper_arm_{side}", f"forearm_{side}"
    shapes.part(upper, STEEL).ball(shoulder + Vector((SIDES[side] * 10, 0, 0)), 92)
    shapes.part(upper, TUNIC).rod(shoulder, elbow, (62, 64, 50))
    shapes.part(fore, GUNMETAL).ball(elbow, 57)
    shapes.part(fore, STEEL).rod(elbow.lerp(wrist, 0.15), wrist, (56, 58, 48, 42))
    glove = shapes.part(f"hand_{side}", GLOVE)
    glove.ball(wrist, 44)
    glove.box((-50, 58), (FIST_Z - 48, FIST_Z + 42), 80, 16, x=SIDES[side] * FIST_X)


def _leg(shapes: Modeller, side: str) -> None:
    hip, knee, ankle, _ = _joints(LEG, side)
    shin = f"shin_{side}"
    shapes.part(f"thigh_{side}", GUNMETAL).rod(hip, knee, (84, 84, 64))
    shapes.part(f"thigh_{side}", TUNIC).rod(hip, hip.lerp(knee, 0.45), (86, 92))
    shapes.part(shin, STEEL).ball(knee + Vector((0, 8, 0)), 73)
    shapes.part(shin, GLOVE).rod(knee.lerp(ankle, 0.12), ankle, (72, 72, 58, 52))
    boot = [(-70, 0), (195, 0), (190, 45), (60, 105), (45, 135), (-58, 135)]
    shapes.part(f"foot_{side}", GLOVE).slab(boot, 112, 14, x=ankle.x)


def _sword(shapes: Modeller) -> None:
    diamond = ((1, 0), (0, 1), (-1, 0), (0, -1))
    sections = ((GUARD_Y, 8, 40), (TIP_Y - 130, 6, 32), (TIP_Y, 0.5, 0.5))
    rings = [[(FIST_X + u * thick, y, FIST_Z + v * wide) for u, v in diamond] for y, thick, wide in sections]
    shapes.part("blade", STEEL).loft(rings)
    brass = shapes.part("blade", BRASS)
    brass.box((GUARD_Y - 22, GUARD_Y + 4), (FIST_Z - 115, FIST_Z + 115), 34, 7, x=FIST_X)
    brass.ball((FIST_X, -115, FIST_Z), 28)
    shapes.part("blade", CRIMSON).lathe([(-105, 16), (GUARD_Y - 20, 18)], FIST_Z, x=FIST_X, sides=8)
