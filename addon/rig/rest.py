"""Bringing a rig to rest for a while: in its base pose, with nothing playing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Object

from ..blender import actions, channels, relations
from ..blender.journal import Journal
from ..blender.owners import owners_of
from . import base_pose
from .rig import Rig


@contextmanager
def at_rest(rig: Rig, shown: Iterable[Object]) -> Iterator[Journal]:
    """Stops the rig's actions, applies its base pose and unhides `shown`, until the block ends."""
    blinking = rig.blinking  # while the actions are still assigned, which helps to find the clips
    with Journal() as journal:
        for owner, path in rig.base:
            journal.remember(owner, path)
        # Reassigned actions are evaluated first, or they would wipe a pose that is not keyed yet.
        journal.callback(bpy.context.view_layer.update)
        for owner in owners_of(rig.objects):
            actions.silence(owner, journal)
        for player in {obj.parent for obj in rig.objects if obj.parent and relations.is_player(obj.parent)}:
            for name, rest in channels.REST.items():
                journal.remember(player, name)
                channels.write(player, name, rest)
            actions.silence(player, journal)
        for obj in shown:
            if obj not in blinking:
                journal.set(obj, "hide_viewport", False)
            if obj.type == "ARMATURE":
                journal.set(obj.data, "pose_position", "POSE")
        base_pose.apply(rig.base)
        yield journal
