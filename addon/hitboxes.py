"""A character's stored hurtboxes: fitting and editing them, and their form in a manifest."""

from collections.abc import Iterable
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Object, Scene

from ..core.ballistics.body_parts import multiplier_of
from ..core.ballistics.capsule import Capsule
from ..core.ballistics.fit import fit_hitboxes
from ..core.ballistics.hitboxes import Hitbox
from ..core.errors import AssetError, suggest
from ..core.maths.transforms import Array, rigid, scaling, transform_points
from ..core.rig import names
from . import properties
from .blender import relations
from .blender.relations import check_editable
from .blender.state import object_mode
from .properties.access import hitbox_list_of
from .properties.hitboxes import Capsules
from .rig.renames import follow_renames
from .rig.rig import Rig
from .rig.shapes import Shape, read_shapes
from .rig.stage import Stage, staged

_HELD = {"weapon", "sword", "blade", "axe", "bow", "shield", "spear", "staff", "knife", "gun", "prop"}


def hitboxes_of(armature: Object) -> list[Hitbox]:
    """The stored hurtboxes, each in its bone's space, as a `Target` takes them."""
    properties.register()
    return [
        Hitbox(box.name, box.bone, box.start[:], box.end[:], box.radius, float(f"{box.multiplier:.6g}"))
        for box in hitbox_list_of(armature).boxes
    ]


def manifest_hitboxes(armature: Object) -> list[dict[str, Any]]:
    """The hurtboxes as a manifest holds them: in metres, with the armature's and the scene's scale."""
    metres = Rig(cast(Scene, bpy.context.scene), armature, []).metres
    world = scaling(metres) @ relations.array(armature.matrix_world)
    entries = []
    for box in hitboxes_of(armature):
        mend = "Choose its bone in the Hurtboxes panel, or remove it. "
        bone = bone_for(armature, box.bone, f"the hurtbox '{box.name}'", mend)
        rest = world @ relations.array(bone.matrix_local)
        start, end, radius = Capsule(box.start, box.end, box.radius).carried(
            np.linalg.inv(rigid(rest)) @ rest
        )
        shape = {"start": _microns(start), "end": _microns(end), "radius": round(radius, 6)}
        entries.append({"name": box.name, "bone": box.bone, **shape, "multiplier": box.multiplier})
    return entries


def fit_to_mesh(armature: Object, meshes: Iterable[Object] | None = None) -> int:
    """Gives each bone that moves enough of the meshes a hurtbox, and returns how many that is.

    A bone's first hurtbox is resized, and keeps its name and multiplier. Others stay as they are.
    Without `meshes` it takes the visible skinned ones, or else those that are parented to bones, and
    leaves out bones that are named as weapons.
    """
    properties.register()
    check_editable(armature)
    with object_mode():
        follow_renames()
        bpy.context.view_layer.update()
        fitted = _fitted(armature, _body(armature, meshes), with_held=meshes is not None)
    boxes = hitbox_list_of(armature).boxes
    for hitbox in fitted:
        box = next((box for box in boxes if box.bone == hitbox.bone), None)
        if box is None:
            box = new_box(hitbox_list_of(armature), hitbox.bone)
            box.multiplier = hitbox.multiplier
        box.start, box.end, box.radius = hitbox.start, hitbox.end, hitbox.radius
    follow_renames()
    return len(fitted)


def add_hitbox(armature: Object, bone: str, stored: Capsules | None = None) -> None:
    """Adds a capsule along the bone to the hurtboxes, or to `stored`, and makes it the active one."""
    check_editable(armature)
    stored = stored or hitbox_list_of(armature)
    length = bone_for(armature, bone, "a capsule").length
    # An importer's bones can be far too short to see.
    size = max((b.head_local - armature.data.bones[bone].head_local).length for b in armature.data.bones)
    radius = max(length / 4, size / 30)
    box = new_box(stored, bone)
    box.start, box.end, box.radius = (0, length / 4, 0), (0, length * 3 / 4, 0), radius
    stored.active = len(stored.boxes) - 1


