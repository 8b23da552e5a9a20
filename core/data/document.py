"""Reading and writing YAML, within limits of size, nesting and aliases."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError
from ..files import MODEL_SUFFIXES
from .node import MAX_DEPTH, TOO_DEEP, Node, child_path

MAX_BYTES = 2_000_000
MAX_VALUES = 250_000  # keys too, with aliases expanded

_TOO_MANY = f"there are over {MAX_VALUES:,} keys and values, with aliases expanded. Use fewer."

# LibYAML is ten times as fast. The extension's wheels have it, but PyYAML can be built without.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_SUSPECTS = {
    "\t": "a tab. Use spaces, not tabs",
    "\xa0": "a no-break space. Type a plain one",
    "：": "a full-width colon. Type a plain one, then a space",
    "```": "a Markdown fence. Remove it",
}
# How a zip, an old Excel workbook and a .blend, such as a .blend1 backup, begin.
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x28\xb5\x2f\xfd", b"BLENDER-v", b"BLENDER17")
_NULLS = {"", "~", "null", "Null", "NULL"}

Check = Callable[[Node], None]

_noted: list[set[Path]] = []


@contextmanager
def noting_reads() -> Iterator[set[Path]]:
    """Collects the path of each document that is read in the block, however one leads to the next."""
    _noted.append(set())
    try:
        yield _noted[-1]
    finally:
        _noted.pop()


def read_document(path: Path | str, check: Check | None = None) -> Node:
    return parse_document(read_content(path), str(path), check)


def read_content(path: Path | str, limit: int = MAX_BYTES) -> bytes:
    for paths in _noted:
        paths.add(Path(path).absolute())
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{path}: cannot read it ({cause}). Check the path.") from error
    is_model = Path(path).suffix.lower() in MODEL_SUFFIXES
    if is_model or content.startswith(_NOT_TEXT):
        kind = "a model" if is_model else "a workbook, an archive or a model"
        raise InputError(
            f"{path}: this is {kind}, and a text file is needed here. "
            "Check the order of the arguments, or save it as YAML or CSV."
        )
    if (
        len(content) > limit
        and b"\0" in content[:1024]
        and not content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    ):
        raise InputError(f"{path}: it is not text, and a text file is needed here. Check the path.")
    _check_size(content, limit, str(path))
    return content


def decoded(content: bytes, source: str, mend: str) -> str:
    """The text in a file's bytes: UTF-8, or UTF-16 with a byte order mark, as for YAML."""
    try:
        return str(yaml.reader.Reader(content).prefix(len(content))).rstrip("\0").lstrip("\ufeff")
    except yaml.reader.ReaderError as error:
        raise InputError(
            f"{source}: it is not plain UTF-8 text (see byte {error.position}). {mend}"
        ) from error


def parse_document(content: bytes | str, source: str, check: Check | None = None) -> Node:
    """Parses YAML into a tree. `check` sees each value as soon as it is parsed, and may raise."""
    _check_size(content, MAX_BYTES, source)
    try:
        root = _Composer(yaml.parse(content, Loader=_LOADER), source, check).document()
    except yaml.reader.ReaderError as error:
        raise InputError(
            f"{source}: it is not plain UTF-8 text (see byte {error.position}). Save it as YAML, in UTF-8."
        ) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        mend = _mend(content, line)
        raise Node(None, source, line).error(f"this is not valid YAML ({error.problem}). {mend}") from error
    except (ValueError, OverflowError) as error:  # PyYAML lets these out, as for the escape \UFFFFFFFF
        raise InputError(f"{source}: it holds a character or escape that is not valid. Remove it.") from error
    if root.value is None:
        raise InputError(f"{source}: it is empty. Write `key: value` lines in it.")
    return root


def dump_yaml(data: Any) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def _check_size(content: bytes | str, limit: int, source: str) -> None:
    if len(content) > limit:
        raise InputError(f"{source}: it is over the limit of {limit // 10**6} MB. Split it up.")


def _mend(content: bytes | str, line: int) -> str:
    """Advice for a syntax error, whose cause is often an invisible character at or before `line`."""
    with suppress(yaml.reader.ReaderError):  # LibYAML may stop before it reaches a bad byte
        lines = yaml.reader.Reader(content).prefix(len(content)).split("\n")
        if any(re.search(r"\]\w+\[|\[\w\]\w", typed) for typed in lines[line - 1 : line]):
            return "Put a gesture that has square brackets in quotes, as in input: '[2]8K'."
        for number, typed in reversed(list(enumerate(lines[:line], 1))):
            for suspect, mend in _SUSPECTS.items():
                if suspect in typed.partition("#")[0]:
                    return f"Line {number} has {mend}."
    return "Check the indentation, colons, brackets and quotes there."


class _Composer:
    """Builds nodes from parser events, so that limits stop it early and no tag is ever run."""

    def __init__(self, events: Iterator[yaml.Event], source: str, check: Check | None) -> None:
        self.events, self.source, self.check = events, source, check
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

    def node(self, event: Any, path: str, depth: int, line: int = 0) -> Node:
        line = line or event.start_mark.line + 1
        if depth > MAX_DEPTH:
            raise Node(None, self.source, line).error(TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), Node(None, self.source, line, path))
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            message = f"the tag {event.tag[:60]} is not supported. Write a plain value."
            raise Node(None, self.source, line, path).error(message)
        values_before = self.values
        self.count(1, line)
        value: str | list[Node] | dict[str, Node] | None
        if isinstance(event, yaml.ScalarEvent):
            event.value.encode()  # an escape can give half a character
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.child(e, f"{path}[{i}]", depth + 1) for i, e in enumerate(self.until_end())]
        else:
            value = self.mapping(path, depth)
        node = Node(value, self.source, line, path)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values_before)
        return node

    def child(self, event: yaml.Event, path: str, depth: int, line: int = 0) -> Node:
        node = self.node(event, path, depth, line)
        if self.check:
            self.check(node)
        return node

    def mapping(self, path: str, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        for event in self.until_end():
            key_node = self.node(event, path, depth + 1)
            key = key_node.text("a key")
            value = self.child(next(self.events), child_path(path, key), depth + 1, key_node.line)
            if key == "<<":
                for base in value.value if isinstance(value.value, list) else [value]:
                    merged = base.entries() | merged
            elif key in entries:
                raise key_node.error(
                    f"'{key[:60]}' is given twice, first on line {entries[key].line}. Keep one."
                )
            else:
                entries[key] = value
        return merged | entries

    def alias(self, anchor: str, place: Node) -> Node:
        if anchor not in self.anchors:
            raise place.error(f"*{anchor} names no finished anchor. Define &{anchor} above it.")
        node, size = self.anchors[anchor]
        self.count(size, place.line)
        return replace(place, value=node.value)

    def until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, values: int, line: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise Node(None, self.source, line).error(_TOO_MANY)
