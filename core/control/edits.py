"""Changes to a moveset, as an editor makes them. Each is checked as a file would be."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..data.node import from_data
from ..data.params import to_data
from ..errors import InputError
from ..export.clip_names import unique
from .conditions import Conditions, is_plain_name
from .event_types import EventType
from .markers import Item
from .moveset import Moveset
from .moveset_yaml import read_moveset
from .timeline import Mark, Timeline

_DEFENCES = ("invincible", "parry", "block")

Path = tuple[str | int, ...]  # into the moveset's plain data, such as ("weapons", "sword", 0, "clip")


def value_at(data: Any, path: Path) -> Any:
    for key in path:
        data = data[key]
    return data


def with_value(moveset: Moveset, path: Path, value: Any) -> Moveset:
    data = to_data(moveset)
    value_at(data, path[:-1])[path[-1]] = value
    if path[0] == "commands" and path[-1] == "input":
        # Players keep the stick down while they attack, so new movement starts out keeping combos.
        name = str(path[1])
        is_new_stick = _checked(data).commands[name].is_stick and not moveset.commands[name].is_stick
        data["commands"][name]["keeps_combo"] |= is_new_stick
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
        data["regen"].pop(path[1], None)
    return _checked(data)


def renamed(moveset: Moveset, section: str, old: str, new: str) -> Moveset:
    """The moveset with one command, weapon, hit or the like renamed wherever it is named."""
    data = to_data(moveset)
    if not new.strip():
        raise InputError("A name cannot be empty. Type one.")
    if new != old and new in data[section]:
        raise InputError(f"The name '{new}' is taken. Choose another.")

    is_compared = any(c.comparison and c.name == old for when, _ in moveset.conditions() for c in when)
    if section == "resources" and is_compared and not is_plain_name(new):
        raise InputError(f"A condition could not name '{new}'. Choose a plain name, such as stamina.")

    def swap(name: str) -> str:
        return new if name == old else name

    for mapping in (section, "limits", "regen") if section == "resources" else (section,):
        data[mapping] = {swap(name): value for name, value in data[mapping].items()}
    if section == "commands":
        for command in data["commands"].values():
            command["whitelist"] = command["whitelist"] and [swap(name) for name in command["whitelist"]]
        for move in _moves(data["weapons"]):
            move["command"] = swap(move["command"])
    elif section == "weapons":
        data["weapon"] = swap(data["weapon"])
    elif section == "attack_types":
        for user in (*data["hits"].values(), *data["buffs"].values()):
            user["attack_type"] = swap(user["attack_type"])
    elif section == "buffs":
        for buff in (buff for hit in data["hits"].values() for buff in hit["buffs"]):
            buff["name"] = swap(buff["name"])
    elif section == "resources":
        for move, plain in zip(_moves(moveset.weapons), _moves(data["weapons"]), strict=True):
            plain["when"] = _with_resource(move.when, old, new).to_data()
    for spawn in data["projectiles"].values():
        keys = {"hits": ("hit",), "projectiles": ("on_hit", "on_end")}.get(section, ())
        spawn |= {key: swap(spawn[key]) for key in keys}
    return _checked(data)


def renamed_in(item: Item, section: str, old: str, new: str, types: Mapping[str, EventType]) -> Item:
    """A mark or an event with one command, hit or the like renamed."""
    if isinstance(item, Mark):
        commands = tuple(new if (section, name) == ("commands", old) else name for name in item.commands)
        return replace(item, commands=commands)
    declared = types[item.type].params if item.type in types else {}
    keys = [key for key in declared if f"{declared[key].type}s" == section]
    if section == "projectiles" and item.type == "projectile":
        keys += ["on_hit", "on_end"]
    elif section == "buffs" and (
        item.type == "buff" or (item.type, item.params.get("spawns")) == ("projectile", "buff")
    ):
        keys += ["name"]
    keys = [key for key in keys if item.params.get(key) == old]
    return replace(item, params=item.params | dict.fromkeys(keys, new))


def renamed_in_next(timeline: Timeline, section: str, old: str, new: str) -> Timeline:
    """A clip with a resource renamed in the conditions of its `next`."""
    following = tuple(replace(each, when=_with_resource(each.when, old, new)) for each in timeline.next)
    return replace(timeline, next=following) if section == "resources" else timeline


def _with_resource(when: Conditions, old: str, new: str) -> Conditions:
    return Conditions(tuple(replace(c, name=new) if c.comparison and c.name == old else c for c in when))


def _moves(weapons: Mapping[str, Any]) -> list[Any]:
    return [move for moves in weapons.values() for move in moves]


def _checked(data: dict[str, Any]) -> Moveset:
    return read_moveset(from_data(data, "Moveset"))


def cancelling_commands(moveset: Moveset, clip: str) -> tuple[str, ...]:
    """The commands that should cut a clip's wind-up short: those of higher priority, or else all others.

    Movement never does, and nothing cuts a reaction short.
    """
    commands, moves = moveset.commands, [move for moves in moveset.weapons.values() for move in moves]
    own = {move.command for move in moves if move.clip == clip} & commands.keys()
    if clip in moveset.reactions.values() and not own:
        return ()
    least = max((commands[name].priority for name in own), default=-math.inf)
    others = [name for name, command in commands.items() if name not in own and not command.is_stick]
    others = [name for name in others if not moveset.is_layers_only(name)]
    return tuple([name for name in others if commands[name].priority > least] or others)


def standard_marks(timeline: Timeline, cancelling: tuple[str, ...] = ()) -> tuple[Mark, ...]:
    """Marks to start from: cancel out of the wind-up, chain after the last hit, reset at the end.

    Only the `cancelling` commands cancel: an early cancel that named none would let the stick do so too.
    """
    length, hit_spans = timeline.length or 0.0, timeline.active_frames()
    # A roll or a parry has no hit, but must not be left while it protects.
    hit_spans = hit_spans or [
        (e.frame, e.end) for e in timeline.events if e.type in _DEFENCES and e.end is not None
    ]
    last_hit = min(max((end for _, end in hit_spans), default=0.4 * length), length)
    first_hit = max(min((start for start, _ in hit_spans), default=0.25 * length), 0.0)
    last_hit = max(last_hit, 0.0)
    wind_up, recovery = min(first_hit, last_hit), length - last_hit
    return (
        Mark("buffer_guard", float(math.floor(0.5 * wind_up))),
        *([Mark("early_cancel", float(math.floor(0.75 * wind_up)), cancelling)] if cancelling else []),
        Mark("earliest_exit", min(float(math.ceil(last_hit + 0.2 * recovery)), length)),
        Mark("latest_exit", min(float(math.ceil(last_hit + 0.6 * recovery)), length)),
        Mark("command_reset", length),
    )
