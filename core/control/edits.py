"""Changes to a moveset, as an editor makes them. Each is checked as a file would be."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..data.node import from_data
from ..data.params import to_data
from ..errors import InputError
from ..export.clip_names import unique
from .event_types import EventType
from .markers import Item
from .moveset import Moveset
from .moveset_yaml import read_moveset
from .timeline import Mark, Timeline

Path = tuple[str | int, ...]  # into the moveset's plain data, such as ("weapons", "sword", 0, "clip")


def value_at(data: Any, path: Path) -> Any:
    for key in path:
        data = data[key]
    return data


def with_value(moveset: Moveset, path: Path, value: Any) -> Moveset:
    data = to_data(moveset)
    value_at(data, path[:-1])[path[-1]] = value
    return _checked(data)


def with_item(moveset: Moveset, path: Path, value: Any, name: str = "") -> tuple[Moveset, str | int]:
    """Adds to a list, or to a mapping under a free name like `name`. Also returns the new key."""
    items = value_at(to_data(moveset), path)
    if isinstance(items, list):
        return with_value(moveset, path, [*items, value]), len(items)
    name = unique([*items, name])[-1]
    return with_value(moveset, (*path, name), value), name


def without(moveset: Moveset, path: Path) -> Moveset:
    """The moveset without one entry and its own settings. Other mentions stay, for the checks to find."""
    data = to_data(moveset)
    del value_at(data, path[:-1])[path[-1]]
    if path == ("weapons", moveset.weapon):
        data["weapon"] = ""
    if path[0] == "resources":
        data["limits"].pop(path[1], None)
    return _checked(data)


def renamed(moveset: Moveset, section: str, old: str, new: str) -> Moveset:
    """The moveset with one command, weapon, hit or the like renamed wherever it is named."""
    data = to_data(moveset)
    if not new.strip():
        raise InputError("A name cannot be empty. Type one.")
    if new != old and new in data[section]:
        raise InputError(f"The name '{new}' is taken. Choose another.")

    def swap(name: str) -> str:
        return new if name == old else name

    for mapping in (section, "limits") if section == "resources" else (section,):
        data[mapping] = {swap(name): value for name, value in data[mapping].items()}
    if section == "commands":
        for command in data["commands"].values():
            command["whitelist"] = command["whitelist"] and [swap(name) for name in command["whitelist"]]
        for move in (move for moves in data["weapons"].values() for move in moves):
            move["command"] = swap(move["command"])
    elif section == "weapons":
        data["weapon"] = swap(data["weapon"])
    elif section == "attack_types":
        for hit in data["hits"].values():
            hit["attack_type"] = swap(hit["attack_type"])
    return _checked(data)


def renamed_in(item: Item, section: str, old: str, new: str, types: Mapping[str, EventType]) -> Item:
    """A mark or an event with one command, hit or the like renamed."""
    if isinstance(item, Mark):
        commands = tuple(new if (section, name) == ("commands", old) else name for name in item.commands)
        return replace(item, commands=commands)
    declared = types[item.type].params if item.type in types else {}
    keys = [key for key in declared if f"{declared[key].type}s" == section and item.params.get(key) == old]
    return replace(item, params=item.params | dict.fromkeys(keys, new))


def _checked(data: dict[str, Any]) -> Moveset:
    return read_moveset(from_data(data, "Moveset"))


def standard_marks(timeline: Timeline) -> tuple[Mark, ...]:
    """Marks to start from: cancel out of the wind-up, chain after the last hit, reset at the end."""
    length, hit_spans = timeline.length or 0.0, timeline.active_frames()
    last_hit = min(max((end for _, end in hit_spans), default=0.4 * length), length)
    first_hit = max(min((start for start, _ in hit_spans), default=0.25 * length), 0.0)
    last_hit = max(last_hit, 0.0)
    wind_up, recovery = min(first_hit, last_hit), length - last_hit
    return (
        Mark("buffer_guard", float(math.floor(0.5 * wind_up))),
        Mark("early_cancel", float(math.floor(0.75 * wind_up))),
        Mark("earliest_exit", min(float(math.ceil(last_hit + 0.2 * recovery)), length)),
        Mark("latest_exit", min(float(math.ceil(last_hit + 0.6 * recovery)), length)),
        Mark("command_reset", length),
    )
