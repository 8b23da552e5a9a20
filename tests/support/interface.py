"""What scripts can rely on, as plain data that can be compared with a release's."""

import argparse
import importlib
import inspect

import bpy
from gunfeel.cli.main import _parser


def commands():
    """Each command's flags and how many values each takes, and its other arguments in order."""
    (choice,) = (a for a in _parser("gunfeel", "")._actions if isinstance(a, argparse._SubParsersAction))
    return {
        name: {
            "flags": {flag: str(a.nargs) for a in parser._actions for flag in a.option_strings},
            "required": [a.option_strings[-1] for a in parser._actions if a.option_strings and a.required],
            "arguments": [str(a.nargs) for a in parser._actions if not a.option_strings],
        }
        for name, parser in choice.choices.items()
    }


def member(dotted):
    """What a name such as `gunfeel.api:Rig.clip` stands for."""
    module, _, names = dotted.partition(":")
    found = importlib.import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


def parameters(function):
    """Each as `name`, `name=default` or, where it cannot be given by position, `*name=default`."""

    def text(parameter):
        is_plain = isinstance(parameter.default, bool | int | float | str | None)
        default = f"={parameter.default!r}" if is_plain else "=…"
        star = "*" * (parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD))
        is_optional = parameter.default is not parameter.empty or "VAR" in parameter.kind.name
        return star + parameter.name + default * is_optional

    return [text(parameter) for parameter in inspect.signature(function).parameters.values()]


def properties(rna):
    """Each one's type. For a choice, the numbers that a .blend stores; for a group, its own properties."""

    def described(prop):
        if prop.type == "ENUM":
            return {item.identifier: item.value for item in prop.enum_items}
        is_ours = prop.type in ("POINTER", "COLLECTION") and prop.fixed_type.identifier.startswith("Gunfeel")
        return properties(prop.fixed_type) if is_ours else prop.type

    return {prop.identifier: described(prop) for prop in rna.properties if prop.is_runtime}


def operator(name):
    return properties(getattr(bpy.ops.gunfeel, name).get_rna_type())


def stored(owner):
    return properties(getattr(bpy.types, owner).bl_rna)
