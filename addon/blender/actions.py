"""Actions across Blender versions. A slot is named by its identifier, which is empty in 4.2."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Action, AnimData, FCurve

from ...core.maths.transforms import Array
from .journal import Journal

HAS_SLOTS = bpy.app.version >= (4, 4)

CONSTANT, LINEAR, BEZIER = 0, 1, 2  # interpolation modes, as `foreach_get` gives them
FREE, ALIGNED = 0, 3  # and kinds of handle
KEY_VECTORS = ("co", "handle_left", "handle_right")

_listed: list[dict[tuple[Action, str | None], list[FCurve]]] = []


def animation_of(owner: ID | None) -> AnimData | None:
    """A block's animation data. Blender's base class for blocks has none, so the stubs cannot say."""
    return getattr(owner, "animation_data", None)


def slotted(action: Action) -> Any:
    """The action with its slots and layers, which Blender 4.2 and its stubs lack."""
    return action


def slots(action: Action) -> list[str]:
    """The identifiers of the action's slots."""
    return [slot.identifier for slot in slotted(action).slots] if HAS_SLOTS else [""]


def slot_label(slot: str) -> str:
    return slot[2:]


def slot_of(user: Any) -> str:
    """The slot that animation data or an NLA strip plays."""
    return user.action_slot.identifier if HAS_SLOTS and user.action_slot else ""


def fits(action: Action, slot: str, owner: ID) -> bool:
    """Whether the slot was made for this kind of block, or for none. Blender assigns no other."""
    kind = slotted(action).slots[slot].target_id_type if HAS_SLOTS else action.id_root
    return kind in (owner.id_type, "UNSPECIFIED", "")


def curve_collections(action: Action, slot: str | None = None) -> Iterator[Any]:
    if not HAS_SLOTS:
        yield action.fcurves
        return
    for layer in slotted(action).layers:
        for strip in layer.strips:
            for bag in strip.channelbags:
                if slot is None or (bag.slot and bag.slot.identifier == slot):
                    yield bag.fcurves


def curves(action: Action, slot: str | None = None) -> list[FCurve]:
    """The F-curves of one slot, or of every slot."""
    listed = _listed[-1] if _listed else {}
    if (action, slot) not in listed:
        listed[action, slot] = [
            c for collection in curve_collections(action, slot) for c in collection.values()
        ]
    return listed[action, slot]


@contextmanager
def curves_unchanged() -> Iterator[None]:
    """Promises that no curve is added or removed in the block, so that each action's are listed only once."""
    _listed.append({})
    try:
        yield
    finally:
        _listed.pop()


def has_curve(action: Action, slot: str, path: str) -> bool:
    """Whether any of the path's first four components has a curve that is switched on."""
    found = (curves.find(path, index=i) for curves in curve_collections(action, slot) for i in range(4))
    return any(curve and not curve.mute for curve in found)


def remove_curve(action: Action, curve: FCurve) -> None:
    next(found for found in curve_collections(action) if curve in list(found)).remove(curve)


def keys(curve: FCurve, vector: str = "co") -> Array:
    """A curve's frames and values, shaped (keys, 2)."""
    values = np.empty(2 * len(curve.keyframe_points), "f4")
    curve.keyframe_points.foreach_get(vector, values)
    return values.reshape(-1, 2)


def interpolations(curve: FCurve) -> Array:
    modes = np.empty(len(curve.keyframe_points), "i4")
    curve.keyframe_points.foreach_get("interpolation", modes)
    return modes


def ensure_slot(action: Action, owner: ID) -> str:
    """The action's first slot, made for `owner` if it has none."""
    if HAS_SLOTS and not slotted(action).slots:
        slotted(action).slots.new(owner.id_type, owner.name)
    return slots(action)[0]


def new_curve(action: Action, slot: str, path: str, index: int, group: str) -> FCurve:
    """Adds a curve without keys."""
    if not HAS_SLOTS:
        return action.fcurves.new(path, index=index, action_group=group)
    bag = _channelbag(action, slot)
    curve = bag.fcurves.new(path, index=index)
    curve.group = bag.groups.get(group) or bag.groups.new(group)
    return curve


def write_curves(action: Action, slot: str, path: str, group: str, frames: Array, values: Array) -> None:
    """Replaces the path's curves with linear keys, a curve for each column of `values`."""
    collection = _writable_curves(action, slot)
    for old in [curve for curve in collection if curve.data_path == path]:
        collection.remove(old)
    for index, column in enumerate(values.T):
        set_linear_keys(new_curve(action, slot, path, index, group), np.column_stack([frames, column]))
    action.update_tag()


def set_linear_keys(curve: FCurve, places: Array) -> None:
    """Replaces a curve's keys with these frames and values, joined by lines."""
    points = curve.keyframe_points
    points.clear()
    points.add(len(places))
    for vector in KEY_VECTORS:
        points.foreach_set(vector, places.astype("f4").ravel())
    points.foreach_set("interpolation", np.full(len(places), LINEAR, "i4"))
    # Not `curve.update()`, which merges keys that are close together.
    points.handles_recalc()


def assign(owner: ID, action: Action | None, slot: str = "") -> None:
    animation: Any = animation_of(owner) or owner.animation_data_create()
    if animation.action != action:
        animation.action = action
    if HAS_SLOTS and action and slot_of(animation) != slot:
        animation.action_slot = slotted(action).slots.get(slot)


def silence(owner: ID, journal: Journal) -> None:
    """Stops the owner's action and NLA from playing until the journal ends. Drivers go on."""
    animation: Any = animation_of(owner)  # the stubs are of 4.2, which has no slots
    if animation is None:
        journal.callback(owner.animation_data_clear)
        return
    journal.set(animation, "use_tweak_mode", False)
    journal.set(animation, "use_nla", False)
    if HAS_SLOTS:
        journal.callback(setattr, animation, "last_slot_identifier", animation.last_slot_identifier)
    journal.callback(assign, owner, animation.action, slot_of(animation))
    assign(owner, None)


def empty_strips(owner: ID, journal: Journal) -> None:
    """Takes the actions out of NLA strips for a while: Blender 4.2 reads them all, even with the NLA off."""
    animation = animation_of(owner)
    tracks = animation.nla_tracks if animation and not (HAS_SLOTS or animation.use_nla) else ()
    for strip in (strip for track in tracks for strip in track.strips):
        if not strip.is_property_readonly("action"):
            journal.set(strip, "action", None)


def uses(owner: ID, playing_only: bool = False) -> Iterator[tuple[Action, str, str]]:
    """Each action and slot that the owner has assigned or in its NLA, with the NLA track's name."""
    if (animation := animation_of(owner)) is None:
        return
    if animation.action:
        yield animation.action, slot_of(animation), ""
    for track in animation.nla_tracks:
        for strip in track.strips:
            plays = animation.use_nla and not track.mute and not strip.mute
            if strip.action and (plays or not playing_only):
                yield strip.action, slot_of(strip), track.name


def _writable_curves(action: Action, slot: str) -> Any:
    return _channelbag(action, slot).fcurves if HAS_SLOTS else action.fcurves


def _channelbag(action: Action, slot: str) -> Any:
    layers = slotted(action).layers
    layer = layers[0] if layers else layers.new("Layer")
    strip = layer.strips[0] if layer.strips else layer.strips.new(type="KEYFRAME")
    return strip.channelbag(slotted(action).slots[slot], ensure=True)
