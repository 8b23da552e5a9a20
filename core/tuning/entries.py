"""The entries of a profile's mappings by path, which holds a name that the user chose.

`ads.sight_gun_fov.iron` is a sight's value, and `crosshair.states.Crouch walk.radius` one of a state's.
With nothing after its last dot, a path is the whole state.
"""

import dataclasses
import typing
from typing import Any, NamedTuple

from ..data.params import Param, is_group, params_of, to_data
from ..feel.profile import Profile, differences
from .parameters import PARAMETERS, declaration_of, value_at

SIGHT_FOVS, STATES = "ads.sight_gun_fov", "crosshair.states"
# The type of each mapping's entries.
MAPPINGS = {
    path: typing.get_args(declared.type)[1]
    for path, declared in PARAMETERS.items()
    if typing.get_origin(declared.type) is dict
}


class Entry(NamedTuple):
    mapping: str
    name: str
    field: str = ""

    @property
    def path(self) -> str:
        return f"{self.mapping}.{self.name}" + f".{self.field}" * is_group(MAPPINGS[self.mapping])


def entry_at(path: str) -> Entry | None:
    """The entry that a path names, or None for any other path."""
    for mapping, kind in MAPPINGS.items():
        if path.startswith(f"{mapping}."):
            rest = path.removeprefix(f"{mapping}.")
            if not is_group(kind):
                return Entry(mapping, rest)
            name, dot, field = rest.rpartition(".")
            if dot and field in ("", *params_of(kind)):
                return Entry(mapping, name, field)
    return None


def declared_at(path: str) -> Param:
    """The declaration of a parameter or of an entry."""
    if not (entry := entry_at(path)):
        return declaration_of(path)
    kind = MAPPINGS[entry.mapping]
    if entry.field:
        return params_of(kind)[entry.field]
    return dataclasses.replace(PARAMETERS[entry.mapping], type=kind, default=kind())


def value_of(profile: Profile, path: str) -> Any:
    """The value of a parameter or of an entry. A missing number is 0, and a missing state a KeyError."""
    if not (entry := entry_at(path)):
        return value_at(profile, path)
    entries = value_at(profile, entry.mapping)
    if not is_group(MAPPINGS[entry.mapping]):
        return entries.get(entry.name, 0.0)
    return getattr(entries[entry.name], entry.field) if entry.field else entries[entry.name]


def laid_over(base: Any, value: Any) -> Any:
    """The plain data that turns a parameter's value in a base into this one.

    Of a mapping that is only what differs, so that the rest goes on following the base.
    """
    if not isinstance(value, dict):
        return to_data(value)
    return {
        name: differences(base[name], item) if name in base and is_group(type(item)) else to_data(item)
        for name, item in value.items()
        if item != base.get(name)
    }
