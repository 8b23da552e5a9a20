"""Which of Blender's events a preview takes, and which it leaves to the interface."""

import time
from typing import Any

import bpy
from bpy.types import Event

from . import live
from .live import Live

# Blender does not autosave while a modal operator runs, so the listener steps aside now and then.
_SHIFT, _BREAK = 30.0, 0.1
_EDGE = 8  # pixels, where the edges of regions are dragged
_MOVES = ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE")


class Listener:
    """Takes the events over the picture while the mouse is free, or they would edit the hidden scene."""

    def __init__(self, preview: Live) -> None:
        self.preview, self._until = preview, time.perf_counter() + _SHIFT
        preview.listens_from = None

    def hear(self, event: Event) -> set[Any]:
        preview, viewport = self.preview, self.preview.viewport()
        if preview is not live.current or viewport is None:
            return {"CANCELLED", "PASS_THROUGH"}
        if event.type.startswith("TIMER"):
            if time.perf_counter() < self._until or preview.has_mouse:
                return {"PASS_THROUGH"}
            preview.listens_from = time.perf_counter() + _BREAK
            return {"CANCELLED", "PASS_THROUGH"}
        if (event.type, event.value) == ("ESC", "PRESS"):
            live.stop()
            return {"CANCELLED"}
        left, bottom, width, height = viewport.room
        controls, key = preview.session.controls, event.type.lower()
        is_over = (
            _EDGE < event.mouse_x - left < width - _EDGE and _EDGE < event.mouse_y - bottom < height - _EDGE
        )
        if not is_over or event.type == "WINDOW_DEACTIVATE":
            controls.release_keys()
            return {"PASS_THROUGH"}
        if event.value == "RELEASE":
            controls.key(key, False)
        elif event.type in _MOVES or _is_for_blender(event, controls.uses(key)):
            return {"PASS_THROUGH"}
        elif event.value == "PRESS" and not event.is_repeat:
            if not (key == "leftmouse" or key in controls.bindings["free_mouse"]):
                controls.key(key, True)
            elif not preview.session.looping:
                with bpy.context.temp_override(area=viewport.area, region=viewport.region):
                    bpy.ops.gunfeel.preview_grab("INVOKE_DEFAULT")  # type: ignore[attr-defined]
        return {"RUNNING_MODAL"}


class Grab:
    """Takes every event while the mouse looks and shoots."""

    def __init__(self, preview: Live, window: bpy.types.Window, event: Event) -> None:
        self.preview, self._window = preview, window
        self._pointer = event.mouse_x, event.mouse_y
        preview.has_mouse = True
        window.cursor_modal_set("NONE")
        if not bpy.context.preferences.inputs.use_mouse_continuous:
            preview.session.say(
                "To turn all the way round, switch on Continuous Grab in Preferences > Input."
            )

    def hear(self, event: Event) -> set[Any]:
        preview, controls, key = self.preview, self.preview.session.controls, event.type.lower()
        if preview is not live.current:
            return {"CANCELLED", "PASS_THROUGH"}
        is_press = event.value == "PRESS" and not event.is_repeat
        if event.type.startswith("TIMER"):
            return {"PASS_THROUGH"}
        if event.type in _MOVES:
            before, self._pointer = self._pointer, (event.mouse_x, event.mouse_y)
            controls.mouse(event.mouse_x - before[0], event.mouse_y - before[1])
        elif is_press and event.type == "ESC":
            live.stop()
            return {"CANCELLED"}
        elif event.type == "WINDOW_DEACTIVATE" or (is_press and key in controls.bindings["free_mouse"]):
            controls.release_keys()
            preview.has_mouse = False
            self._window.cursor_modal_restore()
            return {"CANCELLED"}
        elif is_press or event.value == "RELEASE":
            controls.key(key, is_press)
        return {"RUNNING_MODAL"}


def _is_for_blender(event: Event, is_mapped: bool) -> bool:
    """Whether to leave a key to Blender: save, open, quit, undo, maximise and the sidebar."""
    if event.ctrl or event.oskey:
        return event.type in ("S", "O", "N", "Q", "Z", "SPACE")
    return event.type == "N" and not is_mapped
