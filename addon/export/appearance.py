"""Findings on what an export cannot take along: missing files, keyed materials, simulations."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, FCurve, Material, Object

from ...core.rig.findings import Finding
from ..blender import actions, drivers, shaders
from ..blender.owners import blocks_used, holder_of, is_look
from ..rig.rig import Rig

_SIMULATIONS = {"CLOTH": "cloth", "SOFT_BODY": "soft body"}
_NOT_PATTERNS = ("TEX_IMAGE", "TEX_COORD", "TEX_ENVIRONMENT")
_PAINTED = ("VERTEX_COLOR", "ATTRIBUTE")
_PASSED_ON = ("TEX_IMAGE", "RGB", "REROUTE", "GROUP", "GROUP_INPUT", "GROUP_OUTPUT", *_PAINTED)


def appearance_findings(
    rig: Rig, objects: list[Object], materials: dict[Material, str], coloured: set[str]
) -> Iterator[Finding]:
    """Says what will look different in an engine.

    `objects` are the exported ones, `materials` has the name of a part that uses each, and `coloured` names
    the materials that were written with a colour or a texture.
    """
    blocks = blocks_used(objects)
    yield from _missing_libraries({**blocks, **{m: rig.scene.objects.get(n) for m, n in materials.items()}})
    for material, part in materials.items():
        yield from _missing_images(material, part)
        yield from _lost_colour(material, part, material.name in coloured)
    trees = {material.node_tree: part for material, part in materials.items() if material.node_tree}
    looks = {block: obj.name for block, obj in blocks.items() if is_look(block) and obj in objects}
    for owner, part in (looks | trees).items():
        yield from _changing_look(rig, owner, part)
    for obj in objects:
        yield from _simulations(obj)
        if obj.type == "LIGHT" and obj.data.type == "AREA":
            message = "glTF has no area lights, so only its place is exported."
            yield Finding("not-exported", "warning", obj.name, None, message, "Make it a point or a spot.")


def _missing_libraries(blocks: dict[ID, Object | None]) -> Iterator[Finding]:
    for block, obj in blocks.items():
        if block.is_missing and (library := block.library):
            cause = "is missing" if library.is_missing else "no longer holds it"
            message = f"It uses '{block.name}' from the linked file {library.filepath}, which {cause}."
            fix = "Put the file back, or relocate the library in the Outliner's Blender File view."
            yield Finding("missing-library", "error", obj.name if obj else None, None, message, fix)


def _missing_images(material: Material, part: str) -> Iterator[Finding]:
    nodes = shaders.upstream(shaders.output_of(material), into_groups=True)
    for image in dict.fromkeys(node.image for node in nodes if node.type == "TEX_IMAGE"):
        if image and not image.is_missing and not image.size[0]:
            path = f" ({image.filepath})" if image.filepath else ""
            message = f"The image '{image.name}'{path} of the material '{material.name}' cannot be read."
            fix = "Put the file back, or use File > External Data > Find Missing Files."
            yield Finding("missing-image", "warning", part, None, message, fix)


def _lost_colour(material: Material, part: str, is_coloured: bool) -> Iterator[Finding]:
    shader = shaders.main_shader(material, into_groups=True)
    if shader is None:
        return
    if shader.type != "BSDF_PRINCIPLED" and shader.id_data != material.node_tree:
        node, fix = shader, "Use a Principled BSDF."
    else:
        node, fix = _unwritten_node(shader, is_coloured), "Bake it to an image, or set a plain colour."
    if node:
        message = f"The colour of '{material.name}' comes from the node '{node.name}', which is not exported."
        yield Finding("not-exported", "warning", part, None, message, fix)


def _unwritten_node(shader: Any, is_coloured: bool) -> Any:
    """The first node behind a shader's colour whose work glTF does not hold."""
    feeding = shaders.upstream(shader.inputs[0], into_groups=True)
    images = [node for node in feeding if node.type == "TEX_IMAGE"]
    placing = {node for image in images for node in shaders.upstream(image.inputs[0], into_groups=True)}
    for node in (node for node in feeding if not node.mute):
        is_pattern = node.type.startswith("TEX_") and node.type not in _NOT_PATTERNS
        is_tint = getattr(node, "blend_type", "") == "MULTIPLY"
        if is_pattern or not (node in placing or node.type in _PASSED_ON or is_tint):
            return node
    # The exporter gives up on some plain routes too, such as a group's input, and then writes white.
    has_source = any(node.type in ("TEX_IMAGE", "RGB", *_PAINTED) for node in feeding)
    return feeding[0] if feeding and not (is_coloured or has_source) else None


def _changing_look(rig: Rig, owner: ID, part: str) -> Iterator[Finding]:
    """Reports keys or drivers on a look. Keys outside a clip count too: an animator expects them anyway."""
    played = {(action, slot) for action, slot, _ in actions.uses(owner)}
    played |= {(t.action, t.slot) for clip in rig.clips for t in clip.tracks if t.owner == owner}
    changes = [
        (f"The action '{action.name}' keys", curve)
        for action, slot in sorted(played, key=lambda use: (use[0].name, use[1]))
        for curve in actions.curves(action, slot)
        if not curve.mute and _changes(rig, owner, curve)
    ]
    changes += [
        ("A driver changes", c) for c in drivers.drivers_of(owner) if drivers.is_live(c, rig.is_keyed)
    ]
    holder = holder_of(owner)
    for subject, curve in [change for change in changes if _shows(holder, change[1])][:1]:
        message = (
            f"{subject} {_setting(owner, curve)} of the {holder.id_type.lower()} '{holder.name}'. "
            "That is not exported: the model holds its value in the base pose."
        )
        fix = "Change it in the game, on a frame event."
        yield Finding("not-exported", "warning", part, None, message, fix)


def _shows(holder: ID, curve: FCurve) -> bool:
    """Whether a curve can change the look, which one on a material's unconnected node cannot."""
    if not (isinstance(holder, Material) and curve.data_path.startswith("nodes[")):
        return True
    output = shaders.output_of(holder)
    used = [node for socket in output.node.inputs for node in shaders.upstream(socket)] if output else []
    return any(curve.data_path.startswith(node.path_from_id()) for node in used)


def _changes(rig: Rig, owner: ID, curve: FCurve) -> bool:
    base = rig.base.get((owner, curve.data_path), ())[curve.array_index : curve.array_index + 1]
    values = [*actions.keys(curve)[:, 1].tolist(), *(value for value in base if not isinstance(value, str))]
    return bool(curve.modifiers) or (len(values) > 1 and np.ptp(values) > 1e-6)


def _setting(owner: ID, curve: FCurve) -> str:
    """Names what a curve changes. A socket's name says more than its number."""
    path, _, name = curve.data_path.rpartition(".")
    try:
        socket = owner.path_resolve(path) if name == "default_value" else None
    except ValueError:
        socket = None
    return socket.name if isinstance(socket, bpy.types.NodeSocket) else curve.data_path


def _simulations(obj: Object) -> Iterator[Finding]:
    kinds = [_SIMULATIONS[m.type] for m in obj.modifiers if m.type in _SIMULATIONS and m.show_viewport]
    body = obj.rigid_body
    kinds += ["rigid body"] if body and body.type == "ACTIVE" and body.enabled else []
    kinds += ["particle" for system in obj.particle_systems if system.settings.type == "EMITTER"]
    for kind in kinds[:1]:
        message = f"Its {kind} simulation is not exported."
        yield Finding("not-exported", "warning", obj.name, None, message, "Bake its motion to keys or bones.")
