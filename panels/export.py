"""The Export panel."""

from bpy.types import Context

from ..addon.properties.access import settings_of
from ..addon.ui.overview import overview
from .base import Sidebar, said


class GUNFEEL_PT_export(Sidebar):
    bl_label = "Export"
    bl_order = 14  # with Rig and Preview, so that a first gun needs no scrolling

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return not overview().problem

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        layout.prop(settings, "export_folder", placeholder="//export")
        layout.prop(settings, "export_engine")
        layout.operator("gunfeel.export", icon="EXPORT")
        said(layout, "export")


class GUNFEEL_PT_export_options(Sidebar):
    bl_parent_id = "GUNFEEL_PT_export"
    bl_label = "Options"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(settings, "export_name")
        layout.prop(settings, "export_clips")
        layout.row().prop(settings, "export_formats")
        if overview().is_weapon:
            layout.column().prop(settings, "export_parts")
        layout.column().prop(settings, "export_extras")
        layout.prop(settings, "export_thorough")
        layout.prop(settings, "export_on_save")
