"""What can become of an unkeyed pose: it joins the base pose, is keyed, or is discarded."""

import bpy

from ...core.errors import InputError
from ..blender import actions, channels, relations
from ..blender.owners import owners_of
from ..rig import base_pose, layering
from ..rig.clips import Clip, playing_clip
from ..rig.rig import Rig
from ..rig.unkeyed import left_behind, unkeyed_pose
from .clip_edits import track_for


def keep_as_base(rig: Rig) -> None:
    """Adds the unkeyed pose to the base pose. What the playing clip's keys have moved stays out of it."""
    rig.base = rig.base | unkeyed_pose(rig)
    base_pose.store(rig.objects, rig.base)


def key_pose(rig: Rig) -> None:
    """Keys the unkeyed pose at the playhead, in the clip that plays."""
    pose, owners = unkeyed_pose(rig), owners_of(rig.objects)
    posed = dict.fromkeys(owner for owner, _ in pose if not layering.is_layered(owner))
    clip = clip_to_key(rig)
    for track in (track for track in clip.all_tracks if track.owner in posed):
        check_keyable(track.action)
    rig.ensure_base()
    for owner in posed:
        track = track_for(clip, owner, owners[owner])
        actions.assign(owner, track.action, track.slot)
    base_pose.apply(pose)
    for owner, path in dict.fromkeys(found for channel in pose for found in _keyed_with(rig, channel)):
        owner.keyframe_insert(path, group=channels.split_bone_path(path)[0] or "Object Transforms")
    rig.forget_clips()
    bpy.context.view_layer.update()


def _keyed_with(rig: Rig, channel: base_pose.Channel) -> list[base_pose.Channel]:
    """A posed bone's place and turn are keyed together, or a later key of one would change this pose."""
    owner, path = channel
    bone, name = channels.split_bone_path(path)
    if not bone or name not in channels.REST:
        return [channel]
    names = "location", channels.rotation_property(owner.path_resolve(channels.bone_path(bone)))
    both = ((owner, channels.bone_path(bone, name)) for name in names)
    return [channel, *(found for found in both if found in rig.base)]


def discard_pose(rig: Rig) -> None:
    """Takes each posed channel back to its keys, or else to the base pose."""
    base_pose.apply(left_behind(rig))
    bpy.context.view_layer.update()


def clip_to_key(rig: Rig) -> Clip:
    """The clip that plays, if it can take the animator's keys."""
    under_polish = layering.playing(rig.armature)[0] if layering.is_layered(rig.armature) else None
    clip = next((clip for clip in rig.clips if clip.lead == under_polish), None) or playing_clip(rig.clips)
    if clip is None:
        raise InputError("No clip is playing. Click one in the Clips panel, or press New.")
    check_keyable(clip.lead)
    return clip


def check_keyable(action: bpy.types.Action) -> None:
    """Refuses a linked action, whose new keys would not be saved."""
    if not relations.is_local(action):
        raise InputError(f"The action '{action.name}' is linked. Make it local to key it.")
