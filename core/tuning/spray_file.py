"""Reads measured sprays from a table with the columns yaw and pitch, and perhaps burst and shot."""

import itertools
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..data.document import read_content
from ..data.sheet import Sheet, parse_sheet
from ..data.units import parse_number
from ..errors import InputError
from .spray import MAX_SHOTS, Spray

SUFFIXES = (".csv", ".tsv")

_ANGLES = ("yaw", "pitch")
_HEADING = re.compile(
    r"(?P<angle>yaw|pitch)[\s_]*[(\[]?(?P<unit>[^\W\d_]*|°)[)\]]?"
    r"|(?P<count>burst|shot)s?[\s_]*(#|no\.?|nr\.?|num|number|id|index)?"
)


class _Hole(NamedTuple):
    row: int
    burst: str
    shot: int | None
    angles: tuple[float, float]


def load_spray(path: Path | str) -> Spray:
    return read_spray(read_content(path), str(path))


def read_spray(content: bytes, source: str) -> Spray:
    sheet = parse_sheet(content, source, lambda heading: bool(_meaning(heading)[0]))
    if sheet is None:
        raise InputError(
            f"{source}: it has no header with yaw and pitch. Start it with the line burst,shot,yaw,pitch."
        )
    columns = _columns(sheet)
    holes = [
        _hole(sheet, columns, row)
        for row, line in sheet.rows.items()
        if line != sheet.header and any(line[i] for i, _ in columns.values() if i < len(line))
    ]
    if len(holes) < 2:
        raise InputError(f"{source}: a spray needs at least 2 shots. Add a row for each.")
    bursts = _by_name(holes) if "burst" in columns else _by_restart(holes, source)
    table = _table(bursts, source)
    starts, notes = _starts(table, bursts, source), []
    if starts.any():
        notes.append("A first shot was not at 0, so each burst is measured from its own first shot.")
    if len(columns) == len(_ANGLES) and not np.abs(table[0, 1:]).sum(axis=1).all():
        notes.append("The rows were read as one burst. If a later 0, 0 starts another, add a burst column.")
    return Spray(table - starts[:, None], tuple(notes))


def _meaning(heading: str) -> tuple[str, str]:
    """Which column a heading names, if any, and the unit that it gives."""
    match = _HEADING.fullmatch(unicodedata.normalize("NFKC", heading.replace("º", "°")).strip().lower())
    return (match["angle"] or match["count"], match["unit"] or "") if match else ("", "")


def _columns(sheet: Sheet) -> dict[str, tuple[int, float]]:
    """Each known column's index, and how many degrees its unit is."""
    columns: dict[str, tuple[int, float]] = {}
    place = f"{sheet.source}, row {sheet.header_row}"
    for index, (name, unit) in enumerate(map(_meaning, sheet.header)):
        if name in columns:
            raise InputError(f"{place}: two columns are called {name}. Remove or rename one.")
        try:
            columns |= {name: (index, parse_number(f"1 {unit}", "°"))} if name else {}
        except ValueError as error:
            heading = sheet.header[index][:60]
            raise InputError(f"{place}: '{heading}' is not in degrees. Convert it, or rename it.") from error
    for name in _ANGLES:
        if name not in columns:
            raise InputError(f"{place}: there is no {name} column. Add one, in degrees from the first shot.")
    return columns


def _hole(sheet: Sheet, columns: dict[str, tuple[int, float]], row: int) -> _Hole:
    line, numbers, burst = sheet.rows[row], {}, ""
    if any(line[len(sheet.header) :]):
        raise InputError(
            f"{sheet.source}, row {row}: it has more cells than the header. "
            "Use a point for decimals, or give each column a heading."
        )
    for name, (index, factor) in columns.items():
        text = line[index] if index < len(line) else ""
        try:
            if not text:
                raise ValueError("it is empty. Fill it in, or remove the row.")
            if name == "burst":
                burst = text.casefold()
            else:
                numbers[name] = _number(sheet, name, text, factor)
        except ValueError as error:
            raise InputError(f"{sheet.source}, row {row}, column {name}: {error}") from error
    shot = int(numbers["shot"]) if "shot" in numbers else None
    return _Hole(row, burst, shot, (numbers["yaw"], numbers["pitch"]))


