"""The Feel panel's fields: a live property for each parameter of the gun, and for each multiplier.

They hang on the scene, whose edits Blender undoes. On the armature, a library override would record
every one of them and replay them over the stored overrides.
"""

import math
import re
import typing
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, Literal

import bpy
import numpy as np
from bpy.types import Object

from ...core.control.conditions import Conditions
from ...core.data.params import Param, label, params_of, shown_unit
from ...core.feel.crosshair import MAX_STATES, AddedState
from ...core.feel.inputs import FireMode
from ...core.feel.profile import Profile
from ...core.maths.curves import NAMED, Curve
from ...core.tuning.entries import SIGHT_FOVS, STATES, Entry, declared_at, value_of
from ...core.tuning.parameters import PARAMETERS, full_title, is_collection, is_numeric, is_within, value_at
from .. import tuning
from ..properties.declared import label_of, live_fields, live_property, property_group
from ..rig.profile import live_base, live_profile
from . import feel_edits
from .overview import scene_armature

FEEL = "feel"
MODES = "fire.modes"
MAX_SIGHTS = 32

_DEFAULTS = Profile()
_GUN_FOV = "ads.gun_fov"
_SIGHT_HELP = "The gun's field of view in this sight; 0 narrows Gun FOV by the sight's zoom"
_FURTHEST_DRAG = 1000  # of a whole number; more can be typed

_SHAPES = {
    "linear": "At a steady rate",
    "instant": "All at once",
    "ease_in": "Slow, then fast",
    "ease_out": "Fast, then slow",
    "ease_in_out": "Slow at both ends",
    "half_life": "Very fast at first, then ever slower",
    "overshoot": "Past the end, and back",
    "eight_x": "One wave: the sideways part of a figure of eight",
    "eight_y": "Two waves: the upward part of a figure of eight",
    "keyed": "Hand-keyed points of your own",
}
# What a menu calls a choice, where its keyword would not do.
_CHOICES = {
    "eight_x": "One Wave",
    "eight_y": "Two Waves",
    "half_life": "Exponential",
    "keyed": "Custom",
    "repeat": "Repeat Last",
    "ray": "Hitscan",
    "clip": "Long Clip",
    "poses": "Three Poses",
    "direct": "Live Motion",
}


def choice_title(choice: str) -> str:
    return _CHOICES.get(choice, label(choice))


def field_name(path: str) -> str:
    return path.replace(".", "__")


def slot_name(mapping: str, index: int, field: str = "") -> str:
    """The name of the field that shows a mapping's entry at this place in the panel's list."""
    return field_name(f"{mapping}.{index}.{field}")


def mode_name(mode: str) -> str:
    return field_name(f"{MODES}.{mode}")


def state_form(index: int) -> str:
    """The name of the form that edits one state.

    Each state has its own refusals, since the top of the panel is out of sight from there.
    """
    return f"{FEEL}.{index}"


def _read(path: str) -> Any:
    return value_of(live_profile(scene_armature(), attachments=False), path)


def _read_base(path: str) -> Any:
    try:
        return value_of(live_base(scene_armature()), path)
    except KeyError:  # a state of the gun's own
        return ()


def _write(path: str, value: Any) -> None:
    if is_within(path, SIGHT_FOVS) or path == _GUN_FOV:
        value = round(value) if value < 1 else value  # a drag from 0 crosses what a profile refuses
    feel_edits.set_value(scene_armature(), path, value)


def _write_shape(path: str, shape: str) -> None:
    if shape != "keyed":
        _write(path, shape)
    elif (curve := _read(path)).name:
        _write(path, Curve(points=curve.editable_points()))


def _write_conditions(path: str, text: str) -> None:
    _write(path, [part.strip() for part in re.split(r"[,，]|\band\b", text) if part.strip()])


def _fields(
    name: str, declared: Param, path: Callable[[], str], form: str = FEEL, key: str = ""
) -> Iterable[tuple[str, Any]]:
    """The properties for the value at `path()`, which for a slot changes with the list."""
    unit, scale = shown_unit(declared)
    options: dict[str, Any] = {"name": label_of(declared, unit), "titles": _CHOICES}
    read, tooltip = _read, declared.help
    write: Callable[[str, Any], None] = _write
    if declared.low is not None and declared.high is not None:
        suffix = replace(declared, unit=unit).suffix
        low, high = (f"{limit * scale:.10g}{suffix}" for limit in (declared.low, declared.high))
        tooltip = f"{tooltip}.\nFrom {low} to {high}"
    options["description"] = f"{tooltip}.\nYAML: {key}" if key else tooltip
    if declared.type is Curve:
        declared = replace(declared, type=Literal[*NAMED, "keyed"], default=declared.default.name or "keyed")
        read, write, options["tips"] = lambda path: _read(path).name or "keyed", _write_shape, _SHAPES
    elif declared.type is Conditions:
        declared, write = replace(declared, type=str, default=""), _write_conditions
    elif declared.type is int:
        options["soft_max"] = min(declared.high or _FURTHEST_DRAG, _FURTHEST_DRAG)
    elif is_numeric(declared):
        step = _step(declared) * scale
        digits = 0 if unit == "ms" else 1 if unit == "mm" or step >= 1 else 2
        options |= {"step": max(0.01, step * 100), "precision": max(digits, -round(math.log10(step)))}
        options["usual"] = lambda: _read_base(path())
    script_scale = math.radians(1) if unit == "°" else 1
    return live_fields(
        name, form, declared, lambda: read(path()), lambda value: write(path(), value), options, script_scale
    ).items()


