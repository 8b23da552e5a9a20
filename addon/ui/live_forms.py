"""Forms made from declared parameters. Their fields store nothing: each reads and writes through its form.

They hang on the scene, so that Blender makes an undo step of each edit.
"""

import contextlib
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from ...core.control.field_text import as_text, from_field, is_list, typing_hint
from ...core.data.params import REQUIRED, Param, label
from ...core.errors import GunfeelError
from ..blender import cache
from ..blender.editors import redraw
from .translation import give_context

_LARGEST = 2**31 - 1

_forms: dict[str, "Form"] = {}
_classes: list[type[bpy.types.PropertyGroup]] = []


@dataclass
class Form:
    key: str
    params: list[Param]
    read: Callable[[str], Any]  # raises LookupError if there is nothing to show
    write: Callable[[str, Any], None]
    suggestions: Mapping[str, Callable[[], Iterable[str]]] = field(default_factory=dict)
    error: str = ""  # why the last edit was refused

    @property
    def fields(self) -> bpy.types.PropertyGroup:
        return getattr(bpy.context.scene.gunfeel_forms, self.key)

    def field_name(self, parameter: str) -> str:
        """A project's parameter may have a name that Blender refuses or uses itself."""
        index = [declared.name for declared in self.params].index(parameter)
        is_plain = parameter.isascii() and parameter.replace("_", "").isalnum() and len(parameter) < 50
        return f"the_{parameter}" if is_plain else f"field_{index}"


class GunfeelForms(bpy.types.PropertyGroup):
    pass


def find(key: str) -> Form | None:
    return _forms.get(key)


def add(form: Form) -> None:
    annotations = {form.field_name(declared.name): _field(form, declared) for declared in form.params}
    group = type(f"GunfeelForm_{form.key}", (bpy.types.PropertyGroup,), {"__annotations__": annotations})
    give_context([group])
    bpy.utils.register_class(group)
    _classes.append(group)
    setattr(GunfeelForms, form.key, PointerProperty(type=group))
    _forms[form.key] = form


def classes() -> list[type]:
    return list(_classes)


def clear_errors() -> None:
    for form in _forms.values():
        form.error = ""


def register() -> None:
    bpy.utils.register_class(GunfeelForms)
    bpy.types.Scene.gunfeel_forms = PointerProperty(type=GunfeelForms)


def unregister() -> None:
    del bpy.types.Scene.gunfeel_forms
    while _forms:
        delattr(GunfeelForms, _forms.popitem()[0])
    while _classes:
        bpy.utils.unregister_class(_classes.pop())
    bpy.utils.unregister_class(GunfeelForms)


def _field(form: Form, declared: Param) -> Any:
    kind, name = declared.type, label(declared.name.rsplit(".", 1)[-1])
    choices = typing.get_args(kind) if typing.get_origin(kind) is typing.Literal else ()
    default = "" if declared.default is REQUIRED else declared.default

    def shown(value: Any) -> Any:
        if choices:
            return choices.index(value) if value in choices else 0
        if kind is int:
            return int(min(max(value or 0, -_LARGEST), _LARGEST))
        return kind(value or 0) if kind in (bool, float) else as_text(declared, value)

    def read(_: object) -> Any:
        try:
            return shown(form.read(declared.name))
        except (LookupError, GunfeelError):
            return shown(default)

    def write(_: object, typed: Any) -> None:
        # Blender has rounded a typed number to single precision.
        typed = choices[typed] if choices else float(f"{typed:.6g}") if kind is float else typed
        clear_errors()
        try:
            with contextlib.suppress(LookupError):
                form.write(declared.name, from_field(declared, typed, name))
        except GunfeelError as error:  # Blender would only print it
            form.error = str(error)
        cache.clear()
        redraw()

    unit = f" ({declared.unit})" if declared.unit not in ("", "frames", "fps") else ""
    help_text = declared.help[:1].upper() + declared.help[1:] + typing_hint(declared)
    common: dict[str, Any] = {
        "name": name + unit,
        "description": help_text,
        "get": read,
        "set": write,
        "options": set(),
    }
    if choices:
        return EnumProperty(items=[(c, label(c), "") for c in choices], default=shown(default), **common)
    if kind is bool:
        return BoolProperty(default=shown(default), **common)
    if kind in (int, float):
        ends = {"min": declared.low, "max": declared.high}
        common |= {end: shown(value) for end, value in ends.items() if value is not None}
        if kind is int:
            return IntProperty(default=shown(default), **common)
        return FloatProperty(
            default=shown(default), precision=3, step=1 if declared.unit == "s" else 10, **common
        )
    if suggest := form.suggestions.get(declared.name):
        common |= {
            "search": _search(suggest, is_list(declared)),
            "search_options": {"SUGGESTION"},
        }
    return StringProperty(default=shown(default), **common)


def _search(suggest: Callable[[], Iterable[str]], has_several: bool) -> Callable[..., list[str]]:
    def search(_owner: object, _context: object, text: str) -> list[str]:
        """In a list, only the name after the last comma is completed."""
        before = text.rpartition(",")[0] + ", " if has_several and "," in text else ""
        try:
            return [before + name for name in suggest()]
        except (LookupError, GunfeelError):
            return []

    return search
