"""One action's events and marks, as pose markers. Frames here are the action's own.

Reading never changes the action, and is right whatever was done to the markers since the last write.
"""

import functools
import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, replace

from bpy.types import Action

from ..core.control.markers import (
    Entry,
    Item,
    Marker,
    Pairing,
    end_of,
    is_described,
    looks_like_ours,
    moved,
    named,
    pair,
    whole,
)
from ..core.control.timeline import MARKS, Event, Mark
from ..core.errors import AssetError
from .blender.journal import Journal
from .blender.relations import is_local
from .properties import identity, marker_layout
from .properties.access import markup_of

MAX_FRAME = 1_048_574  # Blender's own limit

_Stored = tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Markers:
    """Events, marks and plain markers, apart from any action."""

    entries: tuple[Entry, ...] = ()
    plain: tuple[Marker, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.entries or self.plain)

    def __add__(self, other: "Markers") -> "Markers":
        return Markers(self.entries + other.entries, self.plain + other.plain)

    def without(self, other: "Markers") -> "Markers":
        """These markers less the other's, matched one for one. An entry's name does not count."""
        left = Counter([*(_text(entry.item) for entry in other.entries), *other.plain])

        def stays(key: str | Marker) -> bool:
            left[key] -= 1
            return left[key] < 0

        return Markers(
            tuple(e for e in self.entries if stays(_text(e.item))), tuple(filter(stays, self.plain))
        )


def entries(action: Action) -> list[Entry]:
    return list(_pairing(action).entries)


def items(action: Action) -> list[Item]:
    return [entry.item for entry in _pairing(action).entries]


def everything(action: Action) -> Markers:
    pairing, markers = _pairing(action), _markers(action)
    loose = tuple(Entry(entry.item, entry.name, entry.end_name) for entry in pairing.entries)
    return Markers(loose, tuple(markers[index] for index in pairing.strangers))


def replace_all(action: Action, wanted: Markers) -> list[Entry]:
    """Makes these the action's events, marks and plain markers."""
    check_editable(action)
    check_frames(action, (entry.item for entry in wanted.entries))
    markup_of(action).entries.clear()
    for marker in action.pose_markers[:]:
        action.pose_markers.remove(marker)
    for name, frame in wanted.plain:
        marker = action.pose_markers.new(name)
        marker.frame, marker.select = frame, False
    return write(action, (Entry(entry.item, entry.name, entry.end_name) for entry in wanted.entries))


def baked(action: Action) -> Markers | None:
    """The markers as a bake left them, if it recorded that."""
    try:
        record = json.loads(markup_of(action).baked)
        found = (Entry(item, str(name)) for name, data in record["entries"] if (item := _item(data)))
        return Markers(tuple(found), tuple(Marker(str(name), int(frame)) for name, frame in record["plain"]))
    except (ValueError, KeyError, TypeError):
        return None


def record_baked(action: Action, made: Markers) -> None:
    listed = [(entry.name, _text(entry.item)) for entry in made.entries]
    markup_of(action).baked = json.dumps({"entries": listed, "plain": made.plain})


def lost_markers(action: Action, types: Collection[str]) -> list[Marker]:
    """The markers that seem to be events or marks, but have no data."""
    pairing, markers = _pairing(action), _markers(action)
    known = {plain.name for plain in markup_of(action).plain if plain.lost}
    return [
        marker
        for index, marker in ((index, markers[index]) for index in pairing.strangers)
        if index in pairing.suspects or marker.name in known or looks_like_ours(marker.name, types)
    ]


def check_editable(action: Action) -> None:
    if not is_local(action):
        raise AssetError(
            f"The action '{action.name}' is linked from another file. Mark it there, or make it local."
        )


def write(action: Action, wanted: Iterable[Entry]) -> list[Entry]:
    """Makes these the action's events and marks, and returns them as stored. Other markers stay."""
    check_editable(action)
    wanted = list(wanted)
    check_frames(action, (entry.item for entry in wanted))
    markers, markup, pairing = list(action.pose_markers), markup_of(action), _pairing(action)
    kept = {entry.start for entry in wanted} | {e.end for e in wanted if end_of(e.item) is not None}
    lost = {marker.name for marker in lost_markers(action, ())}
    plain = [markers[index].name for index in pairing.strangers if index not in kept]

    def place(index: int | None, name: str, frame: float) -> None:
        marker = action.pose_markers.new(name) if index is None else markers[index]
        marker.name, marker.frame = name, whole(frame)
        marker.select = index is not None and marker.select

    # Adding a marker or changing its values says nothing of whether the others still fit the keys.
    before = {item.frame for stored in markup.entries if (item := _item(stored.data))}
    if wanted and (not before or before - {entry.item.frame for entry in wanted}):
        marker_layout.accept(action)
    markup.entries.clear()
    for entry in named(wanted, plain):
        place(entry.start, entry.name, entry.item.frame)
        if (end := end_of(entry.item)) is not None:
            place(entry.end, entry.end_name, end)
        stored = markup.entries.add()
        stored.name, stored.end_name, stored.data = entry.name, entry.end_name, json.dumps(asdict(entry.item))
    for index in set(range(len(markers))) - kept - set(pairing.strangers):
        action.pose_markers.remove(markers[index])
    markup.plain.clear()
    for name in plain:
        stored = markup.plain.add()
        stored.name, stored.lost = name, name in lost
    identity.note_params(action, (entry.item.params for entry in wanted if isinstance(entry.item, Event)))
    # An imported action that nothing plays would not be saved, nor its markers with it.
    action.use_fake_user |= not action.users
    return entries(action)


