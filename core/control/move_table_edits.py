"""Carries the edits in a table of moves back into a moveset: all of them, or none."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from .charts import at_own_rate
from .checks import check_moveset
from .event_library import built_in_types
from .markers import Item, moved
from .move_table import (
    SAVED_RECOVERY,
    Column,
    Numbers,
    Value,
    clip_value,
    damage_of,
    places,
    stage_of,
    text_of,
    value_of,
)
from .move_table_reader import Cell, Table, is_same, read_table
from .moveset import Moveset
from .timeline import ATTACKS, MARKS, Event, Mark, MarkName, Timeline

_MOST = {"damage": 1e6, "cost": 1e12}
_MOST_FRAMES = 1e6
_FIXED = {
    "length": "It is the action's length: use Retime Clip in the Events panel.",
    "hit": "Pick a hitbox's hit data in the Events panel.",
    "fps": "It is the moveset's frame rate, which the table's frames must count in.",
    "recovery": "It follows from the action's length and the last active frame: change 'startup', "
    "'active' or 'earliest_exit', or use Retime Clip in the Events panel.",
}

# A clip's marks and then its events, each in its place or None if it was removed, and then any new ones.
Items = list[Item | None]


class Change(NamedTuple):
    kind: str  # of what changed: `clip`, `hit` or `command`
    name: str
    column: str
    old: str  # as the cell shows it; empty if there was none
    new: str

    def __str__(self) -> str:
        return f"{self.kind} {self.name}: {self.column} {self.old or 'none'} → {self.new or 'none'}"


@dataclass(frozen=True)
class Edits:
    moveset: Moveset
    items: dict[str, Items]  # of each clip that changed
    changes: list[Change]
    warnings: list[str]  # those that the edits brought
    ignored: list[str]  # the headings of the user's own columns


class _Edit(NamedTuple):
    cell: Cell
    kind: str
    name: str
    old: Value
    new: Value


def table_edits(moveset: Moveset, content: bytes, source: str) -> Edits:
    """The moveset as a saved table has it. Raises InputError, with the row and column of each fault."""
    before = after = at_own_rate(moveset)
    table = read_table(content, source, before)
    edits, items = _edits(before, table), dict[str, Items]()
    for edit in edits:
        try:
            _check_range(edit)
            if edit.kind == "clip":
                timeline = before.clips[edit.name]
                _edit_clip(timeline, items.setdefault(edit.name, [*timeline.marks, *timeline.events]), edit)
            else:
                after = _with_setting(after, edit)
        except ValueError as error:
            table.fault(edit.cell.place, str(error))
    after = replace(after, clips=after.clips | {c: _holding(after.clips[c], items[c]) for c in items})
    _check_fixed(before, after, table)
    table.require_sound()
    warnings = _check_result(before, after, edits, table) if edits else []
    table.require_sound()
    return Edits(after, items, list(_changes(before, after, edits)), warnings, table.ignored)


def _edits(moveset: Moveset, table: Table) -> list[_Edit]:
    """What the cells change. Rows that share a clip, a hit or a command must say the same of it.

    Letting the edited one win would not do: applied again, the table would put the old value back.
    """
    said: dict[tuple[str, Column], _Edit] = {}
    for cell in table.cells:
        if cell.column.kind in (*_FIXED, SAVED_RECOVERY):
            continue
        try:
            for edit in _claims(moveset, cell):
                first = said.setdefault((edit.name, cell.column), edit)
                if not is_same(first.new, edit.new):
                    raise ValueError(
                        f"it has {_shown(cell, edit.new)} for the {edit.kind} '{edit.name}', and row "
                        f"{first.cell.number} has {_shown(cell, first.new)}. They share it: "
                        "give them one value, or delete one of the rows."
                    )
        except ValueError as error:
            table.fault(cell.place, str(error))
    return [edit for edit in said.values() if edit.new != edit.old]


def _claims(moveset: Moveset, cell: Cell) -> list[_Edit]:
    """What one cell says of a command, of a clip, or of each of a clip's hits."""
    move, old = cell.row.move, value_of(moveset, cell.row, cell.column)
    if cell.column.kind == "input":
        return [_Edit(cell, "command", move.command, old, cell.value)]
    if cell.column.kind != "damage":
        return [_Edit(cell, "clip", move.clip, old, cell.value)]
    hits = damage_of(moveset, moveset.clips[move.clip], cell.column)
    if len(hits) != len(cell.value):
        raise ValueError(
            f"write a number for each hit of '{move.clip}' ({', '.join(hits)}), as in {_shown(cell, old)}."
            if hits
            else f"'{move.clip}' has no hit data for this. Empty the cell, or add some in the Moveset panel."
        )
    numbers = cast(Numbers, cell.value)
    return [_Edit(cell, "hit", hit, (hits[hit],), (new,)) for hit, new in zip(hits, numbers, strict=True)]


