"""Making arms from another file ready to animate: life size, and with IK controls."""

import itertools
import math
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from mathutils import Matrix, Quaternion

from ....core.errors import AssetError
from ....core.maths.transforms import Array, unit
from ....core.rig.findings import distance_text
from ....core.rig.hands.anatomy import HAND, LIFE_SIZES, Arm, Skeleton
from ....core.rig.hands.parts import Gun
from ...blender import relations
from ...blender.state import edit_mode
from ...rig.arms import forget_skins
from ...rig.hands import control_of
from ...rig.rig import Rig
from ...rig.shapes import read_shapes
from ...rig.stage import staged
from .reading import read_arms

_READY_BEND = math.radians(25)  # IK cannot tell which way a straight arm bends


def shoulder_control(side: str) -> str:
    return f"IK_shoulder_{side[0].upper()}"


def make_ready(armature: Object, metres: float, gun: Gun) -> list[str]:
    """Resizes arms that do not suit the gun, and gives controls to those without. Returns what it did."""
    done, (_, arms) = [], _read(armature)
    if not arms:
        raise AssetError(f"'{armature.name}' has no arm with a forearm, a thumb and a finger.")
    size = max(arm.size for arm in arms.values())
    wanted = size if LIFE_SIZES[0] <= size <= LIFE_SIZES[1] else HAND
    if gun.oversize > 1:
        wanted, length = HAND * gun.oversize, distance_text(gun.length / gun.oversize)
        done.append(
            f"Made the arms {gun.oversize:.1f} times life size, since no real hand closes round this grip. "
            f"If the gun is too large, start again and conform it to about {length}."
        )
    elif wanted != size:
        done.append(f"Resized the arms, whose hands were {distance_text(size)} long, to life size.")
    armature.scale = armature.scale * (wanted / size)
    if any(control_of(armature, arm.hand) for arm in arms.values()):
        return done
    _apply_transform(armature)
    skeleton, arms = _read(armature)
    with edit_mode(armature) as bones:
        _remove_strangers(bones, skeleton, list(arms.values()))
        made = [(arm, *_add_bones(bones, arm, 1 / metres)) for arm in arms.values()]
    shape = _ring()
    for bone in armature.pose.bones:
        bone.custom_shape = None  # an importer's ball, which would hide the fingers
    for arm, chain, controls in made:
        _add_ik(armature, arm, chain, controls)
        for name in controls:
            armature.pose.bones[name].custom_shape = shape
            armature.data.bones[name].color.palette = "THEME01" if arm.side == "right" else "THEME04"
    forget_skins()
    return [*done, "Added IK controls for the hands, elbows and shoulders."]


def _read(armature: Object) -> tuple[Skeleton, dict[str, Arm]]:
    bpy.context.view_layer.update()
    rig = Rig(cast(Scene, bpy.context.scene), armature, [armature, *armature.children_recursive])
    with staged(rig) as stage:
        return read_arms(stage, armature, read_shapes(stage, rig.parts))


def _apply_transform(armature: Object) -> None:
    bpy.context.view_layer.update()
    worlds = {obj: obj.matrix_world.copy() for obj in (armature, *armature.children)}
    for obj, world in worlds.items():
        if obj == armature:
            obj.data.transform(world)
        elif not relations.parent_bone(obj):
            cast(Mesh, obj.data).transform(world, shape_keys=True)
        obj.matrix_basis = Matrix()
    _put_back({obj: world for obj, world in worlds.items() if relations.parent_bone(obj)})


def _put_back(worlds: dict[Object, Matrix]) -> None:
    bpy.context.view_layer.update()
    for obj, world in worlds.items():
        obj.matrix_world = world


def _remove_strangers(bones: Any, skeleton: Skeleton, arms: list[Arm]) -> None:
    """Removes the bones of a gun or of legs, which have nothing left to move."""
    needed = {*skeleton.skin, *(bone for arm in arms for bone in skeleton.below(arm.hand))}
    needed |= {above for bone in needed for above in skeleton.above(bone)}
    for bone in [bone for bone in bones if bone.name not in needed]:
        bones.remove(bone)


