"""A small character with clips, and short ways to read its markers."""

import bpy
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.control.markers import end_of, kind_of
from numpy import array

SWORD_CLIPS = {"slash_1": 60, "slash_2": 50, "thrust": 70, "wave": 45, "roll": 40}


def character(clips=SWORD_CLIPS, fps=60, start=0):
    """Lengths are frames at 60 fps, whatever the scene's rate."""
    scene = bpy.context.scene
    scene.render.fps, scene.render.fps_base = round(fps), 1.001 if fps == 29.97 else 1
    bpy.ops.object.armature_add()
    armature = bpy.context.object
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.parent = armature
    bpy.context.view_layer.objects.active = armature
    for name, length in clips.items():
        action = bpy.data.actions.new(name)
        action.use_fake_user = True
        slot = actions.ensure_slot(action, armature)
        frames = array([start, start + length / 60 * find_rig().fps])
        path = 'pose.bones["Bone"].location'
        actions.write_curves(action, slot, path, "Bone", frames, array([[0, 0, 0], [0, 1, 0]]))
    first = bpy.data.actions[next(iter(clips))]
    actions.assign(armature, first, actions.slots(first)[0])
    return find_rig()


def held(action):
    """Each event and mark as (kind, frame, end), in order of time."""
    found = [(kind_of(item), item.frame, end_of(item)) for item in markers.items(action)]
    return sorted(found, key=lambda entry: (entry[1], entry[0]))


def frames(action):
    return {marker.name: marker.frame for marker in action.pose_markers}


def form(key):
    return getattr(bpy.context.scene.gunfeel_forms, key)
