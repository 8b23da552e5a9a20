"""Comparing an imported glTF's skinned meshes with the file's own skinning, in its default pose.

The file is read by the reader of Blender's glTF add-on, so whatever Blender can import can be compared:
sparse, quantised and compressed files too.
"""

import functools
import importlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ...core.maths.transforms import Array, compose, transform_points
from ...core.rig.clusters import box_of, size_of
from ...exporters.readback import Z_UP
from ..blender import channels, relations
from ..blender.journal import Journal
from ..rig import base_pose
from ..rig.stage import positions

# Of the size of all the skinned meshes. Blender skins a vertex twice, into its rest pose and out again, so
# one with several joints is a little off even in a good import.
_ALLOWED = 0.02


def misfit(path: Path, default_pose: base_pose.Pose, objects: list[Object]) -> str | None:
    """Describes a skinned mesh of `objects` whose bounding box fits none of the file's, if there is one."""
    imported = _imported_boxes(default_pose, objects)
    own = np.array(list(_file_boxes(path)) if imported else [])
    if not len(own):
        return None
    allowed = _ALLOWED * size_of(box_of(own.reshape(-1, 3)))
    for name, box in imported.items():
        # By place, since glTF's names are optional and need not differ.
        gap = np.abs(own - box).max(axis=(1, 2)).min()
        if gap > allowed > 0:
            return f"'{name}' is {gap:.3g} m from where the file's own skinning puts it"
    return None


def _imported_boxes(pose: base_pose.Pose, objects: list[Object]) -> dict[str, Array]:
    """Each skinned mesh's box in that pose, without its shape keys, by name. The scene is left as it was."""
    in_view = (obj for obj in bpy.context.view_layer.objects if obj in objects)
    skinned = [obj for obj in in_view if obj.vertex_groups and relations.skin_of(obj)]
    if not skinned:
        return {}
    with Journal() as journal:
        journal.callback(bpy.context.view_layer.update)
        for channel, values in pose.items():
            journal.remember(*channel)
            channels.write(*channel, values)
        for obj in skinned:
            for block in obj.data.shape_keys.key_blocks if obj.data.shape_keys else ():
                journal.set(block, "mute", True)
        graph = bpy.context.evaluated_depsgraph_get()
        shown = (obj.evaluated_get(graph) for obj in skinned if obj.data.vertices)
        return {
            obj.name: box_of(
                transform_points(relations.array(obj.matrix_world), positions(cast(Mesh, obj.data)))
            )
            for obj in shown
            if obj.is_evaluated
        }


def _file_boxes(path: Path) -> Iterator[Array]:
    """Each skinned mesh's box by glTF's rule: joints' world matrices × inverse bind matrices × vertices."""
    reader = _module("io.imp.gltf2_io_gltf").glTFImporter
    file = reader(str(path.resolve()), {"import_user_extensions": []})
    file.read()
    decode = _module("io.imp.gltf2_io_binary").BinaryData.decode_accessor
    array, worlds = functools.partial(decode, file), _worlds(file.data.nodes)
    meshes = range(len(file.data.meshes))
    nodes = [node for node in file.data.nodes if node.skin is not None and node.mesh in meshes]
    for index in {node.mesh for node in nodes}:
        _decompress(file, file.data.meshes[index])
    for node in nodes:
        skin, mesh = file.data.skins[node.skin], file.data.meshes[node.mesh]
        joints = np.array([worlds[joint] for joint in skin.joints])
        if skin.inverse_bind_matrices is not None:
            joints = (
                joints @ array(skin.inverse_bind_matrices).reshape(-1, 4, 4).swapaxes(1, 2)[: len(joints)]
            )
        parts = [_skinned(array, p, joints) for p in mesh.primitives if "POSITION" in p.attributes]
        if sum(map(len, parts)):
            yield box_of(np.concatenate(parts))


def _worlds(nodes: list[Any]) -> dict[int, Array]:
    """Each node's matrix in the default pose, with Blender's Z up."""
    children = {child for node in nodes for child in node.children or ()}
    waiting, worlds = [(index, Z_UP) for index in range(len(nodes)) if index not in children], {}
    while waiting:
        index, above = waiting.pop()
        node = nodes[index]
        turn = np.roll(node.rotation or (0, 0, 0, 1), 1)
        local = compose(node.translation or (0, 0, 0), turn, node.scale or (1, 1, 1))
        worlds[index] = above @ (np.reshape(node.matrix, (4, 4)).T if node.matrix else local)
        waiting += [(child, worlds[index]) for child in node.children or ()]
    return worlds


def _skinned(array: Callable[[int], Array], primitive: Any, joints: Array) -> Array:
    """Where a primitive's vertices lie. Those that no face uses are left out, as Blender leaves them."""
    attributes = primitive.attributes
    used = slice(None) if primitive.indices is None else np.unique(array(primitive.indices))
    points = array(attributes["POSITION"])[used].astype(float)
    # A vertex without weights breaks glTF's rules. Blender gives it wholly to its first joint.
    places, shares = [np.zeros((len(points), 0), int)], [np.zeros((len(points), 0))]
    for number in range(len(attributes)):
        if {f"JOINTS_{number}", f"WEIGHTS_{number}"} <= attributes.keys():
            places.append(array(attributes[f"JOINTS_{number}"])[used].astype(int))
            shares.append(array(attributes[f"WEIGHTS_{number}"])[used])
    place, share = (np.pad(np.hstack(sets), ((0, 0), (0, 1))) for sets in (places, shares))
    share[~share.any(axis=1), 0] = 1
    share /= share.sum(axis=1, keepdims=True)
    blended = np.zeros((len(points), 3, 4))
    for column in np.flatnonzero(share.any(axis=0)):
        blended += share[:, column, None, None] * joints[place[:, column], :3]
    return np.einsum("vij,vj->vi", blended[..., :3], points) + blended[..., 3]


def _decompress(file: Any, mesh: Any) -> None:
    """Unpacks a mesh's Draco primitives into their accessors. The reader unpacks meshopt by itself."""
    importer = _module("blender.imp.mesh" if bpy.app.version >= (4, 3) else "blender.imp.gltf2_blender_mesh")
    for primitive in mesh.primitives:
        if "KHR_draco_mesh_compression" in (primitive.extensions or ()):
            importer.decode_primitive(file, primitive)


def _module(name: str) -> Any:
    """A module of Blender's glTF add-on, which is on Python's path only once Blender has started."""
    return importlib.import_module(f"io_scene_gltf2.{name}")
