"""Playing a clip in the animator's scene, and setting the base pose."""

import math

import bpy

from ..blender import actions, relations
from ..blender.owners import owners_of
from ..edits.clip_edits import take_in_newcomers
from ..properties.access import settings_of
from ..rig import base_pose, layering
from ..rig.clips import Clip, remember_owners
from ..rig.rig import Rig
from . import view_camera


def play_clip(rig: Rig, clip: Clip | None) -> None:
    """Starts the clip on all its objects from the base pose. None shows the base pose."""
    rig.ensure_base()
    remember_owners(rig.clips, rig.objects)
    if clip:
        take_in_newcomers(rig, clip)
    tracks = {track.owner: track for track in clip.all_tracks} if clip else {}
    for owner in owners_of(rig.objects):
        track, animation = tracks.get(owner), actions.animation_of(owner)
        if owner.library or not (track or animation):
            continue
        if animation:
            _keep_saved(animation)  # the animator may have put an action of their own over the bake
        layering.hide_polish(owner)
        if animation:
            _let_go(animation)
        actions.assign(owner, track.action if track else None, track.slot if track else "")
        owner.update_tag()
    base_pose.apply(rig.base)
    base_pose.note_places(rig.objects, rig.base)
    view_camera.stop_take()
    if clip:
        layering.show_polish(clip)
        if settings_of(clip.lead).take:
            view_camera.play_take(rig, settings_of(clip.lead).made_as)
        show_range(rig.scene, clip)
        rig.scene.frame_set(math.floor(clip.range[0]))
    bpy.context.view_layer.update()


def played_frames(clip: Clip) -> tuple[int, int]:
    """The first and last frame to play. A loop's last is its first again, and is left out."""
    start, end = clip.range
    return math.floor(start), math.ceil(end) - int(clip.loop and end > start + 1)


def show_range(scene: bpy.types.Scene, clip: Clip) -> None:
    """Makes the timeline play the clip's frames, by the preview range."""
    scene.use_preview_range = True
    first, scene.frame_preview_end = played_frames(clip)
    scene.frame_preview_start = first


def set_base_pose(rig: Rig) -> None:
    """Stores the pose on screen as the base pose, which a channel holds when a clip does not key it."""
    rig.base = base_pose.present(rig.objects, rig.clips)
    base_pose.store(rig.objects, rig.base)


def _keep_saved(animation: bpy.types.AnimData) -> None:
    animation.use_tweak_mode = False
    # Blender does not save an action that nothing uses.
    if animation.action and relations.is_local(animation.action) and animation.action.users == 1:
        animation.action.use_fake_user = True


def _let_go(animation: bpy.types.AnimData) -> None:
    _keep_saved(animation)
    # Strips that play, as an importer leaves them, would show through the clip's unkeyed channels.
    if any(not track.mute and track.strips for track in animation.nla_tracks):
        animation.use_nla = False
