"""A progress bar on standard error, where that is a terminal."""

import os
import shutil
import sys
import time
import unicodedata
from pathlib import Path

from .outcomes import printable

_BAR = 20


class Progress:
    def __init__(self, total: int) -> None:
        self.total, self.done, self.began = total, 0, time.monotonic()
        self.is_shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self.line = ""

    def show(self, busy: list[Path]) -> None:
        if self.is_shown:
            minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
            bar = ("#" * (_BAR * self.done // self.total)).ljust(_BAR, "-")
            names = printable(", ".join(path.name for path in busy))
            self._draw(f"[{bar}] {self.done}/{self.total}  {minutes}:{seconds:02}  {names}")

    def clear(self) -> None:
        if self.is_shown:
            self._draw("")

    def _draw(self, line: str) -> None:
        """Redraws the line without escape codes, which an old Windows console would print."""
        room = shutil.get_terminal_size().columns - 1
        line = line[:room]
        while _width(line) > room:
            line = line[:-1]
        if line != self.line:
            print(f"\r{' ' * min(_width(self.line), room)}\r{line}", end="", file=sys.stderr, flush=True)
            self.line = line


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
