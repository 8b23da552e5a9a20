"""The Export panel."""

from bpy.types import Context, UILayout

from ..addon.properties.access import settings_of
from ..addon.properties.weapon import GunfeelScene
from ..addon.ui.overview import overview
from ..addon.ui.translation import iface
from .base import Sidebar, said
from .forms import draw_field, labelled


class GUNFEEL_PT_export(Sidebar):
    bl_label = "Export"
    page = "export"
    bl_order = 90

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return not overview().problem

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        column = layout.column(align=True)
        draw_field(column, settings, "export_folder", placeholder="//export")
        draw_field(column, settings, "export_engine")
        layout.operator("gunfeel.export", icon="EXPORT")
        said(layout, "export")


class GUNFEEL_PT_export_options(Sidebar):
    bl_parent_id = "GUNFEEL_PT_export"
    bl_label = "Options"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, settings_of(context.scene)
        draw_field(layout, settings, "export_name")
        draw_field(layout, settings, "export_clips", placeholder=iface("Ticked clips"))
        _switches(layout, settings, "export_formats")
        if overview().is_weapon:
            _switches(layout, settings, "export_parts")
        _switches(layout, settings, "export_extras")
        layout.prop(settings, "export_thorough")
        layout.prop(settings, "export_on_save")


def _switches(layout: UILayout, settings: GunfeelScene, name: str) -> None:
    text = iface(settings.bl_rna.properties[name].name)
    labelled(layout, text, 0).column(align=True).prop(settings, name, expand=True)
