"""The active hitbox's lengths at their size in the scene. They store nothing; see feel_fields.py."""

from typing import Any

import bpy
from bpy.props import FloatProperty, FloatVectorProperty
from bpy.types import Object

from ...core.ballistics.hitboxes import Hitbox
from ...core.data.params import params_of
from ..blender import relations
from ..blender.editors import redraw
from ..properties.access import hitbox_list_of
from .overview import overview


def character() -> Object | None:
    """The active armature, the one that the active object follows, or the scene's rig."""
    active = bpy.context.view_layer.objects.active
    related = (active, relations.skin_of(active), *relations.ancestors(active)) if active else ()
    return next((obj for obj in related if obj and obj.type == "ARMATURE"), None) or overview().main


def active_box(armature: Object | None) -> Any:
    stored = armature and hitbox_list_of(armature)
    return stored.boxes[stored.active] if stored and stored.active < len(stored.boxes) else None


def _scale(armature: Object) -> float:
    return sorted(map(abs, armature.matrix_world.to_scale()[:]))[1] or 1.0


def _length(name: str) -> dict[str, Any]:
    def scaled(value: Any, factor: float) -> Any:
        return value * factor if name == "radius" else [part * factor for part in value]

    def shown(_: object) -> Any:
        box = active_box(armature := character())
        return scaled(getattr(box, name), _scale(armature)) if box else declared.default

    def store(_: object, value: Any) -> None:
        box = active_box(armature := character())
        if box and relations.is_editable(armature):
            setattr(box, name, scaled(value, 1 / _scale(armature)))

    declared = params_of(Hitbox)[name]
    words = {"name": name.capitalize(), "description": declared.help, "default": declared.default}
    return words | {
        "step": 0.5,
        "precision": 3,
        "options": set(),
        "get": shown,
        "set": store,
        "update": redraw,
    }


class GunfeelActiveHitbox(bpy.types.PropertyGroup):
    start: FloatVectorProperty(subtype="TRANSLATION", **_length("start"))
    end: FloatVectorProperty(subtype="TRANSLATION", **_length("end"))
    radius: FloatProperty(subtype="DISTANCE", min=0, **_length("radius"))
