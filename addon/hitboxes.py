"""A character's stored hitboxes: fitting and editing them, and their form in a manifest."""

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
from .rig.rig import Rig
from .rig.shapes import Shape, read_shapes
from .rig.stage import Stage, staged

_HELD = {"weapon", "sword", "blade", "axe", "bow", "shield", "spear", "staff", "knife", "gun", "prop"}


def hitboxes_of(armature: Object) -> list[Hitbox]:
    """The stored hitboxes, each in its bone's space. A `Target` takes them with the bones' world matrices."""
    properties.register()
    return [
        Hitbox(box.name, box.bone, box.start[:], box.end[:], box.radius, float(f"{box.multiplier:.6g}"))
        for box in hitbox_list_of(armature).boxes
    ]


def manifest_hitboxes(armature: Object) -> list[dict[str, Any]]:
    """The hitboxes as a manifest holds them: in metres, with the armature's and the scene's scale applied."""
    metres = Rig(cast(Scene, bpy.context.scene), armature, []).metres
    world = scaling(metres) @ relations.array(armature.matrix_world)
    entries = []
    for box in hitboxes_of(armature):
        rest = world @ relations.array(_bone(armature, box.bone, box.name).matrix_local)
        start, end, radius = Capsule(box.start, box.end, box.radius).carried(
            np.linalg.inv(rigid(rest)) @ rest
        )
        shape = {"start": _microns(start), "end": _microns(end), "radius": round(radius, 6)}
        entries.append({"name": box.name, "bone": box.bone, **shape, "multiplier": box.multiplier})
    return entries


def fit_to_mesh(armature: Object, meshes: Iterable[Object] | None = None) -> int:
    """Gives each bone that moves enough of the meshes a hitbox, and returns how many that is.

    A bone's first hitbox is resized, and keeps its name and multiplier. Others stay as they are.
    Without `meshes` it takes the visible skinned ones, or else those that are parented to bones, and
    leaves out bones that are named as weapons.
    """
    properties.register()
    check_editable(armature)
    with object_mode():
        bpy.context.view_layer.update()
        fitted = _fitted(armature, _body(armature, meshes), with_held=meshes is not None)
    boxes = hitbox_list_of(armature).boxes
    for hitbox in fitted:
        box = next((box for box in boxes if box.bone == hitbox.bone), None)
        if box is None:
            box = _new_box(armature, hitbox.bone)
            box.multiplier = hitbox.multiplier
        box.start, box.end, box.radius = hitbox.start, hitbox.end, hitbox.radius
    return len(fitted)


def add_hitbox(armature: Object, bone: str) -> None:
    """Adds a hitbox along the bone, and makes it the active one."""
    check_editable(armature)
    length = _bone(armature, bone, bone).length
    # An importer's bones can be far too short to see.
    size = max((b.head_local - armature.data.bones[bone].head_local).length for b in armature.data.bones)
    radius = max(length / 4, size / 30)
    box = _new_box(armature, bone)
    box.start, box.end, box.radius = (0, length / 4, 0), (0, length * 3 / 4, 0), radius
    hitbox_list_of(armature).active = len(hitbox_list_of(armature).boxes) - 1


def remove_hitboxes(armature: Object, index: int | None = None) -> None:
    """Removes the hitbox at `index`, or all of them."""
    check_editable(armature)
    stored = hitbox_list_of(armature)
    original = relations.original_of(armature)
    if original and (index or 0) < len(hitbox_list_of(original).boxes):
        raise AssetError(
            f"'{armature.name}' is a library override, which cannot remove its library's hitboxes. "
            "Remove them in that file, or set a radius to 0."
        )
    for place in reversed(range(len(stored.boxes))):
        if index in (None, place):
            stored.boxes.remove(place)
    stored.active = max(0, min(stored.active, len(stored.boxes) - 1))


def _bone(armature: Object, name: str, hitbox: str) -> bpy.types.Bone:
    bones = armature.data.bones
    if name not in bones:
        raise AssetError(
            f"'{armature.name}' has no bone '{name}' for the hitbox '{hitbox}' to follow. "
            f"Choose its bone in the Hitboxes panel, or remove it. {suggest(name, bones.keys())}"
        )
    return bones[name]


def _new_box(armature: Object, bone: str) -> Any:
    boxes = hitbox_list_of(armature).boxes
    choices = (bone, *(f"{bone}.{number:03}" for number in range(1, len(boxes) + 1)))
    name = next(name for name in choices if name not in boxes)
    box = boxes.add()
    box.name, box.bone = name, bone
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
