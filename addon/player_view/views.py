"""The viewports that are in Player View: switching them on and off, and keeping them at the player's eye.

Only a viewport's own settings change, and they are put back for as long as the file is being saved.
"""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Area

from ...core.errors import GunfeelError, InputError, suggest
from ...core.feel.inputs import Take
from ...core.framing.screen import ASPECTS
from ...core.preview.feel_track import HIP, STANCES, FeelTrack
from ...core.rig import names
from ..blender import cache
from ..blender.editors import is_operator_running, main_region, redraw
from ..preview.live import Viewport
from ..properties.access import settings_of
from ..properties.preview import player_view_settings
from ..ui import results
from ..ui.overview import overview, scene_armature
from ..ui.viewport import show_bones_again
from . import borrowed
from .gun import Gun
from .view import View

_LOOK_EVERY = 0.2  # seconds, for the changes of which Blender sends no notice

_views: dict[int, View] = {}  # by the address of the viewport's space, which outlives its area
_gun: Gun | None = None
_scene = 0
_looked: tuple[float, object] = 0.0, None  # when the file was last looked at, and its stamp then
_is_busy = False
problem = ""  # why the latest change to the gun is not shown


def switch_on(area: Area, place: str = "") -> None:
    """Puts a 3D viewport in Player View, looking from "hip", "sprint", "wall" or a sight.

    A take decides for itself where to look from, so naming a place sets such a Feel to Standing Still.
    """
    global _gun, _scene, problem
    if area.type != "VIEW_3D":
        raise InputError("Player View needs a 3D Viewport.")
    space, settings = _space(area), player_view_settings()
    if space.region_quadviews:
        raise InputError("Player View needs a single view. Switch off Quad View, or split the area instead.")
    if place and place not in (choices := places()):
        raise InputError(f"There is no stance or sight '{place[:60]}'. {suggest(place, choices)}")
    if _scene != bpy.context.scene.session_uid:
        switch_all_off()
    gun = _gun or Gun()
    if place and settings.feel == "take":
        settings.feel = "still"
    view = view_in(area)
    track = FeelTrack(gun.performance(place or (view.track.performance.place if view else HIP)))
    _gun, _scene, problem = gun, bpy.context.scene.session_uid, ""
    results.last.lines.pop("player_view", None)
    if view:
        view.track = track
    else:
        show_bones_again()
        _views[space.as_pointer()] = View(space, track)
        borrowed.take_over(space)
    if not bpy.app.timers.is_registered(tick):
        bpy.app.timers.register(tick)
    refresh()


def switch_off(area: Area) -> None:
    """Ends Player View in a viewport, which is then as it was before."""
    if is_on(area):
        _end([_space(area).as_pointer()])


def switch_all_off(*_: object) -> None:
    _end(list(_views))


def view_in(area: Area | None) -> View | None:
    return _views.get(_space(area).as_pointer()) if _views and area and area.type == "VIEW_3D" else None


def is_on(area: Area | None) -> bool:
    return view_in(area) is not None


def place_in(area: Area | None) -> str:
    """The stance or sight that a viewport looks from. Empty if it is off, or if a take or a bake decides."""
    view = view_in(area)
    if view is None or _gun is None or _gun.holds_stance or isinstance(view.track.performance.feel, Take):
        return ""
    return view.track.performance.place


def places() -> list[str]:
    """The stances, and the sights of the scene's gun."""
    return list(dict.fromkeys((*STANCES, *names.sights(scene_armature().data.bones.keys()))))


def shots(frame: float) -> list[float]:
    """The shots of the feel that is shown, as `FeelTrack.shots` gives them."""
    return next((view.track.shots(frame) for view in _views.values()), [])


def has_own_feel() -> bool:
    """Whether the clip on the timeline is itself feel, such as a bake, so that none is added."""
    return bool(_gun and _gun.has_own_feel)


def aspect() -> float:
    """The chosen screen's width over its height."""
    return ASPECTS[player_view_settings().aspect]


def near_plane() -> float:
    """The chosen near plane, in metres."""
    return player_view_settings().near / 1000


def refresh() -> None:
    """Takes in every change to the gun and the settings now. The timer does so by itself, in a window."""
    with _guarded():
        _follow_screens()
        _follow_file()
        _show()


def tick() -> float | None:
    """Runs between Blender's events and its drawing, so a nudge of the view is undone before it shows."""
    with _guarded():
        is_edited = _looked[1] != _stamp() and not _is_dragging()
        is_due = is_edited or time.monotonic() > _looked[0] + _LOOK_EVERY
        if is_due or any(view.is_off_its_mark(viewport) for view, viewport in _visible()):
            _follow_screens()
            if is_due:
                _follow_file()
            _show(only_changed=True)
    return 0.0 if _views else None


