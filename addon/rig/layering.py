"""Showing a clip's polish in the animator's scene, where it stays through saving and undo."""

import json
from typing import Any

from bpy.types import ID, Action, Object

from ..blender import actions, layers
from ..properties.access import settings_of
from .clips import Clip


def show_polish(clip: Clip) -> None:
    """Puts the polish over a clip that is playing, so that new keys go to it."""
    for track in clip.active_polish:
        if isinstance(track.owner, Object) and not is_layered(track.owner):
            settings_of(track.owner).layered = json.dumps(layers.stack(track.owner, track.action, track.slot))


def hide_polish(owner: ID) -> None:
    """Leaves the owner playing the baked action alone, with its NLA as it was."""
    if isinstance(owner, Object) and is_layered(owner):
        layers.unstack(owner, json.loads(settings_of(owner).layered))
        settings_of(owner).layered = ""


def is_layered(owner: ID | None) -> bool:
    return isinstance(owner, Object) and bool(settings_of(owner).layered)


def follow_bake(owner: ID) -> None:
    """Fits what plays under the polish to its action's new length."""
    if (strip := _strip(owner)) and strip.action:
        layers.fit_strip(strip)


def playing(owner: ID | None) -> tuple[Action | None, str]:
    """The action and slot that an owner plays. Under polish, those are the bake's."""
    user = actions.animation_of(owner)
    if user and user.action and settings_of(user.action).polish_of:
        user = _strip(owner) or user
    return (user.action, actions.slot_of(user)) if user and user.action else (None, "")


def _strip(owner: Any) -> Any:
    return layers.lower_strip(owner, json.loads(settings_of(owner).layered)) if is_layered(owner) else None