def _add_bones(bones: Any, arm: Arm, units: float) -> tuple[list[str], list[str]]:
    """Points each bone at the next joint, as IK needs. Returns the arm's chain and its new controls."""
    shoulder, elbow, wrist = arm.joints * units
    letter, size, back = arm.side[0].upper(), arm.size * units, arm.axes[:, 2]

    def new(name: str, head: Array, along: Array, parent: Any = None) -> Any:
        bone = bones.new(name)
        bone.head, bone.tail, bone.parent, bone.use_deform = head, head + along, parent, False
        return bone

    chain = [bones[name] for name in (*arm.upper, *arm.fore)]
    for bone in bones:
        bone.use_connect = False
    if not arm.upper:
        chain.insert(0, new(f"upper_arm_{letter}", shoulder, elbow - shoulder))
        chain[1].parent = chain[0]
    for bone, below in itertools.pairwise([*chain, bones[arm.hand]]):
        _point(bone, below.head)
    knuckles = np.mean([digit.joints[0] for digit in arm.digits[1:]], axis=0) * units
    _point(bones[arm.hand], knuckles)
    for digit in arm.digits:
        for name, joint in zip(digit.bones, digit.joints[1:], strict=True):
            _point(bones[name], joint * units)
    hand = new(f"IK_hand_{letter}", wrist, knuckles - wrist)
    hand.roll = bones[arm.hand].roll
    pole = new(f"IK_elbow_{letter}", elbow + _elbow_faces(arm) * size, back * size / 4)
    mover = new(shoulder_control(arm.side), shoulder, unit(elbow - shoulder) * size / 2)
    # A collarbone comes along, so that the skin over it does not stretch.
    top = chain[0]
    while (
        top.parent and len(top.parent.children) == 1 and (top.parent.head - chain[0].head).length < 1.5 * size
    ):
        top = top.parent
    mover.parent, top.parent = top.parent, mover
    return [bone.name for bone in chain], [hand.name, pole.name, mover.name]


def _point(bone: Any, tail: Any) -> None:
    up = bone.z_axis.copy()
    bone.tail = tail
    bone.align_roll(up)


def _elbow_faces(arm: Arm) -> Array:
    """The way that the elbow's point faces at rest. On a straight arm that is away from the thumb."""
    shoulder, elbow, wrist = arm.joints
    line = unit(wrist - shoulder)
    bend = elbow - shoulder - 0.05 * arm.size * arm.axes[:, 0]
    return unit(bend - line * (bend @ line))


def _add_ik(armature: Object, arm: Arm, chain: list[str], controls: list[str]) -> None:
    bones, (hand, pole, _) = armature.pose.bones, controls
    for name in (*chain, arm.hand):
        for constraint in bones[name].constraints:
            constraint.mute = True
    for name in chain[1:]:
        if name != arm.fore[0]:  # a twist bone
            bones[name].lock_ik_x = bones[name].lock_ik_y = bones[name].lock_ik_z = True
    reach: Any = bones[chain[-1]].constraints.new("IK")
    reach.target, reach.subtarget, reach.chain_count = armature, hand, len(chain)
    reach.pole_target, reach.pole_subtarget, reach.use_stretch = armature, pole, False
    faces = _elbow_faces(arm)
    x, _, z = faces @ relations.array(bones[chain[0]].bone.matrix_local)[:3, :3]
    reach.pole_angle = math.atan2(z, x)
    forearm = bones[arm.fore[0]]
    hinge = (
        np.cross(faces, arm.joints[2] - arm.joints[0]) @ relations.array(forearm.bone.matrix_local)[:3, :3]
    )
    forearm.matrix_basis = Quaternion(hinge.tolist(), _READY_BEND).to_matrix().to_4x4()
    turn: Any = bones[arm.hand].constraints.new("COPY_ROTATION")
    turn.target, turn.subtarget = armature, hand


def _ring() -> Object:
    sides = 16
    angles = np.arange(sides) * math.tau / sides
    points = 0.7 * np.column_stack([np.cos(angles), 0 * angles, np.sin(angles)])
    mesh = bpy.data.meshes.new("WGT_Ring")
    mesh.from_pydata(points.tolist(), [(i, (i + 1) % sides) for i in range(sides)], [])
    return bpy.data.objects.new(mesh.name, mesh)
