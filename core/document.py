"""YAML as a tree of text that remembers where each value stood.

Scalars stay text until a declared type reads them (see `params`), because YAML's own guesses misread
`no`, `236` and `1e-3`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from .errors import InputError

MAX_BYTES = 2_000_000
MAX_DEPTH = 32
MAX_VALUES = 500_000  # with aliases expanded

_NULLS = {"", "~", "null", "Null", "NULL"}


@dataclass(frozen=True)
class Node:
    """A value and its place. An empty value is None."""

    value: str | list[Node] | dict[str, Node] | None
    source: str
    line: int = 0
    path: str = ""

    def error(self, message: str) -> InputError:
        place = self.source + (f", line {self.line}" if self.line else "")
        return InputError(f"{place}: {self.path}: {message}" if self.path else f"{place}: {message}")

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


def read_document(path: Path | str) -> Node:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from error
    return parse_document(content, str(path))


def parse_document(content: bytes | str, source: str) -> Node:
    if len(content) > MAX_BYTES:
        raise InputError(f"{source}: it is over the limit of {MAX_BYTES // 10**6} MB. Split it up.")
    try:
        root = _Composer(yaml.parse(content, Loader=yaml.SafeLoader), source).document()
    except yaml.reader.ReaderError as error:
        raise InputError(
            f"{source}: it is not UTF-8 text (see byte {error.position}). Save it as UTF-8."
        ) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        is_tab = "'\\t'" in str(error.problem)
        mend = "Use spaces, not tabs." if is_tab else "Check the indentation, colons and brackets there."
        raise Node(None, source, line).error(f"this is not valid YAML ({error.problem}). {mend}") from error
    if root.value is None:
        raise InputError(f"{source}: it is empty. Write `key: value` lines in it.")
    return root


def from_data(data: Any, source: str, path: str = "") -> Node:
    """Plain Python or JSON data as a tree, so that it gets the same checks as a file."""
    if isinstance(data, Mapping):
        entries = {str(key): from_data(item, source, _join(path, str(key))) for key, item in data.items()}
        return Node(entries, source, path=path)
    if isinstance(data, list | tuple):
        items = [from_data(item, source, f"{path}[{index}]") for index, item in enumerate(data)]
        return Node(items, source, path=path)
    return Node(None if data is None else str(data), source, path=path)


def dump_yaml(data: Any) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


class _Composer:
    """Builds nodes from parser events, so that limits stop it early and no tag is ever run."""

    def __init__(self, events: Iterator[yaml.Event], source: str) -> None:
        self.events = events
        self.source = source
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.values = 0

    def document(self) -> Node:
        root = Node(None, self.source)
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), "", 0)
                if node.value is None:
                    continue
                if root.value is not None:
                    raise node.error("a second document starts here. Remove the `---` line above it.")
                root = node
        return root

    def node(self, event: Any, path: str, depth: int) -> Node:
        place = Node(None, self.source, event.start_mark.line + 1, path)
        if depth > MAX_DEPTH:
            raise replace(place, path="").error(f"values nest over {MAX_DEPTH} deep. Flatten them.")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise place.error(f"the tag {event.tag} is not supported. Write a plain value.")
        values_before = self.values
        self.count(1, place)
        if isinstance(event, yaml.ScalarEvent):
            is_null = event.style is None and event.value in _NULLS
            node = replace(place, value=None if is_null else event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [self.node(e, f"{path}[{i}]", depth + 1) for i, e in enumerate(self.until_end())]
            node = replace(place, value=items)
        else:
            node = replace(place, value=self.mapping(path, depth))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values_before)
        return node

    def mapping(self, path: str, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        for event in self.until_end():
            key_node = self.node(event, path, depth + 1)
            key = key_node.text("a key")
            value = self.node(next(self.events), _join(path, key), depth + 1)
            if key == "<<":
                for base in value.value if isinstance(value.value, list) else [value]:
                    merged = base.entries() | merged
            elif key in entries:
                raise key_node.error(f"'{key}' is given twice, first on line {entries[key].line}. Keep one.")
            else:
                entries[key] = replace(value, line=key_node.line)
        return merged | entries

    def alias(self, anchor: str, place: Node) -> Node:
        if anchor not in self.anchors:
            raise place.error(f"*{anchor} names no finished anchor. Define &{anchor} above it.")
        node, size = self.anchors[anchor]
        self.count(size, place)
        return replace(place, value=node.value)

    def until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, values: int, place: Node) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise place.error(f"with aliases expanded there are over {MAX_VALUES:,} values. Use fewer.")
