"""The Feel panel's fields: a live property for each parameter of the gun, and for each multiplier.

They hang on the scene, whose edits Blender undoes. On the armature, a library override would record
every one of them and replay them over the stored overrides.
"""

import math
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import bpy
import numpy as np
from bpy.types import Object

from ...core.data.params import Param, label
from ...core.feel.profile import Profile
from ...core.maths.curves import NAMED, Curve
from ...core.tuning.parameters import PARAMETERS, is_collection, is_numeric, value_at
from .. import tuning
from ..properties.declared import label_of, live_property, property_group
from ..rig.profile import live_base, live_profile
from .overview import scene_armature

FEEL = "feel"

# Units that Blender shows itself: the subtype, and Blender's number for one of ours. Its lengths follow
# the scene's unit scale, which a profile's metres do not, so those are named in the label.
_NATIVE = {"°": ("ANGLE", math.radians(1)), "s": ("TIME_ABSOLUTE", 1.0)}
_DEFAULTS = Profile()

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


def field_name(path: str) -> str:
    return path.replace(".", "__")


def _read(path: str) -> Any:
    return value_at(live_profile(scene_armature(), attachments=False), path)


def _read_base(path: str) -> Any:
    return value_at(live_base(scene_armature()), path)


def _write(path: str, value: Any) -> None:
    tuning.set_value(scene_armature(), path, value)


def _read_shape(path: str) -> str:
    return _read(path).name or "keyed"


def _write_shape(path: str, shape: str) -> None:
    if shape != "keyed":
        _write(path, shape)
    elif (curve := _read(path)).name:
        _write(path, Curve(points=curve.editable_points()))


def _field(path: str) -> Any:
    declared = replace(PARAMETERS[path], default=value_at(_DEFAULTS, path))
    options: dict[str, Any] = {"name": label_of(declared, ("×", "rpm", *_NATIVE))}
    if declared.low is not None and declared.high is not None:
        low, high = (f"{limit:g}{declared.suffix}" for limit in (declared.low, declared.high))
        options["description"] = f"{declared.help}.\nFrom {low} to {high}"
    if declared.type is Curve:
        shape = replace(declared, type=Literal[*NAMED, "keyed"], default=declared.default.name or "keyed")
        read, write = partial(_read_shape, path), partial(_write_shape, path)
        return live_property(FEEL, shape, read, write, tips=_SHAPES, **options)
    if is_numeric(declared) and declared.type is not int:
        subtype, scale = _NATIVE.get(declared.unit, ("NONE", 1.0))
        step = _step(declared)
        options |= {"step": max(0.01, step * 100), "precision": max(2, -round(math.log10(step)))}
        options |= {"scale": scale, "usual": partial(_read_base, path)}
        if declared.type is float:
            options["subtype"] = subtype
        elif subtype == "ANGLE":
            options["unit"] = "ROTATION"
    return live_property(FEEL, declared, partial(_read, path), partial(_write, path), **options)


def _step(declared: Param) -> float:
    """A power of ten that suits the default's size, or the range's where the default is 0."""
    if declared.unit in ("", "×") and (declared.high or math.inf) <= 100:
        return 0.01
    size = float(np.abs(declared.default).max()) or (declared.high or 100) / 100
    return min(1.0, 10.0 ** (math.floor(math.log10(size)) - 1))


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
        name=label(path),
        soft_max=4,
        step=1,
    )


GunfeelFeel = property_group(
    "GunfeelFeel",
    {field_name(path): _field(path) for path, declared in PARAMETERS.items() if not is_collection(declared)},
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
