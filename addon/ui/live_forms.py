"""Forms made from declared parameters. Their fields store nothing: each reads and writes through its form.

They hang on the scene, so that Blender makes an undo step of each edit.
"""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import bpy

from ...core.control.field_text import as_text, from_field, is_list, typing_hint
from ...core.data.params import REQUIRED, Param, shown_unit
from ...core.errors import GunfeelError
from ..properties.declared import choices_of, label_of, live_fields, property_group
from ..rig.renames import following_renames
from .translation import give_context

# Blender counts a step in hundredths.
_STEPS = {
    "s": {"precision": 3, "step": 1},
    "ms": {"precision": 0, "step": 1000},
    "mm": {"precision": 1, "step": 100},
}

_forms: dict[str, "Form"] = {}
_classes: list[type[bpy.types.PropertyGroup]] = []


@dataclass
class Form:
    """Some parameters, and the functions that read and write them by name."""

    key: str
    params: list[Param]
    read: Callable[[str], Any]  # raises LookupError if there is nothing to show
    write: Callable[[str, Any], None]
    suggestions: Mapping[str, Callable[[], Iterable[str]]] = field(default_factory=dict)

    @property
    def fields(self) -> bpy.types.PropertyGroup:
        return getattr(bpy.context.scene.gunfeel_forms, self.key)

    def field_name(self, parameter: str) -> str:
        """The name of a parameter's property. Blender may refuse the parameter's own, or use it itself."""
        index = [declared.name for declared in self.params].index(parameter)
        is_plain = parameter.isascii() and parameter.replace("_", "").isalnum() and len(parameter) < 50
        return f"the_{parameter}" if is_plain else f"field_{index}"


class GunfeelForms(bpy.types.PropertyGroup):
    pass


def find(key: str) -> Form | None:
    return _forms.get(key)


def add(form: Form) -> None:
    """Registers a form's fields with Blender."""
    fields = {name: made for declared in form.params for name, made in _fields(form, declared).items()}
    group = property_group(f"GunfeelForm_{form.key}", fields)
    give_context([group])
    bpy.utils.register_class(group)
    _classes.append(group)
    setattr(GunfeelForms, form.key, bpy.props.PointerProperty(type=group))
    _forms[form.key] = form


def classes() -> list[type]:
    return list(_classes)


def remove_all() -> None:
    while _forms:
        delattr(GunfeelForms, _forms.popitem()[0])
    while _classes:
        bpy.utils.unregister_class(_classes.pop())


def _fields(form: Form, declared: Param) -> dict[str, Any]:
    # Lists, mappings, curves and optional values are typed as text.
    is_text = declared.type not in (bool, int, float) and not choices_of(declared)
    default = "" if declared.default is REQUIRED else declared.default
    shown = replace(declared, default=default)
    unit = declared.unit if is_text else shown_unit(declared)[0]
    tooltip = declared.help[:1].upper() + declared.help[1:] + typing_hint(declared)
    options: dict[str, Any] = {
        "name": label_of(declared, "" if unit in ("frames", "fps") else unit),
        "description": f"{tooltip}.\nYAML: {declared.name}" if declared.label else tooltip,
    }
    if is_text:
        shown = Param(declared.name, str, as_text(declared, default))
        if suggest := form.suggestions.get(declared.name):
            options |= {"search": _search(suggest, is_list(declared)), "search_options": {"SUGGESTION"}}
            options["update"] = _push_undo
    elif declared.type is float:
        options |= _STEPS.get(unit, {"precision": 3, "step": 10})

    def read() -> Any:
        value = form.read(declared.name)
        return as_text(declared, value) if is_text else value

    def write(typed: Any) -> None:
        # Only text can name a bone or a clip, and a dragged number must be quick.
        with following_renames() if is_text else contextlib.nullcontext():
            form.write(declared.name, from_field(declared, typed, declared.title))

    return live_fields(form.field_name(declared.name), form.key, shown, read, write, options)


def _push_undo(_owner: object, context: bpy.types.Context) -> None:
    """Makes typing in a field with suggestions an undo step. Blender 5.2 makes none for such a field."""
    if bpy.app.version >= (5, 2) and context.area:
        bpy.ops.ed.undo_push(message="Edit Field")


def _search(suggest: Callable[[], Iterable[str]], has_several: bool) -> Callable[..., list[str]]:
    def search(_owner: object, _context: object, text: str) -> list[str]:
        """Suggests names for what has been typed.

        In a list, only the name after the last comma is completed.
        """
        before = text.rpartition(",")[0] + ", " if has_several and "," in text else ""
        try:
            return [before + name for name in suggest()]
        except (LookupError, GunfeelError):
            return []

    return search


POINTERS = {(bpy.types.Scene, "gunfeel_forms"): GunfeelForms}
