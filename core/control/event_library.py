"""Which event types exist: the built-in ones are in presets/event_types.yaml, and a project adds its own."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..data.document import read_document
from ..data.formats import without_format
from ..data.node import Node, keyword
from ..data.params import read
from .event_types import EventParam, EventType
from .moveset import Moveset

# Built in since the first release, so a project may already have a type of that name. Its own then counts.
_LATER_TYPES = ("block", "ammo", "magazine_out", "magazine_in", "eject")


@functools.cache
def built_in_types() -> Mapping[str, EventType]:
    document = read_document(Path(__file__).parents[2] / "presets" / "event_types.yaml")
    return {name: _labelled_type(node) for name, node in document.entries().items()}


def _labelled_type(node: Node) -> EventType:
    """Reads a built-in type. Its parameters may have a `label`, which is no part of a moveset's format."""
    fields, params = node.fields(), {}
    for name, child in fields.pop("params").entries().items() if "params" in fields else ():
        stated = child.fields()
        label = stated.pop("label").text() if "label" in stated else ""
        params[name] = replace(EventParam.from_node(replace(child, value=stated)), label=label)
    return replace(read(EventType, replace(node, value=fields)), params=params)


def all_event_types(moveset: Moveset) -> dict[str, EventType]:
    taken = {keyword(name) for name in moveset.event_types}
    return {name: kind for name, kind in built_in_types().items() if name not in taken} | moveset.event_types


def read_event_types(node: Node) -> dict[str, EventType]:
    """A project's own types, from a mapping of names to declarations."""
    for name, child in node.entries().items():
        if keyword(name) in built_in_types() and keyword(name) not in _LATER_TYPES:
            raise child.error("a built-in event type has this name. Choose another.")
    return {name: read(EventType, child) for name, child in node.entries().items()}


def load_event_types(path: Path | str) -> dict[str, EventType]:
    """Reads a project's event types from a file of their own, or from a moveset's."""
    document = read_document(path)
    # The other keys are the project's own names, so they stay as typed.
    entries = dict(document.entries())
    if "format" in entries and isinstance(entries["format"].value, str):
        without_format(replace(document, value={"format": entries.pop("format")}))
    return read_event_types(document.fields().get("event_types", replace(document, value=entries)))
