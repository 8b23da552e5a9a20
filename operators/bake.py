"""Baking the feel clips and takes."""

from typing import Any

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context

from ..addon.bake.feel import BakeReport
from ..addon.bake.run import bake, bake_and_play
from ..addon.blender import paths
from ..addon.preview import live
from ..addon.preview.baking import bake_performance
from ..addon.preview.shelf import shelf
from ..addon.properties.preview import chosen
from ..addon.rig.rig import find_rig
from ..addon.ui import results, viewport
from ..addon.ui.translation import rpt
from ..core.errors import InputError
from ..core.feel.take import load_take
from ..core.preview.settings import Options
from .base import WeaponJob
from .pose import AsksAboutPose, warn_of_pose


def force_field() -> Any:
    return BoolProperty(
        name="Replace Edited",
        description="Also replace baked actions that you have edited since",
        options={"SKIP_SAVE"},
    )


class Bake(WeaponJob):
    """Turn sway, recoil and the rest of the feel into feel_ clips, and update baked takes"""

    bl_idname = "gunfeel.bake"
    bl_label = "Bake Feel Clips"

    force: force_field()

    def run(self, context: Context) -> None:
        report = bake(find_rig(), self.force)
        count, kept = len(report.baked), len(report.kept)
        text = "Baked {count} clips, and kept {kept} of yours." if kept else "Baked {count} clips."
        summary = rpt(text, count=count, kept=kept)
        results.last.lines["bake"] = [summary, *report.remarks()]
        self.report({"WARNING" if kept else "INFO"}, rpt(summary))
        warn_of_pose(self)


class BakeTake(AsksAboutPose, WeaponJob):
    """Turn the take in this file into keyframes, ready to play through the sights"""

    bl_idname = "gunfeel.bake_take"
    bl_label = "Bake Take File"

    take: StringProperty(name="Take", description="A YAML file of timed input", subtype="FILE_PATH")
    over: StringProperty(
        name="On Top Of", description="A hand-keyed clip to bake it over", options={"SKIP_SAVE"}
    )
    force: force_field()

    def run(self, context: Context) -> str:
        if self.take:
            rig, path = find_rig(), paths.resolve(self.take)
            report = bake_and_play(rig, load_take(path), path.stem, self.over, self.force)
        else:
            report = bake_take_in_hand("", self.over, self.force)
        return show_baked(context, report)


def bake_take_in_hand(name: str, over: str, force: bool) -> BakeReport:
    """Bakes the Preview panel's take, under its own name unless given one."""
    live.stop()  # which hands over a recording that is under way
    if shelf.take is None:
        raise InputError("Choose a take's YAML file, or record one in the Preview panel.")
    name = name.strip() or shelf.name
    report = bake_performance(find_rig(), shelf.take, name, over, force, chosen(Options))
    shelf.put(shelf.take, name, True)
    return report


def show_baked(context: Context, report: BakeReport) -> str:
    """Looks through a gun's view camera, and puts the report in the panel. Returns its summary."""
    if find_rig().is_weapon:
        viewport.show_camera(context.space_data)
    summary = rpt("Baked {name}. Press Space to play it.", name=report.baked[0])
    results.last.lines["bake"] = [summary, *report.remarks()]
    return summary
