"""The Feel panel's rows: each parameter's field, with a revert button where the gun overrides it."""

import typing
from collections.abc import Callable, Iterator
from typing import Any

import bpy
from bpy.types import Object, UILayout

from ..addon.properties.declared import drawn_name
from ..addon.rig import profile
from ..addon.ui import curve_editor, feel_edits, feel_search
from ..addon.ui.feel_fields import MAX_SIGHTS, MODES, field_name, mode_name, slot_name, state_form
from ..addon.ui.translation import CONTEXT, iface
from ..core.control.conditions import Conditions
from ..core.data.params import is_group, params_of
from ..core.feel.ads import AdsParams
from ..core.feel.crosshair import FACTS, AddedState, CrosshairParams, CrosshairState
from ..core.feel.fire import FireParams
from ..core.feel.inputs import FireMode
from ..core.feel.layer import LayerParams
from ..core.feel.profile import Profile
from ..core.maths.curves import Curve
from ..core.rig import names
from ..core.tuning.entries import SIGHT_FOVS, STATES, Entry, declared_at, value_of
from ..core.tuning.parameters import MAIN, PARAMETERS, titles_along
from .base import draw_refusal, paragraph, sentence
from .forms import draw_field, labelled
from .rig import sight_label

_BUTTON = 20  # pixels
_PATTERN_BUTTON = 90
_AXES = {"m": ("Right", "Forward", "Up"), "°": ("Yaw", "Pitch", "Roll")}
_SITUATIONS = [name for name in params_of(LayerParams) if name not in ("enabled", "weight")]
# The crosshair's sizes in each unit.
_SIZES = {
    "pixels": ("radius", "bloom", "max_bloom", "cooling"),
    "degrees": ("angle", "bloom_angle", "max_bloom_angle", "cooling_angle"),
}
# New parameters are declared last. These are drawn before the one that is named.
_BEFORE: dict[type, dict[str, str]] = {
    Profile: {"handling": "ads", "sprint": "crosshair", "equip": "crosshair", "wall": "crosshair"}
    | {"ammo": "kickback"},
    AdsParams: {"iron_zoom": "centre", "gun_fov": "centre", "sight_gun_fov": "centre"},
    FireParams: {"modes": "rpm", "buffer": "burst_count"},
    CrosshairParams: {"unit": "standing", "follows_speed": "standing"},
    CrosshairState: {"angle": "radius"},
    AddedState: {"when": "radius", "angle": "time"},
}


def in_order(declaration: type) -> list[str]:
    """The names of a group's parameters, in the panel's order."""
    declared, moved = list(params_of(declaration)), _BEFORE.get(declaration, {})
    return sorted(declared, key=lambda name: (declared.index(moved.get(name, name)), name not in moved))


def paths_in_order(declaration: Any = Profile, prefix: str = "") -> Iterator[str]:
    """Every parameter's path, in the panel's order."""
    for name in in_order(declaration):
        kind = params_of(declaration)[name].type
        yield from paths_in_order(kind, f"{prefix}{name}.") if is_group(kind) else [prefix + name]


def group_title(path: str) -> str:
    """The translated heading for a parameter that is drawn away from its layer's panel."""
    return " · ".join(map(iface, titles_along(path)[:-1]))


def main_title(path: str) -> str:
    """A main value's label, where its own would not do: every layer has a Strength."""
    layer, title = titles_along(path)
    return iface("{layer} Strength (×)", layer=iface(layer)) if title == "Strength" else ""


def is_shown(feel: Profile, path: str) -> bool:
    """Whether a parameter has a row. The crosshair's sizes have one only in its present unit."""
    unused = _SIZES["degrees" if feel.crosshair.unit == "pixels" else "pixels"]
    return not (path.startswith("crosshair.") and path.rpartition(".")[2] in unused)


