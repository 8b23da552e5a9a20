"""Meshes, materials and lights, through Blender's own glTF exporter.

It is given plain copies with no parent, skin or animation, which is the part that it does fast and well.
"""

import functools
import logging
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from ...core.errors import GunfeelError
from ...core.export.model import ModelNode, Surface, rest_pose
from ...exporters.gltf import VERTEX_INDEX
from ..blender.journal import Journal
from ..blender.state import refresh_context
from ..files.opening import cause_of
from ..rig.shapes import Shape, copied_mesh, morph_keys, realized
from ..rig.stage import Stage
from .extras import custom_properties
from .sampler import Sampler
from .tree import Tree


def add_surfaces(stage: Stage, tree: Tree, sampler: Sampler, shapes: list[Shape]) -> list[Object]:
    """Gives the nodes their surfaces, and returns the copies, which last as long as the stage."""
    copies: list[Object] = []

    def copy(data: Any) -> str:
        copies.append(bpy.data.objects.new(f"gunfeel surface {len(copies):05}", data))
        stage.journal.callback(bpy.data.objects.remove, copies[-1])
        return copies[-1].name

    @functools.cache
    def copy_of_instanced(member: Object) -> str:
        with realized(stage, member) as whole:
            return copy(_numbered(copied_mesh(stage, whole), member))

    by_object = {shape.obj: shape for shape in shapes}
    for index, (obj, bone) in enumerate(tree.sources):
        node, shape = tree.nodes[index], by_object.get(obj)
        if node.is_bone:
            node.bind = sampler.binds[index]
        elif shape:
            matrix, skin = (shape.world, tree.skin(shape)) if shape.armature else (sampler.shed[index], None)
            weights = tuple(stage.shape_values(obj)) if shape.morphs else ()
            node.surface = Surface(
                copy(_numbered(shape.mesh, obj)), matrix, skin, weights, custom_properties(obj.data)
            )
            _add_morphs(copies[-1], shape)
        elif obj.type == "LIGHT":
            node.surface = Surface(copy(obj.data), np.eye(4))
        for member, offset in stage.instances(obj) if bone is None else ():
            surface = Surface(copy_of_instanced(member), sampler.shed[index] @ offset)
            tree.nodes.append(
                ModelNode(f"{node.name}_{member.name}", index, False, rest_pose(), surface=surface)
            )
    return copies


def write_surfaces(copies: list[Object]) -> bytes:
    scene = bpy.context.scene
    with Journal() as journal, tempfile.TemporaryDirectory() as folder:
        collection = bpy.data.collections.new("gunfeel surfaces")
        journal.callback(bpy.data.collections.remove, collection)
        scene.collection.children.link(collection)
        for obj in copies:
            collection.objects.link(obj)
        journal.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.INFO)
        path = Path(folder) / "surfaces.glb"
        refresh_context()
        try:
            _exporter()(
                filepath=str(path),
                collection=collection.name,
                use_active_scene=True,
                export_yup=False,
                export_attributes=True,
                export_skins=False,
                export_animations=False,
                export_current_frame=True,
                export_try_sparse_sk=False,
                export_lights=True,
            )
        except RuntimeError as error:
            raise GunfeelError(
                f"Blender's glTF exporter failed on the meshes or materials ({cause_of(error)}). "
                "Try File > Export > glTF to find the one at fault."
            ) from error
        return path.read_bytes()


def _exporter() -> Any:
    if "gltf" not in dir(bpy.ops.export_scene):
        raise GunfeelError("Blender's glTF 2.0 add-on is off. Switch it on in Preferences > Add-ons.")
    return bpy.ops.export_scene.gltf


def _numbered(mesh: Any, obj: Object) -> bpy.types.Mesh:
    """Gives each vertex its index as an attribute, since the exporter splits and reorders them."""
    numbers = mesh.attributes.new(VERTEX_INDEX, "FLOAT", "POINT")
    numbers.data.foreach_set("value", np.arange(len(mesh.vertices), dtype="f4"))
    for place, slot in enumerate(obj.material_slots):
        if slot.link == "OBJECT" and place < len(mesh.materials):
            mesh.materials[place] = slot.material
    return mesh


def _add_morphs(copy: Object, shape: Shape) -> None:
    if shape.morphs:
        copy.shape_key_clear()
        copy.shape_key_add(name=shape.obj.data.shape_keys.reference_key.name)
    for block, morph in zip(morph_keys(shape.obj), shape.morphs, strict=True):
        added = copy.shape_key_add(name=block.name, from_mix=False)
        added.data.foreach_set("co", (shape.points + morph).astype("f4").ravel())
        added.value = 0
