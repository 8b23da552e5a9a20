"""What the animator does to a clip's events and marks. Frames are the action's own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
from bpy.types import Action

from ...core.control.edits import cancelling_commands, standard_marks
from ...core.control.event_library import all_event_types
from ...core.control.key_scaling import Range, mapping
from ...core.control.markers import Entry, Item, end_of, kind_of, moved, whole
from ...core.control.moveset import Moveset
from ...core.control.timeline import MARKS, Event, Mark, MarkName
from ...core.errors import AssetError, InputError, suggest
from ...core.sounds import file_name, own_file
from .. import markers, markup
from ..blender import paths
from ..properties import marker_layout
from ..properties.access import markup_of
from ..rig.clip_settings import settings_of_clip, store_settings
from ..rig.clips import Clip
from ..rig.moveset import stored_moveset
from ..rig.rig import Rig
from . import retiming, sharing

NEW_SPAN = 0.2  # seconds


def selected(action: Action) -> Entry | None:
    """The earliest entry that has a selected marker."""
    picked = {index for index, marker in enumerate(action.pose_markers) if marker.select}
    found = [entry for entry in markers.entries(action) if picked & {entry.start, entry.end}]
    return min(found, key=lambda entry: entry.item.frame, default=None)


def selected_plain(action: Action) -> int | None:
    """The index of a selected marker that is no event or mark."""
    used = _marker_indices(markers.entries(action))
    return next((i for i, marker in enumerate(action.pose_markers) if marker.select and i not in used), None)


def select(action: Action, name: str) -> None:
    """Selects an entry's markers, so that a span moves as a whole, and no others."""
    own = _marker_indices(entry for entry in markers.entries(action) if entry.name == name)
    for index, marker in enumerate(action.pose_markers):
        marker.select = index in own


def add(
    rig: Rig,
    clip: Clip,
    kind: str,
    frame: float,
    marker: int | None = None,
    end: float | None = None,
    values: Mapping[str, object] = {},
) -> Entry:
    """Adds and selects an event of a type, or a mark. `marker` indexes a plain marker to take over.

    A span's `end` and the `values` of some parameters replace the usual ones.
    """
    moveset, action = stored_moveset(rig.armature), clip.lead
    types = all_event_types(moveset)
    if kind in MARKS:
        item: Item = Mark(cast(MarkName, kind), frame)
    elif kind in types:
        if end is None:
            end = frame + max(whole(NEW_SPAN * rig.fps), 1)
            end = min(end, clip.range[1]) if frame < clip.range[1] else end
        params = {**_first_params(kind, moveset), **values}
        item = Event(kind, frame, end if types[kind].kind == "span" else None, params)
    else:
        raise InputError(f"'{kind[:60]}' is no event type or mark. {suggest(kind, [*types, *MARKS])}")
    name = "" if marker is None else action.pose_markers[marker].name
    added = markers.write(action, [*markers.entries(action), Entry(item, name, start=marker)])[-1]
    select(action, added.name)
    return added


def change(action: Action, entry: Entry, item: Item) -> None:
    markers.write(action, [markers.holding(e, item) if e == entry else e for e in markers.entries(action)])


def set_sound_file(action: Action, path: Path) -> None:
    """Gives the selected sound event a file, and that file's name unless the animator has named it."""
    entry = selected(action)
    if not (entry and isinstance(event := entry.item, Event) and event.type == "sound"):
        raise AssetError("Select a sound event.")
    name = event.params.get("name", "")
    is_named = name and name != Path(file_name(own_file(event.type, event.params))).stem
    params = {"name": name if is_named else path.stem, "file": paths.for_storing(path)}
    change(action, entry, replace(event, params=event.params | params))


def delete(action: Action, name: str) -> None:
    markers.write(action, [entry for entry in markers.entries(action) if entry.name != name])


def add_standard_timeline(rig: Rig, clip: Clip) -> None:
    """Replaces the marks that are for every command with the standard ones, placed around the clip's hits."""
    start, end = clip.range
    if end <= start:
        raise AssetError(f"The clip '{clip.name}' has no length yet. Key it first.")
    moveset = replace(stored_moveset(rig.armature), fps=rig.fps)
    timeline = markup.timeline_of(clip, rig.fps, moveset)
    kept = [e for e in markers.entries(clip.lead) if isinstance(e.item, Event) or e.item.commands]
    # An early cancel for some commands says that the others have none.
    is_named = any(kind_of(entry.item) == "early_cancel" for entry in kept)
    marks = standard_marks(timeline, cancelling_commands(moveset, clip.name))
    marks = tuple(mark for mark in marks if not (is_named and mark.mark == "early_cancel"))
    markers.write(clip.lead, [*kept, *(Entry(moved(mark, lambda frame: start + frame)) for mark in marks)])