class Rows:
    """Draws a gun's parameters, dimmed where `has_effect` says that they have none."""

    def __init__(self, gun: Object, has_effect: Callable[[Profile, str], bool]) -> None:
        self.gun = gun
        self.feel = profile.live_profile(gun, attachments=False)
        self.has_effect = has_effect
        self.overridden = feel_edits.overridden(gun)
        self.fields = bpy.context.scene.gunfeel_feel

    def draw_main(self, layout: UILayout) -> None:
        for path in MAIN:
            if text := main_title(path):
                self._cell(layout, path).prop(self.fields, field_name(path), text=text, translate=False)
            else:
                self.draw_parameter(layout, path)

    def draw_matches(self, layout: UILayout, query: str) -> bool:
        """Draws what a search finds, under each layer's name, and says whether there was any."""
        heading = ""
        for path in paths_in_order():
            if feel_search.matches(path, query):
                if heading != (heading := group_title(path)):
                    layout.separator()
                    layout.label(text=heading, translate=False)
                if is_shown(self.feel, path):
                    self.draw_parameter(layout, path)
                else:
                    self._draw_field(layout, path, field_name(path))
        return bool(heading)

    def draw_group(self, layout: UILayout, group: str, declaration: Any) -> None:
        params = params_of(declaration)
        situations = _SITUATIONS if issubclass(declaration, LayerParams) else []
        for name in in_order(declaration):
            if is_group(params[name].type):
                layout.separator()
                paragraph(layout, params[name].help)
                self.draw_group(layout, f"{group}.{name}", params[name].type)
                layout.separator()
            elif name not in ("enabled", *situations):
                self.draw_parameter(layout, f"{group}.{name}")
        if situations:
            layout.separator()
            layout.label(text="Strength by situation", text_ctxt=CONTEXT)
        for name in situations:
            self.draw_parameter(layout, f"{group}.{name}")

    def draw_parameter(self, layout: UILayout, path: str) -> None:
        lists = {MODES: self._draw_modes, SIGHT_FOVS: self._draw_sights, STATES: self._draw_states}
        if path in lists:
            lists[path](layout)
        elif is_shown(self.feel, path):
            self._draw_field(layout, path, field_name(path))

    def _cell(self, layout: UILayout, path: str) -> UILayout:
        """Adds a row that ends in the path's revert button, and returns the room before that."""
        row = layout.row()
        cell = row.column(align=True)
        cell.active = path.endswith(".enabled") or (
            self.has_effect(self.feel, path) and is_shown(self.feel, path)
        )
        if path in self.overridden:
            row.operator("gunfeel.revert_feel", text="", icon="LOOP_BACK", emboss=False).path = path
        else:
            row.label(icon="BLANK1")
        return cell

    def _draw_field(self, layout: UILayout, path: str, name: str) -> None:
        declared, value, cell = declared_at(path), value_of(self.feel, path), self._cell(layout, path)
        name = drawn_name(self.fields, name)
        if path == "recoil.pattern":
            text = iface("Edit {count} Kicks" if len(value) > 1 else "Edit 1 Kick", count=len(value))
            room = labelled(cell, iface(declared.title), _PATTERN_BUTTON, _BUTTON)
            room.operator("gunfeel.edit_pattern", text=text, translate=False)
        elif isinstance(value, Curve):
            choice = draw_field(cell, self.fields, name, beside=_BUTTON, button=_BUTTON)
            is_open = curve_editor.widget(self.gun, path) is not None
            choice.operator("gunfeel.edit_curve", text="", icon="FCURVE", depress=is_open).path = path
        elif isinstance(value, Conditions):
            cell.label(text=declared.title, text_ctxt=CONTEXT)
            cell.prop(self.fields, name, text="", placeholder=iface("Off: type a condition"), translate=False)
        elif isinstance(value, tuple):
            cell.label(text=self.fields.bl_rna.properties[name].name, text_ctxt=CONTEXT)
            for index, axis in enumerate(_AXES[declared.unit]):
                cell.prop(self.fields, name, index=index, text=axis, text_ctxt=CONTEXT)
            layout.separator()
        else:
            draw_field(cell, self.fields, name, beside=_BUTTON)
        if node := curve_editor.widget(self.gun, path):
            _draw_widget(layout.box(), node, declared.help)

    def _draw_modes(self, layout: UILayout) -> None:
        layout.label(text=PARAMETERS[MODES].title, text_ctxt=CONTEXT)
        toggles = self._cell(layout, MODES).row(align=True)
        for mode in typing.get_args(FireMode):
            toggle = toggles.row(align=True)
            toggle.enabled = mode != self.feel.fire.mode  # the starting mode is always there
            toggle.prop(self.fields, mode_name(mode), toggle=True)
        layout.separator()

    def _draw_sights(self, layout: UILayout) -> None:
        layout.label(text=PARAMETERS[SIGHT_FOVS].title, text_ctxt=CONTEXT)
        on_rig = names.sights(self.gun.data.bones.keys())
        for index, sight in enumerate(feel_edits.sight_names(self.gun)[:MAX_SIGHTS]):
            cell, text = self._cell(layout, Entry(SIGHT_FOVS, sight).path), sight_label(sight)
            if sight not in on_rig:
                cell.active = False
                cell.label(text=iface("{sight} (not on this rig)", sight=text), translate=False)
            name = drawn_name(self.fields, slot_name(SIGHT_FOVS, index))
            cell.prop(self.fields, name, text=f"{text} (°)", translate=False)
        layout.separator()

    def _draw_states(self, layout: UILayout) -> None:
        layout.separator()
        paragraph(layout, PARAMETERS[STATES].help)
        for index, name in enumerate(self.feel.crosshair.states):
            self._draw_state(layout.box().column(align=True), index, name)
            layout.separator()
        layout.operator("gunfeel.add_crosshair_state", icon="ADD")
        if self.feel.crosshair.states:
            layout.separator()
            text = "Put commas between conditions: {facts}, speed > 0.5. Any may follow 'not'."
            paragraph(layout, iface(text, facts=", ".join(FACTS)))

    def _draw_state(self, layout: UILayout, index: int, name: str) -> None:
        """A state that is off shows only its name and its empty condition."""
        is_on = bool(self.feel.crosshair.states[name].when)
        header = layout.row()
        header.prop(self.fields, slot_name(STATES, index), text="")
        if is_on or not feel_edits.is_inherited(self.gun, name):
            header.operator("gunfeel.remove_crosshair_state", text="", icon="X", emboss=False).state = name
        else:
            header.label(icon="BLANK1")
        layout.separator()
        for field in in_order(AddedState) if is_on else ["when"]:
            if is_shown(self.feel, path := Entry(STATES, name, field).path):
                self._draw_field(layout, path, slot_name(STATES, index, field))
        draw_refusal(layout, state_form(index))


def _draw_widget(layout: UILayout, node: bpy.types.ShaderNodeFloatCurve, meaning: str) -> None:
    curve_editor.watch()
    mapping = node.mapping
    paragraph(layout, sentence(meaning))
    paragraph(
        layout,
        iface("X: 0 to 1    Y: {low:.3g} to {high:.3g}", low=mapping.clip_min_y, high=mapping.clip_max_y),
    )
    layout.template_curve_mapping(node, "mapping")
