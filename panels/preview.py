"""The Preview panel."""

from bpy.types import Context, Menu, UILayout

from ..addon.preview import live
from ..addon.preview.shelf import shelf
from ..addon.preview.takes import baked_takes
from ..addon.properties.access import settings_of
from ..addon.properties.preview import preview_settings
from ..addon.ui.overview import overview
from ..addon.ui.pose_notice import unkeyed_names
from ..addon.ui.relevance import shows_preview
from ..addon.ui.translation import iface
from ..core.data.params import params_of
from ..core.preview.takes import length_of
from ..devices.controls import Handling
from .base import Sidebar, paragraph, said
from .forms import draw_field
from .sounds import draw_mute


class GUNFEEL_MT_takes(Menu):
    bl_label = "Load Take"
    bl_description = "Load a take, which is a recording of what you played, from a file or a baked clip"

    def draw(self, context: Context | None) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("gunfeel.load_take", text="From a File…", icon="FILEBROWSER")
        for name in baked_takes():
            self.layout.operator("gunfeel.load_take", text=name, icon="ACTION", translate=False).action = name


class GUNFEEL_PT_preview(Sidebar):
    bl_label = "Preview"
    page = "preview"
    bl_order = 70

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_preview()

    def draw(self, context: Context | None) -> None:
        layout, session = self.layout, live.current.session if live.current else None
        column = layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1.4
        if session:
            row.operator("gunfeel.preview_stop", icon="SNAP_FACE", depress=True)
        else:
            row.operator("gunfeel.preview", text="Play", icon="PLAY").mode = "PLAY"
        draw_mute(row)
        row = column.row(align=True)
        # A lit button stops. Starting again would replace the take that has just been played.
        if session and session.is_recording:
            row.operator("gunfeel.preview_stop", text="Record", icon="REC", depress=True)
        else:
            row.operator("gunfeel.preview", text="Record", icon="REC").mode = "RECORD"
        if session and session.looping:
            row.operator("gunfeel.preview_stop", text="Loop", icon="FILE_REFRESH", depress=True)
        else:
            row.operator("gunfeel.preview", text="Loop", icon="FILE_REFRESH").mode = "LOOP"
        draw_take(layout)
        if session and session.pads.problem:
            paragraph(layout, session.pads.problem, "INFO")
        if session and (names := unkeyed_names()):
            paragraph(
                layout, iface("The pose of {names} is not keyed, so it is left out.", names=names), "ERROR"
            )
        said(layout, "preview")


def draw_take(layout: UILayout) -> None:
    """Draws the take in hand, as a menu that loads another, and its save button."""
    row, take = layout.row(align=True), shelf.take
    template = "{name}, {seconds:.1f} s" if shelf.is_kept else "{name}, {seconds:.1f} s, unsaved"
    text = iface(template, name=shelf.name, seconds=length_of(take)) if take else iface("No take")
    row.menu("GUNFEEL_MT_takes", text=text, translate=False)
    row.operator("gunfeel.save_take", text="", icon="FILE_TICK")


class _Section(Sidebar):
    bl_parent_id = "GUNFEEL_PT_preview"
    bl_options = {"DEFAULT_CLOSED"}


class GUNFEEL_PT_preview_options(_Section):
    bl_label = "Options"

    def draw(self, context: Context | None) -> None:
        layout, settings, is_weapon = self.layout, preview_settings(), overview().is_weapon
        at_start = layout.column()
        at_start.enabled = live.current is None
        if is_weapon:
            draw_field(at_start, settings, "place")
        elif main := overview().main:
            draw_field(at_start, settings_of(main), "faces")
        if not is_weapon:
            draw_field(layout, settings, "dummy")
        for name in () if is_weapon else ("wind_up", "walk_speed", "dodge_speed"):
            layout.prop(settings, name)
        layout.prop(settings, "speed")
        layout.prop(settings, "smooth_edges")


class GUNFEEL_PT_preview_controls(_Section):
    bl_label = "Controls"

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, preview_settings()
        column = layout.column(align=True)
        for name in params_of(Handling):
            column.prop(settings, name)
        row = layout.row(align=True)
        row.prop(settings, "input_map", text="", placeholder=iface("Default mapping"))
        row.operator("gunfeel.copy_input_map", text="", icon="ADD")
