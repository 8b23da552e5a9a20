"""A moveset as text, both ways."""

import dataclasses
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..data.document import dump_yaml
from ..data.extending import chain_of
from ..data.formats import FORMAT, without_format
from ..data.node import Node, from_data, keyword
from ..data.params import Param, is_group, params_of, read, read_value, to_data
from ..errors import InputError, suggest
from ..sounds import seen_from
from .event_library import all_event_types, load_event_types, read_event_types
from .event_types import EVENT_KEYS, EventType
from .inheritance import check_renamed, fitted, merged_moves, with_own_names, without_entries
from .moveset import Moveset
from .timeline import Event, Mark, Timeline

FILE_KEYS = ("extends", "rename", "remove", *params_of(Moveset))


def load_moveset(path: Path | str) -> Moveset:
    """Reads a moveset's file, laid over each one that it extends."""
    moveset, home = None, Path()
    for file, document in reversed(list(chain_of(Path(path), _locate, "movesets", "one file's path"))):
        inherited = moveset and seen_from(moveset, home, file.parent)
        moveset, home = _read_over(inherited, document, file.parent), file.parent
    assert moveset is not None
    return moveset


def read_moveset(node: Node, folder: Path | None = None) -> Moveset:
    """Reads and checks a moveset that extends none. The file that `event_types` names is in `folder`.

    Without a folder it opens no file, whatever a .blend or a manifest has stored.
    """
    document = without_format(node)
    if extends := document.fields().get("extends"):
        raise extends.error("only a moveset's own YAML file can extend another. Load it from that file.")
    return _read_over(None, document, folder)


def _locate(name: str, folder: Path, extends: Node) -> Path:
    if not os.path.isfile(folder / name):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise extends.error(
            f"there is no moveset at {str(folder / name)[:300]}. Write its path from this file's folder."
        )
    return folder / name


def _read_over(parent: Moveset | None, document: Node, folder: Path | None) -> Moveset:
    fields = document.fields()
    for key, node in fields.items():
        if key not in FILE_KEYS and ":" not in key:
            raise node.error(f"unknown key. {suggest(key, FILE_KEYS)}")
        if key in ("rename", "remove") and parent is None:
            raise node.error("this is about a moveset that it extends. Add 'extends', with that file's path.")
    empty = replace(document, value=None)
    remove, rename, clips = (fields.pop(key, empty) for key in ("remove", "rename", "clips"))
    base = with_own_names(without_entries(parent, remove), rename) if parent else Moveset()
    types = fields.pop("event_types", empty)
    if "commands" in fields:
        commands = {name: _with_one_input(command) for name, command in fields["commands"].entries().items()}
        fields["commands"] = replace(fields["commands"], value=commands)
    moveset = read(Moveset, replace(document, value=fields), replace(base, weapons={}))
    weapons = {
        name: merged_moves(moves, moveset.weapons.get(name, ())) for name, moves in base.weapons.items()
    }
    moveset = replace(
        moveset,
        weapons=base.weapons | moveset.weapons | weapons,
        event_types=base.event_types | _read_types(types, folder),
    )
    known, timelines = all_event_types(moveset), _inherited_clips(base, moveset, types)
    check_clip_names(clips.entries())
    for name, node in clips.entries().items():
        timelines[name] = read_timeline(node, moveset.fps, known, timelines.get(name))
    moveset = replace(moveset, clips=timelines)
    if rename.value:
        check_renamed(base, moveset, rename, clips)
    return moveset


def _read_types(node: Node, folder: Path | None) -> dict[str, EventType]:
    if isinstance(node.value, str) and folder is not None and "\0" not in node.value:
        return load_event_types(folder / node.value.replace("\\", "/"))
    return read_event_types(node)


def _inherited_clips(parent: Moveset, child: Moveset, types: Node) -> dict[str, Timeline]:
    """The parent's timelines at the child's frame rate. An event whose type it redeclares is read anew."""
    clips = {}
    for name, timeline in parent.clips.items():
        events = list(timeline.events)
        for index, event in enumerate(events):
            if parent.event_types.get(event.type) != child.event_types.get(event.type):
                data = from_data(
                    event_data(event, parent.event_types), types.source, f"clips.{name}.events[{index}]"
                )
                try:
                    events[index] = read_event(data, timeline.fps, child.event_types)
                except InputError as error:
                    raise types.error(
                        f"an inherited '{event.type}' event does not fit this type. {error}"
                    ) from error
        timeline = replace(timeline, events=tuple(events))
        clips[name] = timeline.at_fps(child.fps) if timeline.fps == parent.fps else timeline
    return clips


def _with_one_input(command: Node) -> Node:
    """A command whose list of alternatives has become one text, `X | 236Y`, as it is stored and shown."""
    fields = command.fields()
    if "input" not in fields or not isinstance(fields["input"].value, list):
        return command
    text = " | ".join(item.text("a gesture").strip() for item in fields["input"].items())
    return replace(command, value=fields | {"input": replace(fields["input"], value=text)})


def read_timeline(
    node: Node, fps: float, types: Mapping[str, EventType], inherited: Timeline | None = None
) -> Timeline:
    """Reads one clip of a moveset. `types` holds the built-in event types and the project's."""
    fields = node.fields()
    events = fields.pop("events", None)
    if "marks" in fields and fields["marks"].value is None:
        del fields["marks"]
    base = Timeline(fps=fps)
    if inherited:
        size = {key: fields[key] for key in ("fps", "length") if key in fields}
        base = fitted(inherited, read(Timeline, replace(node, value=size), Timeline(fps=inherited.fps)))
    timeline = read(Timeline, replace(node, value=fields), base)
    if events is None or events.value is None:
        return timeline
    return replace(timeline, events=tuple(read_event(i, timeline.fps, types) for i in events.items()))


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
