"""Clips from tables of keys."""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import bpy
from mathutils import Euler, Matrix, Quaternion

from ..addon.blender.actions import curves
from .modelling import MM, Point, vector


@dataclass(frozen=True)
class Key:
    """A bone's offset from rest, along the armature's axes. `Key(frame)` is the rest pose."""

    frame: int
    move: Point = (0, 0, 0)  # millimetres
    turn: Point = (0, 0, 0)  # degrees; on a gun: muzzle up, top to the right, muzzle to the left
    slam: bool = False  # arrives at full speed, where other keys ease in
    size: float = 1  # keyed only on a bone whose size changes


Tracks = Mapping[str, Sequence[Key]]


def rotation(degrees: Point) -> Quaternion:
    """Rolls about Y, then pitches about X, then yaws about Z."""
    return Euler([math.radians(degrees[axis]) for axis in range(3)], "YXZ").to_quaternion()


@contextlib.contextmanager
def recording(rig: bpy.types.Object, name: str, loop: bool = False) -> Iterator[bpy.types.Action]:
    """Sends the keys inserted in the block to a new action. Afterwards the rig is at rest, with no action."""
    action = bpy.data.actions.new(name)
    action.use_fake_user = True
    rig.animation_data_create().action = action
    yield action
    if loop:
        start, end = action.frame_range[:]
        action.use_frame_range = action.use_cyclic = True
        action.frame_start, action.frame_end = start, end
    rig.animation_data.action = None
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix.Identity(4)


def key_tracks(rig: bpy.types.Object, tracks: Tracks) -> None:
    for name, keys in tracks.items():
        bone = rig.pose.bones[name]
        rest = bone.bone.matrix_local.to_quaternion()
        for key in keys:
            bone.location = rest.inverted() @ (vector(key.move) * MM)
            bone.rotation_quaternion = rest.inverted() @ rotation(key.turn) @ rest
            bone.keyframe_insert("location", frame=key.frame, group=name)
            bone.keyframe_insert("rotation_quaternion", frame=key.frame, group=name)
            if any(other.size != 1 for other in keys):
                bone.scale = (key.size,) * 3
                bone.keyframe_insert("scale", frame=key.frame, group=name)
    for curve in curves(cast(bpy.types.Action, rig.animation_data.action)):
        for index, key in enumerate(tracks.get(curve.group.name, ()) if curve.group else ()):
            if key.slam:
                before = curve.keyframe_points[index - 1]
                before.interpolation, before.easing = "QUAD", "EASE_IN"


def clip(rig: bpy.types.Object, name: str, tracks: Tracks, loop: bool = False) -> bpy.types.Action:
    with recording(rig, name, loop) as action:
        key_tracks(rig, tracks)
    return action


def open_with(rig: bpy.types.Object, name: str) -> None:
    """Leaves a clip assigned. Without one, Blender 4.4 and later find no slot for the next that is picked."""
    rig.animation_data.action = bpy.data.actions[name]
    bpy.context.scene.frame_set(0)
