"""The Bake panel."""

from bpy.types import Context

from ..addon.overview import overview
from .base import Sidebar, said


class BakePanel(Sidebar):
    bl_idname = "GUNFEEL_PT_bake"
    bl_label = "Bake"
    bl_order = 50

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        self.layout.operator("gunfeel.bake", icon="ACTION")
        said(self.layout, "bake")


class TakePanel(Sidebar):
    bl_idname = "GUNFEEL_PT_bake_take"
    bl_parent_id = BakePanel.bl_idname
    bl_label = "Take"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, context.scene.gunfeel
        layout.prop(settings, "take_file")
        layout.prop(settings, "take_over")
        button = layout.operator("gunfeel.bake_take", icon="RENDER_ANIMATION")
        button.take, button.over = settings.take_file, settings.take_over


CLASSES = (BakePanel, TakePanel)
