"""Reads a saved table of moves: each heading's column, each row's move and each cell's value."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..data.sheet import Sheet, is_converted, parse_sheet
from ..errors import InputError, suggest
from .move_table import KEYS, Column, Row, Value, columns_of, rows_of, text_of, value_of
from .moveset import Moveset
from .timeline import MARKS

_MOST_FAULTS = 20
_SAME = 1e-6  # the table has six decimals
_MISSPELT = 0.66  # how like a missing column's name a heading must be, to be taken for a slip
_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


class Cell(NamedTuple):
    number: int  # of its row, as a spreadsheet shows it
    heading: str
    row: Row
    column: Column
    value: Value  # where the cell only rounds a number of the moveset's, that exact number

    @property
    def place(self) -> str:
        return f"row {self.number}, column '{self.heading}'"


@dataclass
class Table:
    source: str
    cells: list[Cell] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the headings of the user's own columns
    faults: list[str] = field(default_factory=list)

    def fault(self, place: str, message: str) -> None:
        self.faults.append(f"{self.source}, {place}: {message}")
        if len(self.faults) == _MOST_FAULTS:
            self.faults.append("There may be more.")
            self.require_sound()

    def require_sound(self) -> None:
        if self.faults:
            raise InputError("\n".join([*self.faults, "Nothing was changed."]))


def find_sheet(content: bytes, source: str) -> Sheet | None:
    """The table of moves in a file's bytes, if they hold one."""
    kinds = {_plain(column.kind) for column in columns_of(Moveset())} | {"cost"}
    return parse_sheet(content, source, lambda heading: _plain(_parts(heading)[0]) in kinds)


def read_table(content: bytes, source: str, moveset: Moveset) -> Table:
    """The cells of a table, each with its move. A faulty heading raises; other faults are collected."""
    sheet = find_sheet(content, source)
    if sheet is None or "started_by" in sheet.header:  # combos.csv has some of the same columns
        raise InputError(
            f"{source}: this is not a table of moves, which has columns such as command, clip and startup. "
            "Use the .moves.csv that an export or the Moveset panel writes."
        )
    found = Table(source)
    columns = _columns(sheet, moveset, found)
    found.require_sound()
    keys = sorted((c for c in columns if c.kind in KEYS), key=lambda column: KEYS.index(column.kind))
    moves = {row: {key: value_of(moveset, row, key) for key in keys} for row in rows_of(moveset)}
    for number, line in sheet.rows.items():
        texts = {column: line[index] for column, index in columns.items() if index < len(line)}
        if line == sheet.header or not any(texts.values()):
            continue
        if any(line[len(sheet.header) :]):
            mend = "Put quotation marks round a cell that holds the separator, or give each column a heading."
            found.fault(f"row {number}", f"it has more cells than the header. {mend}")
            continue
        rows, column = list(moves), keys[0]
        try:
            for column in keys:
                rows = _narrowed(sheet, column, texts.get(column, ""), {r: moves[r][column] for r in rows})
            for column, index in columns.items():
                if column not in keys:
                    _require_one(column, rows)
                    value = _value(sheet, column, texts.get(column), value_of(moveset, rows[0], column))
                    found.cells.append(Cell(number, sheet.header[index], rows[0], column, value))
        except ValueError as error:
            found.fault(f"row {number}, column '{sheet.header[columns[column]]}'", str(error))
    if not (found.cells or found.faults):
        mend = "Keep at least one move's row, and one column to edit."
        found.fault(f"row {sheet.header_row}", f"nothing below this header can be applied. {mend}")
    return found


def is_same(one: Value, other: Value) -> bool:
    """Whether two values are equal to the table's precision."""
    if isinstance(one, str) or isinstance(other, str) or len(one) != len(other):
        return one == other
    return all(math.isclose(a, b, rel_tol=1e-9, abs_tol=_SAME) for a, b in zip(one, other, strict=True))


def _columns(sheet: Sheet, moveset: Moveset, found: Table) -> dict[Column, int]:
    """Where each known column is in a row."""
    known, columns, strangers = columns_of(moveset), dict[Column, int](), []
    place = f"row {sheet.header_row}, column '{{}}'".format
    for index, heading in enumerate(sheet.header):
        try:
            if (column := _column(heading, known, moveset)) is None:
                strangers += [heading] if heading else []
            elif columns.setdefault(column, index) != index:
                raise ValueError("this column is there twice. Delete or rename one.")
        except ValueError as error:
            found.fault(place(heading[:60]), str(error))
    missing = {_plain(str(column)): column for column in known if column not in columns}
    for heading in strangers:
        plain = _plain(heading[:100])
        near = difflib.get_close_matches(plain, missing, 1, _MISSPELT)
        if near := near or [
            name for name in missing if plain.startswith(name) or plain == "cost" == name[:4]
        ]:
            mend = f"Did you mean '{missing[near[0]]}'? If it is your own, give it a name less like that."
            found.fault(place(heading[:60]), f"there is no such column. {mend}")
    found.ignored = strangers
    if not {Column("command"), Column("clip")} & set(columns):
        found.fault(
            f"row {sheet.header_row}", "nothing says which move a row is. Put 'command' and 'clip' back."
        )
    return columns


