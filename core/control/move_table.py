"""The table of moves: its columns, and what each holds for a move. Frames count at the moveset's rate."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from .charts import at_own_rate
from .moveset import Move, Moveset
from .timeline import MARKS, Timeline

Numbers = tuple[float, ...]  # a cell has several where a clip has several hitboxes, hits or costs
Value = str | Numbers

KEYS = ("weapon", "command", "after", "delayed", "delay", "charge", "when", "clip")  # which move a row is
SAVED_RECOVERY = "recovery_as_saved"


class Column(NamedTuple):
    kind: str
    detail: tuple[str, ...] = ()  # a mark's commands, a cost's resource, or a damage's charge stage

    def __str__(self) -> str:
        return f"{self.kind}: {', '.join(self.detail)}" if self.detail else self.kind


class Row(NamedTuple):
    weapon: str
    move: Move


def rows_of(moveset: Moveset) -> list[Row]:
    """A row for each move whose command and clip exist."""
    return [
        Row(weapon, move)
        for weapon, moves in moveset.weapons.items()
        for move in moves
        if move.command in moveset.commands and move.clip in moveset.clips
    ]


def columns_of(moveset: Moveset) -> list[Column]:
    """The table's columns. A mark has one for each set of commands that some clip names on it."""
    clips = [moveset.clips[row.move.clip] for row in rows_of(moveset)]
    named = sorted({(*sorted(set(mark.commands)), mark.mark) for c in clips for mark in c.marks})
    stages = max(
        (len(moveset.hits[hit].charge_damage) for c in clips for hit in hits_of(moveset, c)), default=0
    )
    columns = [
        *map(Column, (*KEYS[:-1], "input", "clip", "length", "startup", "active", "recovery")),
        *(Column(mark, key[:-1]) for mark in MARKS for key in ((mark,), *named) if key[-1] == mark),
        *(Column("hit"), Column("damage")),
        *(Column("damage", (f"stage {stage + 1}",)) for stage in range(stages)),
        *(Column("cost", (resource,)) for resource in moveset.resources),
        *(Column(SAVED_RECOVERY), Column("fps")),
    ]
    return list(dict.fromkeys(columns))


def table(moveset: Moveset) -> tuple[list[str], list[list[str | float]]]:
    """The header and the rows. A cell with one number holds that number, and any other holds text."""
    moveset = at_own_rate(moveset)
    columns = columns_of(moveset)

    def cell(row: Row, column: Column) -> str | float:
        value = value_of(moveset, row, column)
        return value[0] if isinstance(value, tuple) and len(value) == 1 else text_of(column, value)

    return list(map(str, columns)), [[cell(row, column) for column in columns] for row in rows_of(moveset)]


def value_of(moveset: Moveset, row: Row, column: Column) -> Value:
    move, timeline = row.move, moveset.clips[row.move.clip]
    match column.kind:
        case "weapon":
            return row.weapon
        case "command" | "after" | "when" | "clip":
            return str(getattr(move, column.kind))
        case "delayed":
            return "yes" if move.delayed else ""
        case "delay":
            return (move.delay * moveset.fps,) if move.delay else ()
        case "charge":
            return (move.charge,) if move.charge else ()
        case "input":
            return str(moveset.commands[move.command].input)
        case "hit":
            return " + ".join(hits_of(moveset, timeline))
        case "damage":
            return tuple(damage_of(moveset, timeline, column).values())
        case "fps":
            return (moveset.fps,)
    return clip_value(timeline, column)


def clip_value(timeline: Timeline, column: Column) -> Numbers:
    """What a column that concerns only the clip holds. `active` has the gaps between stretches too."""
    edges = [frame for span in timeline.active_frames() for frame in span]
    length = timeline.length or 0.0
    match column.kind:
        case "length":
            return (length,)
        case "startup":
            return tuple(edges[:1])
        case "active":
            return tuple(later - earlier for earlier, later in itertools.pairwise(edges))
        case "cost":
            return tuple(timeline.events[index].params["amount"] for index in places(timeline, column))
        case kind if kind in MARKS:
            return tuple(timeline.marks[index].frame for index in places(timeline, column))
    return tuple(length - last for last in edges[-1:])  # the recovery


def places(timeline: Timeline, column: Column) -> list[int]:
    """Where a column's marks or cost events are in the timeline's lists, in order of time."""
    if column.kind == "cost":
        events = enumerate(timeline.events)
        found = [
            (e.frame, i) for i, e in events if (e.type, e.params.get("resource")) == ("cost", *column.detail)
        ]
    else:
        marks = enumerate(timeline.marks)
        found = [
            (m.frame, i) for i, m in marks if m.mark == column.kind and {*m.commands} == {*column.detail}
        ]
    return [index for _, index in sorted(found)]


def hits_of(moveset: Moveset, timeline: Timeline) -> list[str]:
    """The hit data that a clip's hitboxes and projectiles use, each once, in order of time."""
    events = sorted(timeline.events, key=lambda event: event.frame)
    names = (event.params.get("hit") for event in events if event.type in ("hitbox", "projectile"))
    return [name for name in dict.fromkeys(names) if name in moveset.hits]


def damage_of(moveset: Moveset, timeline: Timeline, column: Column) -> dict[str, float]:
    """The damage of each of a clip's hits, or of those that have the column's charge stage."""
    hits, stage = {name: moveset.hits[name] for name in hits_of(moveset, timeline)}, stage_of(column)
    by_stage = {name: (hit.damage, *hit.charge_damage) for name, hit in hits.items()}
    return {name: damage[stage] for name, damage in by_stage.items() if stage < len(damage)}


def stage_of(column: Column) -> int:
    return int(column.detail[0].removeprefix("stage ")) if column.detail else 0


def text_of(column: Column, value: Value) -> str:
    """A value as a cell shows it. Active frames are as in fighting games: `3 (5) 4` has a gap of 5."""
    if isinstance(value, str):
        return value
    if column.kind == "active":
        return " ".join(f"({text})" if index % 2 else text for index, text in enumerate(_texts(value)))
    return " + ".join(_texts(value))


def _texts(numbers: Iterable[float]) -> list[str]:
    return [f"{round(number, 6) + 0.0:.6f}".rstrip("0").rstrip(".") for number in numbers]
