"""The moveset editor."""

from pathlib import PureWindowsPath
from typing import Any

from bpy.types import Context, Object, UILayout

from ..addon import markup
from ..addon.blender.cache import cached, scene_stamp
from ..addon.blender.relations import is_editable, is_local
from ..addon.properties.access import markup_of, moveset_record_of
from ..addon.rig.moveset import stored_moveset
from ..addon.ui import live_forms, moveset_forms
from ..addon.ui.focus import active_rig, clip_focus, focus
from ..addon.ui.moveset_forms import CLIP, SETTINGS
from ..addon.ui.relevance import shows_moveset
from ..addon.ui.translation import CONTEXT, iface
from ..core.control.problems import Problem
from ..core.errors import GunfeelError
from . import move_list
from .base import Sidebar, paragraph, said
from .forms import draw_field, draw_form, draw_problems

_FIRST_STEP = "Add a button under Commands. Then give it a clip to play under Weapons and Moves."
_FOLDS = {
    "hit_stop": "Hit Stop",
    "camera": "Camera",
    "buffs": "Buffs",
    "attack_types": "Attack Types",
    "buff_types": "Buff Effects",
    "projectiles": "Spawned Projectiles",
    "resources": "Resources",
    "regen": "Regeneration",
    "reactions": "Reactions",
    "event_types": "Event Types",
    "input": "Input",
    "overlap": "Overlap",
}


class GUNFEEL_PT_moveset(Sidebar):
    bl_label = "Moveset"
    page = "movesets"
    bl_order = 60
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_moveset()

    def draw(self, context: Context | None) -> None:
        row = self.layout.row(align=True)
        row.operator("gunfeel.load_moveset", text="Load YAML", icon="IMPORT")
        row.operator("gunfeel.save_moveset", text="Save YAML", icon="EXPORT")
        if (found := focus()) and (source := moveset_record_of(found.armature).source):
            row = self.layout.row(align=True)
            row.label(text=PureWindowsPath(source.lstrip("/")).name, icon="FILE", translate=False)
            row.operator("gunfeel.reload_moveset", text="", icon="FILE_REFRESH")
        row = self.layout.row(align=True)
        row.operator("gunfeel.apply_moves", text="Import Table", icon="SPREADSHEET")
        row.operator("gunfeel.save_moves", text="Save Table", icon="EXPORT")
        said(self.layout, "moveset")
        if found := focus():
            if not moveset_record_of(found.armature).data:
                paragraph(self.layout, _FIRST_STEP, "INFO")
            draw_problems(self.layout, _problems(found.armature_key), with_clip=True)
        else:
            paragraph(self.layout, "Select an armature.", "INFO")


@cached(scene_stamp)
def _problems(_armature: object) -> list[Problem]:
    return markup.problems(active_rig())


class _Part(Sidebar):
    bl_parent_id = "GUNFEEL_PT_moveset"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        try:
            return bool((found := focus()) and stored_moveset(found.armature))
        except GunfeelError:
            return False

    @property
    def armature(self) -> Object:
        return focus().armature

    def section(self, layout: UILayout, name: str, title: str = "", hidden: tuple[str, ...] = ()) -> bool:
        """Draws a list and the form of its picked item, and says whether it has one."""
        if title:
            layout.label(text=title, text_ctxt=CONTEXT)
        items, picked = moveset_forms.items_of(self.armature, name), moveset_forms.picked(self.armature, name)
        row = layout.row()
        rows = row.box().column(align=True)
        for key, item in items.items():
            text, is_picked = _row_text(name, key, item), key == picked
            button = rows.operator(
                "gunfeel.moveset_pick", text=text, translate=False, emboss=is_picked, depress=is_picked
            )
            button.section, button.key = name, str(key)
            if name == "moves":
                move_list.draw_details(rows, item)
        if not items:
            rows.label(text="None yet", text_ctxt=CONTEXT)
        buttons = row.column(align=True)
        if name == "event_types":
            buttons.operator("gunfeel.load_event_types", text="", icon="FILEBROWSER")
        else:
            buttons.operator("gunfeel.moveset_add", text="", icon="ADD").section = name
        if items:
            buttons.operator("gunfeel.moveset_remove", text="", icon="REMOVE").section = name
            self.form(layout, name, hidden=hidden)
        return bool(items)

    def form(self, layout: UILayout, name: str, group: str = "", hidden: tuple[str, ...] = ()) -> None:
        if form := live_forms.find(name):
            column = layout.column()
            column.enabled = is_editable(self.armature)
            draw_form(column, form, group, hidden)

    def fold(self, name: str) -> UILayout | None:
        header, body = self.layout.panel(f"gunfeel_moveset_{name}", default_closed=True)
        header.label(text=_FOLDS[name], text_ctxt=CONTEXT)
        return body


def _row_text(section: str, key: str | int, item: Any) -> str:
    if section == "commands":
        return f"{key}  ·  {item['input'] or iface('no input')}"
    if section == "moves":
        return move_list.with_clip(f"{item['command']} → ", item["clip"])
    if section == "reactions":
        return move_list.with_clip(f"{key} → ", item)
    return item["name"] if section == "buffs" else str(key)


class GUNFEEL_PT_moveset_commands(_Part):
    bl_label = "Commands"

    def draw(self, context: Context | None) -> None:
        self.section(self.layout, "commands")


class GUNFEEL_PT_moveset_moves(_Part):
    bl_label = "Weapons and Moves"

    def draw(self, context: Context | None) -> None:
        self.section(self.layout, "weapons")
        picked = moveset_forms.picked(self.armature, "moves")
        move = None if picked is None else moveset_forms.items_of(self.armature, "moves")[picked]
        hidden = () if not move or move["delayed"] else ("delay",) if move["after"] else ("delayed", "delay")
        self.section(self.layout, "moves", "Openers and Follow-ups", hidden)
        if move:
            move_list.draw_frame_data(self.layout, move["clip"])


class GUNFEEL_PT_moveset_clip(_Part):
    bl_label = "This Clip"

    def draw(self, context: Context | None) -> None:
        if (found := clip_focus()) is None:
            paragraph(self.layout, "Click a clip in the Clips panel, to set what follows it.", "INFO")
            return
        self.layout.label(text=found.clip, icon="ACTION", translate=False)
        column = self.layout.column()
        column.enabled = is_local(found.action)
        if form := live_forms.find(CLIP):
            draw_form(column, form)
        for name in ("late_input", "in_place"):
            draw_field(column, markup_of(found.action), name)


class GUNFEEL_PT_moveset_hits(_Part):
    bl_label = "Hit Data"

    def draw(self, context: Context | None) -> None:
        if self.section(self.layout, "hits"):
            for group in ("hit_stop", "camera"):
                if body := self.fold(group):
                    self.form(body, "hits", group)
            if body := self.fold("buffs"):
                self.section(body, "buffs")
        for name in ("attack_types", "buff_types", "projectiles"):
            if body := self.fold(name):
                self.section(body, name)


class GUNFEEL_PT_moveset_character(_Part):
    bl_label = "Character"

    def draw(self, context: Context | None) -> None:
        self.form(self.layout, SETTINGS)
        for name in ("resources", "regen", "reactions", "event_types"):
            if body := self.fold(name):
                self.section(body, name)
        for group in ("input", "overlap"):
            if body := self.fold(group):
                self.form(body, SETTINGS, group)
