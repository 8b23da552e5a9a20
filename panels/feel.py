"""The Feel panel: the profile that a gun extends, its main values, a search, and each layer's sub-panel."""

import sys
from collections.abc import Container
from typing import Any

import bpy
from bpy.types import Context, Menu, Object, UILayout

from ..addon.blender import relations
from ..addon.properties.access import settings_of
from ..addon.rig import profile
from ..addon.ui import feel_edits
from ..addon.ui.feel_fields import FEEL, field_name
from ..addon.ui.overview import overview, scene_armature
from ..addon.ui.relevance import shows_feel
from ..addon.ui.translation import iface
from ..core.data.node import keyword
from ..core.data.params import label, params_of
from ..core.errors import GunfeelError
from ..core.feel.presets import preset_names
from ..core.feel.profile import Profile
from ..core.tuning.parameters import PARAMETERS, full_title, is_within, value_at
from .base import Sidebar, draw_edit_limits, draw_refusal, paragraph, sentence, warn
from .feel_rows import Rows, in_order

# Parameters that are dimmed unless a switch in their layer has one of these values, or lists one.
NEEDS: list[tuple[str, Container[Any], tuple[str, ...]]] = [
    ("ads.view", ("third_person",), ("third_person_offset", "swap_at")),
    ("fire.choices", ("burst",), ("burst_count", "burst_pause")),
    ("fire.choices", ("bolt",), ("bolt_time", "bolt_blend")),
    ("recoil.mode", ("pattern", "hip_only"), ("pattern", "pattern_end", "loop_from")),
    ("recoil.pattern_end", ("loop",), ("loop_from",)),
    ("recoil.mode", ("hip_only",), ("camera_share", "accurate_shots")),
    ("recoil.recentre", (True,), ("recentre_delay", "recentre_time", "recentre_curve")),
    ("jitter.rule", ("curves",), ("x_curve", "y_curve")),
    ("bullet.kind", ("projectile",), ("speed", "zeroing", "gravity", "drag")),
    ("bullet.kind", ("ray",), ("tracer_speed",)),
    ("ammo.magazine", range(1, sys.maxsize), ("reserve", "chamber")),
    ("wall.refuses", (True,), ("refuse_at",)),
]
_RANDOM_KICK = ("recoil.pitch", "recoil.pitch_variation", "recoil.yaw", "recoil.yaw_bias")
# These count while their layer is off: the view keeps its width, and the trigger still waits.
_EVEN_WHEN_OFF = ("ads.fov", "ads.gun_fov", "sprint.out_time", "equip.in_time", "equip.out_time")


def problem_with(gun: Object, attachments: bool = False) -> str:
    try:
        profile.live_profile(gun, attachments)
    except GunfeelError as error:
        return str(error)
    return ""


def has_effect(feel: Profile, path: str) -> bool:
    layer, name, *_ = path.split(".")
    if not getattr(value_at(feel, layer), "enabled", True):
        return path in _EVEN_WHEN_OFF
    if path in _RANDOM_KICK:
        return feel.recoil.mode == "pull_down" or feel.recoil.pattern_end == "random"
    needs = (
        (switch, values) for switch, values, names in NEEDS if is_within(switch, layer) and name in names
    )
    return all(_is_among(value_at(feel, switch), values) for switch, values in needs)


def _is_among(setting: Any, values: Container[Any]) -> bool:
    return any(each in values for each in (setting if isinstance(setting, tuple) else [setting]))


class GUNFEEL_MT_presets(Menu):
    bl_label = "Profile"
    bl_description = "The preset or shared file that this gun's feel extends"

    def draw(self, context: Context | None) -> None:
        for name in preset_names():
            self.layout.operator("gunfeel.use_preset", text=label(name)).preset = name
        self.layout.separator()
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("gunfeel.load_profile", text="Shared File…", icon="FILEBROWSER")


class GUNFEEL_MT_compare(Menu):
    bl_label = "Compare"
    bl_description = "Plot this gun beside another profile"

    def draw(self, context: Context | None) -> None:
        self.layout.operator("gunfeel.feel_report", text="Without Its Changes").beside_base = True
        self.layout.separator()
        for name in preset_names():
            self.layout.operator("gunfeel.feel_report", text=label(name)).beside = name
        self.layout.separator()
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("gunfeel.compare_feel", text="File…", icon="FILEBROWSER")


