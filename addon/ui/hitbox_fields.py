"""What edits the active hurtbox and attack shape: live fields, at their size in the scene, and handles."""

from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ...core.ballistics.capsule import Capsule
from ...core.ballistics.hitboxes import Hitbox
from ...core.data.params import Param, params_of, shown_unit
from ..blender.relations import check_editable
from ..edits.shape_edits import rename_shape
from ..properties.access import hitbox_list_of, shape_list_of
from ..properties.declared import label_of, live_property, property_group, typed_name
from ..properties.hitboxes import Capsules, GunfeelAttackShape, GunfeelHitbox
from .focus import character, rig_of

HITBOX, SHAPE = "hitbox lengths", "attack shape"

_NAME = Param("name", str, "", "What an event's Attack Shape calls it. Changing it changes those events too")


def active_box(armature: Object | None) -> GunfeelHitbox | None:
    return _active(hitbox_list_of(armature)) if armature else None


def active_shape(armature: Object | None) -> GunfeelAttackShape | None:
    return _active(shape_list_of(armature)) if armature else None


def shape_handles(context: Any) -> tuple[Matrix, dict[str, Vector]] | None:
    """The active shape's bone in the world, and where its handles are. The radius's is on its outline."""
    armature = character()
    if not (armature and (box := active_shape(armature)) and (bone := armature.pose.bones.get(box.bone))):
        return None
    matrix = armature.matrix_world @ bone.matrix
    capsule = Capsule(box.start[:], box.end[:], box.radius).carried(matrix)
    start, end = Vector(capsule.start), Vector(capsule.end)
    view = context.region_data.view_rotation if context.region_data else Matrix.Identity(3)
    side = (end - start).cross(view @ Vector((0, 0, 1))).normalized()
    side = side if side.length else view @ Vector((1, 0, 0))
    return matrix, {"start": start, "end": end, "radius": (start + end) / 2 + side * capsule.radius}


def _active(stored: Capsules) -> Any:
    return stored.boxes[stored.active] if stored.active < len(stored.boxes) else None


def _edited(form: str) -> tuple[Object, Any, float]:
    """The character, its active capsule and its scale."""
    active: Callable[[Object], Any] = active_box if form == HITBOX else active_shape
    if not (armature := character()) or not (box := active(armature)):
        raise LookupError(form)
    return armature, box, sorted(map(abs, armature.matrix_world.to_scale()[:]))[1] or 1.0


def _length(form: str, name: str, is_typed: bool) -> Any:
    """A length in millimetres for a panel, or else in the scene's units for scripts."""

    def scaled(value: Any, factor: float) -> Any:
        return value * factor if name == "radius" else tuple(part * factor for part in value)

    def edited() -> tuple[Object, Any, float]:
        armature, box, scale = _edited(form)
        return armature, box, scale * (rig_of(armature).metres if is_typed else 1)

    def read() -> Any:
        _, box, scale = edited()
        value = scaled(getattr(box, name), scale)
        # To the micrometre, or Blender shows a fit's rounding error as -0.000015 mm.
        return (np.round(value, 6) + 0.0).tolist() if is_typed else value

    def write(value: Any) -> None:
        armature, box, scale = edited()
        check_editable(armature)
        setattr(box, name, scaled(value, 1 / scale))

    declared = params_of(Hitbox)[name]
    options: dict[str, Any] = {"subtype": "NONE" if name == "radius" else "XYZ", "description": ""}
    if is_typed:
        shown, scale = shown_unit(declared)
        options |= {"name": label_of(declared, shown), "description": declared.help, "scale": scale}
    return live_property(form, declared, read, write, step=500, precision=1, **options)


def _lengths(form: str) -> dict[str, Any]:
    names = ("start", "end", "radius")
    scripted = {name: _length(form, name, is_typed=False) for name in names}
    return scripted | {typed_name(name): _length(form, name, is_typed=True) for name in names}


def _rename(name: str) -> None:
    armature = _edited(SHAPE)[0]
    rename_shape(rig_of(armature), armature, shape_list_of(armature).active, name)


_TITLE = live_property(SHAPE, _NAME, lambda: _edited(SHAPE)[1].name, _rename)  # `name` is Blender's
GunfeelActiveHitbox = property_group("GunfeelActiveHitbox", _lengths(HITBOX))
GunfeelActiveShape = property_group("GunfeelActiveShape", {"title": _TITLE} | _lengths(SHAPE))

GENERATED = (GunfeelActiveHitbox, GunfeelActiveShape)
POINTERS = {
    (bpy.types.Scene, "gunfeel_hitbox"): GunfeelActiveHitbox,
    (bpy.types.Scene, "gunfeel_attack_shape"): GunfeelActiveShape,
}
