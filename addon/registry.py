"""Registers a package's modules with Blender, in the order of their names.

A module may have `CLASSES`, `POINTERS` (property groups by the type and name that hold them), and
`register()` and `unregister()` for handlers and the like.
"""

import importlib
import pkgutil
from contextlib import ExitStack

import bpy

_registered: dict[str, ExitStack] = {}


def register_package(name: str) -> None:
    found = pkgutil.iter_modules(importlib.import_module(name).__path__)
    modules = [importlib.import_module(f"{name}.{info.name}") for info in found]
    classes = [cls for module in modules for cls in getattr(module, "CLASSES", ())]
    with ExitStack() as undo:
        # A panel must follow its parent.
        for cls in sorted(classes, key=lambda cls: bool(getattr(cls, "bl_parent_id", ""))):
            bpy.utils.register_class(cls)
            undo.callback(bpy.utils.unregister_class, cls)
        for module in modules:
            for (holder, attribute), group in getattr(module, "POINTERS", {}).items():
                setattr(
                    holder, attribute, bpy.props.PointerProperty(type=group, override={"LIBRARY_OVERRIDABLE"})
                )
                undo.callback(delattr, holder, attribute)
            if hasattr(module, "register"):
                module.register()
                undo.callback(module.unregister)
        _registered[name] = undo.pop_all()


def unregister_package(name: str) -> None:
    if name in _registered:
        _registered.pop(name).close()
