"""Keeping the animator's markers on an action that is baked again, while the bake's own are renewed."""

from collections.abc import Iterable

import bpy
from bpy.types import Action

from ...core.control.markers import Entry, Item, end_of, moved
from .. import markers
from ..markers import Markers
from .unrecorded import guess_baked


def put_there(action: Action) -> Markers:
    """What the animator has put on a baked action, or changed there."""
    return markers.everything(action).without(_baked(action))


def after_bake(old: Action | None, made: Markers) -> tuple[Markers, Markers]:
    """Returns the animator's markers to keep from `old`, and those of a new bake's `made` to add.

    Where the animator has changed one of the bake's, and the bake makes it as before, theirs stands for it.
    """
    if old is None:
        return Markers(), made
    own, changed = put_there(old), _baked(old).without(markers.everything(old))
    if markers.baked(old) is None:
        return own.without(made), made
    names = _names(own)
    stand_ins = Markers(
        tuple(entry for entry in changed.entries if entry.name in names),
        tuple(marker for marker in changed.plain if marker.name in names),
    )
    again = stand_ins.without(stand_ins.without(made))
    rest = made.without(again)
    entries = tuple(Entry(entry.item) if entry.name in names else entry for entry in rest.entries)
    return own, again + Markers(entries, rest.plain)


def write(action: Action, own: Markers, made: Markers) -> None:
    """Replaces all of the action's markers, and records which are the bake's.

    One of the bake's that has the name of one of the animator's is only recorded.
    """
    names = _names(own)
    entries = tuple(entry for entry in made.entries if entry.name not in names)
    plain = tuple(marker for marker in made.plain if marker.name not in names)
    stored = markers.replace_all(action, own + Markers(entries, plain))[len(own.entries) :]
    hidden = tuple(entry for entry in made.entries if entry.name in names)
    markers.record_baked(action, Markers((*hidden, *stored), made.plain))


def trim(action: Action, start: float, end: float) -> None:
    """Drops the bake's markers that lie outside these frames, and shortens its spans to them."""

    def is_inside(item: Item) -> bool:
        last = end_of(item)
        return start - 1e-4 <= item.frame <= end + 1e-4 if last is None else item.frame < end and last > start

    own, made = after_bake(action, _baked(action))
    entries = tuple(
        Entry(moved(entry.item, lambda frame: min(max(frame, start), end)), entry.name, entry.end_name)
        for entry in made.entries
        if is_inside(entry.item)
    )
    write(action, own, Markers(entries, tuple(m for m in made.plain if start <= m.frame <= end)))


def remove_actions(unused: Iterable[Action], heir: Action) -> None:
    """Removes baked actions, and moves the animator's markers on them to `heir`."""
    for action in sorted(unused, key=lambda action: action.name):
        if rescued := put_there(action):
            own, made = after_bake(heir, _baked(heir))
            write(heir, own + rescued, made)
        bpy.data.actions.remove(action)


def _names(found: Markers) -> set[str]:
    return {entry.name for entry in found.entries} | {marker.name for marker in found.plain}


def _baked(action: Action) -> Markers:
    recorded = markers.baked(action)
    return guess_baked(action) if recorded is None else recorded
