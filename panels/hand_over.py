"""The Magazine panel, under Clips."""

from bpy.types import Context, UILayout

from ..addon.rig.hand_overs import GUN
from ..addon.ui.overview import overview
from ..addon.ui.part_list import Handling, handling
from ..addon.ui.translation import CONTEXT, iface
from .base import Sidebar, paragraph


class GUNFEEL_PT_magazine(Sidebar):
    bl_parent_id = "GUNFEEL_PT_clips"
    bl_label = "Magazine"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        layout, found = self.layout, handling()
        if not found.sides:
            paragraph(layout, "Add arms, and a hand can take the magazine.", "INFO")
        elif not found.part:
            paragraph(layout, "Select the part that a hand is to take.", "INFO")
        else:
            _draw_buttons(layout.column(align=True), found)
        if found.handed:
            _draw_list(layout.box().column(align=True), found)
        layout.operator("gunfeel.make_movable", icon="BONE_DATA")


def _draw_buttons(layout: UILayout, found: Handling) -> None:
    layout.label(text=iface("Hand {part} to:", part=found.part), translate=False)
    row = layout.row(align=True)
    if "left" in found.sides:
        row.operator(
            "gunfeel.hand_over", text="Left Hand", text_ctxt=CONTEXT, depress=found.holder == "left"
        ).to = "left"
    if "right" in found.sides:
        row.operator(
            "gunfeel.hand_over", text="Right Hand", text_ctxt=CONTEXT, depress=found.holder == "right"
        ).to = "right"
    back = layout.row(align=True)
    back.enabled = found.holder != GUN
    back.operator("gunfeel.hand_over", text="Back to the Gun", text_ctxt=CONTEXT).to = GUN


def _draw_list(layout: UILayout, found: Handling) -> None:
    holders = {"left": iface("Left Hand"), "right": iface("Right Hand"), GUN: iface("Gun")}
    for part, (frame, to) in found.handed:
        layout.label(text=f"{frame:.4g}: {part} → {holders[to]}", translate=False)
    layout.operator("gunfeel.mend_jumps")
