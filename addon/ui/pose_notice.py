"""What the panels say of an unkeyed pose."""

from typing import cast

import bpy
from bpy.types import Key, Object, Scene

from ...core.errors import GunfeelError
from ..blender.cache import cached, scene_stamp
from ..blender.channels import Values
from ..blender.owners import Address, address_of, owner_at, owners_of
from ..rig import base_pose
from ..rig.rig import find_rig, rig_as_drawn
from ..rig.unkeyed import departures, posed_names, unkeyed_pose


def unkeyed_names() -> str:
    """The bones and objects that have an unkeyed pose, or nothing. It is quick enough for each redraw."""
    if bpy.context.screen and bpy.context.screen.is_animation_playing:
        return ""
    owners = ((owner_at(address), values) for address, values in _base().items())
    base = {(owner, path): held for owner, values in owners if owner for path, held in values.items()}
    return posed_names(departures(base, cast(Scene, bpy.context.scene)))


def all_unkeyed_names() -> str:
    """Like `unkeyed_names`, but also finds poses on channels that the NLA blends. Too slow for a redraw."""
    try:
        return posed_names(unkeyed_pose(find_rig()))
    except GunfeelError:
        return ""  # the operator itself will say what is wrong


@cached(scene_stamp)
def _base() -> dict[Address, dict[str, Values]]:
    """The base pose of the objects and shape keys, by name."""
    try:
        rig = rig_as_drawn()
    except GunfeelError:
        return {}
    owners, found = owners_of(rig.objects), dict[Address, dict[str, Values]]()
    settled = base_pose.settled(rig.objects, rig.clips)
    for (owner, path), values in rig.base.items():
        if isinstance(owner, Object | Key) and (owner, path) in settled:
            found.setdefault(address_of(owner, owners[owner]), {})[path] = values
    return found
