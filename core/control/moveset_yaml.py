"""A moveset as text, both ways."""

import dataclasses
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..data.document import Node, dump_yaml, read_document
from ..data.formats import FORMAT, without_format
from ..data.params import is_group, params_of, read, to_data
from .event_types import load_event_types, read_event_types
from .moveset import Moveset
from .timeline import Timeline, event_data, read_timeline


def load_moveset(path: Path | str) -> Moveset:
    return read_moveset(read_document(path), Path(path).parent)


def read_moveset(node: Node, folder: Path | None = None) -> Moveset:
    """`folder` is where a file named by `event_types` is looked for."""
    fields = without_format(node).fields()
    clips, types = fields.pop("clips", None), fields.pop("event_types", None)
    moveset = read(Moveset, replace(node, value=fields))
    if types is not None:
        if isinstance(types.value, str) and folder is not None and "\0" not in types.value:
            declared = load_event_types(folder / types.value.replace("\\", "/"))
        else:
            declared = read_event_types(types)
        moveset = replace(moveset, event_types=declared)
    known = moveset.all_event_types
    entries = clips.entries() if clips else {}
    check_clip_names(entries)
    return replace(moveset, clips={name: read_timeline(c, moveset.fps, known) for name, c in entries.items()})


def check_clip_names(clips: Mapping[str, Node]) -> None:
    """An empty name stands for no clip, as in a move that follows none."""
    if "" in clips:
        raise clips[""].error("this clip has no name. Give it its action's.")


def moveset_data(moveset: Moveset) -> dict[str, Any]:
    """What `read_moveset` reads, without the values that are at their defaults."""
    data = {"format": FORMAT, "fps": without_defaults(moveset.fps)} | without_defaults(
        replace(moveset, clips={})
    )
    types, clips = moveset.all_event_types, {}
    for name, timeline in moveset.clips.items():
        clips[name] = without_defaults(replace(timeline, events=()), Timeline(fps=moveset.fps))
        if timeline.events:
            clips[name]["events"] = [without_defaults(event_data(e, types)) for e in timeline.events]
    return dict(data | ({"clips": clips} if clips else {}))


def dump_moveset(moveset: Moveset) -> str:
    return dump_yaml(moveset_data(moveset))


def without_defaults(value: Any, base: Any = None) -> Any:
    """Plain data as a person would type it: no defaults, and no `.0` after whole numbers."""
    if dataclasses.is_dataclass(value) and is_group(type(value)):
        return {
            name: without_defaults(getattr(value, name))
            for name, declared in params_of(cast(Any, type(value))).items()
            if getattr(value, name) != (declared.default if base is None else getattr(base, name))
        }
    if isinstance(value, dict):
        return {key: without_defaults(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [without_defaults(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else to_data(value)
