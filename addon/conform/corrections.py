"""Moving and adding the spec's points by hand. Positions are in the world, in metres, in the base pose."""

import re

import bpy
import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import AssetError, InputError, suggest
from ...core.maths.transforms import Array, rigid, transform_points, unit
from ...core.rig import names
from ..blender import relations
from ..blender.state import object_mode
from ..rig.doubts import doubts_of, set_doubts
from ..rig.rig import Rig
from ..rig.stage import staged
from ..rig.view_space import set_magnification, view_space
from . import fixes, points, skeleton
from .edit import Edit
from .guard import guarded


def movable_points(bones: list[str]) -> list[str]:
    return [
        name for name in bones if names.is_spec_bone(name) and name not in (names.ROOT, names.CAMERA_MOTION)
    ]


def move_point(rig: Rig, bone: str, position: ArrayLike) -> list[str]:
    """Moves a camera, aim point or Function bone. Cameras turn or slide to keep their aim centred."""
    bones = rig.main.data.bones.keys()
    if bone not in movable_points(bones):
        raise InputError(f"'{bone}' is not a point of the rig. {suggest(bone, movable_points(bones))}")
    pairs, point = names.sights(bones).values(), np.array(position, float)
    with guarded(rig) as edit:
        now = {
            name: rigid(edit.posed(rig.main, name)) for name in (bone, *(n for pair in pairs for n in pair))
        }
        matrix = points.frame_at(now[bone][:3, :3], point)
        for aim in (aim for camera, aim in pairs if camera == bone):
            target = now[aim][:3, 3] * rig.metres
            if (target - point) @ now[bone][:3, 1] <= 0:
                raise AssetError(f"That is in front of {aim}. Choose a point behind it.")
            matrix = points.looking_at(point, target, now[bone][:3, 2])
        points.place_points(edit, {bone: matrix}, names.HP_ROOT, 0)
        edit.done.append(f"Moved {bone}.")
        for camera in (camera for camera, aim in pairs if aim == bone):
            fixes.centre(edit, camera, bone)
    settled = {names.MUZZLE: "muzzle", names.HP_ROOT: "grip"}.get(bone)
    set_doubts(rig.main, set(doubts_of(rig.main)) - {settled})
    return edit.done


def set_sight(
    rig: Rig, rear: ArrayLike, front: ArrayLike, eye_distance: float = 0.1, sight: str = "iron"
) -> list[str]:
    """Lays a sight's line from a rear notch to a front post, with the eye so many metres behind the notch."""
    sights, iron = names.sights(rig.main.data.bones.keys()), view_space(rig).iron
    if sight not in sights:
        raise InputError(f"'{rig.main.name}' has no sight '{sight}'. {suggest(sight, sights)}")
    if not 0 <= eye_distance <= 10:
        raise InputError(f"The eye cannot be {eye_distance} m behind the sight. Give metres, such as 0.1.")
    notch, post = np.array(rear, float), np.array(front, float)
    if not unit(post - notch) @ iron[:3, 1] > 0.9:
        raise AssetError(
            "The line from the rear sight to the front one does not run along the barrel. "
            "Choose the rear sight first, or press Turn Round if the gun is taken to point the other way."
        )
    view = points.looking_at(notch - eye_distance * unit(post - notch), post, iron[:3, 2])
    camera, aim = sights[sight]
    # A sight that borrowed the iron one's aim point gets its own, and one that still does moves along.
    aim = aim if sight == "iron" else camera.replace("HP_Camera", names.SIGHT)
    cameras = [found for found, aims_at in sights.values() if found == camera or aims_at == aim]
    with guarded(rig, is_measured=False) as edit:
        _place(edit, dict.fromkeys(cameras, view) | {aim: points.frame_at(view[:3, :3], post)})
        edit.done.append(f"Laid {camera} and {aim} on the sights.")
    return edit.done


