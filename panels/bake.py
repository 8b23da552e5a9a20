"""The Bake panel, and the panel that polishes and trims what it made."""

import bpy
from bpy.types import Action, Context, UILayout

from ..addon.bake.finishing import trim_of
from ..addon.properties.access import settings_of
from ..addon.rig import layering
from ..addon.ui.clip_list import playing_row
from ..addon.ui.key_choice import draw_key_choice
from ..addon.ui.overview import overview, scene_armature
from ..addon.ui.translation import iface
from .base import Sidebar, paragraph, said, warn


class GUNFEEL_PT_bake(Sidebar):
    bl_label = "Bake"
    bl_order = 50

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon

    def draw(self, context: Context | None) -> None:
        draw_key_choice(self.layout)
        if not (settings := settings_of(scene_armature())).editable_keys:
            self.layout.prop(settings, "key_error")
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
        draw_key_choice(layout)
        button = layout.operator("gunfeel.bake_take", icon="RENDER_ANIMATION")
        button.take, button.over = settings.take_file, settings.take_over


class GUNFEEL_PT_polish(Sidebar):
    bl_label = "Polish and Trim"
    bl_order = 51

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
            paragraph(layout, "Click a baked clip in the Clips panel.", "INFO")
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
