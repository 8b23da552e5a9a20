"""Results that panels draw, kept until the scene changes. They hold names, never Blender data."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import bpy

Result = TypeVar("Result")

_results: dict[tuple[Any, ...], Any] = {}


def cached(compute: Callable[..., Result]) -> Callable[..., Result]:
    @functools.wraps(compute)
    def lookup(*arguments: Any) -> Result:
        key = (compute, bpy.context.scene.name_full, *arguments)
        if key not in _results:
            _results[key] = compute(*arguments)
        return _results[key]

    return lookup


@bpy.app.handlers.persistent  # type: ignore[misc]
def clear(*_: object) -> None:
    _results.clear()


@bpy.app.handlers.persistent  # type: ignore[misc]
def _after_change(_: object, depsgraph: bpy.types.Depsgraph) -> None:
    # Dragging a bone or an object changes none of these.
    if any(depsgraph.id_type_updated(kind) for kind in ("ACTION", "COLLECTION", "SCENE")):
        clear()


def _handlers() -> list[tuple[Any, Any]]:
    lists = bpy.app.handlers
    reloaded = [(found, clear) for found in (lists.load_post, lists.undo_post, lists.redo_post)]
    return [*reloaded, (lists.depsgraph_update_post, _after_change)]


def register() -> None:
    for handlers, handler in _handlers():
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _handlers():
        handlers.remove(handler)
    clear()
