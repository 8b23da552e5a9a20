"""Playing one action on top of another: the lower in an NLA strip, the upper as the active one, in Combine.

Blender then shows the sum, and stores what is keyed as its difference from the lower action.
"""

import math
from typing import Any

from bpy.types import ID, Action

from . import actions
from .journal import Journal

_SETTINGS = {
    "use_nla": True,
    "action_blend_type": "COMBINE",
    "action_extrapolation": "HOLD",
    "action_influence": 1.0,
}


def stack(owner: ID, action: Action, slot: str) -> dict[str, Any]:
    """Plays an action over the owner's active one, and mutes its NLA. Returns plain data for `unstack`."""
    animation: Any = actions.animation_of(owner) or owner.animation_data_create()
    before = {name: getattr(animation, name) for name in _SETTINGS}
    playing = [track for track in animation.nla_tracks if not track.mute]
    solo = [track for track in animation.nla_tracks if track.is_solo]
    before |= {"playing": [track.name for track in playing], "solo": [track.name for track in solo]}
    for track in solo:
        track.is_solo = False
    for track in playing:
        track.mute = True
    track = animation.nla_tracks.new()
    track.name = "Under the polish"
    if lower := animation.action:
        strip = track.strips.new(lower.name, math.floor(lower.frame_range[0]), lower)
        if actions.HAS_SLOTS:
            strip.action_slot = animation.action_slot
        fit_strip(strip)
    track.lock = True
    for name, value in _SETTINGS.items():
        setattr(animation, name, value)
    actions.assign(owner, action, slot)
    owner.update_tag()
    return before | {"track": track.name}


def unstack(owner: ID, before: dict[str, Any]) -> None:
    """Takes back `stack`, so that the lower action is the active one again."""
    animation: Any = actions.animation_of(owner)
    if animation is None:
        return
    animation.use_tweak_mode = False
    strip = lower_strip(owner, before)
    actions.assign(owner, strip and strip.action, actions.slot_of(strip) if strip else "")
    if track := animation.nla_tracks.get(before["track"]):
        if len(track.strips) > 1:  # the animator has added to it
            track.mute, track.lock = True, False
        else:
            animation.nla_tracks.remove(track)
    for track in animation.nla_tracks:
        if track.name in before["playing"]:
            track.mute = False
        if track.name in before["solo"]:
            track.is_solo = True
    for name in _SETTINGS:
        setattr(animation, name, before[name])
    owner.update_tag()


def stack_for_now(owner: ID, action: Action, slot: str, journal: Journal) -> None:
    """Stacks an action until the journal ends."""
    journal.callback(unstack, owner, stack(owner, action, slot))


def lower_strip(owner: ID, before: dict[str, Any]) -> Any:
    """The strip that `stack` made, or None."""
    animation = actions.animation_of(owner)
    track = animation.nla_tracks.get(before["track"]) if animation else None
    return track.strips[0] if track and track.strips else None


def fit_strip(strip: Any) -> None:
    """Makes a strip play its action's frames on the same frames of the scene."""
    start, end = strip.action.frame_range
    start, end = math.floor(start), max(math.ceil(end), math.floor(start) + 1)
    # Each end is held back by the other, so both are set twice.
    for _ in range(2):
        strip.action_frame_start, strip.action_frame_end = start, end
    strip.frame_start_ui = start
