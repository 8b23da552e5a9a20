"""Reading a table as a spreadsheet saves it, whatever its separator and its decimal mark."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import InputError
from .document import decoded
from .units import parse_number

MAX_ROWS, MAX_COLUMNS = 10_000, 1000

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30  # how far down the header may be

_NUMBER = r"\(?[$€£¥￥]?\.?\d[\d\s.,:/%年月日-]*(e[-+]?\d+|(?<=\s)[ap]m?)?\)?"
_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?)"
)
_DATE = rf"\d+[\s./-]*{_MONTH}[\d\s,/-]*|{_MONTH}[\s/-]*\d[\d\s,/-]*"
_NOT_TEXT = re.compile(rf"({_NUMBER}|{_DATE}|true|false|#[a-z/0]+[!?]|#n/a)", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"[1-9]\d{0,8}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")


@dataclass(frozen=True)
class Sheet:
    source: str
    separator: str
    header_row: int
    header: list[str]
    rows: dict[int, list[str]]  # those below the header, by the number that a spreadsheet shows

    def number(self, text: str, unit: str = "", is_small: bool = False) -> float:
        """Parses a number with a decimal point or comma. Raises ValueError with the cause and the mend.

        One that `is_small` is known to be under a thousand, so `1.331` can only be a fraction.
        """
        text = unicodedata.normalize("NFKC", text).strip()
        # Where semicolons part the cells, the decimal mark is a comma.
        grouped = None if is_small else _GROUPED.fullmatch(text)
        if grouped and (grouped[1] == ",") != (self.separator == ";"):
            whole, part = text.split(grouped[1])
            raise ValueError(
                f"'{text}' could be thousands or a fraction. Write {whole}{part}, or {text}0 for a fraction."
            )
        try:
            return parse_number(text.replace(",", "."), unit)
        except ValueError as error:
            if not is_converted(text):
                raise ValueError(str(error).replace(text.replace(",", "."), text)) from error
            raise ValueError(
                f"{text[:40]!r} is not a plain number. A spreadsheet can make a date, thousands or an error "
                "of one: give the cell the General format, and type the number again."
            ) from error


def is_converted(text: str) -> bool:
    """Whether a spreadsheet holds this as a number, a date, a truth value or an error, and may respell it."""
    return bool(_NOT_TEXT.fullmatch(text.strip())) and not _WHOLE_NUMBER.fullmatch(text)


def parse_sheet(content: bytes, source: str, is_heading: Callable[[str], bool]) -> Sheet | None:
    """The table under the row that has the most known headings, or None if no row has two."""
    text = decoded(content, source, "Save it as CSV UTF-8.")
    separators = _SEPARATORS
    if hint := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        separators, text = hint[1] + separators, text[hint.end() :]
    most, separator, header_row = 1, "", 0
    for candidate in separators:
        for number, line in enumerate(_rows(text, candidate, source, _TITLE_ROWS), 1):
            if (known := sum(map(is_heading, line[:MAX_COLUMNS]))) > most:
                most, separator, header_row = known, candidate, number
    if not separator:
        return None
    lines = _rows(text, separator, source)
    rows = {number: line for number, line in enumerate(lines, 1) if number > header_row and any(line)}
    if len(rows) > MAX_ROWS or len(lines[header_row - 1]) > MAX_COLUMNS:
        raise InputError(f"{source}: it has over {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns. Use fewer.")
    return Sheet(source, separator, header_row, lines[header_row - 1], rows)


def _rows(text: str, separator: str, source: str, first: int | None = None) -> list[list[str]]:
    """Every row, or only the `first` few. Those are a trial of the separator, and so forgive stray quotes."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=first is None)
    rows: list[list[str]] = []
    try:
        for row in itertools.islice(reader, first):
            rows.append([cell.strip() for cell in row])
    except csv.Error as error:
        if first is None:
            raise InputError(
                f"{source}, row {len(rows) + 1}: this is not valid CSV ({error}). Check its quotation marks."
            ) from error
    return rows
