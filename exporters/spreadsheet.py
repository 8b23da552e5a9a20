"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from ..core.data.sheet import is_converted

Cell = str | float | None

# What a spreadsheet would run as a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r']")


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
    return f"'{value}" if is_converted(value) or _FORMULA.match(value) else value