def after_update(scene: Any, depsgraph: bpy.types.Depsgraph) -> None:
    """Follows a new frame or pose. A render's frames, and those of the sampler's own scene, do not count."""
    if _views and not _is_busy and scene.session_uid == _scene and depsgraph.mode == "VIEWPORT":
        with _guarded():
            _show()


def before_saving(*_: object) -> None:
    _follow_screens()
    for space in _spaces():
        if view := _views.get(space.as_pointer()):
            view.while_saving = borrowed.read(space)
            borrowed.write(space, view.own)


def after_saving(*_: object) -> None:
    for space in _spaces():
        if (view := _views.get(space.as_pointer())) and view.while_saving:
            borrowed.write(space, view.while_saving)
            view.while_saving = None


@contextmanager
def _guarded() -> Iterator[None]:
    """Ends Player View if anything fails, and says why in its panel."""
    global _is_busy
    _is_busy = True
    try:
        yield
    except GunfeelError as error:
        _end(list(_views), str(error))
    except Exception as error:
        traceback.print_exc()
        _end(list(_views), f"It failed with {error!r}, and the console has more. Your file is as it was.")
    finally:
        _is_busy = False


def _show(only_changed: bool = False) -> None:
    for view, viewport in _visible():
        if _gun and (not only_changed or view.is_off_its_mark(viewport)):
            view.show(viewport, _gun)


def _follow_file() -> None:
    """Brings the gun and each view's feel up to date. A broken profile leaves the last good one."""
    global _looked, problem
    if _gun and (window := next((viewport.window for _, viewport in _visible()), None)):
        with bpy.context.temp_override(window=window):
            if overview().main is None:  # Blender sends no notice of an object's new name
                cache.note_change()
            if not overview().is_weapon:
                raise GunfeelError(
                    overview().problem or "The scene no longer has a gun that Conform has set up."
                )
            before, problem = problem, ""
            try:
                _gun.follow(may_stage=not (_is_dragging() or scene_armature().mode == "EDIT"))
                for view in _views.values():
                    _renew(view, _gun)
            except GunfeelError as error:
                problem = str(error)
            if problem != before:
                redraw()
    if _looked[1] != (stamp := _stamp()):
        for view in _views.values():
            view.shown = None
    _looked = time.monotonic(), stamp


def _renew(view: View, gun: Gun) -> None:
    place = view.track.performance.place
    is_there = place in STANCES or any(sight.name == place for sight in gun.geometry.sights)
    performance = gun.performance(place if is_there else HIP)
    if performance != view.track.performance:
        view.track, view.shown = FeelTrack(performance), None


def _is_dragging() -> bool:
    """Whether bones or keys are being dragged. The drag holds on to the rig, which must be left alone."""
    return is_operator_running("TRANSFORM_OT", "POSE_OT")


def _follow_screens() -> None:
    """Lets go of viewports that were closed or given other work, and frees the copies of those that stay."""
    spaces = {space.as_pointer(): space for space in _spaces()} if _views else {}
    marks = {view.distance: view for view in _views.values()}
    for address, space in spaces.items():
        if address not in _views and (original := marks.get(space.region_3d.view_distance)):
            borrowed.write(space, original.own)
    _end([address for address in _views if address not in spaces])
    for view, viewport in list(_visible()):
        space = _space(viewport.area)
        if space.region_quadviews:
            for side in space.region_quadviews:
                side.view_location = view.own["region_3d.view_location"]
                side.view_distance = view.own["region_3d.view_distance"]
            _end([space.as_pointer()], "It needs a single view, and Quad View was switched on.")
        elif space.region_3d.view_perspective == "CAMERA" and not view.while_saving:
            view.own["region_3d.view_perspective"] = "CAMERA"
            _end([space.as_pointer()])
        elif viewport.window.scene.session_uid != _scene:
            _end([space.as_pointer()], "Its window now shows another scene.")


def _end(addresses: list[int], reason: str = "") -> None:
    global _gun
    ended = {address: _views.pop(address) for address in addresses}
    if not ended:
        return
    for space in _spaces():
        if view := ended.get(space.as_pointer()):
            borrowed.write(space, view.own)
    _gun = _gun if _views else None
    if reason:
        results.last.lines["player_view"] = [f"Player View stopped. {reason}"]
    redraw()


def _visible() -> Iterator[tuple[View, Viewport]]:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if view := view_in(area):
                yield view, Viewport(window, area, main_region(area))


def _spaces() -> Iterator[Any]:
    """Every 3D viewport's space, also those of other workspaces and of areas that now show another editor."""
    areas = (area for screen in bpy.data.screens for area in screen.areas)
    return (space for area in areas for space in area.spaces if space.type == "VIEW_3D")


def _space(area: Area) -> Any:
    return area.spaces.active


def _stamp() -> object:
    """A value that changes with most edits to the file. It is cheap enough to read on every tick."""
    armature = _gun and bpy.context.scene.objects.get(_gun.armature)
    return cache.scene_stamp(), armature and settings_of(armature).overrides
