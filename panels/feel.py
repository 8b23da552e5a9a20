"""The Feel panel: the profile that a gun extends, and a sub-panel for each layer."""

from pathlib import PureWindowsPath
from typing import Any

import bpy
from bpy.types import Context, Menu, Object, UILayout

from ..addon import tuning
from ..addon.blender import relations
from ..addon.properties.access import settings_of
from ..addon.rig import profile
from ..addon.ui import curve_editor
from ..addon.ui.feel_fields import FEEL, field_name
from ..addon.ui.overview import overview, scene_armature
from ..addon.ui.translation import CONTEXT, iface
from ..core.data.params import is_group, label, params_of
from ..core.errors import GunfeelError
from ..core.feel.layer import LayerParams
from ..core.feel.presets import preset_names
from ..core.feel.profile import Profile
from ..core.maths.curves import Curve
from ..core.tuning.parameters import PARAMETERS, is_collection, is_within, value_at
from .base import Sidebar, draw_edit_limits, draw_refusal, paragraph, sentence, warn

_LABEL_SHARE = 0.45
_AXES = {"m": ("Right", "Forward", "Up"), "°": ("Yaw", "Pitch", "Roll")}
_SITUATIONS = [name for name in params_of(LayerParams) if name not in ("enabled", "weight")]

# Parameters that are dimmed unless a switch in their layer has one of these values.
NEEDS: list[tuple[str, tuple[Any, ...], tuple[str, ...]]] = [
    ("ads.view", ("third_person",), ("third_person_offset", "swap_at")),
    ("fire.mode", ("burst",), ("burst_count", "burst_pause")),
    ("fire.mode", ("bolt",), ("bolt_time", "bolt_blend")),
    ("recoil.mode", ("pattern", "hip_only"), ("pattern", "pattern_end")),
    ("recoil.mode", ("hip_only",), ("camera_share", "accurate_shots")),
    ("recoil.recentre", (True,), ("recentre_delay", "recentre_time", "recentre_curve")),
    ("jitter.rule", ("curves",), ("x_curve", "y_curve")),
    ("bullet.kind", ("projectile",), ("speed", "zeroing", "gravity", "drag")),
    ("bullet.kind", ("ray",), ("tracer_speed",)),
]
_RANDOM_KICK = ("recoil.pitch", "recoil.pitch_variation", "recoil.yaw", "recoil.yaw_bias")


def problem_with(gun: Object, attachments: bool = False) -> str:
    try:
        profile.live_profile(gun, attachments)
    except GunfeelError as error:
        return str(error)
    return ""


def has_effect(feel: Profile, path: str) -> bool:
    if path in _RANDOM_KICK:
        return feel.recoil.mode == "pull_down" or feel.recoil.pattern_end == "random"
    layer, _, name = path.partition(".")
    needs = (
        (switch, values) for switch, values, names in NEEDS if is_within(switch, layer) and name in names
    )
    return all(value_at(feel, switch) in values for switch, values in needs)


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
    bl_order = 30

    def draw(self, context: Context | None) -> None:
        gun = overview().main
        if gun is None:
            paragraph(
                self.layout, overview().problem or "The gun has no armature yet: press Conform.", "INFO"
            )
            return
        draw_edit_limits(self.layout, gun)
        if not overview().is_weapon:
            paragraph(self.layout, "Feel moves only a gun with HP_ bones, which Conform adds.", "INFO")
        layout = self.layout.column()
        layout.enabled = relations.is_editable(gun)
        _draw_base(layout, gun)
        layout.prop(settings_of(gun), "seed")
        _draw_override_count(layout, gun)
        row = self.layout.row(align=True)
        row.operator("gunfeel.feel_report", icon="GRAPH")
        row.menu("GUNFEEL_MT_compare")
        if problem := problem_with(gun, attachments=True):
            warn(self.layout, problem)
        draw_refusal(self.layout, FEEL)


def _draw_base(layout: UILayout, gun: Object) -> None:
    stored = settings_of(gun).profile
    is_preset = stored in preset_names()
    row = layout.row(align=True)
    text = iface(label(stored)) if is_preset else PureWindowsPath(stored).name or iface("None")
    row.menu("GUNFEEL_MT_presets", text=text, icon="PRESET" if is_preset else "FILE_TEXT", translate=False)
    row.operator("gunfeel.load_profile", text="", icon="FILEBROWSER")
    row.operator("gunfeel.save_profile", text="", icon="FILE_TICK")
    if not is_preset:
        layout.prop(settings_of(gun), "profile", text="")


def _draw_override_count(layout: UILayout, gun: Object) -> None:
    """Draws the count even at 0, or the first override would push its slider out from under the mouse."""
    try:
        count = len(tuning.overrides_of(gun))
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
    """Holds the layers' panels. It starts closed, so that the panels below are within reach."""

    bl_label = "Layers"

    def draw(self, context: Context | None) -> None:
        pass


