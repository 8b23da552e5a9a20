"""Exporting: by its button, by its shortcut and on saving."""

import bpy
from bpy.types import Context

from ..addon.blender import paths
from ..addon.export.remembered import export_remembered
from ..addon.properties.access import settings_of
from ..addon.rig.rig import find_rig
from ..addon.ui import results
from ..addon.ui.translation import rpt
from ..core.errors import GunfeelError
from ..core.rig.findings import FindingsError
from .base import RigJob
from .pose import warn_of_pose


class Export(RigJob):
    """Validate the rig, then export it with its ticked clips and its feel to the chosen folder"""

    bl_idname = "gunfeel.export"
    bl_label = "Export"
    bl_options = {"REGISTER"}

    def run(self, context: Context) -> str:
        summary = _export()
        warn_of_pose(self)
        return summary


def _export() -> str:
    results.last.lines.pop("export", None)
    report = export_remembered(find_rig())
    summary = rpt(
        "Exported {count} clips to {path}", count=len(report.clips), path=paths.for_storing(report.written[0])
    )
    results.last.findings, results.last.lines["export"] = report.findings, [summary, *report.notes]
    return summary


def after_saving(path: str) -> None:
    """Exports if Export on Save is on, but not for a copy, which the command line and autosave write."""
    if not (settings_of(bpy.context.scene).export_on_save and path == bpy.data.filepath):
        return
    try:
        _export()
    except GunfeelError as error:
        message = rpt("Saved, but not exported. {error}", error=error)
        results.last.findings = error.findings if isinstance(error, FindingsError) else None
        results.last.lines["export"] = [message]
        print(message)
        if not bpy.app.background:
            bpy.context.window_manager.popup_menu(
                lambda menu, _: menu.layout.label(text=message, translate=False),
                title="Gunfeel",
                icon="ERROR",
            )