class GUNFEEL_PT_feel(Sidebar):
    bl_label = "Feel"
    page = "tuning"
    bl_order = 40
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return shows_feel()

    def draw(self, context: Context | None) -> None:
        gun = overview().main
        if gun is None:
            paragraph(
                self.layout, overview().problem or "The gun has no armature yet: press Conform.", "INFO"
            )
            return
        draw_edit_limits(self.layout, gun)
        if not overview().is_weapon:
            paragraph(
                self.layout, "Feel moves only a gun that is set up: press Conform in the Rig panel.", "INFO"
            )
        layout = self.layout.column()
        layout.enabled = relations.is_editable(gun)
        _draw_base(layout, gun)
        if not problem_with(gun):
            layout.separator()
            Rows(gun, has_effect).draw_main(layout.column(align=True))
            layout.separator()
        layout.prop(settings_of(gun), "seed")
        _draw_override_count(layout, gun)
        row = self.layout.row(align=True)
        row.operator("gunfeel.feel_report", icon="GRAPH")
        row.menu("GUNFEEL_MT_compare")
        if problem := problem_with(gun, attachments=True):
            warn(self.layout, problem)
        draw_refusal(self.layout, FEEL)


def file_title(stored: str) -> str:
    """A shared profile's file name. Not by pathlib, to which Blender's `//smg.yaml` is a nameless server."""
    return stored.replace("\\", "/").rpartition("/")[2].strip() or iface("None")


def _draw_base(layout: UILayout, gun: Object) -> None:
    stored = settings_of(gun).profile
    is_preset = keyword(stored) in preset_names()
    row = layout.row(align=True)
    text = iface(label(keyword(stored))) if is_preset else file_title(stored)
    row.menu("GUNFEEL_MT_presets", text=text, icon="PRESET" if is_preset else "FILE_TEXT", translate=False)
    row.operator("gunfeel.load_profile", text="", icon="FILEBROWSER")
    row.operator("gunfeel.save_profile", text="", icon="FILE_TICK")
    if not is_preset:
        layout.prop(settings_of(gun), "profile", text="")


def _draw_override_count(layout: UILayout, gun: Object) -> None:
    """Draws the count even at 0, or the first override would push its slider out from under the mouse."""
    try:
        count = len(feel_edits.overridden(gun))
        text = iface({0: "No overrides", 1: "1 override"}.get(count, "{count} overrides"), count=count)
    except GunfeelError:
        text = iface("Unreadable")
    row = layout.row()
    row.enabled = bool(settings_of(gun).overrides)
    row.label(text=text, translate=False)
    row.operator("gunfeel.revert_feel", text="Revert All", icon="LOOP_BACK").path = ""


class FeelSection(Sidebar):
    bl_parent_id = "GUNFEEL_PT_feel"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        gun = overview().main
        return gun is not None and not problem_with(gun)


class GUNFEEL_PT_feel_layers(FeelSection):
    """Holds the search, and the layers' panels or else what the search finds."""

    bl_label = "All Values"

    def draw(self, context: Context | None) -> None:
        search, hint = context.window_manager.gunfeel_search, iface("Search")
        self.layout.prop(search, "feel", text="", icon="VIEWZOOM", placeholder=hint, translate=False)
        if query := _query():
            layout = self.layout.column(align=True)
            layout.enabled = relations.is_editable(scene_armature())
            if not Rows(scene_armature(), has_effect).draw_matches(layout, query):
                paragraph(self.layout, "No value has all of these words.", "INFO")


def _query() -> str:
    return str(bpy.context.window_manager.gunfeel_search.feel).strip()


class LayerSection(FeelSection):
    bl_parent_id = "GUNFEEL_PT_feel_layers"
    layer = ""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return not _query() and super().poll(context)

    def draw_header(self, context: Context | None) -> None:
        self.layout.enabled = relations.is_editable(scene_armature())
        if f"{self.layer}.enabled" in PARAMETERS:
            self.layout.prop(context.scene.gunfeel_feel, field_name(f"{self.layer}.enabled"), text="")
        else:
            self.layout.label(icon="BLANK1")

    def draw_header_preset(self, context: Context | None) -> None:
        gun = scene_armature()
        if count := sum(is_within(path, self.layer) for path in feel_edits.overridden(gun)):
            row = self.layout.row()
            row.enabled = relations.is_editable(gun)
            button = row.operator("gunfeel.revert_feel", text=str(count), icon="LOOP_BACK", emboss=False)
            button.path = self.layer

    def draw(self, context: Context | None) -> None:
        rows = Rows(scene_armature(), has_effect)
        declared = params_of(Profile)[self.layer]
        paragraph(self.layout, sentence(declared.help))
        layout = self.layout.column(align=True)
        layout.enabled = relations.is_editable(rows.gun)
        rows.draw_group(layout, self.layer, declared.type)


def _layer_section(order: int, layer: str) -> type:
    members = {"layer": layer, "bl_label": full_title(layer), "bl_order": order}
    return type(f"GUNFEEL_PT_feel_{layer}", (LayerSection,), members)


GENERATED = [_layer_section(order, layer) for order, layer in enumerate(in_order(Profile))]
