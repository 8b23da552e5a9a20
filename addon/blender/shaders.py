"""Reading a material's nodes: which shader gives it its look, and what feeds that."""

from typing import Any

import bpy
from bpy.types import Material

_SHADERS = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "BSDF_GLOSSY", "BSDF_TOON", "BSDF_GLASS", "EMISSION")


def output_of(material: Material) -> Any:
    """The Surface socket of the material's output, or None if it has no nodes."""
    uses_nodes = material.node_tree and (bpy.app.version >= (5, 0) or material.use_nodes)
    tree: Any = material.node_tree
    output = uses_nodes and next(filter(None, map(tree.get_output_node, ("ALL", "EEVEE", "CYCLES"))), None)
    return output.inputs["Surface"] if output else None


def upstream(socket: Any, into_groups: bool = False) -> list[Any]:
    """The nodes that feed a socket, the nearest first."""
    found = _feeding([socket]) if socket else []
    for node in found:
        feeding = _feeding(node.inputs)
        if into_groups and node.type == "GROUP" and node.node_tree:
            feeding += [inner for inner in node.node_tree.nodes if inner.type == "GROUP_OUTPUT"]
        found += [other for other in dict.fromkeys(feeding) if other not in found]
    return found


def _feeding(sockets: Any) -> list[Any]:
    return [link.from_node for socket in sockets for link in socket.links if not link.is_muted]


def main_shader(material: Material, into_groups: bool = False) -> Any:
    """The shader node that is the best guide to the material's colour, if there is one."""
    used = upstream(output_of(material), into_groups)
    return next((node for kind in _SHADERS for node in used if node.type == kind), None)


def is_see_through(material: Material | None, if_mapped: bool) -> bool:
    """Whether a material is glass. `if_mapped` is the answer for one that leaves it to a texture."""
    used = upstream(output_of(material), into_groups=True) if material else []
    if any(node.type in ("BSDF_GLASS", "BSDF_REFRACTION") for node in used):
        return True
    if any(node.type == "BSDF_TRANSPARENT" for node in used):
        return if_mapped
    shader = next((node for node in used if node.type == "BSDF_PRINCIPLED"), None)
    if shader is None:
        return material is not None and not used and material.diffuse_color[3] < 0.9
    alpha, transmission = shader.inputs["Alpha"], shader.inputs["Transmission Weight"]
    if alpha.is_linked or transmission.is_linked:
        return if_mapped
    return bool(alpha.default_value < 0.9 or transmission.default_value > 0.5)
