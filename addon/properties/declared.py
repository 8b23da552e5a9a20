"""Makes a Blender property from a declared parameter.

A stored property keeps its own value, which Blender holds within the declared range. A live one stores
nothing: it reads and writes through two functions. When its writer refuses an edit, nothing changes and
`refusals` holds the reason, for the panel to show until the next edit, undo or load.

No field has one of Blender's units. Blender shows those as s or ms, and as m, cm or feet, by the value and
the scene, but reads a bare number in a unit of its own. So a field is a plain number, with its unit in
its label.
"""

import math
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import bpy
import numpy as np
from bpy import props

from ...core.data.params import Param, label, shown_unit
from ...core.errors import GunfeelError
from ..blender import cache
from ..blender.editors import redraw

_LARGEST = 2**31 - 1
_MAKERS: dict[type, Callable[..., Any]] = {
    bool: props.BoolProperty,
    int: props.IntProperty,
    float: props.FloatProperty,
    str: props.StringProperty,
}

refusals: dict[str, str] = {}  # by form


def forget_refusals(*_: object) -> None:
    refusals.clear()


def property_group(name: str, fields: Mapping[str, Any]) -> Any:
    """A PropertyGroup class with these properties."""
    return type(name, (bpy.types.PropertyGroup,), {"__annotations__": dict(fields)})


def choices_of(declared: Param) -> tuple[str, ...]:
    return typing.get_args(declared.type) if typing.get_origin(declared.type) is typing.Literal else ()


def label_of(declared: Param, unit: str) -> str:
    return f"{declared.title} ({unit})" if unit else declared.title


def stored_property(
    declared: Param,
    tips: Mapping[str, str] = {},
    scale: float = 1,
    titles: Mapping[str, str] = {},
    **options: Any,
) -> Any:
    """A property with the parameter's label, tooltip, default and range, unless `options` give others.

    `tips` and `titles` describe and name its choices. `scale` is its number for one of the parameter's units.
    """
    default = _for_blender(declared, declared.default, scale)
    options = {
        "name": label_of(declared, declared.unit),
        "description": declared.help,
        "default": default,
    } | options
    if choices := choices_of(declared):
        return props.EnumProperty(
            items=[(c, titles.get(c, label(c)), tips.get(c, "")) for c in choices], **options
        )
    for end, limit in (("min", declared.low), ("max", declared.high)):
        if limit is not None:
            options[end] = _for_blender(declared, limit, scale)
    if isinstance(default, tuple):
        return props.FloatVectorProperty(size=len(default), **options)
    return _MAKERS[declared.type](**options)


def live_property(
    form: str,
    declared: Param,
    read: Callable[[], Any],
    write: Callable[[Any], None],
    usual: Callable[[], Any] = tuple,
    scale: float = 1,
    **options: Any,
) -> Any:
    """A property that shows `read()` and passes edits to `write`.

    Either raises LookupError when there is nothing to edit. `usual()` gives a value that an edit may
    return to, and which then keeps all its digits.
    """
    choices = choices_of(declared)

    def current() -> Any:
        try:
            return read()
        except (LookupError, GunfeelError):
            return declared.default

    def get(_: object) -> Any:
        return _for_blender(declared, current(), scale)

    def store(_: object, value: Any) -> None:
        forget_refusals()
        try:
            if choices:
                value = choices[value]
            elif not isinstance(value, int | str):
                known = np.append(current() or 0, usual()).tolist()
                numbers = [_typed(declared, number / scale, known) for number in np.ravel(value).tolist()]
                value = numbers[0] if declared.type is float else numbers
            write(value)
        except LookupError:
            pass
        except GunfeelError as error:  # Blender would only print it
            refusals[form] = str(error)
        cache.note_change()
        redraw()

    return stored_property(declared, scale=scale, get=get, set=store, options=set(), **options)


def live_fields(
    name: str,
    form: str,
    declared: Param,
    read: Callable[[], Any],
    write: Callable[[Any], None],
    options: Mapping[str, Any],
    script_scale: float = 1,
) -> dict[str, Any]:
    """A parameter's live properties by name, one of them in `shown_unit` for a panel to draw.

    The one called `name` keeps the unit that scripts know, which is `script_scale` to the declared one.
    """
    scale = shown_unit(declared)[1]
    shown = live_property(form, declared, read, write, scale=scale, **options)
    if scale == script_scale:
        return {name: shown}
    scripted = live_property(
        form, declared, read, write, options.get("usual", tuple), script_scale, description=""
    )
    return {name: scripted, typed_name(name): shown}


def typed_name(name: str) -> str:
    """The name of a property's twin, which holds the same value in the unit that a panel shows."""
    return f"typed_{name}"


def drawn_name(fields: Any, name: str) -> str:
    """The property that a panel draws for this one: its twin, if it has one."""
    return typed_name(name) if typed_name(name) in fields.bl_rna.properties else name


def _for_blender(declared: Param, value: Any, scale: float) -> Any:
    if choices := choices_of(declared):
        return choices.index(value) if value in choices else 0
    if isinstance(value, tuple | list):
        return tuple(number * scale for number in value)
    if declared.type is int:
        return int(min(max(value or 0, -_LARGEST), _LARGEST))
    if declared.type in (bool, str):
        return declared.type(value)
    return float(value or 0) * scale


def _typed(declared: Param, number: float, known: Iterable[float]) -> float:
    """The number that the user meant, before Blender rounded it to single precision."""
    if declared.low is not None:
        number = max(number, declared.low)
    if declared.high is not None:
        number = min(number, declared.high)
    # A cancelled drag, and the untouched parts of a vector, come back rounded: they keep their digits.
    return next((old for old in known if math.isclose(number, old, rel_tol=2e-7)), float(f"{number:.6g}"))


def preference_changed(_: object, context: bpy.types.Context) -> None:
    """Has Blender save the user's preferences. It is the `update` of a property that is kept there."""
    context.preferences.is_dirty = True
