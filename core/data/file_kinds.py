"""The kinds of file that a user names as an output, so that none replaces a file of another kind."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..errors import InputError
from ..files import MODEL_SUFFIXES, check_replaceable, real_path, write_files
from .node import keyword

_YAML = (".yaml", ".yml")
_ENOUGH = 1 << 16  # bytes, to tell what a file is


@dataclass(frozen=True)
class Kind:
    name: str  # as in "this is not …"
    suffixes: tuple[str, ...] = _YAML
    start: str = ""  # how such a file begins
    keys: Collection[str] = ()  # for YAML, whose kinds share their suffixes: the keys at the top

    def check(self, path: Path | str) -> None:
        """Raises if a file of this kind may not be written at `path`. Call it early, before the work."""
        check_replaceable(Path(path))
        target = real_path(path)
        if target.suffix.lower() in MODEL_SUFFIXES:
            raise InputError(
                f"{path}: this is a model's name, and the output is {self.name}. "
                f"Give it a name that ends in {self.suffixes[0]}."
            )
        if os.path.isfile(target) and not self._may_replace(target):  # noqa: PTH113 (Path raises on a name that is too long)
            raise InputError(
                f"{path}: this file is not {self.name}, and would be lost. "
                f"Choose a new name that ends in {self.suffixes[0]}, or delete the file."
            )

    def write(self, path: Path | str, content: bytes) -> None:
        self.check(path)
        write_files({Path(path): content})

    def _may_replace(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                start = file.read(_ENOUGH)
            if self.keys and (found := _top_keys(path)):
                return len(found.intersection(self.keys)) > len(found) / 2  # one may be misspelt
        except (OSError, yaml.reader.ReaderError):
            return False
        begins_alike = bool(self.start) and start.startswith(self.start.encode())
        return not start or begins_alike or path.suffix.lower() in self.suffixes


HTML = Kind("an HTML page", (".html", ".htm"), "<!doctype html>")
MOVES = Kind("a table of moves", (".csv",))
JUNIT = Kind("a JUnit report", (".xml",), '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>')


def extends_another(path: Path | str) -> bool:
    """Whether there is a YAML file at `path`, and it has an `extends`."""
    try:
        return os.path.isfile(path) and "extends" in _top_keys(Path(path))  # noqa: PTH113 (as above)
    except (OSError, yaml.reader.ReaderError):
        return False


def _top_keys(path: Path) -> set[str]:
    """A YAML file's unindented keys, found without parsing: saving over a broken file is a way to mend it."""
    with path.open("rb") as file:
        text = yaml.reader.Reader(file).prefix(_ENOUGH).removeprefix("\ufeff")
    return {keyword(key) for key in re.findall(r"""^\{?["']?(\w[\w -]*)["']?:""", text, re.M)} - {"format"}
