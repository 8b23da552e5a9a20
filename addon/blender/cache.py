"""Keeps slow results between redraws. They hold names, never Blender data, which undo would free."""

import functools
from collections.abc import Callable
from typing import TypeVar

import bpy

Result = TypeVar("Result")

_kept: dict[object, tuple[object, object]] = {}
_changes = 0


def cached(stamp: Callable[..., object]) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Keeps a function's last result until `stamp`, called with the same arguments, gives something else."""

    def decorate(compute: Callable[..., Result]) -> Callable[..., Result]:
        @functools.wraps(compute)
        def lookup(*arguments: object) -> Result:
            now = stamp(*arguments)
            if compute not in _kept or _kept[compute][0] != now:
                _kept[compute] = now, compute(*arguments)
            return _kept[compute][1]  # type: ignore[return-value]

        return lookup

    return decorate


def scene_stamp(*names: object) -> object:
    """The stamp of a result that any change to the scene or its actions may outdate."""
    # Handlers do not run between a script's steps, so objects and actions are counted too.
    scene = bpy.context.scene
    return _changes, scene.name_full, len(scene.objects), len(bpy.data.actions), names


def note_change(_owner: object = None, _context: object = None) -> None:
    """Changes `scene_stamp`. It is also a property's `update`, which must have two arguments."""
    global _changes
    _changes += 1


def after_update(_: object, depsgraph: bpy.types.Depsgraph) -> None:
    # Dragging a bone or an object changes none of these.
    has_changed = depsgraph.id_type_updated
    if has_changed("ACTION") or has_changed("COLLECTION") or has_changed("SCENE"):
        note_change()


def clear(*_: object) -> None:
    _kept.clear()
