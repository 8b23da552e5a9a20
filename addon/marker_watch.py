"""Keeps the editors in step with Blender, which sends no notice when a marker changes."""

from typing import Any

import bpy

from . import cache, event_forms, live_forms, markers, moveset_forms, subject
from .editors import redraw

INTERVAL = 0.1  # seconds: less than lies between two edits by hand

_DRAGS = ("MARKER_OT", "TRANSFORM_OT")


def catch_up() -> None:
    """Stores what was done to the markers that can be edited, and makes the forms that panels want."""
    windows = bpy.context.window_manager.windows
    # A drag may yet be cancelled, and holds pointers to its markers.
    if any(op.bl_idname.startswith(_DRAGS) for window in windows for op in window.modal_operators):
        return
    changed = event_forms.add_wanted_forms()
    for layer in (bpy.context.view_layer, *(window.view_layer for window in windows)):
        active = layer and layer.objects.active
        if action := active and active.animation_data and active.animation_data.action:
            changed |= markers.settle(action)
    if changed:
        cache.clear()
        redraw()


def _tick() -> float:
    catch_up()
    return INTERVAL


@bpy.app.handlers.persistent  # type: ignore[misc]
def _reloaded(*_: object) -> None:
    subject.forget()
    live_forms.clear_errors()


def _reload_handlers() -> tuple[Any, ...]:
    return bpy.app.handlers.load_post, bpy.app.handlers.undo_post, bpy.app.handlers.redo_post


def register() -> None:
    live_forms.register()
    event_forms.register()
    moveset_forms.register()
    bpy.app.timers.register(_tick, persistent=True)
    for handlers in _reload_handlers():
        handlers.append(_reloaded)


def unregister() -> None:
    for handlers in _reload_handlers():
        handlers.remove(_reloaded)
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    live_forms.unregister()
    subject.forget()
