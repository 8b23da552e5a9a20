"""Pairs an action's markers with the events and marks stored for them.

A marker has a name and a whole frame, and no identity. Each entry keeps the name and the exact frame
that it last had, which is enough to tell what was moved, renamed, duplicated or deleted since.
"""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from .timeline import MARKS, Event, Mark, MarkName

Item = Event | Mark

_NAME_BYTES = 52  # Blender keeps 63, and a name may gain a number and " end"
_TELLING = ("name", "hit", "resource", "weapon", "box", "clip")
_BLENDERS_OWN = re.compile(r"F_-?\d+")


class Marker(NamedTuple):
    name: str
    frame: int


@dataclass(frozen=True)
class Entry:
    """An event or mark in the action's own frames. `start` and `end` index its markers, where it has them."""

    item: Item
    name: str = ""  # empty asks for a name that describes it
    end_name: str = ""
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True)
class Pairing:
    entries: tuple[Entry, ...]
    strangers: tuple[int, ...]  # markers that stand for nothing, other than the end of a deleted span
    suspects: tuple[int, ...]  # strangers that appeared as an entry's marker vanished


def whole(frame: float) -> int:
    return math.floor(frame + 0.5)


def end_of(item: Item) -> float | None:
    return item.end if isinstance(item, Event) else None


def kind_of(item: Item) -> str:
    return item.type if isinstance(item, Event) else item.mark


def moved(item: Item, to: Callable[[float], float]) -> Item:
    """The mark or event with each of its frames put through `to`."""
    if isinstance(item, Event) and item.end is not None:
        return replace(item, frame=to(item.frame), end=to(item.end))
    return replace(item, frame=to(item.frame))


def describe(item: Item) -> str:
    if isinstance(item, Mark):
        detail = ", ".join(item.commands)
    else:
        detail = next((str(item.params[key]) for key in _TELLING if item.params.get(key)), "")
    return _cut(f"{kind_of(item)}: {detail}" if detail else kind_of(item))


def is_described(entry: Entry) -> bool:
    """Whether an entry still has its automatic name, which then follows its data."""
    return re.fullmatch(re.escape(describe(entry.item)) + r"( \d+)?", entry.name) is not None


def looks_like_ours(name: str, types: Collection[str]) -> bool:
    kind = re.sub(r"(: .*| \d+)?( end)?$", "", name, count=1)
    return kind in MARKS or kind in types


def named(entries: Iterable[Entry], taken: Iterable[str]) -> list[Entry]:
    """The entries with a name for each marker that no other has. Earlier entries keep theirs."""
    entries, used = list(entries), set(taken)
    last_numbers: dict[str, int] = defaultdict(lambda: 1)

    def free(name: str) -> str:
        stem = re.sub(r" \d+$", "", _cut(name))
        while name in used:
            last_numbers[stem] += 1
            name = f"{stem} {last_numbers[stem]}"
        used.add(name)
        return name

    for index in sorted(range(len(entries)), key=lambda index: not entries[index].name):
        entry = entries[index]
        name = free(entry.name or describe(entry.item))
        is_span = end_of(entry.item) is not None
        end_name = free(entry.end_name or _end_name(name)) if is_span else ""
        entries[index] = replace(entry, name=name, end_name=end_name)
    return entries


def pair(stored: Sequence[Entry], markers: Sequence[Marker], plain: Collection[str] = ()) -> Pairing:
    """Matches stored entries to an action's markers. `plain` names those that had no entry before."""
    seen = {(index, False): Marker(e.name, whole(e.item.frame)) for index, e in enumerate(stored)}
    for index, entry in enumerate(stored):
        if (end := end_of(entry.item)) is not None:
            seen[index, True] = Marker(entry.end_name, whole(end))
    free = dict(enumerate(markers))
    found: dict[tuple[int, bool], int] = {}

    def match(key: Callable[[Marker], Hashable], may_match: Callable[[str], bool] = lambda _: True) -> None:
        waiting = defaultdict(list)
        for index, marker in free.items():
            if may_match(marker.name):
                waiting[key(marker)].append(index)
        for slot, marker in seen.items():
            if slot not in found and waiting[key(marker)]:
                # Blender puts a duplicate before its original.
                found[slot] = waiting[key(marker)].pop()
                del free[found[slot]]

    def is_new(name: str) -> bool:
        return name not in plain and not _BLENDERS_OWN.fullmatch(name)

    match(lambda marker: marker)  # untouched
    match(lambda marker: marker.name)  # moved
    match(lambda marker: marker.frame, is_new)  # renamed

    twins = defaultdict(list)
    for index, marker in sorted(free.items(), key=lambda item: item[1].frame):
        twins[marker.name].append(index)
    entries, copies = [], []
    for index, entry in enumerate(stored):
        start, last = found.get((index, False)), found.get((index, True))
        if start is not None:
            entries.append(_as_found(entry, markers, start, last))
        ends = twins.pop(entry.end_name, []) if entry.end_name else []
        copies += [
            _copy(entry, markers, *at) for at in itertools.zip_longest(twins.pop(entry.name, []), ends)
        ]
    strangers = sorted(index for indices in twins.values() for index in indices)
    suspects = [index for index in strangers if len(found) < len(seen) and is_new(markers[index].name)]
    return Pairing((*entries, *copies), tuple(strangers), tuple(suspects))


def _as_found(entry: Entry, markers: Sequence[Marker], start: int, end: int | None) -> Entry:
    name, end_name = markers[start].name, "" if end is None else markers[end].name
    item = replace(entry.item, frame=_frame(entry.item.frame, markers[start]))
    if isinstance(item, Mark):
        if name != entry.name and name in MARKS:
            item = replace(item, mark=cast(MarkName, name))
    elif item.end is not None:
        item = replace(item, end=None if end is None else _frame(item.end, markers[end]))
    follows = name != entry.name and end_name == _end_name(entry.name)
    return Entry(item, name, "" if follows else end_name, start, end)


def _copy(entry: Entry, markers: Sequence[Marker], start: int | None, end: int | None) -> Entry:
    """The entry for duplicated markers. Either end of a span, copied alone, brings the other along."""
    item, last = entry.item, end_of(entry.item)
    if start is not None and end is not None:
        item = _as_found(entry, markers, start, end).item
    else:
        old, marker = (last or 0.0, markers[end]) if end is not None else (item.frame, markers[start or 0])
        item = moved(item, lambda frame: _frame(old, marker) + (frame - old))
    return Entry(item, entry.name, "", start, end)


def _frame(exact: float, marker: Marker) -> float:
    """The exact frame while the marker is still on it, or else the marker's whole frame."""
    return exact if whole(exact) == marker.frame else float(marker.frame)


def _end_name(name: str) -> str:
    return f"{name if len(name.encode()) < 60 else _cut(name)} end"


def _cut(name: str) -> str:
    return name.replace("\0", "").encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore")
