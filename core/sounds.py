"""Which file an event sounds: its own, or the one in a folder that has its name."""

import functools
import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from .control.moveset import Moveset
from .control.timeline import Event, Mark, Timeline

SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")  # where several files share a name, the first counts

AnyItem = TypeVar("AnyItem", bound=Event | Mark)


def own_file(kind: str, params: Mapping[str, Any]) -> str:
    """The path or file name that a `sound` event stores, or nothing."""
    return str(params.get("file", "")).strip().replace("\\", "/") if kind == "sound" else ""


def file_name(stored: str) -> str:
    """A stored path without its folders."""
    return stored.rpartition("/")[2]


def is_absolute(stored: str) -> bool:
    """Whether a path is a full one, whichever system wrote it. Blender's // is not."""
    return bool(PureWindowsPath(stored).root) and not stored.startswith("//")


def wanted_name(kind: str, params: Mapping[str, Any]) -> str:
    """What to look for in the folder: a `sound` event's file or name, and any other event's type."""
    if kind != "sound":
        return kind
    return file_name(own_file(kind, params)) or str(params.get("name", "")).strip()


def key_of(name: str) -> str:
    """A name as it is compared: case, spaces and hyphens, and how accents are stored, do not count."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def sounds_in(folder: Path) -> Mapping[str, str]:
    """The names of a folder's sound files, by `key_of` each with and without its suffix."""
    try:
        return _by_key(tuple(os.listdir(folder)))  # noqa: PTH208 (a path for each file is slow)
    except (OSError, ValueError):
        return {}


@functools.lru_cache(maxsize=4)
def _by_key(names: tuple[str, ...]) -> Mapping[str, str]:
    files = [Path(name) for name in names if name.lower().endswith(SUFFIXES) and not name.startswith(".")]
    files.sort(key=lambda file: (SUFFIXES.index(file.suffix.lower()), file.name), reverse=True)
    return {key_of(name): file.name for file in files for name in (file.stem, file.name)}


def with_path(item: AnyItem, change: Callable[[str], str]) -> AnyItem:
    """A `sound` event with its path put through `change`. A file name without a folder is no path."""
    if isinstance(item, Event) and "/" in (stored := own_file(item.type, item.params)):
        return replace(item, params=item.params | {"file": change(stored)})
    return item


def with_paths(moveset: Moveset, change: Callable[[str], str]) -> Moveset:
    """The moveset with the path of each `sound` event put through `change`."""

    def changed(timeline: Timeline) -> Timeline:
        return replace(timeline, events=tuple(with_path(event, change) for event in timeline.events))

    return replace(moveset, clips={name: changed(timeline) for name, timeline in moveset.clips.items()})


def from_folder(path: Path, folder: Path) -> str:
    """A path as a YAML file in `folder` writes it."""
    try:
        relative = Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # another drive
        return path.absolute().as_posix()
    return relative if "/" in relative else f"./{relative}"


def is_from_yaml(stored: str) -> bool:
    """Whether a path in a YAML file starts at that file's folder."""
    return not (stored.startswith("//") or is_absolute(stored))


def seen_from(moveset: Moveset, home: Path, folder: Path) -> Moveset:
    """The moveset of a YAML file in `home`, with its paths as one in `folder` would write them."""
    return with_paths(moveset, lambda path: from_folder(home / path, folder) if is_from_yaml(path) else path)
