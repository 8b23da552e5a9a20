"""A character whose clips travel by amounts that are easy to work out. It faces -Y, so its right is -X."""

import math

import bpy
import numpy as np
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.properties.access import shape_list_of
from gunfeel.addon.rig.moveset import store_moveset
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.moveset import Moveset
from gunfeel.core.control.timeline import Event

FPS = 30
BODY = {"hips": ((0, 0, 1), "root"), "arm": ((0, 0, 1.5), "hips"), "foot": ((0.1, 0, 0.05), "hips")}
ROOTED = {"root": ((0, 0, 0), None), **BODY}
HIPS_ONLY = BODY | {"hips": ((0, 0, 1), None)}


def traveller(bones=ROOTED, controls=("root",)):
    """Bones are a head and a parent. All have the world's axes. Each but the controls has a cube."""
    bpy.context.scene.render.fps = FPS
    armature = bpy.data.objects.new("Body", bpy.data.armatures.new("Body"))
    bpy.context.scene.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (head, parent) in bones.items():
        bone = armature.data.edit_bones.new(name)
        bone.head, bone.tail, bone.use_deform = head, np.add(head, (0, 0.2, 0)), name not in controls
        bone.parent = parent and armature.data.edit_bones[parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in armature.pose.bones:
        bone.rotation_mode = "XYZ"
        if bone.bone.use_deform:
            bpy.ops.mesh.primitive_cube_add(size=0.1, location=bones[bone.name][0])
            cube = bpy.context.object
            cube.name, cube.parent = f"{bone.name} cube", armature
            cube.vertex_groups.new(name=bone.name).add(range(8), 1, "REPLACE")
            cube.modifiers.new("Skin", "ARMATURE").object = armature
    bpy.context.view_layer.objects.active = armature
    if "root" not in bones:  # only a moveset has its hips guessed at
        store_moveset(armature, Moveset())
    return armature


def keyed(name, bone, frames, moves=None, turns=None):
    """Adds straight keys to a clip: places, and Euler angles in degrees. No bone keys the armature."""
    armature = bpy.data.objects["Body"]
    action = bpy.data.actions.get(name) or bpy.data.actions.new(name)
    action.use_fake_user = True
    if not actions.HAS_SLOTS:
        action.id_root = "OBJECT"  # as Blender sets it once the action has been played
    slot, prefix = actions.ensure_slot(action, armature), f'pose.bones["{bone}"].' if bone else ""
    for channel, values in (("location", moves), ("rotation_euler", turns and np.radians(turns))):
        if values is not None:
            rows = np.array(values, float)
            actions.write_curves(action, slot, prefix + channel, bone or "", np.array(frames, float), rows)
    if not bone:
        armature.animation_data_create().nla_tracks.new().strips.new(name, 0, action)
        armature.animation_data.nla_tracks[-1].mute = True
    return action


def curve(name, bone="root"):
    """One second along a quarter circle of 2 m to the right, facing along it: it ends at [2, 2], yaw 90."""
    angles = np.linspace(0, math.pi / 2, FPS + 1)
    moves = [(2 * math.cos(angle) - 2, -2 * math.sin(angle), 0) for angle in angles]
    return keyed(name, bone, range(FPS + 1), moves, [(0, 0, -math.degrees(angle)) for angle in angles])


def armed(armature, name="blade", bone="arm"):
    """Adds an attack shape that points forward, from 0.5 m to 1.5 m."""
    shape = shape_list_of(armature).boxes.add()
    shape.name, shape.bone, shape.start, shape.end, shape.radius = (
        name,
        bone,
        (0, -0.5, 0),
        (0, -1.5, 0),
        0.05,
    )


def marked(action, *events):
    markers.write(action, [Entry(Event(*event)) for event in events])
