"""The Bake panel, which is the one place to bake, and its part that polishes and trims what it made."""

import bpy
from bpy.types import Action, Context, UILayout

from ..addon.bake.finishing import trim_of
from ..addon.preview.shelf import shelf
from ..addon.properties.access import settings_of
from ..addon.properties.weapon import GunfeelObject, GunfeelScene
from ..addon.rig import layering
from ..addon.ui.clip_list import playing_row, rows
from ..addon.ui.overview import overview
from ..addon.ui.relevance import shows_preview
from ..addon.ui.translation import iface
from .base import Sidebar, paragraph, said, warn
from .forms import draw_field
from .preview import draw_take


class GUNFEEL_PT_bake(Sidebar):
    bl_label = "Bake"
    page = "baking"
    bl_order = 80
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_preview() or any(row.is_baked for row in rows())

    def draw(self, context: Context | None) -> None:
        layout, is_weapon = self.layout, overview().is_weapon
        if is_weapon:
            layout.operator("gunfeel.bake", icon="ACTION")
            layout.separator(factor=0.5)
        _draw_takes(layout.column(), settings_of(context.scene), is_weapon)
        if main := overview().main:
            layout.separator(factor=0.5)
            _draw_key_choice(layout.column(align=True), settings_of(main), is_weapon)
        said(layout, "bake")


def _draw_takes(layout: UILayout, settings: GunfeelScene, is_weapon: bool) -> None:
    if not shelf.take:
        paragraph(layout, "To bake a take, record one in the Preview panel or load one here.")
    draw_take(layout)
    over = settings.take_over if is_weapon else ""
    if is_weapon:
        draw_field(layout, settings, "take_over", placeholder=iface("No clip"))
    layout.operator("gunfeel.bake_performance", icon="KEYINGSET").over = over
    if is_weapon and settings.take_file:  # which a script, or the first release's panel, has chosen
        draw_field(layout, settings, "take_file")
        button = layout.operator("gunfeel.bake_take", icon="RENDER_ANIMATION")
        button.take, button.over = settings.take_file, over


def _draw_key_choice(layout: UILayout, settings: GunfeelObject, is_weapon: bool) -> None:
    layout.prop(settings, "editable_keys")
    if settings.editable_keys:
        layout.prop(settings, "key_tolerance")
    elif is_weapon:
        layout.prop(settings, "key_error")


class GUNFEEL_PT_polish(Sidebar):
    bl_label = "Polish and Trim"
    bl_parent_id = "GUNFEEL_PT_bake"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return any(settings_of(action).made_as for action in bpy.data.actions) and not overview().problem

    def draw(self, context: Context | None) -> None:
        layout, row = self.layout, playing_row()
        lead = next((action for action in bpy.data.actions if row and action.name_full == row.lead), None)
        polish = [a for a in bpy.data.actions if lead and settings_of(a).polish_of == lead]
        is_layered = layering.is_layered(overview().main)
        if is_layered and not polish:
            warn(
                layout,
                "This action plays on top of a baked clip. Click a clip in the Clips panel to end that.",
            )
        elif not (row and lead and (row.is_baked or polish)):
            paragraph(layout, "In the Clips panel, open Baked Clips and click one.", "INFO")
        else:
            layout.label(text=row.name, icon="ACTION", translate=False)
            _draw_polish(layout, row.name, polish, is_layered)
            if row.is_baked and settings_of(lead).take:
                _draw_trim(layout, row.name, lead)
            said(layout, row.name)


def _draw_polish(layout: UILayout, clip: str, polish: list[Action], is_layered: bool) -> None:
    row = layout.row(align=True)
    row.operator("gunfeel.polish", icon="NLA", depress=is_layered).clip = clip
    if polish:
        is_muted = settings_of(polish[0]).is_muted
        mute = row.operator("gunfeel.mute_polish", text="", icon="HIDE_ON" if is_muted else "HIDE_OFF")
        mute.clip, mute.muted = clip, not is_muted
        row.operator("gunfeel.remove_polish", text="", icon="TRASH").clip = clip
        state = "Your keys go to the polish layer." if is_layered else "Your keys go to the bake itself."
        paragraph(layout, state)


def _draw_trim(layout: UILayout, clip: str, lead: Action) -> None:
    row = layout.row(align=True)
    row.operator("gunfeel.trim_take", icon="TIME").clip = clip
    if trim := trim_of(lead):
        row.operator("gunfeel.untrim_take").clip = clip
        text = iface("Frames {start} to {end}", start=trim[0], end=trim[1])
        layout.label(text=text, translate=False)
