"""A moveset as text, both ways."""

import dataclasses
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..data.document import dump_yaml, read_document
from ..data.formats import FORMAT, without_format
from ..data.node import Node, keyword
from ..data.params import Param, is_group, params_of, read, read_value, to_data
from ..errors import suggest
from .event_library import all_event_types, load_event_types, read_event_types
from .event_types import EVENT_KEYS, EventType
from .moveset import Moveset
from .timeline import Event, Mark, Timeline


def load_moveset(path: Path | str) -> Moveset:
    return read_moveset(read_document(path), Path(path).parent)


def read_moveset(node: Node, folder: Path | None = None) -> Moveset:
    """Reads and checks a moveset. A file that `event_types` names is looked for in `folder`."""
    fields = without_format(node).fields()
    clips, types = fields.pop("clips", None), fields.pop("event_types", None)
    if "commands" in fields:
        commands = {name: _with_one_input(command) for name, command in fields["commands"].entries().items()}
        fields["commands"] = replace(fields["commands"], value=commands)
    moveset = read(Moveset, replace(node, value=fields))
    if types is not None:
        if isinstance(types.value, str) and folder is not None and "\0" not in types.value:
            declared = load_event_types(folder / types.value.replace("\\", "/"))
        else:
            declared = read_event_types(types)
        moveset = replace(moveset, event_types=declared)
    known = all_event_types(moveset)
    entries = clips.entries() if clips else {}
    check_clip_names(entries)
    return replace(moveset, clips={name: read_timeline(c, moveset.fps, known) for name, c in entries.items()})


def _with_one_input(command: Node) -> Node:
    """A command whose list of alternatives has become one text, `X | 236Y`, as it is stored and shown."""
    fields = command.fields()
    if "input" not in fields or not isinstance(fields["input"].value, list):
        return command
    text = " | ".join(item.text("a gesture").strip() for item in fields["input"].items())
    return replace(command, value=fields | {"input": replace(fields["input"], value=text)})


def read_timeline(node: Node, fps: float, types: Mapping[str, EventType]) -> Timeline:
    """Reads one clip of a moveset. `types` holds the built-in event types and the project's."""
    fields = node.fields()
    events = fields.pop("events", None)
    if "marks" in fields and fields["marks"].value is None:
        del fields["marks"]
    timeline = read(Timeline, replace(node, value=fields), Timeline(fps=fps))
    items = events.items() if events and events.value is not None else []
    return replace(timeline, events=tuple(read_event(i, timeline.fps, types) for i in items))


def read_event(node: Node, fps: float, types: Mapping[str, EventType]) -> Event:
    fields = node.fields()
    for key in ("type", "frame"):
        if key not in fields:
            raise node.error(f"'{key}' is missing. Write an event such as {{type: sound, frame: 3}}.")
    typed = fields["type"].text("an event type")
    name = typed if typed in types else {keyword(known): known for known in types}.get(keyword(typed))
    if name is None:
        raise fields["type"].error(
            f"'{typed[:60]}' is no event type. {suggest(typed, types)} Declare your own under event_types."
        )
    params = types[name].read_params({key: child for key, child in fields.items() if key not in EVENT_KEYS})
    frame = read_value(params_of(Mark)["frame"], fields["frame"])
    ends = {
        key: fields[key] for key in ("end", "duration") if key in fields and fields[key].value is not None
    }
    if types[name].kind == "instant":
        if ends:
            raise node.error(f"'{name}' is an instant. Remove '{next(iter(ends))}'.")
        return Event(name, frame, None, params)
    if len(ends) != 1:
        raise node.error(f"'{name}' is a span. Give it either 'end', a frame, or 'duration', in seconds.")
    if "end" in ends:
        return Event(name, frame, read_value(params_of(Mark)["frame"], ends["end"]), params)
    seconds = read_value(Param("duration", float, 0, unit="s", low=0, high=100), ends["duration"])
    return Event(name, frame, round(frame + seconds * fps, 9), params)


def event_data(event: Event, types: Mapping[str, EventType]) -> dict[str, Any]:
    """An event as the plain data of a file, without the parameters that are at their defaults."""
    defaults = types[event.type].defaults() if event.type in types else {}
    changed = {
        key: value for key, value in event.params.items() if key not in defaults or value != defaults[key]
    }
    end = {} if event.end is None else {"end": event.end}
    return {"type": event.type, "frame": event.frame} | end | changed


def check_clip_names(clips: Mapping[str, Node]) -> None:
    """Refuses a clip with an empty name, since that stands for no clip."""
    if "" in clips:
        raise clips[""].error("this clip has no name. Give it its action's.")


def moveset_data(moveset: Moveset) -> dict[str, Any]:
    """A moveset as the plain data of its file, without the values that are at their defaults."""
    data = {"format": FORMAT, "fps": without_defaults(moveset.fps)} | without_defaults(
        replace(moveset, clips={})
    )
    types, clips = all_event_types(moveset), {}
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
