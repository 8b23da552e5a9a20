"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r']")
_NOT_TEXT = re.compile(r"\s*(\.?\d[\d\s.,:/%-]*(e[-+]?\d+)?|true|false)\s*", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"[1-9]\d{0,8}")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    # Without the byte order mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    would_change = _NOT_TEXT.fullmatch(value) and not _WHOLE_NUMBER.fullmatch(value)
    return f"'{value}" if would_change or _FORMULA.match(value) else value
