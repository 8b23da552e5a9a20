"""Registers a package's modules with Blender, in the order of their names.

A module may have `CLASSES`, and `POINTERS`: property groups by the type and name that hold them.
"""

import importlib
import pkgutil
from contextlib import ExitStack
from types import ModuleType

import bpy

_registered: dict[str, ExitStack] = {}


def classes_in(package: str) -> list[type]:
    return [cls for module in _modules(package) for cls in getattr(module, "CLASSES", ())]


def register_package(name: str) -> None:
    with ExitStack() as undo:
        # A panel must follow its parent.
        for cls in sorted(classes_in(name), key=lambda cls: bool(getattr(cls, "bl_parent_id", ""))):
            bpy.utils.register_class(cls)
            undo.callback(bpy.utils.unregister_class, cls)
        for module in _modules(name):
            for (holder, attribute), group in getattr(module, "POINTERS", {}).items():
                setattr(
                    holder, attribute, bpy.props.PointerProperty(type=group, override={"LIBRARY_OVERRIDABLE"})
                )
                undo.callback(delattr, holder, attribute)
        _registered[name] = undo.pop_all()


def unregister_package(name: str) -> None:
    if name in _registered:
        _registered.pop(name).close()


def _modules(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return [importlib.import_module(f"{package}.{info.name}") for info in found]
