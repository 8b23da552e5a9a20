"""Exporting to the target that the file remembers."""

from pathlib import Path

import bpy

from ...core.errors import InputError
from ...core.export_options import ExportOptions
from .. import paths
from ..rig import Rig
from .contents import PART_OF_ROLE
from .run import ExportReport, export


def export_remembered(rig: Rig) -> ExportReport:
    settings = rig.scene.gunfeel
    if not (settings.export_folder or bpy.data.filepath):
        raise InputError("Choose a folder in the Export panel, or save this file to export beside it.")
    options = ExportOptions(
        clips=settings.export_clips,
        parts=tuple(part for flag, part in PART_OF_ROLE.items() if flag in settings.export_parts),
        extras=tuple(sorted(flag.lower() for flag in settings.export_extras)),
        formats=tuple(sorted(flag.lower() for flag in settings.export_formats)),
        engine="" if settings.export_engine == "NONE" else settings.export_engine.lower(),
    )
    name = settings.export_name or Path(bpy.data.filepath).stem or rig.main.name
    return export(rig, paths.resolve(settings.export_folder or "//export"), name, options)
