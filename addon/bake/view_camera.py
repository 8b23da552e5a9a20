"""A real camera that looks through the sights, and plays a take's recoil, shake and field of view.

Feel moves the gun relative to the camera. So that a take can kick the camera, the rig hangs from an empty,
the player, which carries it along as a game would. Neither object is part of the rig or of an export.
"""

import math
from typing import Any

import bpy
import numpy as np
from bpy.types import Action, Object
from mathutils import Matrix

from ...core.errors import InputError, suggest
from ...core.feel.ads import magnified, zooms
from ...core.feel.take_keys import CameraTrack
from ...core.maths.transforms import Array, compose, continuous, decompose, rigid, scaling
from ...core.rig import names
from ..blender import actions, channels, relations
from ..blender.key_survey import survey_keys
from ..properties.access import settings_of
from ..rig.clips import Clip, Track
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.view_space import ViewSpace, magnification
from . import keying, owned
from .reduction import Reduction

# A camera bone looks along +Y with +Z up, and Blender's camera along -Z with +Y up.
FACING = compose((0, 0, 0), (1, 1, 0, 0)).round()
_SENSOR = 24.0
_CURVED_STEP = 1 / 6  # frames
# The lens follows `fov`, which is the gun's, so that it looks as in the game.
_FOV, _WORLD_FOV = '["fov"]', '["world_fov"]'


def find(view: str) -> Object | None:
    """Finds the view camera (CAMERA) or the empty that carries the rig (PLAYER)."""
    return next((obj for obj in bpy.context.scene.objects if settings_of(obj).view == view), None)


def look_through(rig: Rig, sight: str = "iron") -> Object:
    """Puts the view camera at a sight, adds HP_Camera_Motion to it, and makes it the scene's camera."""
    sights = names.sights(rig.main.data.bones.keys())
    if sight not in sights:
        raise InputError(f"'{rig.main.name}' has no sight '{sight}'. {suggest(sight, sights)}")
    bone, ads = rig.main.data.bones[sights[sight][0]], gun_profile(rig).ads
    stop_take()
    camera = _camera(rig)
    _attach(rig, camera, bone.name)
    camera["fov"] = magnified(ads.gun_fov or ads.fov, zooms(ads, sight, magnification(bone))[1])
    camera.update_tag()
    rig.scene.camera = camera
    return camera


def take_action_names(take: str) -> tuple[str, str]:
    return owned.fitted_name(f"{take[:48]}.camera"), owned.fitted_name(f"{take[:48]}.player")


def actions_of(clip: Clip) -> list[Action]:
    """The actions that the camera and the player have for a take, unless a copy of it plays them too."""
    take = settings_of(clip.lead).made_as
    is_alone = take and sum(settings_of(action).made_as == take for action in bpy.data.actions) == 1
    found = owned.local_actions(take_action_names(take)) if is_alone else []
    return [action for action in found if settings_of(action).made_as == action.name]


def write_take(rig: Rig, reduction: Reduction, take: str, frames: Array, track: CameraTrack) -> list[Track]:
    view, written = reduction.view, []
    carried = compose(track.rig_locations, track.rig_rotations)
    turned = compose(track.player_locations, track.player_rotations)
    to_units, to_bone = scaling(1 / rig.metres), scaling(1 / np.linalg.norm(view.root[:3, 0]))
    eyes = rigid(to_bone @ np.linalg.inv(carried) @ compose(track.locations, track.rotations)) @ FACING
    moves = rigid(to_units @ view.iron @ turned @ np.linalg.inv(view.iron))
    camera, player = _camera(rig), _player(rig)
    camera_name, player_name = take_action_names(take)
    for name, obj, matrices, eye, unit in (
        (camera_name, camera, eyes, np.zeros(3), 1 / to_bone[0, 0]),
        (player_name, player, moves, view.iron[:3, 3], rig.metres),
    ):
        action, slot = owned.emptied(name, obj)
        kept = reduction.of_view(obj, frames, matrices, eye, unit)
        keying.write_matrices(action, slot, obj, frames, matrices, kept)
        if obj == camera:
            fovs = {_FOV: track.gun_fov}
            if (track.fov != track.gun_fov).any():
                fovs[_WORLD_FOV], camera["world_fov"] = track.fov, float(track.fov[0])
            for path, fov in fovs.items():
                kept = reduction.of_fov(frames, fov)
                actions.write_curves(action, slot, path, "Field of View", frames[kept], fov[kept, None])
        owned.stamp(action, obj, (frames[0], frames[-1]))
        written.append(Track(obj, action, slot))
    return written


