"""The Feel panel's edits: what `tuning` does to a parameter, done to an entry of a mapping as well.

A gun stores only what it changes in a mapping, so that the other entries go on following its profile.
"""

import itertools
import json
from typing import Any

from bpy.types import Object

from ...core.data.node import from_data, keyword
from ...core.data.params import to_data
from ...core.errors import GunfeelError, InputError, suggest
from ...core.feel.crosshair import AddedState
from ...core.feel.profile import with_overrides
from ...core.rig import names
from ...core.tuning.entries import MAPPINGS, SIGHT_FOVS, STATES, Entry, entry_at, value_of
from ...core.tuning.parameters import nested, value_at
from .. import tuning
from ..blender.relations import check_editable
from ..properties.access import settings_of
from ..rig.profile import live_base, live_profile

MAX_NAME = 60


def overridden(armature: Object) -> list[str]:
    """The path of each of the gun's overrides. A state that the gun itself adds is one."""
    paths = [path for path in tuning.overrides_of(armature) if path not in MAPPINGS]
    paths += [Entry(SIGHT_FOVS, name).path for name in _own(armature, SIGHT_FOVS)]
    for name, values in _own(armature, STATES).items():
        paths += [Entry(STATES, name, key).path for key in (values if is_inherited(armature, name) else [""])]
    return paths


def set_value(armature: Object, path: str, value: Any) -> None:
    """Overrides a parameter or an entry, given as in YAML. The profile's own value removes the override."""
    if not (entry := entry_at(path)):
        tuning.set_value(armature, path, value)
        return
    given = {entry.name: {entry.field: to_data(value)} if entry.field else value}
    changed = with_overrides(live_profile(armature, False), nested({entry.mapping: given}), armature.name)
    value, own = value_of(changed, path), _own(armature, entry.mapping)
    has_base = entry.mapping != STATES or is_inherited(armature, entry.name)
    if has_base and value == value_of(live_base(armature), path):
        revert(armature, path)
        return
    data = own.get(entry.name, {}) | {entry.field: to_data(value)} if entry.field else to_data(value)
    _store(armature, entry.mapping, own | {entry.name: data})


def revert(armature: Object, path: str = "") -> None:
    """Removes the overrides of an entry, a parameter, a layer or, without a path, the whole gun."""
    if not (entry := entry_at(path)):
        tuning.revert(armature, path)
        return
    own = _own(armature, entry.mapping)
    values = own.pop(entry.name, {})
    if entry.field and (left := {key: value for key, value in values.items() if key != entry.field}):
        own[entry.name] = left
    _store(armature, entry.mapping, own)


def sight_names(armature: Object) -> list[str]:
    """The rig's sights, and then any other for which the gun's feel has a field of view."""
    fovs = live_profile(armature, False).ads.sight_gun_fov
    return list(names.sights(armature.data.bones.keys()) | fovs)


def is_inherited(armature: Object, state: str) -> bool:
    """Whether the gun's profile brings this crosshair state. One that cannot be read brings none."""
    try:
        return state in live_base(armature).crosshair.states
    except GunfeelError:
        return False


def add_state(armature: Object) -> None:
    """Adds a crosshair state, which is off until it is given a condition."""
    taken = value_at(live_profile(armature, False), STATES)
    name = next(name for number in itertools.count(1) if (name := f"State {number}") not in taken)
    _store(armature, STATES, _own(armature, STATES) | {name: to_data(AddedState())})


def remove_state(armature: Object, name: str) -> None:
    """Removes a crosshair state. One that the profile brings can only be turned off."""
    _state(armature, name)
    _store(armature, STATES, _without(armature, name))


def rename_state(armature: Object, old: str, new: str) -> None:
    """Renames a crosshair state. One that the profile brings is copied, and turned off."""
    state, new = _state(armature, old), new.strip()
    if new == old:
        return
    if not 0 < len(new) <= MAX_NAME:
        raise InputError(f"A state's name has from 1 to {MAX_NAME} characters. Type one such as Crouch walk.")
    if new in value_at(live_profile(armature, False), STATES):
        raise InputError(f"There is a state called '{new}' already. Choose another name.")
    _store(armature, STATES, _without(armature, old) | {new: to_data(state)})


def _state(armature: Object, name: str) -> AddedState:
    states = live_profile(armature, False).crosshair.states
    if name not in states:
        raise InputError(f"There is no crosshair state '{name[:MAX_NAME]}'. {suggest(name, states)}")
    return states[name]


def _without(armature: Object, name: str) -> dict[str, Any]:
    """The gun's overrides of the states, with this state gone or off."""
    own = {key: values for key, values in _own(armature, STATES).items() if key != name}
    inherited = live_base(armature).crosshair.states.get(name)
    return own | ({name: {"when": []}} if inherited and inherited.when else {})


def _own(armature: Object, mapping: str) -> dict[str, Any]:
    """The gun's overrides of a mapping, with keys spelled as the profile holds them."""
    stored = tuning.overrides_of(armature).get(mapping, {})
    entries = from_data(stored, f"The overrides of '{armature.name}'", mapping).entries()
    if mapping == SIGHT_FOVS:
        return {name.strip().lower(): stored[name] for name in entries}
    return {
        name: {keyword(key): stored[name][key] for key in node.entries()} for name, node in entries.items()
    }


def _store(armature: Object, mapping: str, own: dict[str, Any]) -> None:
    check_editable(armature)
    values = tuning.overrides_of(armature) | {mapping: own}
    if not own:
        del values[mapping]
    with_overrides(live_base(armature), nested(values), armature.name)  # refuses too many states
    settings_of(armature).overrides = json.dumps(nested(values), sort_keys=True) if values else ""
