"""Keeps stored paths right when a file is saved in another folder: Blender remaps only its own."""

import contextlib
from pathlib import Path

import bpy

from ...core.errors import GunfeelError
from ...core.files import TEMPORARY_PREFIX
from ...core.sounds import sounds_in, with_path
from .. import markers
from ..blender import paths, relations
from ..blender.journal import Journal
from ..properties.access import moveset_record_of, settings_of
from ..rig import sounds
from ..rig.moveset import home_of_source
from ..rig.profile import home_of

_SCENE_PATHS = ("export_folder", "take_file", "spec_file", "sound_folder", "video_folder")

_during_save = Journal()


def remap(blend: Path, journal: Journal) -> None:
    """Gives each relative path the value that it needs in `blend`."""
    home = bpy.data.filepath
    if home and Path(home).parent == blend.parent:
        return
    objects = [obj for obj in bpy.data.objects if relations.is_editable(obj)]
    scenes = (scene for scene in bpy.data.scenes if not scene.library)
    fields: list[tuple[object, str]] = [
        (settings_of(gun), "profile") for gun in objects if home_of(gun) is None
    ]
    fields += [(moveset_record_of(obj), "source") for obj in objects if home_of_source(obj) is None]
    fields += [(settings_of(scene), name) for scene in scenes for name in _SCENE_PATHS]
    for settings, name in fields:
        stored = getattr(settings, name).strip()
        # In a file that was never saved, a path had to be absolute.
        if stored.startswith("//") or (not home and Path(stored).is_absolute()):
            with contextlib.suppress(GunfeelError):
                journal.set(settings, name, paths.for_storing(paths.resolve(stored), blend))
    _remap_sounds(blend, journal)


def _remap_sounds(blend: Path, journal: Journal) -> None:
    def remapped(stored: str) -> str:
        if not bpy.data.filepath and Path(stored).is_absolute():
            return paths.for_storing(Path(stored), blend)
        return sounds.stored_for(blend, stored)

    for action in filter(relations.is_local, bpy.data.actions):
        markers.change_values(action, lambda item: with_path(item, remapped), journal)
    # The default folder stays behind, so it has to be named, unless the new place has sounds of its own.
    for scene in (scene for scene in bpy.data.scenes if not scene.library):
        is_default = not settings_of(scene).sound_folder.strip() and sounds.names_in_folder(scene)
        if is_default and not sounds_in(blend.parent / sounds.DEFAULT_FOLDER.lstrip("/")):
            journal.set(settings_of(scene), "sound_folder", remapped(sounds.DEFAULT_FOLDER))


def before_saving(target: str, *_: object) -> None:
    # `files.save_file` has remapped its own temporary copy.
    if target and not Path(target).name.startswith(TEMPORARY_PREFIX):
        remap(Path(target), _during_save)


def after_saving(target: str, *_: object) -> None:
    """Puts the paths back after Save Copy or a failure, when the open file is still where it was."""
    if Path(target) == Path(bpy.data.filepath):
        _during_save.keep()
    else:
        _during_save.close()