def _step(declared: Param) -> float:
    """A power of ten that suits the default's size, or the range's where the default is 0."""
    if declared.name.endswith("gun_fov"):
        return 1.0  # or a click on the arrow would be rounded back to 0
    if declared.unit in ("", "×") and (declared.high or math.inf) <= 100:
        return 0.01
    size = float(np.abs(declared.default).max()) or (declared.high or 100) / 100
    return min(1.0, 10.0 ** (math.floor(math.log10(size)) - 1))


def _parameter_fields() -> Iterator[tuple[str, Any]]:
    for path, declared in PARAMETERS.items():
        if not is_collection(declared):
            usual = replace(declared, default=value_at(_DEFAULTS, path))
            yield from _fields(field_name(path), usual, partial(str, path), key=path)


def _write_mode(mode: str, is_on: bool) -> None:
    """Keeps the selector's order, and goes back to the profile's along with the profile's modes."""
    modes, usual = [each for each in _read(MODES) if each != mode] + [mode] * is_on, _read_base(MODES)
    starting = _read("fire.mode")
    _write(MODES, usual if {starting, *modes} == {starting, *usual} else modes)


def _mode_fields() -> Iterator[tuple[str, Any]]:
    def has(mode: str) -> bool:
        return mode in _read("fire.choices")

    for mode in typing.get_args(FireMode):
        toggle = Param(mode, bool, False, PARAMETERS[MODES].help)
        yield mode_name(mode), live_property(FEEL, toggle, partial(has, mode), partial(_write_mode, mode))


def _sight_fields() -> Iterator[tuple[str, Any]]:
    def path(index: int) -> str:
        return Entry(SIGHT_FOVS, feel_edits.sight_names(scene_armature())[index]).path

    declared = replace(declared_at(Entry(SIGHT_FOVS, "").path), help=_SIGHT_HELP, label="Gun FOV")
    for index in range(MAX_SIGHTS):
        yield from _fields(slot_name(SIGHT_FOVS, index), declared, partial(path, index))


def _state_fields(index: int) -> Iterator[tuple[str, Any]]:
    def name() -> str:
        return list(_read(STATES))[index]

    def path(field: str) -> str:
        return Entry(STATES, name(), field).path

    def rename(new: str) -> None:
        feel_edits.rename_state(scene_armature(), name(), new)

    title = Param("name", str, "", "What this state is called")
    yield slot_name(STATES, index), live_property(state_form(index), title, name, rename)
    for field, declared in params_of(AddedState).items():
        yield from _fields(slot_name(STATES, index, field), declared, partial(path, field), state_form(index))


def _opened_attachment() -> Object:
    scene = bpy.context.scene
    return scene.objects[scene.gunfeel_factors.attachment]


def _factor_field(path: str) -> Any:
    tooltip = f"While this attachment is fitted, it multiplies this:\n{PARAMETERS[path].help}"
    return live_property(
        FEEL,
        Param(path, float, 1.0, tooltip, low=0),
        lambda: tuning.multipliers_of(_opened_attachment()).get(path, 1.0),
        lambda factor: tuning.set_multiplier(_opened_attachment(), path, factor),
        name=full_title(path),
        soft_max=4,
        step=1,
    )


# Blender's properties are fixed when they are registered, so a mapping has a slot for each entry that it
# may come to hold. The recoil pattern has an editor of its own.
GunfeelFeel = property_group(
    "GunfeelFeel",
    dict(chain(_parameter_fields(), _mode_fields(), _sight_fields(), *map(_state_fields, range(MAX_STATES)))),
)
GunfeelFactors = property_group(
    "GunfeelFactors",
    {field_name(path): _factor_field(path) for path, declared in PARAMETERS.items() if is_numeric(declared)}
    | {
        "attachment": bpy.props.StringProperty(description="The attachment whose multipliers the panel shows")
    },
)

GENERATED = (GunfeelFeel, GunfeelFactors)
POINTERS = {
    (bpy.types.Scene, "gunfeel_feel"): GunfeelFeel,
    (bpy.types.Scene, "gunfeel_factors"): GunfeelFactors,
}
