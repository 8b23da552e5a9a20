"""Keeps the editors in step with Blender, which sends no notice when a marker or a name changes."""

import bpy
from bpy.types import Action

from .. import markers
from ..blender import cache
from ..blender.editors import is_operator_running, redraw
from ..rig import renames
from . import event_forms, swings

_DURING_A_DRAG = 0.1  # seconds between looks at whether it is over


def watch() -> None:
    """Schedules `catch_up` if it is needed. The editors call this as they draw, when data may not change."""
    if bpy.app.timers.is_registered(tick):
        return
    if event_forms.wants_forms() or any(map(markers.needs_settling, _active_actions())):
        bpy.app.timers.register(tick)


def watch_scene() -> None:
    """Schedules `catch_up` after a rename or a change to a swing. The editors call this as they draw."""
    if not bpy.app.timers.is_registered(tick) and (renames.is_behind() or swings.is_behind()):
        bpy.app.timers.register(tick)


def catch_up() -> None:
    """Stores what was done to the markers and to names, and makes the forms and samples that panels want."""
    changed = event_forms.add_wanted_forms()
    if renames.is_behind():
        renames.follow_renames()
        changed = True
    for action in _active_actions():
        changed |= markers.settle(action)
    if swings.is_behind():
        swings.sample()
        changed = True
    if changed:
        cache.note_change()
        redraw()


def _active_actions() -> set[Action]:
    layers = (bpy.context.view_layer, *(window.view_layer for window in bpy.context.window_manager.windows))
    actives = (layer.objects.active for layer in layers if layer)
    playing = (obj.animation_data.action for obj in actives if obj and obj.animation_data)
    return {action for action in playing if action}


def tick() -> float | None:
    # A drag may yet be cancelled, and holds pointers to its markers.
    if is_operator_running("MARKER_OT", "TRANSFORM_OT"):
        return _DURING_A_DRAG
    catch_up()
    return None
