"""Draws the player's screen over a viewport in Player View: its edge, its centre, and a shade outside it."""

import bpy

from ..addon.player_view import views
from ..addon.ui import drawing
from .player_view import place_label

_SHADE, _EDGE, _MARK = (0.0, 0.0, 0.0, 0.6), (1.0, 1.0, 1.0, 0.5), (0.35, 1.0, 0.45, 0.9)
_GAP, _ARM = 4, 11  # the centre mark's pixels; its middle is open, for the front post


def draw() -> None:
    region, view = bpy.context.region, views.view_in(bpy.context.area)
    if view is None or view.look is None:
        return
    (left, bottom, width, height), scale = view.screen, drawing.ui_scale()
    right, top = left + width, bottom + height
    inner = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    outer = [(0, 0), (region.width, 0), (region.width, region.height), (0, region.height), (0, 0)]
    drawing.ribbon([corner for pair in zip(inner, outer, strict=True) for corner in pair], _SHADE)
    drawing.lines(inner, _EDGE, 1, "LINE_STRIP")
    x, y, ways = left + width / 2, bottom + height / 2, ((1, 0), (-1, 0), (0, 1), (0, -1))
    drawing.lines([(x + a * r * scale, y + b * r * scale) for a, b in ways for r in (_GAP, _ARM)], _MARK, 1.5)
    place = views.place_in(bpy.context.area)
    words = (f"{place_label(place)}  ·  " if place else "") + f"{view.look.fov:.3g}°"
    drawing.text(left + 8 * scale, bottom + 8 * scale, words, (1.0, 1.0, 1.0, 0.9), 11, shadow=6)
