"""Lines, filled shapes and text for the overlays. Widths and sizes follow Blender's resolution scale."""

from collections.abc import Sequence
from typing import Any, Literal

import blf
import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

Colour = tuple[float, ...]  # red, green, blue and opacity

_FONT = 0


def ui_scale() -> float:
    return bpy.context.preferences.system.ui_scale or 1  # it is 0 without a window


def lines(points: Any, colour: Colour, width: float, kind: Literal["LINES", "LINE_STRIP"] = "LINES") -> None:
    """Draws lines between pairs of 2D or 3D points or, as a strip, through them all."""
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width * ui_scale())
    _draw(shader, kind, points, colour)


def rectangle(left: float, bottom: float, right: float, top: float, colour: Colour) -> None:
    polygon([(left, bottom), (right, bottom), (right, top), (left, top)], colour)


def polygon(corners: Sequence[tuple[float, float]], colour: Colour) -> None:
    """Fills a convex polygon."""
    triangles = [corners[i] for second in range(1, len(corners) - 1) for i in (0, second, second + 1)]
    _draw(gpu.shader.from_builtin("UNIFORM_COLOR"), "TRIS", triangles, colour)


def ribbon(points: Any, colour: Colour) -> None:
    """Fills the band between two lines, whose points alternate."""
    _draw(gpu.shader.from_builtin("UNIFORM_COLOR"), "TRI_STRIP", points, colour)


def text(x: float, y: float, words: str, colour: Colour, size: float, shadow: int = 0) -> None:
    """Draws a line of text. A `shadow` of 3 is a blur below it, and one of 6 an outline."""
    blf.size(_FONT, size * ui_scale())
    blf.color(_FONT, *colour)
    if shadow:
        blf.enable(_FONT, blf.SHADOW)
        blf.shadow(_FONT, shadow, 0, 0, 0, 1)
        blf.shadow_offset(_FONT, 0, -1 if shadow == 3 else 0)
    blf.position(_FONT, round(x), round(y), 0)
    blf.draw(_FONT, words)
    blf.disable(_FONT, blf.SHADOW)


def text_width(words: str, size: float) -> float:
    blf.size(_FONT, size * ui_scale())
    return blf.dimensions(_FONT, words)[0]


def _draw(shader: gpu.types.GPUShader, kind: Any, points: Any, colour: Colour) -> None:
    if not len(points):
        return
    positions = np.zeros((len(points), 3), "f4")
    positions[:, : len(points[0])] = points
    shader.uniform_float("color", colour)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, kind, {"pos": positions}).draw(shader)
    gpu.state.blend_set("NONE")