def read_take(rig: Rig, view: ViewSpace, take: str) -> dict[str, Array] | None:
    """Reads a take's camera for the manifest: in view space, with the player's turning."""
    if len(found := owned.local_actions(take_action_names(take))) < 2:
        return None
    camera, player = map(actions.curves, found)
    survey, start, end = survey_keys([*camera, *player]), found[0].frame_start, found[0].frame_end
    frames = np.unique(survey.frames)
    if not survey.is_straight:  # a game joins the keys with lines
        frames = np.union1d(frames, np.r_[np.arange(start, end, _CURVED_STEP), end])
        frames = frames[(frames >= start) & (frames <= end)]

    def matrices(curves: list[Any], scale: float) -> Array:
        location, rotation = (
            keying.evaluate(curves, path, frames, channels.REST[path])
            for path in ("location", "rotation_quaternion")
        )
        return compose(location * scale, rotation)

    carried = np.linalg.inv(view.iron) @ matrices(player, rig.metres) @ view.iron
    seen = carried @ matrices(camera, float(np.linalg.norm(view.root[:3, 0]))) @ FACING.T
    locations, rotations, _ = decompose(seen)
    columns = {
        "times": (frames.astype(float) - frames[0]) / rig.fps,
        "locations": locations,
        "rotations": continuous(rotations),
        "fov": keying.evaluate(camera, _FOV, frames, (60.0,))[:, 0],
    }
    if any(curve.data_path == _WORLD_FOV for curve in camera):
        columns |= {
            "gun_fov": columns["fov"],
            "fov": keying.evaluate(camera, _WORLD_FOV, frames, (60.0,))[:, 0],
        }
    return {key: values.round(6) + 0.0 for key, values in columns.items()}


def play_take(rig: Rig, take: str) -> None:
    if len(found := owned.local_actions(take_action_names(take))) < 2:
        return
    camera, player = look_through(rig), _player(rig)
    for obj, action in zip((camera, player), found, strict=True):
        actions.assign(obj, action, actions.slots(action)[0])
    top = [rig.main, *relations.ancestors(rig.main)][-1]
    if top.parent is None and relations.is_editable(top):
        top.parent = player


def stop_take() -> None:
    """Unparents the rig from the player empty, and returns the camera to its sight."""
    camera, player = find("CAMERA"), find("PLAYER")
    for obj, rest in ((camera, FACING), (player, np.eye(4))):
        if obj and obj.animation_data and obj.animation_data.action:
            actions.assign(obj, None)
            obj.matrix_basis = Matrix(rest.tolist())
    for child in player.children if player else ():
        child.parent = None


def _camera(rig: Rig) -> Object:
    if camera := find("CAMERA"):
        return camera
    data = bpy.data.cameras.new("Gunfeel_View")
    data.sensor_fit, data.sensor_height = "VERTICAL", _SENSOR
    data.clip_start, data.clip_end, data.display_size = (length / rig.metres for length in (0.01, 1000, 0.05))
    camera = _add(rig, "Gunfeel_View", data, "CAMERA")
    camera.matrix_basis = Matrix(FACING.tolist())
    camera["fov"] = 60.0
    camera.id_properties_ui("fov").update(min=0.05, max=170, description="Vertical field of view, in degrees")
    # A simple expression, which Blender evaluates with scripts switched off.
    driver = data.driver_add("lens").driver
    driver.expression = f"{_SENSOR / 2} / tan(fov * {math.pi / 360!r})"
    variable = driver.variables.new()
    variable.name, variable.targets[0].id, variable.targets[0].data_path = "fov", camera, _FOV
    _attach(rig, camera, names.CAMERA_IRON)
    return camera


def _player(rig: Rig) -> Object:
    return find("PLAYER") or _add(rig, "Gunfeel_Player", None, "PLAYER")


def _add(rig: Rig, name: str, data: Any, view: str) -> Object:
    obj = bpy.data.objects.new(name, data)
    settings_of(obj).view, obj.rotation_mode, obj.empty_display_size = view, "QUATERNION", 0.02 / rig.metres
    rig.scene.collection.objects.link(obj)
    return obj


def _attach(rig: Rig, camera: Object, bone: str) -> None:
    camera.constraints.clear()
    for name, space in ((names.CAMERA_MOTION, "LOCAL"), (bone, "WORLD")):
        if name in rig.main.data.bones:
            constraint: Any = camera.constraints.new("COPY_TRANSFORMS")
            constraint.name, constraint.target, constraint.subtarget = name, rig.main, name
            constraint.mix_mode, constraint.target_space = "BEFORE_FULL", space
