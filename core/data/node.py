"""Declared data as a tree of text that remembers where each value stood, for error messages.

Scalars stay text until a declared type reads them (see `params`), because YAML's own guesses misread
`no`, `236` and `1e-3`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError

MAX_DEPTH = 32
TOO_DEEP = f"values nest over {MAX_DEPTH} deep. Flatten them."


@dataclass(frozen=True, slots=True)
class Node:
    """A value and its place. An empty value is None."""

    value: str | list[Node] | dict[str, Node] | None
    source: str
    line: int = 0
    path: str = ""

    def error(self, message: str) -> InputError:
        place = self.source + (f", line {self.line}" if self.line else "")
        path = self.path if len(self.path) <= 200 else f"{self.path[:200]}…"
        return InputError(f"{place}: {path}: {message}" if path else f"{place}: {message}")

    def text(self, expected: str = "text") -> str:
        if not isinstance(self.value, str):
            raise self._wrong_kind(expected)
        return self.value

    def items(self, expected: str = "a list, such as [a, b]") -> list[Node]:
        if not isinstance(self.value, list):
            raise self._wrong_kind(expected)
        return self.value

    def entries(self) -> dict[str, Node]:
        """The mapping with its keys as typed, for keys that are the user's own names."""
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self._wrong_kind("`key: value` pairs, with a space after each colon")
        return self.value

    def fields(self) -> dict[str, Node]:
        """The mapping with its keys as keywords, so that letter case and hyphens do not matter."""
        fields: dict[str, Node] = {}
        for key, node in self.entries().items():
            if keyword(key) in fields:
                raise node.error("this key is given twice. Keep one.")
            fields[keyword(key)] = node
        return fields

    def _wrong_kind(self, expected: str) -> InputError:
        kinds: dict[type, str] = {list: "a list", dict: "a mapping", type(None): "no value"}
        found = kinds.get(type(self.value)) or repr(str(self.value)[:60])
        return self.error(f"found {found}. Write {expected}.")


def keyword(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def from_data(data: Any, source: str, path: str = "", depth: int = 0) -> Node:
    """Plain Python or JSON data as a tree, so that it gets the same checks as a file."""
    if depth > MAX_DEPTH:
        raise Node(None, source, path=path).error(TOO_DEEP)
    if isinstance(data, Mapping):
        entries = {
            str(k): from_data(item, source, child_path(path, str(k)), depth + 1) for k, item in data.items()
        }
        return Node(entries, source, path=path)
    if isinstance(data, list | tuple):
        items = [from_data(item, source, f"{path}[{index}]", depth + 1) for index, item in enumerate(data)]
        return Node(items, source, path=path)
    return Node(None if data is None else str(data), source, path=path)


def child_path(path: str, key: str) -> str:
    return f"{path}.{key[:200]}" if path else key[:200]
