"""Everyday Blender set-ups to put on a small gun, and a plain way to hold an export against Blender."""

import bpy
import numpy as np
from gunfeel.addon.blender import actions

from . import guns, truth

BOX = ((0.03, 0.2, 0), (0.05, 0.3, 0.03))
REST = (0, 0, 0)


def gun_with_clips():
    """Its clips are `reload`, on frames 0 to 20, and `fire`, on 0 to 6."""
    guns.empty_scene()
    gun = guns.spec_gun()
    guns.key_reload(gun)
    guns.key(gun, "fire", {guns.bone("Body"): {0: REST, 2: (0, -0.02, 0), 6: REST}})
    return gun


def prop(name, gun, bone="Body"):
    obj = guns.mesh(name, {"": [BOX]})
    obj.parent, obj.parent_type, obj.parent_bone = gun, "BONE", bone
    return obj


def skinned(name, gun, bones=("Body",)):
    boxes = {bone: [np.add(BOX, (0, 0, 0.1 * n)).tolist()] for n, bone in enumerate(bones)}
    return guns.mesh(name, boxes, gun)


def key_any(owner, name, path, keys, interpolation=None):
    """Keys one value of any block, custom properties too, and leaves the action assigned."""
    owner.animation_data_create().action = bpy.data.actions.get(name) or bpy.data.actions.new(name)
    holder, _, attribute = ("", "", path) if path.startswith("[") else path.rpartition(".")
    holder = owner.path_resolve(holder) if holder else owner
    for frame, value in keys.items():
        holder.__setitem__(path[2:-2], value) if path.startswith("[") else setattr(holder, attribute, value)
        owner.keyframe_insert(path, frame=frame)
    action = owner.animation_data.action
    action.use_fake_user = True
    for curve in (curve for curve in actions.curves(action) if interpolation and curve.data_path == path):
        for point in curve.keyframe_points:
            point.interpolation = interpolation
    return action


def drive(owner, path, index, expression, source=None, source_path=""):
    driver = owner.driver_add(path, index).driver
    driver.expression = expression
    if source:
        variable = driver.variables.new()
        variable.name, variable.targets[0].id_type = "v", source.id_type
        variable.targets[0].id, variable.targets[0].data_path = source, source_path
    return driver


def material(obj, name="Paint"):
    made = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        made.use_nodes = True
    obj.data.materials.append(made)
    return made


def instancing(obj):
    """A Geometry Nodes modifier that shows a small cube on each vertex, and nothing else."""
    tree = bpy.data.node_groups.new("Rounds", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    given, cube, placed, result = map(tree.nodes.new, kinds)
    cube.inputs["Size"].default_value = (0.004,) * 3
    tree.links.new(given.outputs[0], placed.inputs["Points"])
    tree.links.new(cube.outputs[0], placed.inputs["Instance"])
    tree.links.new(placed.outputs[0], result.inputs[0])
    obj.modifiers.new("Rounds", "NODES").node_group = tree
    return cube


def shown(frame):
    """Every vertex that the viewport draws at a frame, by the name of its object or of what instances it."""
    truth.go(frame)
    found = {}
    for drawn in bpy.context.evaluated_depsgraph_get().object_instances:
        holder = drawn.parent or drawn.object
        if drawn.object.type == "MESH" and drawn.object.data.polygons and not holder.hide_render:
            points = [drawn.matrix_world @ vertex.co for vertex in drawn.object.data.vertices]
            found.setdefault(holder.name, []).extend(map(tuple, points))
    return {name: np.array(points) for name, points in found.items()}


def gap(model, clip, frames):
    """How far the export ever is from what the scene now plays, in metres. A hidden part must be a point."""
    worst = 0.0
    for frame in frames:
        theirs, ours = shown(frame), model.vertices(clip, np.float32(frame / 30))
        a = np.concatenate([points for points in ours.values() if np.ptp(points, axis=0).max() > 1e-6])
        distances = np.linalg.norm(a[:, None] - np.concatenate(list(theirs.values())), axis=2)
        worst = max(worst, distances.min(axis=0).max(), distances.min(axis=1).max())
    return worst
