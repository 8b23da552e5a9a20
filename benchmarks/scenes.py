"""Scenes of any size for the benchmarks, made in place of whatever is open."""

import math
from typing import cast

import bpy
import numpy as np
from bpy.types import ArmatureModifier, Object
from gunfeel import api
from gunfeel.addon import markers, properties
from gunfeel.addon.blender import actions, channels
from gunfeel.addon.blender.state import edit_mode
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event

_AROUND = 50  # vertices in each ring of the mesh


def gun(bones: int, vertices: int, fps: int) -> api.Rig:
    """Makes a gun that meets the spec: a tube under the sight line, skinned to a chain of bones."""
    _empty(fps)
    armature = api.new_rig()
    _add_tube(armature, _add_chain(armature, "Body", bones - len(armature.data.bones)), vertices)
    return api.find_rig()


def character(
    bones: int = 40, vertices: int = 5000, clips: int = 20, frames: int = 40, events: int = 0
) -> api.Rig:
    """Makes a character whose clips each turn every bone and have `events` markers."""
    _empty(30)
    armature = bpy.data.objects.new("Character", bpy.data.armatures.new("Character"))
    bpy.context.scene.collection.objects.link(armature)
    chain = _add_chain(armature, "", bones)
    _add_tube(armature, chain, vertices)
    for number in range(clips):
        action = bpy.data.actions.new(f"clip_{number}")
        action.use_fake_user = True
        slot, times = actions.ensure_slot(action, armature), np.arange(frames + 1.0)
        for index, bone in enumerate(chain):
            half = 0.05 * np.sin(times / 5 + index + number)
            turns = np.column_stack([np.cos(half), np.sin(half), 0 * half, 0 * half])
            actions.write_curves(
                action, slot, channels.bone_path(bone, "rotation_quaternion"), bone, times, turns
            )
        # Blender's exporter finds only the actions that an object plays or has stashed.
        track = armature.animation_data_create().nla_tracks.new()
        track.strips.new(action.name, 0, action)
        track.mute = True
        places = np.linspace(0, frames, events).round()
        markers.write(
            action, [Entry(Event("sound", frame, None, {"name": "step"})) for frame in places.tolist()]
        )
    return api.find_rig()


def _empty(fps: int) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    properties.register()
    bpy.context.scene.render.fps = fps


def _add_chain(armature: Object, parent: str, count: int) -> list[str]:
    chain = [f"Link_{index}" for index in range(count)]
    with edit_mode(armature) as bones:
        for index, name in enumerate(chain):
            bone = bones.new(name)
            bone.head, bone.tail = (0, 0.6 * index / count, 0), (0, 0.6 * (index + 1) / count, 0)
            bone.parent = bones.get(chain[index - 1] if index else parent)
    return chain


def _add_tube(armature: Object, chain: list[str], vertices: int) -> None:
    """Adds a tube that is skinned to the chain, with two weights on each vertex."""
    rings, angles = vertices // _AROUND, np.arange(_AROUND) * math.tau / _AROUND
    points = [
        (0.03 * math.cos(a), 0.6 * ring / rings, 0.03 * math.sin(a)) for ring in range(rings) for a in angles
    ]
    edges = [
        (index, index - index % _AROUND + (index + 1) % _AROUND) for index in range(len(points) - _AROUND)
    ]
    mesh = bpy.data.meshes.new("Tube")
    mesh.from_pydata(points, [], [(a, a + _AROUND, b + _AROUND, b) for a, b in edges])
    tube = bpy.data.objects.new("Tube", mesh)
    bpy.context.scene.collection.objects.link(tube)
    tube.parent = cast(ArmatureModifier, tube.modifiers.new("Armature", "ARMATURE")).object = armature
    groups = [tube.vertex_groups.new(name=name) for name in chain]
    for ring in range(rings):
        bone, share = divmod(ring * (len(chain) - 1) / rings, 1)
        members = range(ring * _AROUND, (ring + 1) * _AROUND)
        groups[int(bone)].add(members, 1 - share, "REPLACE")
        groups[int(bone) + 1].add(members, share, "REPLACE")
