"""The sound files of a rig's events: finding them, and what is wrong with them."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from bpy.types import Action, Library, Scene

from ...core.control.markers import Item
from ...core.control.problems import Problem
from ...core.control.timeline import Event, Timeline
from ...core.errors import GunfeelError, InputError
from ...core.files import write_files
from ...core.preview.fired import Fired
from ...core.sounds import (
    AnyItem,
    file_name,
    is_absolute,
    key_of,
    own_file,
    sounds_in,
    wanted_name,
    with_path,
)
from .. import markers
from ..blender import audio, paths
from ..properties.access import settings_of
from .moveset import stored_moveset
from .rig import Rig

DEFAULT_FOLDER = "//sounds"

_SAMPLES = Path(__file__).parents[2] / "sample_rigs" / "sounds"


def sound_file(rig: Rig, kind: str, params: Mapping[str, Any]) -> Path | None:
    """The file that an event of this type sounds, if there is one. It may still be unreadable."""
    return file_in(rig.scene, kind, params)


def file_in(scene: Scene, kind: str, params: Mapping[str, Any]) -> Path | None:
    """The file that an event sounds in a scene: its own or, failing that, one in the sounds folder."""
    if (path := path_of(own_file(kind, params))) and os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path
    folder = folder_of(scene)
    name = folder and sounds_in(folder).get(key_of(wanted_name(kind, params)))
    return folder / name if folder and name else None


def sounds_of(scene: Scene, events: Iterable[Fired]) -> list[tuple[float, Path]]:
    """When each file sounds. Events that find one file at one time sound it once."""
    found = ((event.time, file_in(scene, event.type, event.params)) for event in events)
    return list({(round(time, 4), path): (time, path) for time, path in found if path}.values())


def folder_of(scene: Scene) -> Path | None:
    """Where sounds are found by name. A file that was never saved has no folder beside it."""
    return path_of((settings_of(scene).sound_folder.strip() or DEFAULT_FOLDER).replace("\\", "/") + "/")


def names_in_folder(scene: Scene) -> list[str]:
    folder = folder_of(scene)
    return sorted({Path(name).stem for name in sounds_in(folder).values()}) if folder else []


def path_of(stored: str, library: Library | None = None) -> Path | None:
    """Where a stored path leads. One that is not a full path starts at the .blend, with or without //."""
    if "/" in stored:
        with contextlib.suppress(GunfeelError):
            is_whole = stored.startswith("//") or is_absolute(stored)
            return paths.resolve(stored if is_whole else f"//{stored}", library)
    return None


def stored_for(blend: Path | None, stored: str, library: Library | None = None) -> str:
    """A relative path as `blend`, or else the open file, has to hold it."""
    path = None if is_absolute(stored) else path_of(stored, library)
    return paths.for_storing(path, blend) if path else stored


def as_seen_here(item: AnyItem, action: Action) -> AnyItem:
    """An action's event. If the action is linked, its sound's path is made to start at the open file."""
    return with_path(item, lambda path: stored_for(None, path, action.library)) if action.library else item


def items_of(action: Action) -> list[Item]:
    return [as_seen_here(item, action) for item in markers.items(action)]


def with_file_names(rig: Rig, timeline: Timeline) -> Timeline:
    """The timeline as it is exported: each `sound` event that has a file holds that file's name alone."""

    def named(event: Event) -> Event:
        if event.type != "sound":
            return event
        found, params = sound_file(rig, event.type, event.params), dict(event.params)
        name = found.name if found else file_name(own_file(event.type, params))
        params.pop("file", None)
        return replace(event, params=params | ({"file": name} if name else {}))

    return replace(timeline, events=tuple(map(named, timeline.events)))


def files_read(rig: Rig) -> set[Path]:
    """The folder and the files, even missing ones, that an export and its findings depend on."""
    events = [event for _, event in _events(rig)]
    own = (path_of(own_file(event.type, event.params)) for event in events)
    found = (sound_file(rig, event.type, event.params) for event in events)
    return {path for path in (folder_of(rig.scene), *own, *found) if path}


def problems(rig: Rig) -> Iterator[Problem]:
    return problems_in(rig.scene, _events(rig))


def problems_in(scene: Scene, events: Iterable[tuple[str | None, Event]]) -> Iterator[Problem]:
    """The missing and unreadable files of events, each with its clip. A file is reported once."""
    folder, typed = folder_of(scene), settings_of(scene).sound_folder.strip()
    # Without a folder of sounds, a name is only the game's own name for a sound.
    uses_folder, seen = bool(typed or (folder and sounds_in(folder))), set()
    for clip, event in events:
        name, stored = wanted_name(event.type, event.params), own_file(event.type, event.params)
        if (stored or name) in seen:
            continue
        seen.add(stored or name)
        if found := file_in(scene, event.type, event.params):
            if not audio.is_readable(found):
                message = f"The sound file '{found.name}' cannot be read."
                fix = "Save it again as WAV, Ogg, FLAC or MP3, or choose another."
                yield Problem("unreadable-sound", "warning", clip, message, fix)
        elif stored:
            fix = "Put it back, or choose the event's file again."
            yield Problem("missing-sound", "warning", clip, f"The sound file '{stored}' is missing.", fix)
        elif event.type == "sound" and name and uses_folder:
            message = f"There is no sound called '{name}' in {typed or DEFAULT_FOLDER}."
            fix = "Put one there, correct the name or the folder, or choose a file for the event."
            yield Problem("missing-sound", "warning", clip, message, fix)


def add_samples(scene: Scene) -> int:
    """Copies the samples' sounds to the scene's folder, but for names that it has. Returns how many."""
    if not (folder := folder_of(scene)):
        raise InputError("The sounds go in a folder beside this file. Save it first, or choose a folder.")
    new = [path for path in sorted(_SAMPLES.glob("*.wav")) if key_of(path.stem) not in sounds_in(folder)]
    write_files({folder / path.name: path.read_bytes() for path in new})
    return len(new)


def _events(rig: Rig) -> Iterator[tuple[str | None, Event]]:
    """Everything that may sound, with its clip. The animator's clips come before the bakes that copy them."""
    for clip in sorted(rig.clips, key=lambda clip: clip.is_baked):
        yield from ((clip.name, item) for item in items_of(clip.lead) if isinstance(item, Event))
    for kind in stored_moveset(rig.armature).attack_types.values():
        yield None, Event("sound", 0, None, {"name": kind.sound})
    if rig.is_weapon:
        yield None, Event("fire", 0)
