"""Making materials readable to Blender's glTF exporter, which understands only the Principled BSDF."""

from typing import Any

import bpy
from bpy.types import Material, Object

from ...core.export.model import Model
from ...exporters.glb import GlbReader
from ..blender import shaders
from ..blender.journal import Journal
from .extras import custom_properties
from .tree import Tree

# The Principled BSDF's settings that stand for each other shader.
_LIKE = {
    "BSDF_DIFFUSE": {"Roughness": 1.0},
    "BSDF_TOON": {"Roughness": 1.0},
    "BSDF_GLOSSY": {"Metallic": 1.0},
    "BSDF_GLASS": {"Transmission Weight": 1.0},
}


def materials_by_part(tree: Tree, copies: list[Object]) -> dict[Material, str]:
    """Each material that is exported, with the name of the first node that has it."""
    by_name = {copy.name: copy for copy in copies}
    found: dict[Material, str] = {}
    for node in tree.nodes:
        for material in _materials(by_name[node.surface.source]) if node.surface else ():
            found.setdefault(material, node.name)
    return found


def prepare_materials(copies: list[Object], journal: Journal) -> dict[str, tuple[str, dict[str, Any]]]:
    """Gives the copies a stand-in for each material that needs one, and returns `Model.materials`."""
    used = dict.fromkeys(material for copy in copies for material in _materials(copy))
    written = {material: _stand_in(material, journal) or material for material in used}
    for mesh in (copy.data for copy in copies if copy.type == "MESH"):
        for place, material in enumerate(mesh.materials):
            if material and written.get(material.original, material) != material:
                mesh.materials[place] = written[material.original]
    return {given.name: (material.name, custom_properties(material)) for material, given in written.items()}


def coloured_materials(model: Model, surfaces: bytes) -> set[str]:
    """The names of the materials that Blender's exporter wrote with a colour or a texture."""
    return {
        model.materials[written["name"]][0]
        for written in GlbReader(surfaces).json.get("materials", ())
        if written["name"] in model.materials
        and any(
            key.startswith(("baseColor", "emissive"))
            for key in (*written, *written.get("pbrMetallicRoughness", ()))
        )
    }


def _materials(copy: Any) -> list[Material]:
    return [material.original for material in copy.data.materials if material] if copy.type == "MESH" else []


def _stand_in(material: Material, journal: Journal) -> Material | None:
    """A copy in which a Principled BSDF does what the material's other shaders did."""
    shader = shaders.main_shader(material)
    if not (shader and shader.type in _LIKE and shader == shaders.main_shader(material, into_groups=True)):
        return None
    copy = material.copy()
    journal.callback(bpy.data.materials.remove, copy)
    copy.animation_data_clear()
    copy.node_tree.animation_data_clear()
    tree, output, shader = copy.node_tree, shaders.output_of(copy), shaders.main_shader(copy)
    used, principled = shaders.upstream(output), tree.nodes.new("ShaderNodeBsdfPrincipled")

    def carry(socket: Any, name: str) -> None:
        if socket.is_linked:
            tree.links.new(socket.links[0].from_socket, principled.inputs[name])
        elif name != "Normal":
            principled.inputs[name].default_value = socket.default_value

    carry(shader.inputs["Color"], "Base Color")
    carry(shader.inputs["Normal"], "Normal")
    for name, value in _LIKE[shader.type].items():
        principled.inputs[name].default_value = value
    for node in used:
        if node.type in ("BSDF_GLOSSY", "BSDF_GLASS"):
            carry(node.inputs["Roughness"], "Roughness")
        elif node.type == "EMISSION":
            carry(node.inputs["Color"], "Emission Color")
            carry(node.inputs["Strength"], "Emission Strength")
        elif node.type == "MIX_SHADER" and _is_clear(node.inputs[1]):
            carry(node.inputs[0], "Alpha")
        elif node.type == "MIX_SHADER" and _is_clear(node.inputs[2]) and not node.inputs[0].is_linked:
            principled.inputs["Alpha"].default_value = 1 - node.inputs[0].default_value
    tree.links.new(principled.outputs[0], output)
    return copy


def _is_clear(socket: Any) -> bool:
    return any(link.from_node.type == "BSDF_TRANSPARENT" for link in socket.links)
