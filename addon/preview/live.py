"""The one running preview: its timer, its drawing in a viewport, and every way in which it ends."""

import time
import traceback
from contextlib import ExitStack
from typing import Any, NamedTuple

import bpy

from ...core.errors import GunfeelError
from ...core.preview.settings import Options
from ...core.preview.takes import AnyTake
from ...devices.controls import Handling
from ...devices.mapping import load_map
from ..blender import paths
from ..blender.editors import main_region, redraw
from ..properties.preview import chosen, preview_settings
from ..rig.rig import find_rig
from ..ui import hearing, results
from .render import Renderer
from .session import Session
from .shelf import shelf

_TICK = 1 / 120
_NARROWEST = 4 / 3

Box = tuple[int, int, int, int]  # left, bottom, width, height


class Viewport(NamedTuple):
    window: bpy.types.Window
    area: bpy.types.Area
    region: bpy.types.Region

    @property
    def room(self) -> Box:
        """The part of the region that no header or sidebar covers, in the window's pixels."""
        main = self.region
        left, bottom, right, top = main.x, main.y, main.x + main.width, main.y + main.height
        for region in self.area.regions:
            if (
                region.type in ("TOOLS", "UI", "HEADER", "TOOL_HEADER")
                and min(region.width, region.height) > 1
            ):
                left = max(left, region.x + region.width) if region.alignment == "LEFT" else left
                right = min(right, region.x) if region.alignment == "RIGHT" else right
                bottom = max(bottom, region.y + region.height) if region.alignment == "BOTTOM" else bottom
                top = min(top, region.y) if region.alignment == "TOP" else top
        return left, bottom, max(right - left, 16), max(top - bottom, 16)

    @property
    def box(self) -> Box:
        """Where the picture goes: the middle of that room, at no narrower a shape than a game's screen."""
        left, bottom, width, room = self.room
        height = min(room, round(width / _NARROWEST))
        return left, bottom + (room - height) // 2, width, height


class Live:
    def __init__(self, session: Session, space: bpy.types.SpaceView3D) -> None:
        self.session = session
        self.has_mouse = False
        self.listens_from: float | None = 0.0  # when to start the listener; None while it runs
        self.cleanup = ExitStack()
        self._space, self._scene = space.as_pointer(), bpy.context.scene.session_uid
        self._ticked = time.perf_counter()
        self._renderer: Renderer | None = None
        self._failure: Exception | None = None

    def viewport(self) -> Viewport | None:
        """Finds the preview's viewport anew, since areas are split, joined and maximised."""
        for window in bpy.context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D" and area.spaces.active.as_pointer() == self._space:
                    return Viewport(window, area, main_region(area))
        return None

    def tick(self) -> None:
        if self._failure:
            raise self._failure
        session, viewport, now = self.session, self.viewport(), time.perf_counter()
        if viewport is None or viewport.window.scene.session_uid != self._scene:
            raise GunfeelError("Its viewport was closed, or now shows another scene.")
        session.options, session.handling = chosen(Options), chosen(Handling)
        was_recording = session.is_recording
        with bpy.context.temp_override(window=viewport.window, area=viewport.area, region=viewport.region):
            session.tick(now - self._ticked)
            hearing.play(viewport.window.scene, session.due)
            if self.listens_from is not None and now >= self.listens_from:
                bpy.ops.gunfeel.preview_listen("INVOKE_DEFAULT")  # type: ignore[attr-defined]
        self._ticked = now
        changed = self.shelve() or was_recording != session.is_recording
        (viewport.area if changed else viewport.region).tag_redraw()

    def shelve(self) -> bool:
        take, self.session.take = self.session.take, None
        if take:
            shelf.put(take, "take")
        return take is not None

    def draw(self) -> None:
        viewport = self.viewport()
        if self._failure or viewport is None or bpy.context.region != viewport.region:
            return
        (left, bottom, width, height), region, session = viewport.box, viewport.region, self.session
        is_idle = not (self.has_mouse or session.looping or session.controls.on_pad)
        try:
            self._renderer = self._renderer or Renderer()
            picture = session.picture(width / height, "Click here to play with the mouse" * is_idle)
            self._renderer.blank(region.width, region.height)
            self._renderer.draw(
                picture, (left - region.x, bottom - region.y, width, height), 1 + session.options.smooth_edges
            )
        except Exception as error:
            self._failure = error  # a handler cannot remove itself, so the next tick does


current: Live | None = None


def start(space: bpy.types.SpaceView3D, looping: AnyTake | None = None) -> Live:
    global current
    stop()
    stored = preview_settings().input_map
    mapping = load_map(paths.resolve(stored) if stored else "")
    if bpy.context.screen and bpy.context.screen.is_animation_playing:
        bpy.ops.screen.animation_cancel(restore_frame=False)
    live = current = Live(Session(find_rig(), chosen(Options), mapping, looping, chosen(Handling)), space)
    results.last.lines.pop("preview", None)
    live.cleanup.callback(live.shelve)
    live.cleanup.callback(hearing.silence)
    live.cleanup.callback(live.session.close)
    handle = bpy.types.SpaceView3D.draw_handler_add(live.draw, (), "WINDOW", "POST_PIXEL")
    live.cleanup.callback(bpy.types.SpaceView3D.draw_handler_remove, handle, "WINDOW")
    bpy.app.timers.register(tick)
    return live


def stop(reason: str = "") -> None:
    """Stops the preview, and keeps a recording that was under way."""
    _end(reason)
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)


def _end(reason: str) -> None:
    global current
    live, current = current, None
    if live is None:
        return
    if reason:
        results.last.lines["preview"] = [f"The preview stopped. {reason}"]
    live.cleanup.close()
    for window in bpy.context.window_manager.windows if live.has_mouse else ():
        window.cursor_modal_restore()
    redraw()


def tick() -> float | None:
    try:
        if current:
            current.tick()
    except GunfeelError as error:
        _end(str(error))
    except Exception as error:
        traceback.print_exc()
        _end(f"It failed with {error!r}, and the console has more. Your file is as it was.")
    return _TICK if current else None


def before_loading(*_: Any) -> None:
    stop()