def remove_hitboxes(armature: Object, index: int | None = None, stored: Capsules | None = None) -> None:
    """Removes the capsule at `index`, or all of them, from the hurtboxes or from `stored`."""
    check_editable(armature)
    stored = stored or hitbox_list_of(armature)
    original = relations.original_of(armature)
    if original and (index or 0) < len(getattr(original, stored.path_from_id()).boxes):
        raise AssetError(
            f"'{armature.name}' is a library override, which cannot remove its library's capsules. "
            "Remove them in that file, or set a radius to 0."
        )
    for place in reversed(range(len(stored.boxes))):
        if index in (None, place):
            stored.boxes.remove(place)
    stored.active = max(0, min(stored.active, len(stored.boxes) - 1))


def bone_for(armature: Object, name: str, follower: str, mend: str = "") -> bpy.types.Bone:
    """The armature's bone of this name, or an error that says what was to follow it."""
    bones = relations.bones_of(armature)
    if name not in bones:
        raise AssetError(
            f"'{armature.name}' has no bone '{name}' for {follower} to follow. "
            f"{mend}{suggest(name, bones.keys())}"
        )
    return bones[name]


def new_box(stored: Capsules, bone: str, name: str = "") -> Any:
    """Adds a capsule on the bone, with a free name like `name` or the bone's."""
    boxes, stem = stored.boxes, name or bone
    choices = (stem, *(f"{stem}.{number:03}" for number in range(1, len(boxes) + 1)))
    free = next(choice for choice in choices if choice not in boxes)
    box = boxes.add()
    box.name, box.bone = free, bone
    return box


def _microns(point: Iterable[float]) -> list[float]:
    return [round(value, 6) + 0.0 for value in point]


def _body(armature: Object, chosen: Iterable[Object] | None) -> list[Object]:
    if chosen is None:
        candidates = [obj for obj in bpy.context.scene.objects if not relations.is_hidden(obj)]
    else:
        candidates = list(chosen)
    meshes = [obj for obj in candidates if obj.type in relations.GEOMETRY_TYPES]
    skinned = [obj for obj in meshes if relations.skin_of(obj) == armature]
    carried = [obj for obj in meshes if obj not in skinned and relations.hangs_from(obj, armature)]
    body = (skinned or carried) if chosen is None else skinned + carried
    if not body:
        raise AssetError(
            f"No {'visible' if chosen is None else 'chosen'} mesh follows '{armature.name}'. "
            "Skin a mesh to it, or parent parts to its bones."
        )
    return body


def _fitted(armature: Object, meshes: list[Object], with_held: bool) -> tuple[Hitbox, ...]:
    bones = [bone.bone for bone in armature.pose.bones]
    with staged(Rig(cast(Scene, bpy.context.scene), armature, [armature, *meshes])) as stage:
        parts = [_at_rest(stage, armature, shape) for shape in read_shapes(stage, meshes)]
    weights = np.vstack([np.zeros((0, len(bones)), "f4"), *(weights for _, weights in parts)])
    if not with_held:
        weights[:, [index for index, bone in enumerate(bones) if _is_held(bone.name)]] = 0
    return fit_hitboxes(
        np.vstack([np.zeros((0, 3)), *(points for points, _ in parts)]),
        weights,
        [bone.name for bone in bones],
        [bone.parent.name if bone.parent else None for bone in bones],
        np.reshape([relations.array(bone.matrix_local) for bone in bones], (-1, 4, 4)),
    )


def _is_held(bone: str) -> bool:
    """Whether a bone's name says that it is a held thing, such as a blade. A shoulder blade is not."""
    return bool(names.words(bone) & _HELD) and multiplier_of(bone) is None


def _at_rest(stage: Stage, armature: Object, shape: Shape) -> tuple[Array, Array]:
    """Vertices in the armature's space, and their weights with a column for each bone."""
    weights = np.zeros((len(shape.points), len(armature.pose.bones)), "f4")
    to_armature = np.linalg.pinv(stage.world(armature))
    points = shape.morphed(stage)
    if shape.armature == armature:
        np.add.at(weights, (np.arange(len(weights))[:, None], shape.bones), shape.weights)
    elif name := relations.hangs_from(shape.obj, armature):
        weights[:, armature.pose.bones.find(name)] = 1
        rest = relations.array(armature.data.bones[name].matrix_local)
        to_armature = rest @ np.linalg.pinv(stage.bone(armature, name))
    return transform_points(to_armature @ shape.world, points), weights
