"""Fitting, adding and renaming attack shapes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from bpy.types import Object

from ...core.ballistics.hitboxes import Hitbox
from ...core.ballistics.weapon_fit import fit_weapon
from ...core.control.renames import renamed_item
from ...core.errors import AssetError, InputError
from ...core.maths.vectors import Vec3
from .. import hitboxes, markers, properties
from ..blender import relations
from ..blender.state import object_mode
from ..properties.access import shape_list_of
from ..rig.attack_shapes import attack_shapes
from ..rig.renames import event_types, follow_renames
from ..rig.rig import Rig
from .weapon_points import Piece, read_piece


def fit_attack_shape(weapon: Object | Iterable[Object], name: str = "", bone: str = "") -> Hitbox:
    """Fits a shape to a weapon and all that is parented to it, on the bone that carries it.

    The shape is called `name`, or after the weapon. One that has that name, or was fitted to this weapon
    before, is resized. Of a mesh in Edit Mode only the selected vertices count, and the shape is a new one.
    """
    properties.register()
    chosen = [weapon] if isinstance(weapon, Object) else list(weapon)
    edited = [obj for obj in chosen if obj.type == "MESH" and obj.mode == "EDIT"]
    # What is parented to an armature is the whole character.
    whole = [part for obj in chosen if not obj.pose for part in (obj, *obj.children_recursive)]
    parts = edited or [
        obj
        for obj in dict.fromkeys(whole)
        if obj.type in relations.GEOMETRY_TYPES and (obj in chosen or not relations.is_hidden(obj))
    ]
    with object_mode():
        follow_renames()
        pieces = [piece for obj in parts if (piece := read_piece(obj, bone, bool(edited)))]
    armature, bone = _only_bone(pieces, bool(edited))
    relations.check_editable(armature)
    offsets = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    capsule = fit_weapon(
        np.vstack([piece.vertices for piece in pieces]),
        np.vstack([piece.edges + offset for piece, offset in zip(pieces, offsets, strict=False)]),
    )
    stored, source = shape_list_of(armature), "" if edited else whole[0].name
    earlier = (b for b in stored.boxes if (b.name == name if name else source and b.fitted_to == source))
    box = next(earlier, None) or hitboxes.new_box(stored, bone, name or source)
    box.bone, box.fitted_to = bone, source
    box.start, box.end, box.radius = capsule
    return _shown(armature, box)


def add_attack_shape(armature: Object, name: str, bone: str, start: Vec3, end: Vec3, radius: float) -> Hitbox:
    """Adds a shape, or moves the one that has this name. Its ends and radius are in the bone's space."""
    properties.register()
    relations.check_editable(armature)
    hitboxes.bone_for(armature, bone, f"the attack shape '{name}'")
    if not name.strip():
        raise InputError("A name cannot be empty. Type one.")
    if len(start) != 3 or len(end) != 3 or not np.isfinite([*start, *end, radius]).all() or radius < 0:
        raise InputError(f"The shape '{name}' needs two ends of three numbers, and a radius of 0 or more.")
    follow_renames()
    stored = shape_list_of(armature)
    box = stored.boxes.get(name) or hitboxes.new_box(stored, bone, name)
    box.bone, box.start, box.end, box.radius = bone, start, end, radius
    return _shown(armature, box)


def rename_shape(rig: Rig, armature: Object, index: int, new: str) -> None:
    """Renames one of an armature's shapes, and the `box` of each of the rig's events that opens it."""
    relations.check_editable(armature)
    boxes, new = shape_list_of(armature).boxes, new.strip()
    old, types = boxes[index].name, event_types()
    if not new:
        raise InputError("A name cannot be empty. Type one.")
    if new != old and new in boxes:
        raise InputError(f"The name '{new}' is taken. Choose another.")
    boxes[index].name = new

    def rename(kind: str, name: str) -> str:
        return new if (kind, name) == ("shape", old) else name

    for clip in rig.clips:
        if relations.is_local(clip.lead):
            markers.change_all(clip.lead, lambda item: renamed_item(item, types, rename))


def _only_bone(pieces: list[Piece], is_selection: bool) -> tuple[Object, str]:
    bones = list(dict.fromkeys((piece.armature, piece.bone) for piece in pieces))
    if not bones:
        wanted = "vertices" if is_selection else "mesh"
        raise AssetError(f"There is nothing to fit a shape to. Select the weapon's {wanted}.")
    if len(bones) > 1:
        raise AssetError(
            f"The selection follows both '{bones[0][1]}' and '{bones[1][1]}', and a shape follows one bone. "
            "Fit one weapon at a time."
        )
    return bones[0]


def _shown(armature: Object, box: Any) -> Hitbox:
    stored = shape_list_of(armature)
    stored.active, stored.show = list(stored.boxes).index(box), True
    follow_renames()
    return attack_shapes(armature)[stored.active]
