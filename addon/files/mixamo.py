"""Naming the clip of a file from Mixamo, which gives every clip the same name."""

import bpy

from ..rig.clips import find_clips

# Its layer and its take. Each importer names the action after one of them.
_NAMES = ("Layer0", "mixamo.com")


def name_clip(name: str) -> None:
    """Renames the imported clip, if it has Mixamo's name. Several such clips keep their full names."""
    if not any(word in action.name for action in bpy.data.actions for word in _NAMES):
        return
    name = name.replace("|", "_")  # what stands before a bar counts as an importer's prefix
    for clip in find_clips(list(bpy.data.objects), None):
        if clip.name in _NAMES:
            for track in clip.tracks:
                track.action.name = name if track.action == clip.lead else f"{track.owner.name}|{name}"
