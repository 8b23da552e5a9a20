"""Draws each camera's line of view, the aim points, the muzzle and the grip over the viewport."""

from typing import Any

import blf
import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from ..addon.properties.access import settings_of
from ..addon.ui.overview import overview
from ..addon.ui.translation import iface
from ..core.rig import names
from .rig import sight_label

_IRON, _OTHER, _POINT = (0.35, 1.0, 0.45, 1.0), (0.35, 0.75, 1.0, 1.0), (1.0, 0.8, 0.25, 1.0)
_LABELS = {names.MUZZLE: "Muzzle", names.HP_ROOT: "Grip"}

_handles: list[Any] = []


def _draw() -> None:
    context = bpy.context
    is_wanted = settings_of(context.scene).show_sight_line and context.space_data.overlay.show_overlays
    main = overview().main if is_wanted and overview().is_weapon else None
    if (
        not (main and main.visible_get())
        or main.mode == "EDIT"
        or context.region_data.view_perspective == "CAMERA"
    ):
        return
    worlds = {
        bone.name: main.matrix_world @ bone.matrix
        for bone in main.pose.bones
        if names.is_spec_bone(bone.name)
    }
    for bone, label in _LABELS.items():
        if bone in worlds:
            _mark(worlds[bone].translation, iface(label), _POINT)
    eyes: list[Vector] = []
    for sight, (camera, aim) in names.sights(worlds).items():
        eye, target = worlds[camera].translation, worlds[aim].translation
        # Without a scope, the optical camera sits on the iron one.
        if all((eye - other).length > 1e-4 * (target - eye).length for other in eyes):
            colour = _OTHER if eyes else _IRON
            _line(eye, eye + worlds[camera].col[1].xyz.normalized() * (target - eye).length * 1.25, colour)
            _mark(eye, iface("{sight} eye", sight=sight_label(sight)), colour)
            _mark(target, iface("{sight} aim", sight=sight_label(sight)), colour)
            eyes.append(eye)


def _on_screen(point: Vector) -> Vector | None:
    return location_3d_to_region_2d(bpy.context.region, bpy.context.region_data, point)


def _line(start: Vector, end: Vector, colour: tuple[float, ...]) -> None:
    # In pieces, so that the part in front of the viewer shows when the rest is behind.
    points = [_on_screen(start.lerp(end, step / 16)) for step in range(17)]
    _strip([point for point in points if point], colour)


def _mark(point: Vector, label: str, colour: tuple[float, ...]) -> None:
    if centre := _on_screen(point):
        size = 5 * bpy.context.preferences.system.ui_scale
        _strip(
            [centre + Vector(corner) * size for corner in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))], colour
        )
        blf.size(0, 2.4 * size)
        blf.color(0, *colour)
        blf.enable(0, blf.SHADOW)
        blf.shadow(0, 6, 0, 0, 0, 1)
        blf.position(0, centre.x + 1.5 * size, centre.y + size * (1.2 if colour != _POINT else -3), 0)
        blf.draw(0, label)
        blf.disable(0, blf.SHADOW)


def _strip(points: list[Vector], colour: tuple[float, ...]) -> None:
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", 1.5 * bpy.context.preferences.system.ui_scale)
    shader.uniform_float("color", colour)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "LINE_STRIP", {"pos": [point.to_3d() for point in points]}).draw(shader)
    gpu.state.blend_set("NONE")


def register() -> None:
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
