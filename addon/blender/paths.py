"""Paths stored in a .blend. One that starts with // is relative to the file, so a project can move."""

import os
from pathlib import Path

import bpy

from ...core.errors import InputError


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
