"""Files like those that people download, built here: Mixamo's clips, text FBX, and glTF with odd skins."""

import base64
import json

import bpy
import numpy as np
from gunfeel.addon.blender.state import refresh_context


def walker(with_mesh=False):
    """Hips that go 1 m along +X in a second, and a spine on them."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    refresh_context()
    bpy.ops.object.armature_add(enter_editmode=True)
    armature = bpy.context.object
    hips, spine = armature.data.edit_bones[0], armature.data.edit_bones.new("mixamorig:Spine")
    hips.name, hips.head, hips.tail = "mixamorig:Hips", (0, 0, 1), (0, 0, 1.2)
    spine.parent, spine.head, spine.tail = hips, (0, 0, 1.2), (0, 0, 1.5)
    bpy.ops.object.mode_set(mode="OBJECT")
    for frame, x in ((25, 1), (1, 0)):
        armature.pose.bones[0].location.x = x
        armature.pose.bones[0].keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_end = 25
    if with_mesh:
        bpy.ops.mesh.primitive_cube_add(size=0.5, location=(0, 0, 1.25))
        body = bpy.context.object
        body.name, body.parent = "Body", armature
        body.vertex_groups.new(name="mixamorig:Spine").add(range(8), 1, "REPLACE")
        body.modifiers.new("Skin", "ARMATURE").object = armature
    return armature


def mixamo_fbx(path, with_mesh=False, as_text=False):
    """The walker, with Mixamo's names for its take and layer."""
    walker(with_mesh)
    # The exporter names both after the scene.
    bpy.context.scene.name = "mixamo.com"
    binary = path.with_name("binary.fbx")
    bpy.ops.export_scene.fbx(
        filepath=str(binary),
        add_leaf_bones=False,
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
    )
    from io_scene_fbx import encode_bin, parse_fbx

    root, version = parse_fbx.parse(str(binary))
    binary.unlink()
    objects = next(element for element in root.elems if element.id == b"Objects")
    next(e for e in objects.elems if e.id == b"AnimationLayer").props[1] = b"Layer0\0\1AnimLayer"
    if as_text:
        path.write_text("; FBX 7.4.0 project file\n" + "".join(map(_fbx_text, root.elems[3:])), "utf-8")
    else:
        encode_bin.write(str(path), _fbx_binary(root, encode_bin.FBXElem), version)
    return path


_FBX_TYPES = {
    **{"C": "char", "B": "bool", "I": "int32", "L": "int64", "F": "float32", "D": "float64"},
    **{"S": "string", "R": "bytes", "i": "int32_array", "l": "int64_array"},
    **{"f": "float32_array", "d": "float64_array"},
}


def _fbx_binary(element, kind):
    made = kind(element.id)
    for code, value in zip(element.props_type, element.props, strict=True):
        getattr(made, f"add_{_FBX_TYPES[chr(code)]}")(value)
    made.elems = [_fbx_binary(child, kind) for child in element.elems]
    return made


def _fbx_text(element):
    def text(code, value):
        if code == "S":
            return '"{}"'.format("::".join(reversed(value.decode().split("\0\1"))))
        if code.islower():
            return f"*{len(value)} {{\na: {','.join(map(str, value))}\n}}"
        return "T" if code in "BC" else str(value)

    values = ", ".join(map(text, element.props_type.decode(), element.props))
    inside = f" {{\n{''.join(map(_fbx_text, element.elems))}}}" if element.elems else ""
    return f"{element.id.decode()}: {values}{inside}\n"


def _about_elbow(linear):
    """A matrix that acts about the point (0, 1, 0)."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = linear, (0, 1, 0) - linear @ (0, 1, 0)
    return matrix


def bent_arm(path, bound_scale=1.0, posed_scale=1.0, packed=False, morph=False):
    """Writes a glTF of an arm whose default pose bends its elbow, and returns its points by glTF's rule.

    The elbow had `bound_scale` when the mesh was bound, and has `posed_scale` now. The first clip straightens
    it, or with `morph` only inflates the mesh. `packed` makes the points sparse and the weights bytes.
    """
    points = np.array([(0, 0, 0), (0.2, 0, 0.1), (0, 1, 0.3), (1.5, 2, 0), (0, 2, 1), (50, 50, 50)], "f4")
    shares = np.array([0, 0, 0.4, 0.4, 0.6, 1])  # the elbow's; no face uses the last point
    weights = np.column_stack([1 - shares, shares, 0 * shares, 0 * shares])
    unbind = np.diag([*[1 / bound_scale] * 3, 1.0])
    unbind[1, 3] = -1 / bound_scale
    buffer, views, accessors = bytearray(), [], []

    def view(values):
        views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": values.nbytes})
        buffer.extend(values.tobytes() + bytes(-values.nbytes % 4))
        return len(views) - 1

    def add(values, dtype, kind, **more):
        values, code = np.array(values, dtype), {"f4": 5126, "u1": 5121}[dtype]
        stored = more if "sparse" in more else more | {"bufferView": view(values)}
        accessors.append({"componentType": code, "count": len(values), "type": kind, **stored})
        return len(accessors) - 1

    indices = {"bufferView": view(np.arange(1, 6, dtype="u1")), "componentType": 5121}
    sparse = {"sparse": {"count": 5, "indices": indices, "values": {"bufferView": view(points[1:])}}}
    attributes = {
        "POSITION": add(points, "f4", "VEC3", **(sparse if packed else {})),
        "JOINTS_0": add([(0, 1, 0, 0)] * 6, "u1", "VEC4"),
        "WEIGHTS_0": add((weights * 255).round(), "u1", "VEC4", normalized=True)
        if packed
        else add(weights, "f4", "VEC4"),
    }
    primitive = {"attributes": attributes, "indices": add([0, 1, 2, 2, 3, 4], "u1", "SCALAR")}
    target, keys = {"node": 1, "path": "rotation"}, add([(0, 0, 0, 1)] * 2, "f4", "VEC4")
    if morph:
        primitive["targets"] = [{"POSITION": add(points * 3, "f4", "VEC3")}]
        target, keys = {"node": 2, "path": "weights"}, add([1, 1], "f4", "SCALAR")
    sampler = {"input": add([0, 1], "f4", "SCALAR"), "output": keys}
    elbow = {"translation": [0, 1, 0], "rotation": [0, 0, 0.5**0.5, 0.5**0.5], "scale": [posed_scale] * 3}
    unbinds = add([np.eye(4).ravel(), unbind.T.ravel()], "f4", "MAT4")
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 2]}],
        "nodes": [{"name": "shoulder", "children": [1]}, {"name": "elbow", **elbow}, {"mesh": 0, "skin": 0}],
        "meshes": [{"name": "Arm", "primitives": [primitive]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": unbinds}],
        "animations": [
            {"name": "idle", "samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}
        ],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(buffer), "uri": f"data:;base64,{base64.b64encode(buffer).decode()}"}],
    }
    path.write_text(json.dumps(document), "utf-8")
    bend = _about_elbow(np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]) * posed_scale / bound_scale)
    moved = points @ bend[:3, :3].T + bend[:3, 3]
    x, y, z = (points + shares[:, None] * (moved - points))[:5].T
    return np.column_stack([x, -z, y])
