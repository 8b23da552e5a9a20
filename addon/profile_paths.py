"""Keeps relative paths to shared profiles right through Save As: Blender remaps only its own paths."""

import contextlib
from pathlib import Path

import bpy

from ..core.errors import GunfeelError
from . import paths, relations
from .profile import base_of, home_of

_STAGED = ".gunfeel-"  # how `files.save_file` names its copy, whose paths it has remapped already

_before: dict[str, str] = {}  # by object, during a save


@bpy.app.handlers.persistent  # type: ignore[misc]
def _remap(target: str, *_: object) -> None:
    _before.clear()
    if not target or Path(target).name.startswith(_STAGED):
        return
    for obj in bpy.data.objects:
        stored = obj.gunfeel.profile
        # In a file that was never saved, a path had to be absolute.
        moves = stored.startswith("//") or (not bpy.data.filepath and Path(stored).is_absolute())
        if moves and relations.is_editable(obj) and home_of(obj) is None:
            with contextlib.suppress(GunfeelError):
                if (remapped := paths.for_storing(Path(base_of(obj)), Path(target))) != stored:
                    _before[obj.name], obj.gunfeel.profile = stored, remapped


@bpy.app.handlers.persistent  # type: ignore[misc]
def _restore(target: str, *_: object) -> None:
    """After Save Copy, or a failure, the open file is still where it was."""
    if Path(target) != Path(bpy.data.filepath):
        for name, stored in _before.items():
            bpy.data.objects.get((name, None)).gunfeel.profile = stored
    _before.clear()


def register() -> None:
    bpy.app.handlers.save_pre.append(_remap)
    # First, so that an export on save reads the right file.
    bpy.app.handlers.save_post.insert(0, _restore)
    bpy.app.handlers.save_post_fail.append(_restore)


def unregister() -> None:
    bpy.app.handlers.save_pre.remove(_remap)
    bpy.app.handlers.save_post.remove(_restore)
    bpy.app.handlers.save_post_fail.remove(_restore)
