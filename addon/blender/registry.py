"""Registers a package's modules with Blender, in the order of their names.

Each Blender class that a module defines is registered, unless it is another's base. A module may also have
`GENERATED`, classes that it makes in code, and `POINTERS`, property groups by the place that holds each.
"""

import importlib
import pkgutil
from contextlib import ExitStack
from types import ModuleType

import bpy

_registered: dict[str, ExitStack] = {}


def classes_in(package: str) -> list[type]:
    return [cls for module in _modules(package) for cls in classes_of(module)]


def classes_of(module: ModuleType) -> list[type]:
    own = [cls for cls in vars(module).values() if getattr(cls, "__module__", "") == module.__name__]
    # Not by `bl_rna`: reading it from a class that was once registered crashes 4.2.
    structs = [cls for cls in own if isinstance(cls, type) and issubclass(cls, bpy.types.bpy_struct)]
    leaves = [cls for cls in structs if not cls.__subclasses__()]
    return [*leaves, *getattr(module, "GENERATED", ())]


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
