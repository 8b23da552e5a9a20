"""The Bake panel."""

from bpy.types import Context

from ..addon.properties.access import settings_of
from ..addon.ui.overview import overview, scene_armature
from .base import Sidebar, said


class GUNFEEL_PT_bake(Sidebar):
    bl_label = "Bake"
    bl_order = 50

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        self.layout.prop(settings_of(scene_armature()), "key_error")
        self.layout.operator("gunfeel.bake", icon="ACTION")
        said(self.layout, "bake")


class GUNFEEL_PT_bake_take(Sidebar):
    bl_parent_id = "GUNFEEL_PT_bake"
    bl_label = "Take"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        layout.prop(settings, "take_file")
        layout.prop(settings, "take_over")
        button = layout.operator("gunfeel.bake_take", icon="RENDER_ANIMATION")
        button.take, button.over = settings.take_file, settings.take_over
