"""The sound file of an event, in this .blend's folders."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bpy.types import Scene

from ...core.errors import GunfeelError
from ...core.sounds import key_of, own_file, sounds_in, wanted_name
from ..blender import paths
from ..properties.access import settings_of
from .rig import Rig

DEFAULT_FOLDER = "//sounds"


def sound_file(rig: Rig, kind: str, params: Mapping[str, Any]) -> Path | None:
    """The file that an event of this type sounds, if there is one. It may still be unreadable."""
    if stored := own_file(kind, params):
        with contextlib.suppress(GunfeelError, OSError):
            if (path := paths.resolve(stored)).is_file():
                return path
    folder = folder_of(rig.scene)
    return sounds_in(folder).get(key_of(wanted_name(kind, params))) if folder else None


def folder_of(scene: Scene) -> Path | None:
    """Where sounds are found by name. A file that was never saved has no folder beside it."""
    try:
        return paths.resolve(settings_of(scene).sound_folder.strip() or DEFAULT_FOLDER)
    except GunfeelError:
        return None
