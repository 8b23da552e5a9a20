"""Exporting to the target that the file remembers."""

from pathlib import Path

import bpy

from ...core.errors import InputError
from ...core.export.options import ExportOptions
from ...core.export.sources import note_source, other_source
from ...core.files import safe_file_name
from ..blender import paths
from ..properties.access import settings_of
from ..rig.rig import Rig
from .contents import PART_OF_ROLE
from .run import ExportReport, export


def remembered_options(scene: bpy.types.Scene) -> ExportOptions:
    """What the Export panel has chosen."""
    settings = settings_of(scene)
    return ExportOptions(
        clips=settings.export_clips,
        parts=tuple(part for flag, part in PART_OF_ROLE.items() if flag in settings.export_parts),
        extras=tuple(sorted(flag.lower() for flag in settings.export_extras)),
        formats=tuple(sorted(flag.lower() for flag in settings.export_formats)),
        engine="" if settings.export_engine == "NONE" else settings.export_engine.lower(),
        thorough=settings.export_thorough,
    )


def export_remembered(rig: Rig) -> ExportReport:
    settings = settings_of(rig.scene)
    if not (settings.export_folder or bpy.data.filepath):
        raise InputError("Choose a folder in the Export panel, or save this file to export beside it.")
    folder, blend = paths.resolve(settings.export_folder or "//export"), Path(bpy.data.filepath)
    name = safe_file_name(settings.export_name or blend.stem or rig.main.name)
    other = other_source(folder, name, blend)
    # A name that was typed is meant: gun_v2.blend takes over from gun_v1.blend.
    if other and not settings.export_name:
        raise InputError(
            f"{folder / name} is the export of {other}. "
            f"Give this one another Name in the Export panel, or type '{name}' there to replace it."
        )
    report = export(rig, folder, name, remembered_options(rig.scene))
    if other:
        report.notes.append(f"It replaced the export of {other}.")
    if bpy.data.filepath:
        note_source(folder, name, blend)
    return report