def copy_markers(
    source: Clip, targets: Iterable[Clip], marks: bool = True, events: bool = True, stretch: bool = True
) -> None:
    """Replaces the targets' marks, events or both with the source's, stretched to each one's length."""
    targets = [target for target in targets if target.lead != source.lead]
    for target in targets:
        markers.check_editable(target.lead)

    def is_copied(entry: Entry) -> bool:
        return marks if isinstance(entry.item, Mark) else events

    for target in targets:
        start = target.range[0]
        to = mapping(
            source.range, target.range if stretch else (start, start + source.range[1] - source.range[0])
        )
        copies = [Entry(moved(e.item, to), e.name) for e in markers.entries(source.lead) if is_copied(e)]
        markers.write(target.lead, [*(e for e in markers.entries(target.lead) if not is_copied(e)), *copies])
        marker_layout.accept(target.lead)
        if marks:
            copied, own = settings_of_clip(source.lead), settings_of_clip(target.lead)
            store_settings(target.lead, replace(own, late_input=copied.late_input, buffer=copied.buffer))


def ranges_to_fit(action: Action) -> tuple[Range, Range] | None:
    """The range that the markers were placed for and the present one, if they differ."""
    then, now = markup_of(action).laid_out_for, action.frame_range
    has_changed = markup_of(action).entries and not np.allclose(then, now[:], atol=1e-3, rtol=0)
    return marker_layout.moved_keys(action) or (
        ((then[0], then[1]), (now[0], now[1])) if has_changed else None
    )


def fit_markers(action: Action, stretch: bool = True) -> None:
    """Brings the markers along after the keys were moved or scaled, or accepts them where they are."""
    markers.check_editable(action)
    if stretch and (ranges := ranges_to_fit(action)):
        _move_all(action, mapping(*ranges))
    marker_layout.accept(action)


def retime(clip: Clip, length: float, whole_frames: bool = False) -> list[retiming.Collision]:
    """Scales the clip's keys and markers about its start, to last this many frames.

    Another clip or gun that shares one of its actions stays as it is. With `whole_frames`, keys and markers
    go to whole frames, and the keys that could not are returned.
    """
    start, end = clip.range
    if whole_frames and 0 < length <= markers.MAX_FRAME:
        length = max(whole(start + length), whole(start) + 1) - start
    if end <= start or not 0 < length <= markers.MAX_FRAME - start:
        raise AssetError(f"The clip '{clip.name}' cannot go from {end - start:g} frames to {length:g}.")
    to = mapping((start, end), (start, start + length))
    for action in clip.actions:
        markers.check_editable(action)
        markers.check_frames(action, (moved(item, to) for item in markers.items(action)))
    sharing.set_apart(clip)
    for action in clip.actions:
        retiming.retime_action(action, to)
        _move_all(action, to)
    snap = retiming.WholeFrames(clip.actions) if whole_frames else None
    if snap:
        snap.move_keys()
    for action in clip.actions:
        if snap:
            markers.change_all(action, lambda item: _snapped(item, snap.follow))
        marker_layout.accept(action)
    del clip.range
    return snap.collisions if snap else []


def _snapped(item: Item, to: Callable[[float], float]) -> Item:
    """The item on its new frames. A span that would be left without length stays between frames."""
    new = moved(item, to)
    return item if end_of(new) == new.frame else new


def _move_all(action: Action, to: Callable[[float], float]) -> None:
    """Moves every marker, plain ones too, along with the record of which a bake made."""
    markers.change_all(action, lambda item: moved(item, to))
    own = _marker_indices(markers.entries(action))
    for index, marker in enumerate(action.pose_markers):
        marker.frame = marker.frame if index in own else whole(to(marker.frame))
    if made := markers.baked(action):
        entries = tuple(replace(entry, item=moved(entry.item, to)) for entry in made.entries)
        plain = tuple(marker._replace(frame=whole(to(marker.frame))) for marker in made.plain)
        markers.record_baked(action, markers.Markers(entries, plain))


def _marker_indices(entries: Iterable[Entry]) -> set[int | None]:
    return {index for entry in entries for index in (entry.start, entry.end)}


def _first_params(kind: str, moveset: Moveset) -> dict[str, object]:
    """A new event's defaults, with the moveset's first hit and resource, so that it works at once."""
    declared = all_event_types(moveset)[kind]
    firsts = {"hit": next(iter(moveset.hits), ""), "resource": next(iter(moveset.resources), "")}
    return {
        key: value or firsts.get(declared.params[key].type, value)
        for key, value in declared.defaults().items()
    }