def _number(sheet: Sheet, name: str, text: str, factor: float) -> float:
    if name == "shot":
        number = sheet.number(text)
        if number < 0 or not number.is_integer():
            raise ValueError(f"{number:g} is no shot's number. Count them 1, 2, 3.")
        return number
    # A cell may name its own unit only where the heading's is degrees.
    number = factor * sheet.number(text, "°" if factor == 1 else "", is_small=True)
    if abs(number) > 360 or (name == "pitch" and abs(number) > 90):
        raise ValueError(f"{number:g}° is too far out for a shot. Give degrees, not pixels.")
    return number


def _by_name(holes: list[_Hole]) -> list[list[_Hole]]:
    bursts: dict[str, list[_Hole]] = {}
    for hole in holes:
        bursts.setdefault(hole.burst, []).append(hole)
    return list(bursts.values())


def _by_restart(holes: list[_Hole], source: str) -> list[list[_Hole]]:
    """Tells the bursts apart in a file that has no burst column.

    One begins wherever the shots' numbers start again.
    """
    numbers = [hole.shot for hole in holes if hole.shot is not None]
    if len(set(numbers)) == len(numbers):
        return [holes]
    bursts: list[list[_Hole]] = []
    first = min(numbers)
    for hole, (before, shot) in zip(holes, itertools.pairwise([max(numbers), *numbers]), strict=True):
        if shot == first:
            bursts.append([])
        elif shot <= before:
            raise InputError(
                f"{source}, row {hole.row}: there is no telling which burst this shot {shot} is of. "
                "Add a burst column."
            )
        bursts[-1].append(hole)
    return bursts


def _table(bursts: list[list[_Hole]], source: str) -> np.ndarray:
    numbers = [[i if hole.shot is None else hole.shot for i, hole in enumerate(burst)] for burst in bursts]
    firsts = [min(map(min, numbers))] * len(bursts)
    spans = sorted((min(own), max(own)) for own in numbers)
    if all(one[1] < other[0] for one, other in itertools.pairwise(spans)):  # counted on through the bursts
        firsts = [min(own) for own in numbers]
    length = max(max(own) - first + 1 for own, first in zip(numbers, firsts, strict=True))
    if not 2 <= length <= MAX_SHOTS:
        raise InputError(
            f"{source}: a burst needs from 2 to {MAX_SHOTS} shots, and the longest has {length}. "
            "Check the burst and shot columns."
        )
    table = np.full((len(bursts), length, 2), np.nan)
    for places, burst, own, first in zip(table, bursts, numbers, firsts, strict=True):
        for hole, number in zip(burst, own, strict=True):
            if np.isfinite(places[number - first, 0]):
                raise InputError(
                    f"{source}, row {hole.row}: its burst has a shot {number} already. Renumber or remove it."
                )
            places[number - first] = hole.angles
    if len(missing := np.flatnonzero(Spray(table).counts == 0)):
        raise InputError(f"{source}: no burst has shot {missing[0] + firsts[0]}. Add it, or renumber them.")
    return table


def _starts(table: np.ndarray, bursts: list[list[_Hole]], source: str) -> np.ndarray:
    """Where each burst's first shot is. One that is left out is at 0, if the others are."""
    starts, left_out = np.nan_to_num(table[:, 0]), np.flatnonzero(np.isnan(table[:, 0, 0]))
    if starts.any() and len(left_out):
        raise InputError(
            f"{source}, row {bursts[left_out[0]][0].row}: this burst has no first shot to measure from. "
            "Add it, or remove the burst."
        )
    table[:, 0] = starts
    return np.asarray(starts)
