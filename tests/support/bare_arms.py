"""Arms as a download has them: in a T-pose, with no controls. Plain data first, and then as a file."""

import itertools

import numpy as np
from gunfeel.core.rig.hands.anatomy import Skeleton

# The left arm, with its palm down and its thumb towards -Y. Each digit has three joints and a tip.
SHOULDER, ELBOW, WRIST = np.array([(0.18, 0, 1.45), (0.46, 0.01, 1.45), (0.72, 0, 1.45)])
DIGITS = {
    "Thumb": [(0.025, -0.022, -0.012), (0.055, -0.05, -0.026), (0.08, -0.066, -0.034), (0.104, -0.08, -0.04)],
    "Index": [(x, -0.03, 0) for x in (0.094, 0.136, 0.161, 0.184)],
    "Middle": [(x, -0.009, 0) for x in (0.096, 0.141, 0.168, 0.19)],
    "Ring": [(x, 0.011, 0) for x in (0.091, 0.133, 0.159, 0.181)],
    "Pinky": [(x, 0.03, 0) for x in (0.083, 0.116, 0.136, 0.156)],
}
FINGER = 0.009


def limbs(side):
    """Each bone's Mixamo name, parent, head, tail and radius."""
    word, mirror = side.title(), np.array([1 if side == "left" else -1, 1, 1])
    hand = f"mixamorig:{word}Hand"
    yield f"mixamorig:{word}Arm", "mixamorig:Spine", SHOULDER * mirror, ELBOW * mirror, 0.045
    yield f"mixamorig:{word}ForeArm", f"mixamorig:{word}Arm", ELBOW * mirror, WRIST * mirror, 0.028
    yield (
        hand,
        f"mixamorig:{word}ForeArm",
        WRIST * mirror,
        (WRIST + np.array([0.09, 0, 0])) * mirror,
        (0.038, 0.013),
    )
    for digit, joints in DIGITS.items():
        for number, (head, tail) in enumerate(itertools.pairwise((WRIST + joints) * mirror), start=1):
            parent = hand if number == 1 else f"{hand}{digit}{number - 1}"
            yield f"{hand}{digit}{number}", parent, head, tail, FINGER


def tube(head, tail, radius, rings=2, sides=8):
    """Rings of points round a bone. Two radii give its width and its height."""
    across = np.cross(tail - head, (0, 0, 1))
    up = np.cross(across, tail - head)
    axes = np.array([across / np.linalg.norm(across), up / np.linalg.norm(up)])
    angles = np.arange(sides) * 2 * np.pi / sides
    ring = (np.column_stack([np.cos(angles), np.sin(angles)]) * radius) @ axes
    return np.linspace(head, tail, rings)[:, None] + ring


def skeleton(matrix=None, is_named=True):
    """The skeleton, moved by a matrix, and each bone's name in it by its Mixamo name."""
    bones = [*limbs("left"), *limbs("right")]
    name = {bone[0]: bone[0] if is_named else f"Bone.{number:03}" for number, bone in enumerate(bones)}
    matrix = np.eye(4) if matrix is None else matrix

    def moved(points):
        return points @ matrix[:3, :3].T + matrix[:3, 3]

    return Skeleton(
        {name[bone]: name.get(parent) for bone, parent, *_ in bones},
        {name[bone]: moved(head) for bone, _, head, *_ in bones},
        {name[bone]: moved(tube(*shape, rings=12, sides=16).reshape(-1, 3)) for bone, _, *shape in bones},
    ), name


def build(scale=1.0, has_leg=False):
    """The arms in Blender's scene, as one mesh, with a clip of their own."""
    import bpy

    from . import guns

    bones = [*limbs("left"), *limbs("right")]
    bones += [
        ("mixamorig:LeftLeg", "mixamorig:Spine", np.array([0.1, 0, 1]), np.array([0.1, 0.1, 0]), 0.07)
    ] * has_leg
    layout = {name: (parent, tuple(head * scale)) for name, parent, head, *_ in bones}
    armature = guns.armature("Body", {"mixamorig:Spine": (None, (0, 0, 1.3 * scale))} | layout)
    skin(
        armature,
        [(name, head * scale, tail * scale, np.multiply(r, scale)) for name, _, head, tail, r in bones],
    )
    guns.key(armature, "Wave", {guns.bone("mixamorig:Spine"): {0: (0, 0, 0), 10: (0, 0, 0.1 * scale)}})
    bpy.context.view_layer.update()
    return armature


def skin(armature, limbs):
    import bpy

    from . import guns

    points = np.array([tube(*shape) for _, *shape in limbs])
    sides = [(i, 8 + i, 8 + (i + 1) % 8, (i + 1) % 8) for i in range(8)]
    faces = [*sides, range(8), range(15, 7, -1)]
    mesh = bpy.data.meshes.new("Skin")
    every = [[16 * number + corner for corner in face] for number in range(len(limbs)) for face in faces]
    mesh.from_pydata(points.reshape(-1, 3).tolist(), [], every)
    obj = guns.add("Skin", mesh)
    for number, (name, *_) in enumerate(limbs):
        obj.vertex_groups.new(name=name).add(range(16 * number, 16 * number + 16), 1, "REPLACE")
    obj.parent = armature
    obj.modifiers.new("Armature", "ARMATURE").object = armature
    return obj
