"""The Feel panel's Report and Compare buttons."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context

from ..addon import feel_report
from ..addon.rig.profile import base_of
from ..addon.rig.rig import find_rig
from ..addon.ui.translation import rpt
from .base import WeaponJob, YamlJob

_HIDDEN = {"HIDDEN", "SKIP_SAVE"}


class GUNFEEL_OT_feel_report(WeaponJob):
    bl_idname = "gunfeel.feel_report"
    bl_label = "Report"
    bl_description = "Plot this gun's spray, recoil, sway and more on a page beside the .blend, and open it"
    bl_options = set()

    beside: StringProperty(description="A preset or a profile's file to compare with", options=_HIDDEN)
    beside_base: BoolProperty(description="Compare with the profile that the gun extends", options=_HIDDEN)

    def run(self, context: Context) -> str:
        return show_report(base_of(find_rig().main) if self.beside_base else self.beside)


class GUNFEEL_OT_compare_feel(YamlJob, WeaponJob):
    bl_idname = "gunfeel.compare_feel"
    bl_label = "Compare"
    bl_description = "Plot this gun beside a YAML profile, and open the page"
    bl_options = {"INTERNAL"}

    def run(self, context: Context) -> str:
        return show_report(self.path)


def show_report(beside: str | Path) -> str:
    path = feel_report.default_path()
    feel_report.write_report(find_rig(), path, beside)
    if not bpy.app.background:
        bpy.ops.wm.url_open(url=path.absolute().as_uri())
    return rpt("Wrote {path}", path=path)
