"""A layer of the animator's own keys over a baked clip, which baking again leaves alone."""

import bpy

from ...core.errors import InputError
from ..edits.clip_edits import add_polish_layers, clip_led_by
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.clips import Clip, editable_lead
from ..rig.rig import Rig
from ..rig.unkeyed import unkeyed_pose
from .playback import play_clip


def polish_clip(rig: Rig, clip: Clip) -> None:
    """Plays a baked clip under its polish layer, which is made if need be. New keys then go to that layer."""
    if not (clip.is_baked or clip.polish):
        raise InputError(f"'{clip.name}' is your own clip, so key it directly. Polish is for baked clips.")
    editable_lead(clip)
    add_polish_layers(rig, clip)
    for track in clip.polish:
        settings_of(track.action).is_muted = False
    _play_again(rig, clip)


def mute_polish(rig: Rig, clip: Clip, muted: bool = True) -> None:
    """Switches a clip's polish off, in Blender and in exports, or on again. Its keys stay."""
    _require(clip)
    for track in clip.polish:
        settings_of(track.action).is_muted = muted
    if clip.is_playing:
        _play_again(rig, clip)


def remove_polish(rig: Rig, clip: Clip) -> None:
    """Deletes a clip's polish layer and its keys."""
    mute_polish(rig, clip)
    for action in [action for action in bpy.data.actions if settings_of(action).polish_of == clip.lead]:
        bpy.data.actions.remove(action)
    clip.polish = []
    rig.forget_clips()


def _require(clip: Clip) -> None:
    if not clip.polish:
        raise InputError(f"'{clip.name}' has no polish layer. Press Polish to make one.")


def _play_again(rig: Rig, clip: Clip) -> None:
    """Plays the clip as it is now. If it was playing, the playhead and an unkeyed pose stay."""
    scene, was_playing = rig.scene, clip.is_playing
    frame, subframe, pose = scene.frame_current, scene.frame_subframe, unkeyed_pose(rig)
    clip.polish = (found := clip_led_by(rig, clip.lead)).polish
    play_clip(rig, found)
    if was_playing:
        scene.frame_set(frame, subframe=subframe)
        base_pose.apply(pose)
