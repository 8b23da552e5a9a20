"""A model as binary glTF.

Blender's exporter supplies only the surfaces: unposed meshes, materials and lights, in Blender's axes.
The node tree, skin and animation are written here, from samples.
"""

import copy
import functools
from typing import Any

import numpy as np

from ..core.export.model import Animation, Model, ModelNode, Surface
from ..core.maths.transforms import Array, compose, multiply_quaternions, transform_points, unit
from .glb import INDEX_BUFFER, VERTEX_BUFFER, GlbReader, GlbWriter

# A point attribute on each surface, by which exported vertices find their weights.
VERTEX_INDEX = "_GUNFEEL_VERTEX"

# Only top-level nodes and skinned vertices are turned to glTF's Y up. Everything below them keeps
# Blender's local axes, so a camera bone still looks along its own +Y with +Z up.
_Y_UP_ROTATION = np.array([np.sqrt(0.5), -np.sqrt(0.5), 0, 0])
Y_UP = compose((0, 0, 0), _Y_UP_ROTATION).round()
# Godot keeps a node's default pose as a matrix, from which a scale of 0 wipes the rotation.
_LEAST_SCALE = 1e-7
_W_LAST = np.array([1, 2, 3, 0])

_COPIED = ("textures", "samplers", "extensions", "extensionsUsed", "extensionsRequired")


def write_glb(model: Model, surfaces: bytes, generator: str) -> bytes:
    source, out = GlbReader(surfaces), GlbWriter()
    out.json |= {"asset": {"version": "2.0", "generator": generator}, "meshes": []}
    out.json |= {key: source.json[key] for key in _COPIED if key in source.json}
    out.json["materials"] = [_material(model, written) for written in source.json.get("materials", [])]
    out.json["images"] = [
        image | {"bufferView": out.view(source.view(image["bufferView"]))}
        for image in source.json.get("images", [])
    ]

    joints = [index for index, node in enumerate(model.nodes) if node.is_bone]
    sources = {node["name"]: node for node in source.json.get("nodes", [])}
    nodes = [_node(node) for node in model.nodes]
    holder: dict[str, Any] = {"name": model.name} | _extras(model.extras)
    roots = [len(nodes)]
    for index, node in enumerate(model.nodes):
        if node.surface and node.surface.source in sources:
            nodes[index] |= _surface(out, source, sources[node.surface.source], node, joints)
        if "skin" in nodes[index]:
            roots.append(index)
        else:
            (holder if node.parent is None else nodes[node.parent]).setdefault("children", []).append(index)

    if joints:
        binds = np.array([Y_UP @ np.asarray(model.nodes[index].bind) for index in joints])
        inverses = np.linalg.inv(binds)
        inverses[:, 3] = (0, 0, 0, 1)
        matrices = out.array(inverses.transpose(0, 2, 1))
        out.json["skins"] = [{"name": model.name, "joints": joints, "inverseBindMatrices": matrices}]
    out.json["animations"] = [_animation(out, model, animation) for animation in model.animations]
    out.json |= {"nodes": [*nodes, holder], "scenes": [{"name": model.name, "nodes": roots}], "scene": 0}
    return out.to_bytes()


def vertex_origins(model: Model, surfaces: bytes) -> dict[str, Array]:
    """By the name of each node with a mesh, which of Blender's vertices each written vertex is a copy of."""
    source = GlbReader(surfaces)
    meshes = {node["name"]: node["mesh"] for node in source.json.get("nodes", []) if "mesh" in node}
    return {
        node.name: np.concatenate(
            [_origins(source, part) for part in source.json["meshes"][mesh]["primitives"]]
        )
        for node in model.nodes
        if node.surface and (mesh := meshes.get(node.surface.source)) is not None
    }


def _origins(source: GlbReader, primitive: dict[str, Any]) -> Array:
    return np.asarray(source.array(primitive["attributes"][VERTEX_INDEX])[:, 0].round().astype(int))


def _extras(properties: dict[str, Any]) -> dict[str, Any]:
    return {"extras": properties} if properties else {}


def _material(model: Model, written: dict[str, Any]) -> dict[str, Any]:
    if written.get("name") not in model.materials:
        return written
    name, properties = model.materials[written["name"]]
    return written | {"name": name} | _extras(properties)


