"""Blender's meshes and materials as the preview's triangles."""

from collections.abc import Iterator, Sequence
from typing import Any

import bpy
import numpy as np

from ...core.maths.transforms import Array, transform_points, unit
from ...core.preview.picture import Material, Part
from ..blender.shaders import main_shader, upstream
from ..rig.stage import positions, read_rows

_PLAIN = Material((0.6, 0.6, 0.6))


def parts_of(
    mesh: bpy.types.Mesh,
    materials: Sequence[Any],
    world: Array,
    points: Array | None = None,
    skin: tuple[Array, Array] | int = 0,
) -> Iterator[Part]:
    """Splits a mesh by material. `skin` is each vertex's four joints and weights, or one joint for all."""
    triangles = mesh.loop_triangles
    vertices, loops = (read_rows(triangles, name, 3, "i4") for name in ("vertices", "loops"))
    slots = read_rows(triangles, "material_index", 1, "i4")[:, 0].clip(0, max(len(materials) - 1, 0))
    points = transform_points(world, positions(mesh) if points is None else points)
    normals = unit(read_rows(mesh.corner_normals, "vector", 3) @ np.linalg.pinv(world[:3, :3]))
    layer = next((layer for layer in mesh.uv_layers if layer.active_render), None)
    uvs = read_rows(layer.uv, "vector", 2) if layer else np.zeros((len(normals), 2))
    if isinstance(skin, int):
        skin = np.full((len(points), 4), skin), np.broadcast_to((1.0, 0, 0, 0), (len(points), 4))
    for slot in np.unique(slots).tolist():
        used, corners = vertices[slots == slot].ravel(), loops[slots == slot].ravel()
        material = material_of(materials[slot] if materials else None)
        yield Part(material, points[used], normals[corners], uvs[corners], skin[0][used], skin[1][used])


def materials_of(obj: bpy.types.Object) -> list[Any]:
    return [slot.material for slot in obj.material_slots]


def material_of(material: Any) -> Material:
    """Reads a material from its shader node and colour image, or else from its viewport display."""
    if material is None:
        return _PLAIN
    nodes = material.node_tree.nodes if material.node_tree else ()
    shader, shown = main_shader(material), material.diffuse_color
    if shader is None:
        return Material(shown[:3], material.roughness, material.metallic, 0.0, shown[3], _image_in(nodes))
    if shader.type != "BSDF_PRINCIPLED":
        socket = shader.inputs["Color"]
        image, own = _image_in(upstream(socket)), shown if socket.is_linked else socket.default_value
        return Material(
            (1.0, 1.0, 1.0) if image else own[:3], 0.6, glow=shader.type == "EMISSION", image=image
        )

    def value(name: str, otherwise: Any) -> Any:
        return otherwise if shader.inputs[name].is_linked else shader.inputs[name].default_value

    image = _image_in(upstream(shader.inputs["Base Color"]))
    glow = value("Emission Strength", 0.0) * max(value("Emission Color", (0, 0, 0))[:3])
    alpha = min(value("Alpha", 1.0), 1 - 0.85 * value("Transmission Weight", 0.0))
    colour = (1.0, 1.0, 1.0) if image else value("Base Color", shown)[:3]
    return Material(colour, value("Roughness", 0.5), value("Metallic", 0.0), min(glow, 2.0), alpha, image)


def _image_in(nodes: Any) -> str:
    images = (node.image for node in nodes if node.type == "TEX_IMAGE" and node.image)
    return next((image.name for image in images if image.size[0]), "")
