"""The buttons that take a CSV file of measured sprays."""

from typing import Any

from bpy.props import FloatProperty, StringProperty
from bpy.types import Context, Event

from ..addon import tuning
from ..addon.rig.profile import live_profile
from ..addon.rig.rig import find_rig
from ..addon.ui import results
from ..addon.ui.overview import scene_armature
from ..addon.ui.translation import rpt
from ..core.errors import GunfeelError
from ..core.tuning.parameters import PARAMETERS
from .base import WeaponJob, YamlJob
from .feel_report import show_report

_RATE = PARAMETERS["fire.rpm"]


class SprayJob(YamlJob, WeaponJob):
    filter_glob: StringProperty(default="*.csv;*.tsv", options={"HIDDEN"})


class GUNFEEL_OT_fit_spray(SprayJob):
    bl_idname = "gunfeel.fit_spray"
    bl_label = "Fit Spray"
    bl_description = "Give this gun the recoil that lands its shots where those in a CSV file landed"
    bl_options = {"UNDO"}

    rpm: FloatProperty(
        name="Rate (rpm)",
        description="The rounds a minute at which the measured bursts were fired",
        default=_RATE.default,
        min=_RATE.low,
        max=_RATE.high,
        step=1000,
        precision=0,
    )

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        try:
            self._default_to_own_rate()
        except GunfeelError as error:
            self.report({"ERROR"}, rpt(str(error)))
            return {"CANCELLED"}
        return super().invoke(context, event)

    def run(self, context: Context) -> str | None:
        self._default_to_own_rate()
        fit = tuning.fit_spray(find_rig(), self.path, round(self.rpm, 3))
        results.last.lines["spray"] = [*fit.summary(), *fit.notes]
        self.report({"INFO" if fit.is_close else "WARNING"}, rpt(" ".join(fit.summary())))
        return None

    def _default_to_own_rate(self) -> None:
        if not self.properties.is_property_set("rpm", ghost=False):
            self.rpm = live_profile(scene_armature(), attachments=False).fire.rpm


class GUNFEEL_OT_compare_spray(SprayJob):
    bl_idname = "gunfeel.compare_spray"
    bl_label = "Compare"
    bl_description = "Plot this gun's bursts beside those in a CSV file, and open the page"
    bl_options = {"INTERNAL"}

    def run(self, context: Context) -> str:
        return show_report(self.path)
