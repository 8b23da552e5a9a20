"""Paths stored in a .blend. One that starts with // is relative to the file, so a project can move."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from ..core.errors import InputError
from ..core.feel.profile import preset_names
from .journal import Journal


def resolve(stored: str, library: bpy.types.Library | None = None) -> Path:
    if stored.startswith("//") and not bpy.data.filepath:
        raise InputError(
            f"{stored} is relative to this file, which is not saved. Save it, or give a full path."
        )
    return Path(os.path.normpath(bpy.path.abspath(stored.replace("\\", "/"), library=library)))


def for_storing(path: Path, blend: Path | None = None) -> str:
    """The path as `blend`, or the open file, should hold it."""
    home = blend or bpy.data.filepath
    try:
        if home:
            return "//" + Path(os.path.relpath(path.absolute(), Path(home).absolute().parent)).as_posix()
    except ValueError:  # another drive
        pass
    return str(path.absolute())


@contextmanager
def relative_to(blend: Path) -> Iterator[None]:
    """For saving a copy elsewhere: Blender remaps its own paths, but not an add-on's."""
    profiles = [
        (obj.gunfeel, "profile") for obj in bpy.data.objects if not (obj.library or _is_inherited(obj))
    ]
    scenes = [scene.gunfeel for scene in bpy.data.scenes if not scene.library]
    others = [(settings, name) for settings in scenes for name in ("export_folder", "take_file", "spec_file")]
    with Journal() as journal:
        for settings, name in (*profiles, *others):
            stored = getattr(settings, name)
            if stored and stored not in preset_names():
                journal.set(settings, name, for_storing(resolve(stored), blend))
        yield


def _is_inherited(obj: bpy.types.Object) -> bool:
    """Such a path is relative to the library."""
    override = obj.override_library
    return bool(override) and override.reference.gunfeel.profile == obj.gunfeel.profile