class LayerSection(FeelSection):
    bl_parent_id = "GUNFEEL_PT_feel_layers"
    layer = ""

    def draw_header(self, context: Context | None) -> None:
        self.layout.enabled = relations.is_editable(scene_armature())
        if f"{self.layer}.enabled" in PARAMETERS:
            self.layout.prop(context.scene.gunfeel_feel, field_name(f"{self.layer}.enabled"), text="")
        else:
            self.layout.label(icon="BLANK1")

    def draw_header_preset(self, context: Context | None) -> None:
        gun = scene_armature()
        if count := sum(is_within(path, self.layer) for path in tuning.overrides_of(gun)):
            row = self.layout.row()
            row.enabled = relations.is_editable(gun)
            button = row.operator("gunfeel.revert_feel", text=str(count), icon="LOOP_BACK", emboss=False)
            button.path = self.layer

    def draw(self, context: Context | None) -> None:
        rows = _Rows(scene_armature())
        declared = params_of(Profile)[self.layer]
        paragraph(self.layout, sentence(declared.help))
        layout = self.layout.column(align=True)
        layout.enabled = relations.is_editable(rows.gun)
        layout.active = getattr(value_at(rows.feel, self.layer), "enabled", True)
        rows.draw_group(layout, self.layer, declared.type)


class _Rows:
    """Draws parameters, each with a revert button where the gun overrides it."""

    def __init__(self, gun: Object) -> None:
        self.gun = gun
        self.feel = profile.live_profile(gun, attachments=False)
        self.overridden = tuning.overrides_of(gun)
        self.fields = bpy.context.scene.gunfeel_feel

    def draw_group(self, layout: UILayout, group: str, declaration: Any) -> None:
        params = params_of(declaration)
        situations = _SITUATIONS if issubclass(declaration, LayerParams) else []
        for name, declared in params.items():
            if is_group(declared.type):
                layout.separator()
                paragraph(layout, declared.help)
                self.draw_group(layout, f"{group}.{name}", declared.type)
                layout.separator()
            elif name not in ("enabled", *situations):
                self._draw_parameter(layout, f"{group}.{name}")
        if situations:
            layout.separator()
            layout.label(text="Strength by situation", text_ctxt=CONTEXT)
        for name in situations:
            self._draw_parameter(layout, f"{group}.{name}")

    def _draw_parameter(self, layout: UILayout, path: str) -> None:
        declared, name, value = PARAMETERS[path], field_name(path), value_at(self.feel, path)
        row = layout.row()
        cell = row.column(align=True)
        cell.active = has_effect(self.feel, path)
        if path == "recoil.pattern":
            text = iface("Edit {count} Kicks" if len(value) > 1 else "Edit 1 Kick", count=len(value))
            _labelled(cell, "Pattern").operator("gunfeel.edit_pattern", text=text, translate=False)
        elif is_collection(declared):
            _labelled(cell, label(declared.name)).label(text=", ".join(value), translate=False)
        elif isinstance(value, Curve):
            choice = _labelled(cell, label(declared.name))
            choice.prop(self.fields, name, text="")
            is_open = curve_editor.widget(self.gun, path) is not None
            choice.operator("gunfeel.edit_curve", text="", icon="FCURVE", depress=is_open).path = path
        elif isinstance(value, str):
            _labelled(cell, label(declared.name)).prop(self.fields, name, text="")
        elif isinstance(value, tuple):
            cell.label(text=self.fields.bl_rna.properties[name].name, text_ctxt=CONTEXT)
            for index, axis in enumerate(_AXES[declared.unit]):
                cell.prop(self.fields, name, index=index, text=axis, text_ctxt=CONTEXT)
            layout.separator()
        else:
            cell.prop(self.fields, name)
        if path in self.overridden:
            row.operator("gunfeel.revert_feel", text="", icon="LOOP_BACK", emboss=False).path = path
        else:
            row.label(icon="BLANK1")
        if node := curve_editor.widget(self.gun, path):
            _draw_widget(layout.box(), node, declared.help)


def _labelled(layout: UILayout, text: str) -> UILayout:
    split = layout.split(factor=_LABEL_SHARE, align=True)
    split.label(text=text, text_ctxt=CONTEXT)
    return split.row(align=True)


def _draw_widget(layout: UILayout, node: bpy.types.ShaderNodeFloatCurve, meaning: str) -> None:
    curve_editor.watch()
    mapping = node.mapping
    paragraph(layout, sentence(meaning))
    paragraph(
        layout,
        iface("X: 0 to 1    Y: {low:.3g} to {high:.3g}", low=mapping.clip_min_y, high=mapping.clip_max_y),
    )
    layout.template_curve_mapping(node, "mapping")


def _layer_section(order: int, layer: str) -> type:
    members = {"layer": layer, "bl_label": label(layer), "bl_order": order}
    return type(f"GUNFEEL_PT_feel_{layer}", (LayerSection,), members)


GENERATED = [_layer_section(order, layer) for order, layer in enumerate(params_of(Profile))]