def _node(node: ModelNode) -> dict[str, Any]:
    written: dict[str, Any] = {"name": node.name} | _extras(node.extras)
    if node.surface and node.surface.skin:
        return written
    for channel, default in (("translation", (0, 0, 0)), ("rotation", (0, 0, 0, 1)), ("scale", (1, 1, 1))):
        value = _converted(node, channel, node.pose[channel][None])[0].astype("f4")
        if channel == "scale":
            value[np.abs(value) < _LEAST_SCALE] = _LEAST_SCALE
        if tuple(value) != default:
            written[channel] = value.tolist()
    return written


def _converted(node: ModelNode, channel: str, values: Array) -> Array:
    if channel == "rotation":
        turned = multiply_quaternions(_Y_UP_ROTATION, values) if node.parent is None else values
        return turned.take(_W_LAST, axis=1)
    return transform_points(Y_UP, values) if channel == "translation" and node.parent is None else values


def _animation(out: GlbWriter, model: Model, animation: Animation) -> dict[str, Any]:
    times = animation.times.astype("f4")
    # Single precision can make close times equal, which glTF forbids.
    distinct = np.append(times[1:] > times[:-1], True)
    ends = np.unique(times[[0, -1]])
    samplers, channels = [], []
    add_times = functools.cache(lambda moves: out.array(times[distinct] if moves else ends, bounds=True))
    for number, ((index, channel), values) in enumerate(animation.tracks.items()):
        keys = add_times(len(values) > 1)
        values = values[distinct] if len(values) > 1 else values.repeat(len(ends), axis=0)
        values = values.ravel() if channel == "weights" else _converted(model.nodes[index], channel, values)
        samplers.append({"input": keys, "output": out.array(values), "interpolation": "LINEAR"})
        channels.append({"sampler": number, "target": {"node": index, "path": channel}})
    return {"name": animation.name, "samplers": samplers, "channels": channels} | _extras(animation.extras)


def _surface(
    out: GlbWriter, source: GlbReader, written: dict[str, Any], node: ModelNode, joints: list[int]
) -> dict[str, Any]:
    assert node.surface
    if "mesh" not in written:
        return {"extensions": written["extensions"]} if "extensions" in written else {}
    mesh = copy.deepcopy(source.json["meshes"][written["mesh"]]) | {"name": node.name}
    mesh |= _extras(node.surface.extras | mesh.get("extras", {}))
    for primitive in mesh["primitives"]:
        _rewrite_primitive(out, source, primitive, node.surface, joints)
    if node.surface.morph_weights:
        mesh["weights"] = list(node.surface.morph_weights)
    out.json["meshes"].append(mesh)
    return {"mesh": len(out.json["meshes"]) - 1} | ({"skin": 0} if node.surface.skin else {})


def _rewrite_primitive(
    out: GlbWriter, source: GlbReader, primitive: dict[str, Any], surface: Surface, joints: list[int]
) -> None:
    matrix = Y_UP @ surface.matrix if surface.skin else surface.matrix
    linear = matrix[:3, :3]
    mirrored = np.linalg.det(linear) < 0
    for_normals = np.linalg.inv(linear)
    accessors, vertex = primitive["attributes"], _origins(source, primitive)
    arrays = {name: source.array(index) for name, index in accessors.items() if not name.startswith("_")}
    normals = arrays["NORMAL"]
    arrays["POSITION"] = transform_points(matrix, arrays["POSITION"])
    arrays["NORMAL"] = unit(normals @ for_normals)
    if surface.skin:
        weights = surface.skin.weights[vertex].astype("f4")
        weights[:, 0] += 1 - weights.sum(axis=1, dtype="f4")
        places = np.searchsorted(joints, surface.skin.joints[vertex])
        arrays |= {"JOINTS_0": np.where(weights > 0, places, 0).astype("<u2"), "WEIGHTS_0": weights}

    primitive["attributes"] = {
        name: out.array(
            values,
            VERTEX_BUFFER,
            bounds=name == "POSITION",
            normalized=name in accessors and source.json["accessors"][accessors[name]].get("normalized"),
        )
        for name, values in arrays.items()
    }
    corners = source.array(primitive["indices"]).reshape(-1, 3)
    primitive["indices"] = out.array((corners[:, ::-1] if mirrored else corners).ravel(), INDEX_BUFFER)
    for target in primitive.get("targets", []):
        moves = source.array(target["POSITION"]) @ linear.T
        target["POSITION"] = out.array(moves, VERTEX_BUFFER, bounds=True)
        if "NORMAL" in target:
            bent = unit((normals + source.array(target["NORMAL"])) @ for_normals)
            target["NORMAL"] = out.array(bent - arrays["NORMAL"], VERTEX_BUFFER)
