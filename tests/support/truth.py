"""Where Blender puts bones and vertices, asked in the plainest way: assign the action and set the frame.

A clip here is a mapping from an object's name to an action's name, or to an action's name and a slot's.
"""

import math

import bpy
import numpy as np


def pose_now():
    """Every object's and bone's own transform, to be given to `restore`."""
    holders = [(obj.name, None, obj) for obj in bpy.context.scene.objects]
    holders += [
        (obj.name, b.name, b) for obj in bpy.context.scene.objects if obj.pose for b in obj.pose.bones
    ]
    names = ("location", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "scale")
    return {
        (obj, bone, name): tuple(getattr(holder, name)) for obj, bone, holder in holders for name in names
    }


def restore(pose):
    for (obj, bone, name), values in pose.items():
        holder = bpy.data.objects[obj]
        setattr(holder.pose.bones[bone] if bone else holder, name, values)


def play(clip, pose=None):
    """`pose` is what the channels hold that the clip does not key."""
    for obj in bpy.context.scene.objects:
        if obj.animation_data:
            obj.animation_data.action, obj.animation_data.use_nla = None, False
    if pose:
        restore(pose)
    for name, played in clip.items():
        action, slot = (played, None) if isinstance(played, str) else played
        animation = bpy.data.objects[name].animation_data_create()
        animation.action = bpy.data.actions[action]
        if hasattr(animation, "action_slot"):
            animation.action_slot = animation.action.slots[slot or 0]
    bpy.context.view_layer.update()


def go(frame):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))


def frames_of(action):
    """Every whole frame, and both ends."""
    start, end = bpy.data.actions[action].frame_range
    return sorted({start, *range(math.ceil(start), math.floor(end) + 1), end})


def linear_skinning():
    for modifier in (m for obj in bpy.data.objects for m in obj.modifiers if m.type == "ARMATURE"):
        modifier.use_deform_preserve_volume = False


def bone(armature, name):
    """Its world matrix, in Blender units."""
    obj = bpy.data.objects[armature].evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array(obj.matrix_world @ obj.pose.bones[name].matrix)


def vertices():
    """The world positions, in metres, of each visible mesh's vertices that belong to a face."""
    graph, found = bpy.context.evaluated_depsgraph_get(), {}
    for obj in bpy.context.scene.objects:
        if obj.type == "MESH" and obj.visible_get() and not obj.hide_render and obj.data.polygons:
            evaluated = obj.evaluated_get(graph)
            mesh, matrix = evaluated.data, np.array(evaluated.matrix_world, float)
            points, used = np.empty(3 * len(mesh.vertices), "f4"), np.empty(len(mesh.loops), "i4")
            mesh.vertices.foreach_get("co", points)
            mesh.loops.foreach_get("vertex_index", used)
            points = points.reshape(-1, 3)[np.unique(used)] @ matrix[:3, :3].T + matrix[:3, 3]
            found[obj.name] = points * bpy.context.scene.unit_settings.scale_length
    return found


def size_of(meshes):
    return float(np.ptp(np.concatenate(list(meshes.values())), axis=0).max())


def record(clip, pose=None):
    """Seconds from the clip's start, with the vertices then."""
    play(clip, pose)
    first = next(iter(clip.values()))
    frames, render = frames_of(first if isinstance(first, str) else first[0]), bpy.context.scene.render
    return [((frame - frames[0]) * render.fps_base / render.fps, go(frame) or vertices()) for frame in frames]


def largest_gap(model, name, recording):
    """How far a vertex of an export ever is from its own vertex in Blender, in metres.

    An export splits and reorders vertices, so they are paired by their whole paths through the clip.
    """
    shipped, worst = [model.vertices(name, time) for time, _ in recording], 0.0
    assert sorted(shipped[0]) == sorted(recording[0][1])
    for mesh in shipped[0]:
        ours = np.stack([frame[mesh] for frame in shipped], axis=1)
        theirs = np.stack([frame[mesh] for _, frame in recording], axis=1)
        for paths, others in ((ours, theirs), (theirs, ours)):
            worst = max(worst, float(np.linalg.norm(paths - others[_nearest(paths, others)], axis=-1).max()))
    return worst


def _nearest(paths, others):
    centre = others.mean(axis=0)
    a, b = (paths - centre).reshape(len(paths), -1), (others - centre).reshape(len(others), -1)
    lengths = (b * b).sum(axis=1)
    return np.concatenate(
        [(lengths - 2 * part @ b.T).argmin(axis=1) for part in np.array_split(a, len(a) // 500 + 1)]
    )
