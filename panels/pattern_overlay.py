"""Draws the recoil pattern's editor over the viewport."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import blf
import bpy
import gpu
from gpu_extras.batch import batch_for_shader

from ..addon.ui.translation import iface
from ..core.tuning.pattern_board import Board, Pixel

Colour = tuple[float, float, float, float]

_WALL = (0.06, 0.065, 0.075, 1.0)
_GRID, _AXIS = (1.0, 1.0, 1.0, 0.03), (1.0, 1.0, 1.0, 0.2)
_TEXT, _FAINT = (0.92, 0.92, 0.92, 1.0), (0.62, 0.62, 0.62, 1.0)
_PATH, _SHOT, _HOVERED = (1.0, 0.6, 0.2, 0.6), (1.0, 0.6, 0.2, 1.0), (1.0, 1.0, 1.0, 1.0)
_HELP = (
    "Drag: move    Shift+Drag: with later shots    Ctrl+Click: add    X: delete    Ctrl+Z: undo",
    "Wheel: zoom    Middle Drag: pan    Home: fit    Enter: keep    Esc: cancel",
)


def draw_board(board: Board, region: int) -> None:
    """`region` is the address of the one that the editor was opened in."""
    if bpy.context.region.as_pointer() != region:
        return
    left, bottom, right, top = board.frame
    gpu.state.blend_set("ALPHA")
    _fill("TRI_STRIP", [(left, bottom), (right, bottom), (left, top), (right, top)], _WALL)
    _draw_grid(board)
    _draw_shots(board)
    line = 18 * board.ui_scale
    _text(board, (left + line, top - 1.3 * line), board.caption, _TEXT, 13)
    if index := board.hovered:
        yaw, pitch = board.pattern.kicks[index - 1]
        reading = iface(
            "Shot {shot} follows a kick of {yaw:g}° right, {pitch:g}° up",
            shot=index + 1,
            yaw=yaw,
            pitch=pitch,
        )
        _text(board, (left + line, top - 2.4 * line), reading, _SHOT)
    for number, text in enumerate(_HELP):
        _text(board, (left + line, bottom + (2.7 - number) * line), iface(text), _TEXT)
    gpu.state.blend_set("NONE")


def _draw_grid(board: Board) -> None:
    left, bottom, right, top = board.frame
    gap = 3 * board.ui_scale
    steps = (digit * 10.0**power for power in itertools.count(-2) for digit in (1, 2, 5))
    step = next(step for step in steps if step * board.zoom >= 50 * board.ui_scale)
    low, high = board.point((left, bottom)), board.point((right, top))
    for axis in (0, 1):
        for count in range(math.ceil(low[axis] / step), math.floor(high[axis] / step) + 1):
            x, y = board.pixel((count * step, count * step))
            ends = [(left, y), (right, y)] if axis else [(x, bottom), (x, top)]
            _lines(ends, _GRID if count else _AXIS, board.ui_scale)
            clear_of_text = bottom + 22 * gap < y < top - 20 * gap if axis else x < right - 12 * gap
            if clear_of_text:
                _text(board, (ends[0][0] + gap, ends[0][1] + gap), f"{count * step:g}°", _FAINT)


def _draw_shots(board: Board) -> None:
    pixels = [board.pixel(point) for point in board.pattern.points]
    left, bottom, right, top = board.frame
    gpu.state.scissor_test_set(True)
    before: Any = gpu.state.scissor_get()
    gpu.state.scissor_set(int(left), int(bottom), int(right - left), int(top - bottom))
    _lines([end for ends in itertools.pairwise(pixels) for end in ends], _PATH, 2 * board.ui_scale)
    labelled = (-math.inf, 0.0)
    for index, (x, y) in enumerate(pixels):
        colour = _HOVERED if index == board.hovered else _SHOT if index else _FAINT
        radius = (6 if index == board.hovered else 4) * board.ui_scale
        rim = [
            (x + radius * math.cos(a * math.tau / 16), y + radius * math.sin(a * math.tau / 16))
            for a in range(17)
        ]
        _fill("TRIS", [corner for edge in itertools.pairwise(rim) for corner in ((x, y), *edge)], colour)
        if math.dist(labelled, (x, y)) > 22 * board.ui_scale:
            labelled = (x, y)
            _text(board, (x + 7 * board.ui_scale, y + 4 * board.ui_scale), str(index + 1), _TEXT)
    gpu.state.scissor_set(*before)


def _fill(kind: Any, corners: Sequence[Pixel], colour: Colour) -> None:
    gpu.state.blend_set("ALPHA")  # text switches it off
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    shader.uniform_float("color", colour)
    batch_for_shader(shader, kind, {"pos": corners}).draw(shader)


def _lines(ends: Sequence[Pixel], colour: Colour, width: float) -> None:
    gpu.state.blend_set("ALPHA")
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width)
    shader.uniform_float("color", colour)
    batch_for_shader(shader, "LINES", {"pos": [(x, y, 0) for x, y in ends]}).draw(shader)


def _text(board: Board, at: Pixel, text: str, colour: Colour, size: int = 11) -> None:
    blf.size(0, size * board.ui_scale)
    blf.color(0, *colour)
    blf.position(0, round(at[0]), round(at[1]), 0)
    blf.draw(0, text)