def change_all(action: Action, to: Callable[[Item], Item]) -> None:
    """Puts each event and mark through `to`. If none changes, nothing is written."""
    before = entries(action)
    if (changed := [holding(entry, to(entry.item)) for entry in before]) != before:
        write(action, changed)


def change_values(action: Action, to: Callable[[Item], Item], journal: Journal) -> None:
    """Puts the stored data, and the bake's record of it, through `to`. No marker is touched."""
    markup = markup_of(action)
    for stored in markup.entries:
        if (item := _item(stored.data)) and (changed := to(item)) != item:
            journal.set(stored, "data", json.dumps(asdict(changed)))
    if made := baked(action):
        renewed = tuple(replace(entry, item=to(entry.item)) for entry in made.entries)
        if renewed != made.entries:
            journal.callback(setattr, markup, "baked", markup.baked)
            record_baked(action, replace(made, entries=renewed))


def holding(entry: Entry, item: Item) -> Entry:
    """The entry with a new item. A name that only described the old one is dropped."""
    changed = replace(entry, item=item)
    is_misnamed = is_described(entry) and not is_described(changed)
    return replace(changed, name="", end_name="") if is_misnamed else changed


def check_frames(action: Action, wanted: Iterable[Item]) -> None:
    for frame in (frame for item in wanted for frame in (item.frame, end_of(item) or 0.0)):
        if not abs(frame) <= MAX_FRAME:
            raise AssetError(
                f"A marker of '{action.name}' would be at frame {frame:g}, and Blender's frames end at "
                f"{MAX_FRAME:,}. Move it closer to the clip."
            )


def is_settled(action: Action) -> bool:
    """Whether what is stored says exactly what the markers do."""
    markup = markup_of(action)
    if not markup.entries:
        return True
    pairing, markers = _pairing(action), _markers(action)
    found = [(entry.name, entry.end_name, entry.item) for entry in pairing.entries]
    stored = [(entry.name, entry.end_name, _item(entry.data)) for entry in markup.entries]
    return found == stored and [markers[index].name for index in pairing.strangers] == markup.plain.keys()


def were_moved(action: Action) -> bool:
    """Whether an event or a mark was moved or deleted since the last write."""
    stored = {item.frame for entry in markup_of(action).entries if (item := _item(entry.data))}
    return bool(stored - {item.frame for item in items(action)})


def needs_settling(action: Action) -> bool:
    return is_local(action) and not is_settled(action)


def settle(action: Action) -> bool:
    """Stores what was done to the markers, so that the next change can be told from this one."""
    if not needs_settling(action):
        return False
    write(action, entries(action))
    return True


def _text(item: Item) -> str:
    """An item as JSON, the same for equal items whether their frames are whole numbers or floats."""
    return json.dumps(asdict(moved(item, float)), sort_keys=True)


def _markers(action: Action) -> tuple[Marker, ...]:
    return tuple(Marker(marker.name, marker.frame) for marker in action.pose_markers)


def _pairing(action: Action) -> Pairing:
    markup = markup_of(action)
    stored = tuple((entry.name, entry.end_name, entry.data) for entry in markup.entries)
    return _paired(stored, _markers(action), frozenset(markup.plain.keys()))


@functools.lru_cache(maxsize=64)
def _paired(stored: _Stored, markers: tuple[Marker, ...], plain: frozenset[str]) -> Pairing:
    readable = [Entry(item, name, end_name) for name, end_name, data in stored if (item := _item(data))]
    return pair(readable, markers, plain)


@functools.lru_cache(maxsize=8192)
def _item(text: str) -> Item | None:
    """Reads an item back. Damaged data gives None, and its marker is then reported as having lost it."""
    try:
        data = json.loads(text)
        frame, end = float(data["frame"]), None if data.get("end") is None else float(data["end"])
        if not (abs(frame) <= MAX_FRAME and abs(end or 0) <= MAX_FRAME):
            return None
        if data.get("mark") in MARKS:
            return Mark(data["mark"], frame, tuple(map(str, data["commands"])))
        return Event(str(data["type"]), frame, end, dict(data["params"]))
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
