"""Playing a clip in the animator's scene, and setting the base pose."""

import math

import bpy

from ..blender import actions, relations
from ..blender.owners import owners_of
from ..properties.access import settings_of
from ..rig import base_pose, layering
from ..rig.clips import Clip, remember_owners
from ..rig.rig import Rig
from . import view_camera


def play_clip(rig: Rig, clip: Clip | None) -> None:
    """Starts the clip on all its objects from the base pose. None shows the base pose."""
    if not base_pose.is_stored(rig.main if rig.armature else rig.objects[0]):
        base_pose.store(rig.objects, rig.base, is_provisional=not rig.is_weapon)
    remember_owners(rig.clips, rig.objects)
    tracks = {track.owner: track for track in clip.tracks} if clip else {}
    for owner in owners_of(rig.objects):
        track, animation = tracks.get(owner), actions.animation_of(owner)
        if owner.library or not (track or animation):
            continue
        layering.hide_polish(owner)
        if animation:
            _let_go(animation)
        actions.assign(owner, track.action if track else None, track.slot if track else "")
        owner.update_tag()
    base_pose.apply(rig.base)
    view_camera.stop_take()
    if clip:
        layering.show_polish(clip)
        if settings_of(clip.lead).take:
            view_camera.play_take(rig, settings_of(clip.lead).made_as)
        scene, (start, end) = rig.scene, clip.range
        scene.use_preview_range = True
        scene.frame_preview_end = math.ceil(end) - int(clip.loop and end > start + 1)
        scene.frame_preview_start = math.floor(start)
        scene.frame_set(math.floor(start))
    bpy.context.view_layer.update()


def set_base_pose(rig: Rig) -> None:
    """Stores the pose on screen as the base pose, which a channel holds when a clip does not key it."""
    rig.base = base_pose.present(rig.objects, rig.clips)
    base_pose.store(rig.objects, rig.base)


def _let_go(animation: bpy.types.AnimData) -> None:
    animation.use_tweak_mode = False
    # Blender does not save an action that nothing uses.
    if animation.action and relations.is_local(animation.action) and animation.action.users == 1:
        animation.action.use_fake_user = True
    # Strips that play, as an importer leaves them, would show through the clip's unkeyed channels.
    if any(not track.mute and track.strips for track in animation.nla_tracks):
        animation.use_nla = False
