"""Changing a gun's feel: its overrides, its attachments' multipliers, and saving it as a shared file."""

import functools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bpy.types import Object

from ..core.data.document import read_document
from ..core.data.node import from_data, keyword
from ..core.data.params import Param, read_value, to_data
from ..core.errors import InputError
from ..core.feel.profile import (
    Profile,
    differences,
    load_profile,
    profile_files,
    with_overrides,
)
from ..core.tuning import spray_fit
from ..core.tuning.entries import laid_over
from ..core.tuning.parameters import (
    PARAMETERS,
    declaration_of,
    is_numeric,
    is_within,
    nested,
    paths_in,
    value_at,
)
from ..core.tuning.profile_file import check_profile_output, write_profile
from ..core.tuning.spray_file import load_spray
from .blender.relations import check_editable
from .blender.state import object_mode
from .properties.access import settings_of
from .rig.profile import base_of, live_base, live_profile, set_base, stored_data
from .rig.rig import Rig
from .rig.view_space import view_space

_FACTOR = Param("factor", float, 1.0, unit="×", low=0)
_PLAIN_PRESET = "rifle"


def overrides_of(armature: Object) -> dict[str, Any]:
    """This gun's own values by path, as plain data. It needs no shared file."""
    return dict(_overrides(settings_of(armature).overrides, armature.name))


def set_value(armature: Object, path: str, value: Any) -> None:
    """Overrides one parameter, given as in YAML. The profile's own value removes the override."""
    check_editable(armature)
    declaration_of(path)
    changed = with_overrides(live_profile(armature, False), nested({path: to_data(value)}), armature.name)
    _override(armature, changed, [path])


def fit_spray(rig: Rig, path: Path | str, rpm: float) -> spray_fit.Fit:
    """Gives the gun the overrides that land its bursts as in a CSV file, before attachments multiply them."""
    check_editable(rig.main)
    measured, before = load_spray(path), live_profile(rig.main, False)
    with object_mode():
        geometry = view_space(rig).geometry
    fit = spray_fit.fit_spray(measured, rpm, before, geometry)
    _override(rig.main, fit.profile, _flat(differences(before, fit.profile)))
    return fit


def revert(armature: Object, path: str = "") -> None:
    """Removes the overrides of one parameter, of one layer, or all of them, even unreadable ones."""
    check_editable(armature)
    if not any(is_within(known, path) for known in PARAMETERS):
        declaration_of(path)
    overrides = overrides_of(armature) if path else {}
    _store_overrides(armature, {key: value for key, value in overrides.items() if not is_within(key, path)})


def multipliers_of(attachment: Object) -> dict[str, float]:
    source = f"The multipliers of '{attachment.name}'"
    entries = from_data(stored_data(settings_of(attachment).multipliers, source), source).fields()
    return {path: read_value(_FACTOR, node) for path, node in entries.items()}


def set_multiplier(attachment: Object, path: str, factor: float) -> None:
    check_editable(attachment)
    if not is_numeric(declaration_of(path)):
        raise InputError(
            f"{path} is not a number, so it cannot be multiplied. Name one such as recoil.weight."
        )
    checked = read_value(_FACTOR, from_data(factor, attachment.name, path))
    settings_of(attachment).multipliers = json.dumps(multipliers_of(attachment) | {path: checked})


def remove_multiplier(attachment: Object, path: str = "") -> None:
    """Removes the attachment's multiplier of one parameter, or without a path all of them."""
    check_editable(attachment)
    left = {key: factor for key, factor in multipliers_of(attachment).items() if key != path} if path else {}
    settings_of(attachment).multipliers = json.dumps(left) if left else ""


def save_profile(armature: Object, path: Path | str, use: bool = True) -> None:
    """Writes a file that extends the gun's profile with its overrides. With `use`, the gun then extends it.

    Saving over the gun's own shared file moves the overrides into it.
    """
    path = Path(path).resolve()
    if use:
        check_editable(armature)
    profile, chain = live_profile(armature, False), profile_files(base_of(armature))
    check_profile_output(path)
    if path in chain[1:]:
        raise InputError(f"{path}: {chain[0].name} extends this file. Save over that one, or use a new name.")
    parent, kept = chain[0], set(overrides_of(armature))
    if path == chain[0]:
        parent = chain[1] if len(chain) > 1 else profile_files(_PLAIN_PRESET)[0]
        kept |= {
            *paths_in(read_document(path)),
            *paths_in(from_data(differences(load_profile(parent), profile), "")),
        }
    base = load_profile(parent)
    values = {at: laid_over(value_at(base, at), value_at(profile, at)) for at in PARAMETERS if at in kept}
    write_profile(path, parent, nested(values))
    if use:
        set_base(armature, path)
        revert(armature)


@functools.lru_cache(maxsize=8)
def _overrides(text: str, name: str) -> dict[str, Any]:
    source = f"The overrides of '{name}'"
    return _flat(stored_data(text, source))


def _flat(data: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in data.items():
        path = prefix + keyword(key)
        values |= (
            _flat(value, f"{path}.") if isinstance(value, dict) and path not in PARAMETERS else {path: value}
        )
    return values


def _override(armature: Object, profile: Profile, paths: Iterable[str]) -> None:
    """Stores these values of a profile, and drops the override of each that the gun's base has already."""
    overrides, base = overrides_of(armature), live_base(armature)
    for path in paths:
        overrides[path] = laid_over(value_at(base, path), value_at(profile, path))
        if value_at(profile, path) == value_at(base, path):
            del overrides[path]
    _store_overrides(armature, overrides)


def _store_overrides(armature: Object, values: dict[str, Any]) -> None:
    settings_of(armature).overrides = json.dumps(nested(values), sort_keys=True) if values else ""
