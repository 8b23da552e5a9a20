"""What the clip list's buttons do: each edits a clip, and then shows the result in the scene."""

import math

import bpy

from ..bake import view_camera
from ..bake.playback import play_clip, played_frames, show_range
from ..blender import actions
from ..blender.owners import owners_of
from ..conform.hand_over import mend_jumps
from ..edits import clip_edits, marker_edits
from ..edits.retiming import Collision
from ..rig import layering
from ..rig.clips import Clip
from ..rig.hand_overs import handed_over
from ..rig.rig import Rig
from ..rig.unkeyed import keeping_pose


def new_clip(rig: Rig, name: str, length: int = 60, loop: bool = False) -> Clip:
    """Makes a clip of `length` frames and plays it, so that the next key on any object lands in it."""
    clip = clip_edits.create(rig, name, length, loop)
    play_clip(rig, clip)
    return clip


def duplicate_clip(rig: Rig, clip: str, name: str) -> Clip:
    """Copies a clip under a new name, with its events and marks, and plays the copy."""
    copy = clip_edits.duplicate(rig, rig.clip(clip), name)
    play_clip(rig, copy)
    return copy


def rename_clip(rig: Rig, clip: str, name: str) -> Clip:
    """Gives a clip, and the actions that only it plays, a new name."""
    return clip_edits.rename(rig, rig.clip(clip), name)


def delete_clip(rig: Rig, clip: str) -> None:
    """Deletes a clip and the actions that only it plays. If it was playing, the base pose is shown."""
    found = rig.clip(clip)
    doomed = clip_edits.actions_to_delete(rig, found)
    if any(layering.playing(track.owner)[0] in doomed for track in found.all_tracks):
        play_clip(rig, None)
    doomed += view_camera.actions_of(found)
    for owner in owners_of(rig.objects):
        for track in animation.nla_tracks if (animation := actions.animation_of(owner)) else ():
            for strip in [strip for strip in track.strips if strip.action in doomed]:
                track.strips.remove(strip)
    bpy.data.batch_remove(doomed)
    rig.forget_clips()


def retime_clip(rig: Rig, clip: Clip, length: float, whole_frames: bool = False) -> list[Collision]:
    """Makes a clip last `length` frames, and the playback range with it. Returns the keys that collide."""
    scene, (first, last) = rig.scene, played_frames(clip)
    was_scene_range = scene.frame_start == first and scene.frame_end in (last, math.ceil(clip.range[1]))
    with keeping_pose(may_change_keys=True):
        collisions = marker_edits.retime(clip, length, whole_frames)
    if whole_frames and clip.is_playing and not clip.is_baked and handed_over(rig, clip):
        mend_jumps(rig)  # the hand's keys and the hand-overs have each moved by their own fraction
    if was_scene_range:
        scene.frame_end = played_frames(clip)[1]
    if scene.use_preview_range or not was_scene_range:
        show_range(scene, clip)
    return collisions
