"""A gun's profile: the preset or shared file that it extends, its overrides, and its attachments' factors."""

import functools
import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Library, Object

from ...core.data.node import keyword
from ...core.errors import GunfeelError, InputError
from ...core.feel.presets import preset_names
from ...core.feel.profile import Profile, load_profile, profile_files, with_multipliers, with_overrides
from ..blender import paths, relations
from ..blender.cache import cached, scene_stamp
from ..properties.access import settings_of
from .rig import Rig, rig_as_drawn

_RETRY = 0.5  # seconds for which a failure stands: it does not say which file of a chain to watch

_Multipliers = tuple[tuple[str, str], ...]  # each attachment's name and JSON


def base_of(armature: Object) -> str | Path:
    stored = settings_of(armature).profile.strip()
    if not stored:
        raise InputError(f"'{armature.name}' has no profile. Choose a preset or a file in the Feel panel.")
    return keyword(stored) if keyword(stored) in preset_names() else paths.resolve(stored, home_of(armature))


def set_base(armature: Object, name_or_path: str | Path) -> None:
    """Makes the gun extend this preset or file. Its own overrides stay."""
    load_profile(name_or_path)
    name, settings_of(armature).first_preset = keyword(str(name_or_path)), ""
    settings_of(armature).profile = name if name in preset_names() else paths.for_storing(Path(name_or_path))


def gun_profile(rig: Rig, attachments: bool = True) -> Profile:
    """The gun's feel: its preset or file, with its overrides and its attachments' multipliers."""
    loaded, fitted = load_profile(base_of(rig.main)), _fitted(rig.objects if attachments else ())
    return _tuned(loaded, rig.main.name, settings_of(rig.main).overrides, fitted)


def live_profile(armature: Object, attachments: bool = True) -> Profile:
    """`gun_profile`, cheap enough for every tick or redraw. It is the same object until something changes.

    Raises GunfeelError while the shared file is missing or broken.
    """
    objects = bpy.context.scene.objects
    members = _members(armature.name) if attachments else ()
    fitted = _fitted(obj for name in members if (obj := objects.get(name)))
    return _live(_reading(armature), armature.name, settings_of(armature).overrides, fitted)


def live_base(armature: Object) -> Profile:
    """The preset or shared file without overrides, as cheap to ask for as `live_profile`."""
    return _reading(armature).result()


def home_of(armature: Object) -> Library | None:
    """The file that a relative profile path starts from. An override may have inherited its path."""
    original = relations.original_of(armature)
    if original and settings_of(original).profile == settings_of(armature).profile:
        return home_of(original)
    return armature.library


def stored_data(text: str, source: str) -> dict[str, Any]:
    """Reads stored overrides or multipliers. It checks them, since a script may have written them."""
    try:
        data = json.loads(text or "{}")
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise InputError(f"{source}: they are not a JSON object. Clear them in the Feel panel.")
    return data


@dataclass(frozen=True, eq=False)
class _Reading:
    """What came of reading a preset or shared file, and the state of the files at the time."""

    profile: Profile | None
    problem: str
    stamps: dict[Path, object]
    time: float

    def result(self) -> Profile:
        if self.profile is None:
            raise InputError(self.problem)
        return self.profile

    def is_current(self) -> bool:
        expired = self.profile is None and time.monotonic() > self.time + _RETRY
        return not expired and all(_stamp(path) == stamp for path, stamp in self.stamps.items())


_readings: dict[tuple[str, ...], _Reading] = {}


def _reading(armature: Object) -> _Reading:
    home = home_of(armature)
    key = (settings_of(armature).profile, home.filepath if home else "", bpy.data.filepath)
    last = _readings.get(key)
    if last is None or not last.is_current():
        last = _readings[key] = _read(base_of(armature), last.stamps if last else ())
    return last


def _read(base: str | Path, known: Iterable[Path]) -> _Reading:
    # Stamps come first, so that a file saved while it is being read is read again.
    stamps = {path: _stamp(path) for path in (*known, *([base] if isinstance(base, Path) else ()))}
    try:
        stamps |= {path: _stamp(path) for path in profile_files(base)}
        return _Reading(load_profile(base), "", stamps, time.monotonic())
    except GunfeelError as error:
        return _Reading(None, str(error), stamps, time.monotonic())


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


@cached(scene_stamp)
def _members(armature: str) -> tuple[str, ...]:
    for chosen in ("", armature):
        try:
            rig = rig_as_drawn(chosen)
        except GunfeelError:
            continue
        if rig.armature and rig.armature.name == armature:
            return tuple(obj.name for obj in rig.objects)
    return ()


def _fitted(objects: Iterable[Object]) -> _Multipliers:
    factors = ((obj.name, settings_of(obj).multipliers) for obj in objects if not obj.hide_render)
    return tuple((name, text) for name, text in factors if text)


@functools.lru_cache(maxsize=32)
def _live(reading: _Reading, name: str, overrides: str, multipliers: _Multipliers) -> Profile:
    return _tuned(reading.result(), name, overrides, multipliers)


def _tuned(base: Profile, name: str, overrides: str, multipliers: _Multipliers) -> Profile:
    source = f"The overrides of '{name}'"
    profile = with_overrides(base, stored_data(overrides, source), source)
    for attachment, factors in multipliers:
        source = f"The multipliers of '{attachment}'"
        profile = with_multipliers(profile, stored_data(factors, source), source)
    return profile
