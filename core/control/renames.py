"""Every place where a moveset or an event names a bone or a clip, for following a rename."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..data.node import from_data
from ..data.params import read, to_data
from .event_types import EventType
from .markers import Item
from .moveset import Moveset
from .timeline import Event

Rename = Callable[[str, str], str]  # from a kind, such as "bone" or "clip", and a name to its new name

# Paths into a moveset's plain data. A star is every entry.
_CLIPS = (
    "idle",
    "reactions.*",
    "commands.*.layers.*",
    "weapons.*.*.clip",
    "weapons.*.*.after",
    "hits.*.camera.clip",
)
# Built-in parameters that are plain text, since they may also name something that only the game has.
_TEXTS = {
    ("camera_shake", "clip"): "clip",
    ("camera_closeup", "clip"): "clip",
    ("weapon_animation", "name"): "clip",
    ("hitbox", "box"): "shape",
    ("parry", "box"): "shape",
}


def renamed_moveset(moveset: Moveset, rename: Rename) -> Moveset:
    """The moveset with each name of a bone or a clip put through `rename`. Its timelines are left out."""
    before, data = (to_data(replace(moveset, clips={})) for _ in range(2))
    for path in _CLIPS:
        data = _changed(data, path.split("."), lambda name: rename("clip", name))
    for declared in data.get("event_types", {}).values():
        for parameter in declared.get("params", {}).values():
            if parameter.get("type") in ("bone", "clip") and parameter.get("default"):
                parameter["default"] = rename(parameter["type"], parameter["default"])
    return moveset if data == before else read(Moveset, from_data(data, "Moveset"))


def renamed_flow(flow: Any, rename: Rename) -> Any:
    """A timeline's plain data with each clip of its `next` put through `rename`."""
    return _changed(flow, ["next", "*", "clip"], lambda name: rename("clip", name))


def renamed_item(item: Item, types: Mapping[str, EventType], rename: Rename) -> Item:
    """An event with each name of a bone, a clip or an attack shape put through `rename`."""
    if not isinstance(item, Event) or item.type not in types:
        return item
    params = dict(item.params)
    for key, declared in types[item.type].params.items():
        kind, name = _TEXTS.get((item.type, key), declared.type), params.get(key)
        if kind in ("bone", "clip", "shape") and name and isinstance(name, str):
            params[key] = rename(kind, name)
    return replace(item, params=params)


def _changed(data: Any, path: list[str], change: Callable[[str], str]) -> Any:
    if not path:
        return change(data) if data and isinstance(data, str) else data
    if isinstance(data, dict):
        return {k: _changed(v, path[1:], change) if path[0] in ("*", k) else v for k, v in data.items()}
    if isinstance(data, list | tuple) and path[0] == "*":
        return type(data)(_changed(value, path[1:], change) for value in data)
    return data
