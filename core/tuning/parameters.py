"""A profile's parameters by path, such as `crosshair.moving.radius`."""

import functools
import typing
from collections.abc import Iterator, Mapping
from typing import Any

from ..data.node import Node
from ..data.params import Param, params_by_path, params_of
from ..errors import InputError, suggest
from ..feel.profile import Profile

PARAMETERS = params_by_path(Profile)
# What the Feel panel opens on.
MAIN = (
    "fire.mode",
    "fire.rpm",
    "ammo.magazine",
    "handling.weight",
    "ads.in_time",
    "recoil.weight",
    "kickback.weight",
    "shake.weight",
    "crosshair.weight",
    "sway.weight",
    "bob.weight",
)


def titles_along(path: str) -> list[str]:
    """The labels of a path's layer, group and parameter: `recoil.pitch` gives Recoil and Upward Kick."""
    kind: Any = Profile
    titles = []
    for name in path.split("."):
        declared = params_of(kind)[name]
        kind = declared.type
        titles.append(declared.title)
    return titles


def full_title(path: str) -> str:
    return " · ".join(titles_along(path))


def declaration_of(path: str) -> Param:
    if path not in PARAMETERS:
        raise InputError(f"'{path[:60]}' is not a parameter. {suggest(path, PARAMETERS)}")
    return PARAMETERS[path]


def value_at(profile: Profile, path: str) -> Any:
    return functools.reduce(getattr, path.split("."), profile)


def is_within(path: str, group: str) -> bool:
    """Whether a parameter's path lies in a group. Every path lies in the empty one."""
    return not group or path == group or path.startswith(f"{group}.")


def is_numeric(declared: Param) -> bool:
    """Whether a parameter is a number or a list of numbers, and so can be multiplied."""
    kind = declared.type
    while typing.get_origin(kind) is tuple:
        kind = typing.get_args(kind)[0]
    return kind in (int, float)


def is_collection(declared: Param) -> bool:
    """Whether a parameter is a mapping or a list of any length, which no single field can show."""
    return typing.get_origin(declared.type) is dict or ... in typing.get_args(declared.type)


def paths_in(node: Node, prefix: str = "") -> Iterator[str]:
    """The parameters that a document sets."""
    for key, child in node.fields().items():
        if prefix + key in PARAMETERS:
            yield prefix + key
        elif isinstance(child.value, dict):
            yield from paths_in(child, f"{prefix}{key}.")


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Turns values by path into the nested mappings of a profile's file."""
    data: dict[str, Any] = {}
    for path, value in values.items():
        *groups, name = path.split(".")
        functools.reduce(lambda group, key: group.setdefault(key, {}), groups, data)[name] = value
    return data
