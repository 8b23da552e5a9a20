"""Keeps the editors in step with Blender, which sends no notice when a marker changes."""

from typing import Any

import bpy
from bpy.types import Action

from .. import markers
from ..blender import cache
from ..blender.editors import redraw
from . import event_forms, live_forms, moveset_forms, subject

_DRAGS = ("MARKER_OT", "TRANSFORM_OT")
_DURING_A_DRAG = 0.1  # seconds between looks at whether it is over


def watch() -> None:
    """For the editors to call as they draw, since a change redraws them, and drawing may not change data."""
    if bpy.app.timers.is_registered(_tick):
        return
    if event_forms.wants_forms() or any(map(markers.needs_settling, _active_actions())):
        bpy.app.timers.register(_tick)


def catch_up() -> None:
    """Stores what was done to the markers that can be edited, and makes the forms that panels want."""
    changed = event_forms.add_wanted_forms()
    for action in _active_actions():
        changed |= markers.settle(action)
    if changed:
        cache.clear()
        redraw()


def _active_actions() -> set[Action]:
    layers = (bpy.context.view_layer, *(window.view_layer for window in bpy.context.window_manager.windows))
    actives = (layer.objects.active for layer in layers if layer)
    playing = (obj.animation_data.action for obj in actives if obj and obj.animation_data)
    return {action for action in playing if action}


def _tick() -> float | None:
    windows = bpy.context.window_manager.windows
    # A drag may yet be cancelled, and holds pointers to its markers.
    if any(op.bl_idname.startswith(_DRAGS) for window in windows for op in window.modal_operators):
        return _DURING_A_DRAG
    catch_up()
    return None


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
    for handlers in _reload_handlers():
        handlers.append(_reloaded)


def unregister() -> None:
    for handlers in _reload_handlers():
        handlers.remove(_reloaded)
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    live_forms.unregister()
    subject.forget()
