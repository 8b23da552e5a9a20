"""The Hitboxes panel's live fields: the active hitbox's lengths, at their size in the scene."""

from typing import Any

import bpy
from bpy.types import Object

from ...core.ballistics.hitboxes import Hitbox
from ...core.data.params import params_of
from ..blender.relations import check_editable
from ..properties.access import hitbox_list_of
from ..properties.declared import label_of, live_property
from ..properties.hitboxes import GunfeelHitbox
from .focus import character

HITBOX = "hitbox lengths"


def active_box(armature: Object | None) -> GunfeelHitbox | None:
    stored = hitbox_list_of(armature) if armature else None
    return stored.boxes[stored.active] if stored and stored.active < len(stored.boxes) else None


def _edited() -> tuple[Object, GunfeelHitbox, float]:
    """The character, its active hitbox and its scale."""
    if not (armature := character()) or not (box := active_box(armature)):
        raise LookupError(HITBOX)
    return armature, box, sorted(map(abs, armature.matrix_world.to_scale()[:]))[1] or 1.0


def _length(name: str, subtype: str) -> Any:
    def scaled(value: Any, factor: float) -> Any:
        return value * factor if name == "radius" else tuple(part * factor for part in value)

    def read() -> Any:
        _, box, scale = _edited()
        return scaled(getattr(box, name), scale)

    def write(value: Any) -> None:
        armature, box, scale = _edited()
        check_editable(armature)
        setattr(box, name, scaled(value, 1 / scale))

    declared = params_of(Hitbox)[name]
    label = label_of(declared, ("m",))
    return live_property(HITBOX, declared, read, write, name=label, subtype=subtype, step=0.5, precision=3)


class GunfeelActiveHitbox(bpy.types.PropertyGroup):
    start: _length("start", "TRANSLATION")
    end: _length("end", "TRANSLATION")
    radius: _length("radius", "DISTANCE")


POINTERS = {(bpy.types.Scene, "gunfeel_hitbox"): GunfeelActiveHitbox}
