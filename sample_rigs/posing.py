"""Whole-body poses for the swordsman, turned into plain bone keys. He is posed facing +Y, in millimetres."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from itertools import islice, pairwise

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

from .keying import recording, rotation
from .modelling import MM

Triple = tuple[float, float, float]

ANKLE_HEIGHT = 90
# How far the body reaches beyond each joint, so that a roll stays on the floor.
CLEARANCE = {"hips": 140, "chest": 150, "head": 150, "shin_L": 70, "shin_R": 70, "blade": 90, "hand_L": 90}


@dataclass(frozen=True)
class Pose:
    """A whole-body pose, by default his guard. Turns are degrees of (lean back, tilt right, turn left)."""

    hips: Triple = (0, 0, -80)  # offset from rest
    hips_turn: Triple = (-4, 0, 18)
    chest_turn: Triple = (-6, 0, -6)  # from the hips
    head_turn: Triple = (0, 0, 0)
    sword_arm: Triple = (-42, 400, -8)  # degrees up, reach from the shoulder, degrees to the left
    sword: Triple = (42, 0, 12)
    free_arm: Triple = (-55, 380, 35)
    right_foot: Triple = (160, 220, 0)
    left_foot: Triple = (-170, -200, 0)
    feet_pitch: tuple[float, float] = (0, 0)  # right, left
    tumble: Triple = (0, 0, 0)  # turns the finished pose as a whole


def pose_clip(rig: bpy.types.Object, name: str, poses: Mapping[int, Pose], loop: bool = False) -> None:
    """Keys the poses, and enough frames between them to keep arcs round and feet planted."""
    frames = [max(poses)]
    for start, end in pairwise(poses):
        frames += range(start, end, 1 if end - start <= 4 else 2 if end - start <= 9 else (end - start) // 4)
    with recording(rig, name, loop):
        for frame in sorted(frames):
            _apply(rig, _between(poses, frame))
            rig.pose.bones["hips"].keyframe_insert("location", frame=frame, group="hips")
            for bone in rig.pose.bones:
                if bone.name not in ("root", "blade"):
                    bone.keyframe_insert("rotation_quaternion", frame=frame, group=bone.name)


def _between(poses: Mapping[int, Pose], frame: int) -> Pose:
    """The pose at a frame, on a cubic through the poses that never overshoots one."""
    times = np.array(list(poses))
    values = np.array([np.concatenate(astuple(pose)) for pose in poses.values()], dtype=float)
    slopes = np.diff(values, axis=0) / np.diff(times)[:, None]
    product, tangents = slopes[:-1] * slopes[1:], np.zeros_like(values)
    np.divide(2 * product, slopes[:-1] + slopes[1:], out=tangents[1:-1], where=product > 0)
    i = min(int(np.searchsorted(times, frame, side="right")), len(times) - 1) - 1
    span = times[i + 1] - times[i]
    t = (frame - times[i]) / span
    value = values[i] + (values[i + 1] - values[i]) * t * t * (3 - 2 * t)
    value += span * t * (1 - t) * (tangents[i] * (1 - t) - tangents[i + 1] * t)
    numbers = iter(value.tolist())
    return Pose(*(tuple(islice(numbers, len(part))) for part in astuple(Pose())))


class _Figure:
    """Each bone's turn from rest in the armature's space, and the joint positions that follow."""

    def __init__(self, rig: bpy.types.Object, hips: Vector) -> None:
        self.bones = rig.data.bones
        self.hips = hips
        self.turns: dict[str, Quaternion] = {"root": Quaternion()}

    def rest(self, name: str) -> Vector:
        return self.bones[name].head_local / MM

    def joint(self, name: str) -> Vector:
        if name == "hips":
            return self.hips
        parent = self.bones[name].parent.name
        return self.joint(parent) + self.turns[parent] @ (self.rest(name) - self.rest(parent))

    def reach(self, upper: str, lower: str, end: str, target: Vector, bend: Vector) -> None:
        """Two-bone IK, with the middle joint towards `bend`."""
        first, second = self.rest(lower) - self.rest(upper), self.rest(end) - self.rest(lower)
        line = target - self.joint(upper)
        distance = min(line.length, (first.length + second.length) * 0.999)
        line.normalize()
        along = (first.length_squared - second.length_squared + distance**2) / (2 * distance)
        aside = (bend - bend.project(line)).normalized()
        middle = line * along + aside * (first.length_squared - along**2) ** 0.5
        rest_hinge, hinge = first.cross(second), aside.cross(line)
        for name, before, after in ((upper, first, middle), (lower, second, line * distance - middle)):
            self.turns[name] = (_axes(after, hinge) @ _axes(before, rest_hinge).transposed()).to_quaternion()


def _axes(along: Vector, hinge: Vector) -> Matrix:
    x, y = hinge.normalized(), along.normalized()
    return Matrix((x[:], y[:], x.cross(y)[:])).transposed()


def _solve(rig: bpy.types.Object, pose: Pose) -> _Figure:
    figure = _Figure(rig, rig.data.bones["hips"].head_local / MM + Vector(pose.hips))
    turns = figure.turns
    turns["hips"] = rotation(pose.hips_turn)
    turns["chest"] = turns["hips"] @ rotation(pose.chest_turn)
    turns["head"] = rotation(pose.head_turn).slerp(turns["chest"], 0.25)
    limbs = (("R", 1, pose.sword_arm, pose.right_foot), ("L", -1, pose.free_arm, pose.left_foot))
    for (side, sign, (up, reach, left), foot), pitch in zip(limbs, pose.feet_pitch, strict=True):
        aim = rotation((up, 0, left))
        wrist = figure.joint(f"upper_arm_{side}") + aim @ Vector((0, reach, 0))
        elbow = aim @ Vector((sign * 0.7, 0, -1))
        figure.reach(f"upper_arm_{side}", f"forearm_{side}", f"hand_{side}", wrist, elbow)
        ankle, knee = Vector(foot) + Vector((0, 0, ANKLE_HEIGHT)), Vector((sign * 0.25, 1, 0.3))
        figure.reach(f"thigh_{side}", f"shin_{side}", f"foot_{side}", ankle, knee)
        turns[f"foot_{side}"] = rotation((pitch, 0, -sign * 12))
    turns["hand_L"] = turns["forearm_L"]
    turns["hand_R"] = turns["blade"] = rotation(pose.sword)

    tumble, belly = rotation(pose.tumble), Vector((0, 220, 100))
    figure.turns = {name: turn if name == "root" else tumble @ turn for name, turn in turns.items()}
    figure.hips += belly - tumble @ belly
    clearance = {**CLEARANCE, "foot_L": ANKLE_HEIGHT, "foot_R": ANKLE_HEIGHT}
    heights = [figure.joint(name).z - room for name, room in clearance.items()]
    toe = Vector((0, 195, -ANKLE_HEIGHT))
    heights += [(figure.joint(foot) + figure.turns[foot] @ toe).z for foot in ("foot_L", "foot_R")]
    crown = figure.joint("head") + figure.turns["head"] @ Vector((0, 0, 170))
    figure.hips.z -= min(*heights, crown.z - 130)
    return figure


def _apply(rig: bpy.types.Object, pose: Pose) -> None:
    figure = _solve(rig, pose)
    for bone in rig.pose.bones:
        if bone.parent:
            rest = bone.bone.matrix_local.to_quaternion()
            local = (
                rest.inverted() @ figure.turns[bone.parent.name].inverted() @ figure.turns[bone.name] @ rest
            )
            local.make_compatible(bone.rotation_quaternion)
            bone.rotation_quaternion = local
    hips = rig.pose.bones["hips"]
    hips.location = hips.bone.matrix_local.inverted() @ (figure.hips * MM)
