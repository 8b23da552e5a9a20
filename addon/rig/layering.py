"""Showing a clip's polish in the animator's scene, where it stays through saving and undo."""

import json
from collections.abc import Iterator
from typing import Any

from bpy.types import ID, Action, FCurve, Object
from mathutils import Quaternion

from ..blender import actions, channels, layers
from ..blender.channels import Values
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


def summed(owner: ID, frame: float) -> dict[str, Values]:
    """What a bake and its polish together give each transform channel, by its path. It changes nothing."""
    if not (strip := _strip(owner)):
        return {}
    below = _transforms(strip, min(max(frame, strip.frame_start), strip.frame_end))
    above, found = _transforms(actions.animation_of(owner), frame), {}
    for path in below | above:
        name = channels.split_bone_path(path)[1]
        rest = channels.REST[name]
        lower, upper = below.get(path, rest), above.get(path, rest)
        if name == "rotation_quaternion":
            found[path] = tuple((Quaternion(lower).normalized() @ Quaternion(upper).normalized())[:])
        else:
            parts = zip(lower, upper, rest, strict=True)
            found[path] = tuple(a * b if name == "scale" else a + b - c for a, b, c in parts)
    return found


def scale_ratios(clip: Clip) -> Iterator[FCurve]:
    """The polish curves that multiply a scale which the bake keys, and so hold no size of their own."""
    for layer in clip.polish:
        lower = (curve for track in clip.tracks if track.owner == layer.owner for curve in track.curves())
        keyed = {(c.data_path, c.array_index) for c in lower if c.data_path.endswith("scale")}
        yield from (
            c for c in actions.curves(layer.action, layer.slot) if (c.data_path, c.array_index) in keyed
        )


def _transforms(user: Any, frame: float) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for curve in actions.curves(user.action, actions.slot_of(user)) if user.action else ():
        rest = channels.REST.get(channels.split_bone_path(curve.data_path)[1], ())
        if curve.array_index < len(rest) and not curve.mute:
            found.setdefault(curve.data_path, list(rest))[curve.array_index] = curve.evaluate(frame)
    return found


def _strip(owner: Any) -> Any:
    return layers.lower_strip(owner, json.loads(settings_of(owner).layered)) if is_layered(owner) else None
