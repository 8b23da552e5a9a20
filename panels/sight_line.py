"""Draws each camera's line of view, the aim points, the muzzle and the grip over the viewport."""

from typing import Any

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ..addon.player_view import views
from ..addon.properties.access import settings_of
from ..addon.ui import drawing
from ..addon.ui.overview import overview
from ..addon.ui.translation import iface
from ..core.rig import names
from .rig import sight_label

_IRON, _OTHER, _POINT = (0.35, 1.0, 0.45, 1.0), (0.35, 0.75, 1.0, 1.0), (1.0, 0.8, 0.25, 1.0)
_LABELS = {names.MUZZLE: "Muzzle", names.HP_ROOT: "Grip"}


def draw() -> None:
    context = bpy.context
    is_wanted = settings_of(context.scene).show_sight_line and context.space_data.overlay.show_overlays
    main = overview().main if is_wanted and overview().is_weapon else None
    is_looking_through = context.region_data.view_perspective == "CAMERA" or views.is_on(context.area)
    if not (main and main.visible_get()) or main.mode == "EDIT" or is_looking_through:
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
    context: Any = bpy.context  # the stubs let it have no region
    return location_3d_to_region_2d(context.region, context.region_data, point)


def _line(start: Vector, end: Vector, colour: drawing.Colour) -> None:
    # In pieces, so that the part in front of the viewer shows when the rest is behind.
    points = [_on_screen(start.lerp(end, step / 16)) for step in range(17)]
    drawing.lines([point for point in points if point], colour, 1.5, "LINE_STRIP")


def _mark(point: Vector, label: str, colour: drawing.Colour) -> None:
    if centre := _on_screen(point):
        size = 5 * drawing.ui_scale()
        diamond = [centre + Vector(corner) * size for corner in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))]
        drawing.lines(diamond, colour, 1.5, "LINE_STRIP")
        height = size * (1.2 if colour != _POINT else -3)
        drawing.text(centre.x + 1.5 * size, centre.y + height, label, colour, 12, shadow=6)
