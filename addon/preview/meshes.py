"""Blender's meshes and materials as the preview's triangles."""

from collections.abc import Iterator, Sequence
from typing import Any

import bpy
import numpy as np

from ...core.maths.transforms import Array, transform_points, unit
from ...core.maths.vectors import scaled
from ...core.preview.picture import Material, Part
from ..blender.shaders import main_shader, output_of, upstream
from ..rig.stage import positions, read_rows
from .paint import Paint, paint_of

_PLAIN = Material((0.6, 0.6, 0.6))
_EMITTERS = {"BSDF_PRINCIPLED": ("Emission Color", "Emission Strength"), "EMISSION": ("Color", "Strength")}
_BLACK, _BRIGHTEST = Paint((0.0, 0.0, 0.0)), 1.5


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
        colours = _corner_colours(mesh, material.vertex_colours)[corners]
        yield Part(
            material, points[used], normals[corners], uvs[corners], skin[0][used], skin[1][used], colours
        )


def materials_of(obj: bpy.types.Object) -> list[Any]:
    return [slot.material for slot in obj.material_slots]


def material_of(material: Any) -> Material:
    """Reads a material from its shader nodes, or else from its viewport display."""
    if material is None:
        return _PLAIN
    shader, shown = main_shader(material), material.diffuse_color
    if shader is None:
        nodes = material.node_tree.nodes if material.node_tree else ()
        return Material(
            shown[:3], material.roughness, material.metallic, alpha=shown[3], image=_image_in(nodes)
        )

    def value(name: str, otherwise: float) -> float:
        socket = shader.inputs.get(name)
        return otherwise if socket is None or socket.is_linked else float(socket.default_value)

    # Importers leave a textured material white, which shows no shape if the image is missing.
    stand_in = Paint(_PLAIN.colour if min(shown[:3]) == 1 else shown[:3])
    paint = _BLACK if shader.type == "EMISSION" else paint_of(shader.inputs[0]) or stand_in
    glow = _glow(material)
    return Material(
        paint.colour,
        value("Roughness", 0.5) if shader.type == "BSDF_PRINCIPLED" else 0.6,
        value("Metallic", 0.0),
        glow.colour,
        min(value("Alpha", 1.0), 1 - 0.85 * value("Transmission Weight", 0.0)),
        paint.image,
        emission_image=glow.image,
        vertex_colours=paint.attribute,
    )


def _glow(material: Any) -> Paint:
    """The light that a material gives off, from the first of its shaders that gives any."""
    for node in upstream(output_of(material)):
        if node.type in _EMITTERS:
            colour, strength = (node.inputs[name] for name in _EMITTERS[node.type])
            paint, power = paint_of(colour), 1.0 if strength.is_linked else strength.default_value
            if paint and (brightest := max(paint.colour)) * power > 0:
                # Dimmed as a whole, since a colour whose channels are cut off one by one turns white.
                return paint._replace(colour=scaled(paint.colour, min(power, _BRIGHTEST / brightest)))
    return _BLACK


def _corner_colours(mesh: Any, name: str | None) -> Array:
    """Each face corner's colour in a colour attribute, or white where the mesh has none of that name."""
    layers = mesh.color_attributes
    layer = None if name is None else layers.get(name or layers.default_color_name)
    if layer is None:
        return np.ones((len(mesh.loops), 3), "f4")
    colours = read_rows(layer.data, "color", 4)[:, :3]
    return (
        colours if layer.domain == "CORNER" else colours[read_rows(mesh.loops, "vertex_index", 1, "i4")[:, 0]]
    )


def _image_in(nodes: Any) -> str:
    images = (node.image for node in nodes if node.type == "TEX_IMAGE" and node.image)
    return next((image.name for image in images if image.size[0]), "")
