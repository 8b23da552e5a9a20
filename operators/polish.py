"""Polishing a baked clip, and trimming a take."""

from typing import Any

from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Event, UILayout

from ..addon.bake import polish
from ..addon.bake.finishing import trim_of
from ..addon.preview.baking import trim_take, whole_range
from ..addon.rig.clips import Clip
from ..addon.rig.rig import Rig, find_rig
from ..addon.ui import results
from ..addon.ui.clip_list import playing_row
from ..addon.ui.focus import active_clip
from ..addon.ui.translation import iface, rpt
from ..core.errors import GunfeelError
from .bake import force_field
from .base import RigJob
from .pose import AsksAboutPose


class _ClipJob(AsksAboutPose, RigJob):
    clip: StringProperty(
        name="Clip",
        description="A baked clip. Empty uses the one that is playing",
        options={"SKIP_SAVE", "HIDDEN"},
    )

    def found(self) -> tuple[Rig, Clip]:
        rig = find_rig()
        return rig, rig.clip(self.clip) if self.clip else active_clip(rig)


class GUNFEEL_OT_polish(_ClipJob):
    bl_idname = "gunfeel.polish"
    bl_label = "Polish"
    bl_description = (
        "Key on a layer of your own over this baked clip. It stays when you bake again, and is exported"
    )

    def replaces_pose(self) -> bool:
        row = playing_row()  # a pose over the clip itself stays, to be keyed on the layer
        return row is None or self.clip not in ("", row.name)

    def run(self, context: Context) -> str:
        polish.polish_clip(*self.found())
        return "New keys now go to the polish layer."


class GUNFEEL_OT_mute_polish(_ClipJob):
    bl_idname = "gunfeel.mute_polish"
    bl_label = "Mute Polish"
    bl_description = "Switch the polish layer off or on, in Blender and in exports. Its keys stay"

    muted: BoolProperty(
        name="Muted", description="Switch the polish layer off", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        polish.mute_polish(*self.found(), self.muted)


class GUNFEEL_OT_remove_polish(_ClipJob):
    bl_idname = "gunfeel.remove_polish"
    bl_label = "Remove Polish"
    bl_description = "Delete the polish layer and its keys"

    has_dialog = True
    offers_key = False

    def draw_fields(self, layout: UILayout) -> None:
        layout.label(text=iface("Delete the polish layer and its keys"), translate=False)

    def run(self, context: Context) -> None:
        polish.remove_polish(*self.found())


class GUNFEEL_OT_trim_take(_ClipJob):
    bl_idname = "gunfeel.trim_take"
    bl_label = "Trim Take"
    bl_description = "Bake the take again, and keep only some of its frames. You can bring the rest back"
    bl_options = {"UNDO"}
    has_dialog = True

    start: IntProperty(name="Start", description="The first frame to keep", options={"SKIP_SAVE"})
    end: IntProperty(name="End", description="The last frame to keep", options={"SKIP_SAVE"})
    force: force_field()

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        try:
            lead = self.found()[1].lead
        except GunfeelError:
            return self.execute(context)  # which says why
        self.start, self.end = trim_of(lead) or whole_range(lead)
        return super().invoke(context, event)

    def run(self, context: Context) -> None:
        start = self.start if self.properties.is_property_set("start") else None
        _trim(*self.found(), start, self.end if self.properties.is_property_set("end") else None, self.force)


class GUNFEEL_OT_untrim_take(_ClipJob):
    bl_idname = "gunfeel.untrim_take"
    bl_label = "Untrim"
    bl_description = "Bake the whole take again"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        _trim(*self.found(), None, None, False)


def _trim(rig: Rig, clip: Clip, start: int | None, end: int | None, force: bool) -> None:
    report = trim_take(rig, clip.name, start, end, force)
    summary = rpt("Baked {name}. Press Space to play it.", name=report.baked[0])
    results.last.lines[clip.name] = [summary, *report.remarks()]