def confirm_guess(rig: Rig) -> list[str]:
    """Says that Conform's guesses are right, which ends the finding `unsure-guess`."""
    relations.check_editable(rig.main)
    set_doubts(rig.main, ())
    return ["Confirmed the guess."]


def add_sight(rig: Rig, name: str, aim: ArrayLike, magnification: float = 1.0) -> list[str]:
    """Adds HP_Sight_X at `aim`, and HP_Camera_X behind it, level with the iron camera."""
    suffix, iron, point = _bone_suffix(name), view_space(rig).iron, np.array(aim, float)
    camera, sight = f"HP_Camera_{suffix}", f"{names.SIGHT}_{suffix}"
    _check_free(rig, camera, sight)
    ahead = (point - iron[:3, 3]) @ iron[:3, 1]
    if ahead <= 0:
        raise AssetError("That point is behind the camera. Put the 3D cursor on the sight's reticle.")
    places = {sight: point, camera: point - ahead * iron[:3, 1]}
    with guarded(rig, is_measured=False) as edit:
        _add(edit, {bone: points.frame_at(iron[:3, :3], place) for bone, place in places.items()})
        set_magnification(rig.main.data.bones[camera], magnification)
    return edit.done


def add_function(rig: Rig, name: str, position: ArrayLike) -> list[str]:
    """Adds Function_X, for an attachment or an effect. It points along the barrel."""
    bone, iron = f"Function_{_bone_suffix(name)}", view_space(rig).iron
    _check_free(rig, bone)
    with guarded(rig, is_measured=False) as edit:
        _add(edit, {bone: points.frame_at(iron[:3, :3], np.array(position, float))})
    return edit.done


def add_camera_motion(rig: Rig) -> list[str]:
    """Adds HP_Camera_Motion, the bone on which clips key the camera's own motion."""
    view_space(rig)
    _check_free(rig, names.CAMERA_MOTION)
    with guarded(rig, is_measured=False) as edit:
        skeleton.add_camera_motion(edit, names.CAMERA_IRON)
    return edit.done


def chosen_position(rig: Rig) -> Array:
    """The middle of the vertices that are selected in Edit Mode, or else the 3D cursor."""
    obj = bpy.context.view_layer.objects.active
    if not (obj and obj.type == "MESH" and obj.mode == "EDIT"):
        return np.array(rig.scene.cursor.location) * rig.metres
    with object_mode(), staged(rig, also=[] if obj in rig.objects else [obj]) as stage:
        selected = [vertex for vertex in obj.data.vertices if vertex.select]
        if not selected:
            raise InputError("No vertex is selected. Select one, or leave Edit Mode to use the 3D cursor.")
        posed = stage.vertices(obj)
        if len(posed) == len(obj.data.vertices):
            return posed[[vertex.index for vertex in selected]].mean(axis=0)
        return transform_points(stage.world(obj), [vertex.co[:] for vertex in selected]).mean(axis=0)


def _add(edit: Edit, wanted: dict[str, Array]) -> None:
    _place(edit, wanted)
    edit.done.append(f"Added {' and '.join(wanted)}.")


def _place(edit: Edit, wanted: dict[str, Array]) -> None:
    main = edit.rig.main
    scale = float(np.linalg.norm(edit.worlds()[main][:3, 0]))
    size = main.data.bones[names.SIGHT].length * scale * edit.rig.metres
    points.place_points(edit, wanted, skeleton.body_bone(main.data.bones), size)


def _bone_suffix(name: str) -> str:
    suffix = "_".join(re.findall(r"[^\W_]+", name))[:16]
    if not suffix:
        raise InputError("Give it a name, such as Canted or Laser.")
    return suffix[0].upper() + suffix[1:]


def _check_free(rig: Rig, *bones: str) -> None:
    taken = {name.lower() for name in rig.main.data.bones.keys()}  # noqa: SIM118 (bones are no dict)
    for bone in bones:
        if bone.lower() in taken:
            raise InputError(f"The rig already has {bone}. Move that one, or choose another name.")
