"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r']")
_NUMBER = r"\(?[$€£¥￥]?\.?\d[\d\s.,:/%年月日-]*(e[-+]?\d+|(?<=\s)[ap]m?)?\)?"
_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?)"
)
_DATE = rf"\d+[\s/-]*{_MONTH}[\d\s,/-]*|{_MONTH}[\s/-]*\d[\d\s,/-]*"
_NOT_TEXT = re.compile(rf"({_NUMBER}|{_DATE}|true|false|#[a-z/0]+[!?]|#n/a)", re.IGNORECASE)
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
    would_change = _NOT_TEXT.fullmatch(value.strip()) and not _WHOLE_NUMBER.fullmatch(value)
    return f"'{value}" if would_change or _FORMULA.match(value) else value
