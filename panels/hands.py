"""The Hands panel: adding arms, and putting a hand on the gun."""

from bpy.types import Context

from ..addon.ui.overview import overview
from .base import Sidebar, said


class GUNFEEL_PT_hands(Sidebar):
    bl_label = "Hands"
    page = "hands"
    bl_parent_id = "GUNFEEL_PT_rig"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        layout, chosen = self.layout, context.window_manager.gunfeel_hands
        if overview().has_arms:
            column = layout.column(align=True)
            column.row(align=True).prop(chosen, "side", expand=True)
            column.prop(chosen, "place", text="")
            button = layout.operator("gunfeel.attach_hand", icon="VIEW_PAN")
            button.side, button.place = chosen.side, chosen.place
        else:
            layout.prop(chosen, "left_handed")
            column = layout.column(align=True)
            column.operator("gunfeel.add_arms", icon="ADD").left_handed = chosen.left_handed
            column.operator("gunfeel.add_arms_from_file", icon="FILEBROWSER").left_handed = chosen.left_handed
        said(layout, "hands")
