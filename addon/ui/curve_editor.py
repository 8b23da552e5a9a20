"""Blender's curve widget, open on one of a gun's curves.

An add-on cannot own a curve mapping, so the widget belongs to a node in a hidden group. Nothing uses the
group, so undo keeps it and saving drops it. It remembers the widget and the curve as they were when they
last agreed, which tells which of the two has changed, after an undo too.
"""

import contextlib
import json
from typing import Any, NamedTuple

import bpy
from bpy.types import CurveMapping, Object, ShaderNodeFloatCurve

from ...core.errors import GunfeelError, InputError
from ...core.maths.curves import MAX_POINTS, Curve
from ...core.tuning.entries import declared_at, value_of
from ..blender.editors import redraw
from ..blender.relations import check_editable
from ..properties.access import settings_of
from ..rig.profile import live_profile
from . import feel_edits

SAMPLES = 129

_GROUP = ".gunfeel curve"
_HANDLES = ("AUTO_CLAMPED", "AUTO", "VECTOR")
_MOST_FITTED = 24  # points whose handles are worth guessing one by one
_HEADROOM = 0.25


class _Write(NamedTuple):
    number: int
    armature: int  # its session_uid
    before: str
    after: str


_last_write: list[_Write] = []


def open_editor(armature: Object, path: str) -> None:
    check_editable(armature)
    if declared_at(path).type is not Curve:
        raise InputError(f"{path} is not a curve. Name one such as sway.curve.")
    try:
        curve = _stored(armature, path)
    except KeyError as error:
        raise InputError(f"There is no crosshair state {error}. Name one of the gun's.") from error
    group = _group() or bpy.data.node_groups.new(_GROUP, "ShaderNodeTree")  # type: ignore[arg-type]
    if not group.nodes:
        group.nodes.new("ShaderNodeFloatCurve")
    group["armature"], group["path"] = armature.name, path
    _show(group, curve)


def close_editor() -> None:
    sync()
    if group := _group():
        group["path"] = ""


def widget(armature: Object, path: str) -> ShaderNodeFloatCurve | None:
    """The node whose `mapping` is open on this curve."""
    group = _group()
    is_open = group and (group.get("armature"), group.get("path")) == (armature.name, path)
    return group.nodes[0] if is_open else None


def watch() -> None:
    """Schedules `sync` if it is needed. The widget sends no notice, so the panel calls this as it draws."""
    if not bpy.app.timers.is_registered(sync) and _changed_side():
        bpy.app.timers.register(sync)


def sync() -> None:
    """Stores what was dragged in the widget, or shows there a curve that changed elsewhere."""
    side = _changed_side()
    if not side:
        return
    group: Any = _group()
    armature, path = bpy.context.scene.objects[group["armature"]], group["path"]
    if side == "widget":
        with contextlib.suppress(GunfeelError, ValueError):
            before = settings_of(armature).overrides
            feel_edits.set_value(armature, path, _sampled(group.nodes[0].mapping))
            group["writes"] = group.get("writes", 0) + 1
            _last_write[:] = [
                _Write(group["writes"], armature.session_uid, before, settings_of(armature).overrides)
            ]
            _agree(group, _stored(armature, path))
    # A curve that was refused, for too many points, say, goes back to the stored one.
    if _changed_side():
        _show(group, _stored(armature, path))
    redraw()


def after_undo(*_: object) -> None:
    """Takes back a click in the widget. It is stored after its undo step, so Blender's undo misses it."""
    group = _group()
    if _last_write and _last_write[0].number > (group.get("writes", 0) if group else 0):
        write = _last_write.pop()
        for obj in bpy.data.objects:
            if obj.session_uid == write.armature and settings_of(obj).overrides == write.after:
                settings_of(obj).overrides = write.before
    sync()


def _stored(armature: Object, path: str) -> Curve:
    return value_of(live_profile(armature, attachments=False), path)


def _group() -> Any:
    return bpy.data.node_groups.get((_GROUP, None))


def _changed_side() -> str:
    group = _group()
    armature = group and group.get("path") and bpy.context.scene.objects.get(group["armature"])
    if not armature:
        return ""
    try:
        curve = _stored(armature, group["path"])
    except (GunfeelError, KeyError):  # its state may have been removed
        return ""
    if _state(group.nodes[0].mapping) != group["widget"]:
        return "widget"
    return "curve" if json.dumps(curve.to_data()) != group["curve"] else ""


def _agree(group: Any, curve: Curve) -> None:
    group["widget"], group["curve"] = _state(group.nodes[0].mapping), json.dumps(curve.to_data())


def _state(mapping: CurveMapping) -> str:
    return repr(
        [mapping.extend, *((point.location[:], point.handle_type) for point in mapping.curves[0].points)]
    )


def _table(mapping: CurveMapping) -> list[float]:
    mapping.initialize()
    return [mapping.evaluate(mapping.curves[0], index / (SAMPLES - 1)) for index in range(SAMPLES)]


def _sampled(mapping: CurveMapping) -> Curve:
    """The widget's curve as points and samples. The solver needs samples, since its spline differs."""
    places = (point.location[:] for point in mapping.curves[0].points[: MAX_POINTS + 1])
    points = sorted((round(min(max(x, 0), 1), 5), round(y, 5)) for x, y in places)
    return Curve(points=tuple(points), table=tuple(round(y, 5) for y in _table(mapping)))


def _show(group: Any, curve: Curve) -> None:
    mapping, places = group.nodes[0].mapping, curve.editable_points()
    wanted = [curve(index / (SAMPLES - 1)) for index in range(SAMPLES)]
    heights = [*wanted, *(y for _, y in places)]
    mapping.clip_min_y = min(round(min(heights)), 0, min(heights) + _HEADROOM) - _HEADROOM
    mapping.clip_max_y = max(round(max(heights)), 1, max(heights) - _HEADROOM) + _HEADROOM
    mapping.clip_min_x, mapping.clip_max_x, mapping.use_clip, mapping.extend = 0, 1, True, "HORIZONTAL"
    points = mapping.curves[0].points
    while len(points) > max(2, len(places)):
        points.remove(points[1])
    while len(points) < len(places):
        points.new(0.5, 0.5)
    for point, place in zip(points, places, strict=True):
        point.location, point.select = place, False
    _fit_handles(mapping, wanted)
    mapping.reset_view()
    _agree(group, curve)


def _fit_handles(mapping: CurveMapping, wanted: list[float]) -> None:
    """Gives each point the handle type that best restores the shape, since a curve stores none."""

    def misfit(indices: range, handle: Any) -> float:
        for index in indices:
            mapping.curves[0].points[index].handle_type = handle
        mapping.update()
        return sum(abs(got - y) for got, y in zip(_table(mapping), wanted, strict=True))

    mapping.update()
    count = len(mapping.curves[0].points)
    singles = [range(index, index + 1) for index in range(count)] if count <= _MOST_FITTED else []
    for indices in (range(count), *singles, *singles):
        misfits = {handle: round(misfit(indices, handle), 3) for handle in _HANDLES}
        misfit(indices, min(_HANDLES, key=misfits.__getitem__))
