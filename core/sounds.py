"""Which file an event sounds: its own, or the one in a folder that has its name."""

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")  # where several files share a name, the first counts


def own_file(kind: str, params: Mapping[str, Any]) -> str:
    """The path that a `sound` event stores, or nothing."""
    return str(params.get("file", "")).strip() if kind == "sound" else ""


def file_name(stored: str) -> str:
    """A stored path without its folders, whichever system wrote it."""
    return PureWindowsPath(stored.lstrip("/\\")).name


def wanted_name(kind: str, params: Mapping[str, Any]) -> str:
    """What to look for in the folder: a `sound` event's file or name, and any other event's type."""
    return file_name(own_file(kind, params)) or str(params.get("name", "")) if kind == "sound" else kind


def key_of(name: str) -> str:
    """A name as it is compared: case, spaces and hyphens, and how accents are stored, do not count."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def sounds_in(folder: Path) -> dict[str, Path]:
    """A folder's sound files by `key_of` their names, with and without the suffix. No folder has none."""
    try:
        files = [Path(entry.path) for entry in os.scandir(folder) if entry.is_file()]
    except (OSError, ValueError):
        return {}
    files = [file for file in files if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")]
    files.sort(key=lambda file: (SUFFIXES.index(file.suffix.lower()), file.name), reverse=True)
    return {key_of(name): file for file in files for name in (file.stem, file.name)}
