"""A Blender property for each parameter. They store nothing: each reads and writes the panel's gun.

They hang on the scene, whose edits Blender undoes. On the armature, a library override would record
every one of them and replay them over the stored overrides.
"""

import contextlib
import math
import typing
from collections.abc import Callable, Iterable
from typing import Any, Literal

import bpy
import numpy as np
from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    StringProperty,
)
from bpy.types import Object

from ...core.data.params import Param, label
from ...core.errors import GunfeelError
from ...core.feel.profile import Profile
from ...core.maths.curves import NAMED, Curve
from ...core.tuning.parameters import PARAMETERS, is_numeric, value_at
from .. import tuning
from ..blender.editors import redraw
from ..rig.profile import live_base, live_profile
from .overview import overview

# Units that Blender shows itself: the subtype, and Blender's number for one of ours. Its lengths follow
# the scene's unit scale, which a profile's metres do not, so those are named in the label.
_NATIVE: dict[str, tuple[Any, float]] = {"°": ("ANGLE", math.radians(1)), "s": ("TIME_ABSOLUTE", 1.0)}
_DEFAULTS = Profile()
_HAND_KEYED = len(NAMED)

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
}


def field_name(path: str) -> str:
    return path.replace(".", "__")


def tuned_gun() -> Object | None:
    return overview().main


def opened_attachment() -> Object | None:
    scene = bpy.context.scene
    return scene.objects.get(scene.gunfeel_factors.attachment)


def _read(path: str, of_base: bool = False) -> Any:
    # Blender can only print what a getter or setter raises. The panel shows these errors instead.
    with contextlib.suppress(GunfeelError):
        if gun := tuned_gun():
            return value_at(live_base(gun) if of_base else live_profile(gun, attachments=False), path)
    return value_at(_DEFAULTS, path)


def _write(path: str, value: Any) -> None:
    with contextlib.suppress(GunfeelError):
        if gun := tuned_gun():
            tuning.set_value(gun, path, value)


def _typed(number: float, known: Iterable[float] = ()) -> float:
    """The number that the user typed, before Blender rounded it to single precision."""
    return next((old for old in known if math.isclose(number, old, rel_tol=2e-7)), float(f"{number:.6g}"))


def _tooltip(declared: Param) -> str:
    if declared.low is None or declared.high is None:
        return declared.help
    return f"{declared.help}.\nFrom {declared.low:g}{declared.suffix} to {declared.high:g}{declared.suffix}"


def _field(path: str, declared: Param) -> Any:
    """None for the recoil pattern, which has an editor of its own."""
    kind, name = declared.type, label(declared.name)
    if declared.unit not in ("", "×", "rpm", *_NATIVE):
        name += f" ({declared.unit})"
    common = {"name": name, "description": _tooltip(declared), "options": set(), "update": redraw}
    default = value_at(_DEFAULTS, path)
    plain = {"default": default, "get": lambda _: _read(path), "set": lambda _, value: _write(path, value)}
    if kind is bool:
        return BoolProperty(**common, **plain)
    if kind is int:
        return IntProperty(**common, **plain, **_limits(declared, int))
    if kind is Curve:
        return _curve_field(path, default, common)
    if typing.get_origin(kind) is Literal:
        return _choice_field(path, typing.get_args(kind), default, common)
    if kind is float or set(typing.get_args(kind)) == {float}:
        return _float_field(path, declared, default, common)
    return None


def _limits(declared: Param, convert: Callable[[float], Any]) -> dict[str, Any]:
    limits = {"min": declared.low, "max": declared.high}
    return {key: convert(limit) for key, limit in limits.items() if limit is not None}


def _float_field(path: str, declared: Param, default: Any, common: dict[str, Any]) -> Any:
    subtype, factor = _NATIVE.get(declared.unit, ("NONE", 1.0))
    is_vector = isinstance(default, tuple)

    def shown(value: Any) -> Any:
        return [number * factor for number in value] if is_vector else value * factor

    def store(_: object, value: Any) -> None:
        # A cancelled drag, and the untouched parts of a vector, come back rounded: they keep their digits.
        known = np.ravel([_read(path), _read(path, of_base=True)]).tolist()
        numbers = [
            _typed(number, known) for number in np.clip(np.ravel(value) / factor, declared.low, declared.high)
        ]
        _write(path, numbers if is_vector else numbers[0])

    step = _step(declared, default)
    options = common | _limits(declared, lambda limit: limit * factor)
    options |= {"default": shown(default), "get": lambda _: shown(_read(path)), "set": store}
    options |= {"step": max(0.01, step * 100), "precision": max(2, -round(math.log10(step)))}
    if is_vector:
        return FloatVectorProperty(
            **options, size=len(default), unit="ROTATION" if subtype == "ANGLE" else "NONE"
        )
    return FloatProperty(**options, subtype=subtype)


def _step(declared: Param, default: Any) -> float:
    """A power of ten that suits the default's size, or the range's where the default is 0."""
    if declared.unit in ("", "×") and (declared.high or math.inf) <= 100:
        return 0.01
    size = float(np.abs(default).max()) or (declared.high or 100) / 100
    return min(1.0, 10.0 ** (math.floor(math.log10(size)) - 1))


def _choice_field(path: str, words: tuple[str, ...], default: str, common: dict[str, Any]) -> Any:
    return EnumProperty(
        **common,
        items=[(word, label(word), "") for word in words],
        default=default,
        get=lambda _: words.index(_read(path)),
        set=lambda _, index: _write(path, words[index]),
    )


def _curve_field(path: str, default: Curve, common: dict[str, Any]) -> Any:
    names = list(NAMED)

    def shape(_: object) -> int:
        name = _read(path).name
        return names.index(name) if name else _HAND_KEYED

    def store(_: object, index: int) -> None:
        if index != _HAND_KEYED:
            _write(path, names[index])
        elif (curve := _read(path)).name:
            _write(path, Curve(points=curve.editable_points()))

    items = [(name, label(name), _SHAPES.get(name, "")) for name in names]
    items.append(("keyed", "Keyed", "Hand-keyed points of your own"))
    return EnumProperty(**common, items=items, default=default.name or "keyed", get=shape, set=store)


def _factor_field(path: str, declared: Param) -> Any:
    def factor(_: object) -> float:
        with contextlib.suppress(GunfeelError):
            if attachment := opened_attachment():
                return tuning.multipliers_of(attachment).get(path, 1.0)
        return 1.0

    def store(_: object, value: float) -> None:
        with contextlib.suppress(GunfeelError):
            if attachment := opened_attachment():
                tuning.set_multiplier(attachment, path, _typed(value))

    return FloatProperty(
        name=label(path),
        description=f"While this attachment is fitted, it multiplies this:\n{declared.help}",
        default=1.0,
        min=0,
        soft_max=4,
        step=1,
        options=set(),
        get=factor,
        set=store,
        update=redraw,
    )


def _group(name: str, fields: dict[str, Any]) -> type:
    annotations = {field_name(path): field for path, field in fields.items() if field}
    return type(name, (bpy.types.PropertyGroup,), {"__annotations__": annotations})


GunfeelFeel = _group("GunfeelFeel", {path: _field(path, declared) for path, declared in PARAMETERS.items()})
GunfeelFactors = _group(
    "GunfeelFactors",
    {path: _factor_field(path, declared) for path, declared in PARAMETERS.items() if is_numeric(declared)}
    | {"attachment": StringProperty(description="The attachment whose multipliers the panel shows")},
)