def _check_range(edit: _Edit) -> None:
    kind = edit.cell.column.kind
    high = _MOST.get(kind, _MOST_FRAMES)
    low = -high if kind == "cost" else 0
    if isinstance(edit.new, tuple) and not all(low <= number <= high for number in edit.new):
        raise ValueError(
            f"{_shown(edit.cell, edit.new)} is out of range. Write from {low:,.0f} to {high:,.0f}."
        )


def _with_setting(moveset: Moveset, edit: _Edit) -> Moveset:
    """The moveset with a command's input or a hit's damage changed."""
    if isinstance(edit.new, str):
        command = replace(moveset.commands[edit.name], input=edit.new)
        return replace(moveset, commands=moveset.commands | {edit.name: command})
    hit = moveset.hits[edit.name]
    by_stage = [hit.damage, *hit.charge_damage]
    by_stage[stage_of(edit.cell.column)] = edit.new[0]
    hit = replace(hit, damage=by_stage[0], charge_damage=tuple(by_stage[1:]))
    return replace(moveset, hits=moveset.hits | {edit.name: hit})


def _edit_clip(timeline: Timeline, items: Items, edit: _Edit) -> None:
    column, numbers = edit.cell.column, cast(Numbers, edit.new)
    if column.kind in ("startup", "active"):
        _move_attacks(timeline, items, edit)
        return
    is_mark = column.kind in MARKS
    at = [index + (0 if is_mark else len(timeline.marks)) for index in places(timeline, column)]
    if numbers and len(numbers) != max(len(at), 1):
        count = f"{len(at)} numbers, as in {_shown(edit.cell, edit.old)}" if at[1:] else "one number"
        raise ValueError(f"write {count}. The Events panel adds and removes a clip's events one by one.")
    if not at:
        cost = built_in_types()["cost"].defaults() | {"resource": "".join(column.detail)}
        at = [len(items)]
        items.append(
            Mark(cast(MarkName, column.kind), 0, column.detail) if is_mark else Event("cost", 0.0, None, cost)
        )
    for index, number in itertools.zip_longest(at, numbers):
        item = items[index]
        if number is None:
            items[index] = None
        elif isinstance(item, Event):
            items[index] = replace(item, params=item.params | {"amount": number})
        elif item:
            items[index] = replace(item, frame=number)


def _move_attacks(timeline: Timeline, items: Items, edit: _Edit) -> None:
    """Shifts each active stretch's hitboxes and shots with its start. Those that end it take its new end."""
    if not edit.old:
        raise ValueError(f"'{edit.name}' has no hitbox. Empty the cell, or add one in the Events panel.")
    if len(edit.new) != len(edit.old):
        raise ValueError(
            f"write it as in {_shown(edit.cell, edit.old)}. The Events panel adds and removes hitboxes."
        )
    now = _holding(timeline, items)  # the other of the two columns may have moved them already
    wanted = {kind: clip_value(now, Column(kind)) for kind in ("startup", "active")}
    wanted[edit.cell.column.kind] = cast(Numbers, edit.new)
    edges = [round(edge, 9) for edge in itertools.accumulate(wanted["startup"] + wanted["active"])]
    spans = list(zip(now.active_frames(), edges[::2], edges[1::2], strict=True))

    def edited(item: Item | None) -> Item | None:
        if not (isinstance(item, Event) and item.type in ATTACKS):
            return item
        (start, end), new_start, new_end = next(span for span in spans if item.frame <= span[0][1])
        shifted = _shifted(item, new_start - start)
        is_resized = item.end == end and not is_same((shifted.end or 0.0,), (new_end,))
        return replace(shifted, end=new_end) if is_resized else shifted

    result = list(map(edited, items))
    now = _holding(timeline, result)
    is_reversed = any(e.type in ATTACKS and e.end is not None and e.end < e.frame for e in now.events)
    if is_reversed or not all(is_same(clip_value(now, Column(kind)), wanted[kind]) for kind in wanted):
        raise ValueError(
            f"the events of '{edit.name}' cannot be active for {_shown(edit.cell, edit.new)}: a shot is an "
            "instant, a gap is above 0, and a stretch must hold each of its hitboxes. Use the Events panel."
        )
    items[:] = result