def _column(heading: str, known: Sequence[Column], moveset: Moveset) -> Column | None:
    """The column that a heading names. A mark's may name commands that no clip names on it yet."""
    names = {str(column): column for column in known}
    if same := _named(heading, names):
        return names[same[0]]
    kind, detail = _parts(heading)
    mark = next((mark for mark in MARKS if _plain(mark) == _plain(kind)), None)
    if mark and detail:
        commands = {_one_of(name.strip(), moveset.commands, "command") for name in re.split("[,，]", detail)}
        return Column(mark, tuple(sorted(commands)))
    if _plain(kind) == "cost" and detail:
        return Column("cost", (_one_of(detail, moveset.resources, "resource"),))
    return next((column for name, column in names.items() if _plain(name) == _plain(heading)), None)


def _narrowed(sheet: Sheet, column: Column, text: str, values: dict[Row, Value]) -> list[Row]:
    """The moves that have this cell's value in a column that says which move a row is."""
    wanted: Value = _unquoted(text)
    if column.kind in ("delay", "charge"):
        wanted = tuple(filter(None, _numbers(sheet, column, text)))
    elif column.kind == "delayed" and text.lower() in _YES + _NO:
        wanted = "yes" if text.lower() in _YES else ""
    if isinstance(wanted, tuple):
        rows = [row for row, value in values.items() if is_same(value, wanted)]
    elif column.kind == "when":
        rows = [row for row, value in values.items() if _conditions(str(value)) == _conditions(wanted)]
    else:
        names = _named(wanted, set(map(str, values.values())))
        rows = [row for row, value in values.items() if value in names]
    if rows:
        return rows
    found = repr(text[:60]) if text else "this cell empty"
    others = [text_of(column, value) or "an empty cell" for value in values.values()]
    raise ValueError(
        f"no move fits this row with {found}. {suggest(text, others)} "
        "This column says which move a row is: add or change moves in the Moveset panel or the YAML."
    )


def _require_one(column: Column, rows: Sequence[Row]) -> None:
    """Raises if a row could be several moves, and its cell in this column would differ between them."""
    owner = "command" if column.kind == "input" else "clip"
    if len(names := sorted({getattr(row.move, owner) for row in rows})) > 1:
        raise ValueError(f"the row could be for '{names[0]}' or '{names[1]}'. Put the column '{owner}' back.")


def _value(sheet: Sheet, column: Column, text: str | None, present: Value) -> Value:
    if text is None and present:
        raise ValueError("the row ends before this column, so the file may be cut short. Save it again.")
    text = text or ""
    if _unquoted(text) == text_of(column, present).strip():
        return present
    if isinstance(present, tuple):
        numbers = _numbers(sheet, column, text)
        if len(numbers) != len(present):
            return numbers
        return tuple(
            old if is_same((old,), (new,)) else new for old, new in zip(present, numbers, strict=True)
        )
    if is_converted(text):
        raise ValueError(
            f"the spreadsheet made {text[:40]!r} of what was typed. Type it again, after two apostrophes."
        )
    return present if _named(_unquoted(text), [present]) else _unquoted(text)


def _numbers(sheet: Sheet, column: Column, text: str) -> tuple[float, ...]:
    text = unicodedata.normalize("NFKC", _unquoted(text))
    unit = {"damage": "×", "cost": "", "charge": "", "fps": "fps"}.get(column.kind, "frames")
    if column.kind != "active":
        parts = re.split(r"(?<=[^eE])\+", text)
    elif not re.fullmatch(r"([^()]+(\([^()]+\)[^()]+)*)?", text):
        raise ValueError(f"found {text[:40]!r}. Write frames, with any gap in brackets, as in 3 (5) 4.")
    else:
        parts = re.split("[()]", text)
    return tuple(sheet.number(part, unit) for part in parts) if text else ()


def _unquoted(text: str) -> str:
    """A cell without the apostrophe that kept a spreadsheet from changing it."""
    return text.removeprefix("'").strip()


def _named(text: str, names: Iterable[str]) -> list[str]:
    """The name that this text is exactly, or else those that differ only in letter case, width or spaces."""
    names = list(names)
    return [text] if text in names else [name for name in names if _folded(name) == _folded(text)]


def _one_of(text: str, names: Iterable[str], kind: str) -> str:
    if len(same := _named(text, names)) != 1:
        raise ValueError(f"the moveset has no {kind} '{text[:60]}'. {suggest(text, names)}")
    return same[0]


def _conditions(text: str) -> set[str]:
    return {part.replace(" ", "") for part in _folded(text).split(",")}


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _parts(heading: str) -> tuple[str, str]:
    kind, _, detail = heading.replace("：", ":").partition(":")
    return kind, detail.strip()


def _plain(heading: str) -> str:
    """A heading's letters and digits, so that `Start-up` is `startup`."""
    return re.sub(r"[\W_]", "", _folded(heading))
