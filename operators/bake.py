"""Baking."""

from typing import Any

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context

from ..addon.bake import view_camera
from ..addon.bake.run import bake
from ..addon.blender import paths
from ..addon.preview.baking import bake_take_file
from ..addon.rig.rig import find_rig
from ..addon.ui import results
from ..addon.ui.translation import rpt
from ..core.errors import InputError
from .base import WeaponJob


def _force() -> Any:
    return BoolProperty(
        name="Replace Edited",
        description="Also replace baked actions that you have edited since",
        options={"SKIP_SAVE"},
    )


class Bake(WeaponJob):
    """Bake the profile into feel_ actions on HP_Root, and bring baked takes up to date"""

    bl_idname = "gunfeel.bake"
    bl_label = "Bake Feel Clips"

    force: _force()

    def run(self, context: Context) -> None:
        report = bake(find_rig(), self.force)
        count, kept = len(report.baked), len(report.kept)
        text = "Baked {count} clips, and kept {kept} of yours." if kept else "Baked {count} clips."
        summary = rpt(text, count=count, kept=kept)
        results.last.lines["bake"] = [summary, *report.notes]
        self.report({"WARNING" if kept else "INFO"}, summary)


class BakeTake(WeaponJob):
    """Bake a take's timed input, and set it up to play through the sights"""

    bl_idname = "gunfeel.bake_take"
    bl_label = "Bake Take"

    take: StringProperty(name="Take", description="A YAML file of timed input", subtype="FILE_PATH")
    over: StringProperty(name="Over", description="A hand-keyed clip to bake it over", options={"SKIP_SAVE"})
    force: _force()

    def run(self, context: Context) -> str:
        if not self.take:
            raise InputError("Choose a take's YAML file, or record one in the Preview panel.")
        report = bake_take_file(find_rig(), paths.resolve(self.take), self.over, self.force)
        view_camera.show_in(context.space_data)
        summary = rpt("Baked {name}. Press Space to play it.", name=report.baked[0])
        results.last.lines["bake"] = [summary, *report.notes]
        return summary


CLASSES = (Bake, BakeTake)
