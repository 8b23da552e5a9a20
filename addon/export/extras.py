"""Custom properties as plain data, for glTF's `extras`."""

import math
from typing import Any

from bpy.types import ID

from ...core.export.model import Model
from ..rig.stage import Stage
from .tree import Tree

# What add-ons keep for themselves.
_PRIVATE = ("_", "gunfeel", "cycles", "gltf2_", "glTF2")


def custom_properties(*holders: Any) -> dict[str, Any]:
    """The custom properties of objects, bones or the like. A later holder's replace an earlier one's."""
    found = {
        name: _plain(holder[name])
        for holder in holders
        for name in holder.keys()  # noqa: SIM118 (it is no dictionary)
        if not (name.startswith(_PRIVATE) or name in holder.bl_rna.properties)
    }
    return {name: value for name, value in sorted(found.items()) if value is not None}


def add_node_extras(stage: Stage, tree: Tree, model: Model) -> None:
    """Gives each node its custom properties. The stage must be in the base pose."""
    evaluated = {
        obj: obj.evaluated_get(stage.depsgraph) for obj, _ in (*tree.sources, (stage.rig.main, None))
    }
    model.extras = custom_properties(stage.rig.main.data, evaluated[stage.rig.main])
    for node, (obj, bone) in zip(tree.nodes, tree.sources, strict=False):
        if not node.is_bone:
            node.extras = custom_properties(evaluated[obj])
        elif bone and obj.type == "ARMATURE":
            node.extras = custom_properties(obj.data.bones[bone], evaluated[obj].pose.bones[bone])


def _plain(value: Any) -> Any:
    """A property's value as plain data, or None for what JSON cannot hold."""
    if isinstance(value, ID):
        return value.name
    if hasattr(value, "items"):
        return {name: _plain(item) for name, item in value.items()}
    if hasattr(value, "to_list") or isinstance(value, list):
        return [_plain(item) for item in value]
    is_finite = not isinstance(value, float) or math.isfinite(value)
    return value if isinstance(value, int | float | str) and is_finite else None
