"""The table of moves out of a rig, and a spreadsheet's edits back into it."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.control.markers import Entry, Item, end_of, moved
from ...core.control.move_table_edits import Change, Items, table_edits
from ...core.control.moveset import Moveset
from ...core.control.timeline import Event, Timeline
from ...core.data.document import read_content
from ...core.data.file_kinds import MOVES
from ...core.errors import AssetError
from ...exporters.moves_csv import moves_csv
from .. import markers, markup
from ..blender.relations import check_editable
from ..rig.clips import Clip
from ..rig.moveset import store_moveset
from ..rig.rig import Rig


@dataclass(frozen=True)
class MovesReport:
    changes: list[Change]  # each prints as a line
    notes: list[str]  # new warnings, and the columns that were not read


def save_moves(rig: Rig, path: Path | str) -> None:
    """Writes the table of moves, as an export does."""
    MOVES.write(path, moves_csv(_with_moves(rig)))


def apply_moves(rig: Rig, path: Path | str) -> MovesReport:
    """Makes the changes that a table of moves holds, and no others. If it raises, nothing has changed."""
    before = _with_moves(rig)
    edits = table_edits(before, read_content(path), str(path))
    clips = {clip.name: clip for clip in rig.clips}
    wanted = {
        clips[name].lead: _entries(clips[name], before.clips[name], items, rig.fps)
        for name, items in edits.items.items()
    }
    for action, entries in wanted.items():
        markers.check_editable(action)
        markers.check_frames(action, (entry.item for entry in entries))
    if replace(edits.moveset, clips={}) != replace(before, clips={}):
        check_editable(rig.main)
        store_moveset(rig.main, edits.moveset)
    for action, entries in wanted.items():
        markers.write(action, entries)
    ignored = [f"These columns were not read: {', '.join(edits.ignored)}."] if edits.ignored else []
    return MovesReport(edits.changes, edits.warnings + ignored)


def _with_moves(rig: Rig) -> Moveset:
    moveset = markup.moveset_of(rig)
    if not any(moveset.weapons.values()):
        raise AssetError(
            f"'{rig.main.name}' has no moves. Add them in the Moveset panel, or apply a moveset's YAML first."
        )
    return moveset


def _entries(clip: Clip, timeline: Timeline, items: Items, scene_fps: float) -> list[Entry]:
    """The action's entries with the edits made. Each keeps its marker, and any frame that was not edited."""

    def in_action(frame: float) -> float:
        return clip.range[0] + frame * scene_fps / timeline.fps

    def edited(stored: Item, old: Item, new: Item) -> Item:
        exact = {end_of(old): end_of(stored) or 0.0, old.frame: stored.frame}
        item = moved(new, lambda frame: exact[frame] if frame in exact else in_action(frame))
        if isinstance(item, Event) and isinstance(stored, Event) and isinstance(old, Event):
            changed = {key: value for key, value in item.params.items() if value != old.params[key]}
            return replace(item, params=stored.params | changed)
        return item

    entries = markers.entries(clip.lead)
    olds: list[Item] = [*timeline.marks, *timeline.events]
    # A timeline lists the entries' marks first, and then their events.
    order = sorted(range(len(entries)), key=lambda index: isinstance(entries[index].item, Event))
    kept = {
        index: entries[index]
        if new == old
        else replace(entries[index], item=edited(entries[index].item, old, new))
        for index, old, new in zip(order, olds, items, strict=False)
        if new
    }
    added = [Entry(moved(item, in_action)) for item in itertools.islice(items, len(olds), None) if item]
    return [*(kept[index] for index in sorted(kept)), *added]