def _shifted(event: Event, by: float) -> Event:
    return event if abs(by) < 1e-8 else cast(Event, moved(event, lambda frame: round(frame + by, 9)))


def _holding(timeline: Timeline, items: Items) -> Timeline:
    marks = tuple(item for item in items if isinstance(item, Mark))
    return replace(timeline, marks=marks, events=tuple(item for item in items if isinstance(item, Event)))


def _check_fixed(before: Moveset, after: Moveset, table: Table) -> None:
    """Refuses an edit to a cell that cannot be carried back. Such a cell may be emptied.

    Edits to a hitbox leave `recovery` out of date, which is told from an edit by its copy in the table.
    """
    saved = {cell.number: cell.value for cell in table.cells if cell.column.kind == SAVED_RECOVERY}
    for cell in table.cells:
        if cell.column.kind in _FIXED and cell.value:
            right = [value_of(moveset, cell.row, cell.column) for moveset in (after, before)]
            right += [saved.get(cell.number, ())] if cell.column.kind == "recovery" else []
            if not any(is_same(cell.value, value) for value in right):
                table.fault(
                    cell.place,
                    f"it has {_shown(cell, cell.value)}, the moveset has {_shown(cell, right[0])}, and a "
                    f"table cannot change that. {_FIXED[cell.column.kind]}",
                )


def _check_result(before: Moveset, after: Moveset, edits: Sequence[_Edit], table: Table) -> list[str]:
    """Blames the edited cells for each error that the moveset has gained, and returns its new warnings."""
    had = Counter((problem.rule, problem.severity, problem.clip) for problem in check_moveset(before))
    warnings = []
    for problem in check_moveset(after):
        had[key := (problem.rule, problem.severity, problem.clip)] -= 1
        if had[key] >= 0:
            continue
        if problem.severity == "warning":
            warnings.append(str(problem))
            continue
        about = (
            MARKS
            if "mark" in problem.rule
            else ("input",)
            if "move" in problem.rule
            else ("startup", "active")
        )
        suspects = [edit for edit in edits if edit.cell.column.kind in about]
        suspects = [e for e in suspects if e.kind == "command" or e.name == problem.clip] or list(edits)
        place = " and ".join(edit.cell.place for edit in suspects[:3])
        table.fault(place, f"{problem.clip + ': ' if problem.clip else ''}{problem.message} {problem.fix}")
    return warnings


def _changes(before: Moveset, after: Moveset, edits: Sequence[_Edit]) -> Iterator[Change]:
    """The edits, thing by thing, each clip's with the recovery that follows from them."""
    recovery = Column("recovery")
    ordered = sorted(edits, key=lambda edit: (edit.kind, edit.name, str(edit.cell.column)))
    for (kind, name), own in itertools.groupby(ordered, key=lambda edit: (edit.kind, edit.name)):
        values = [(edit.cell.column, edit.old, edit.new) for edit in own]
        if kind == "clip":
            then, now = (clip_value(moveset.clips[name], recovery) for moveset in (before, after))
            values.append((recovery, then, now))
        for column, old, new in values:
            if not is_same(old, new):
                yield Change(kind, name, str(column), text_of(column, old), text_of(column, new))


def _shown(cell: Cell, value: Value) -> str:
    return repr(text_of(cell.column, value)[:60]) if value else "nothing"
