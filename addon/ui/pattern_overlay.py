"""Draws the recoil pattern's editor over the viewport."""

import itertools
import math
from typing import Any

import bpy
import gpu
from gpu_extras.batch import batch_for_shader

from ...core.tuning.pattern_board import Board
from ...core.tuning.wall_picture import WallPicture
from ..properties.spray import wall_of
from . import drawing
from .translation import iface

_SIZE = 11  # of text
_WALL = (0.06, 0.065, 0.075, 1.0)
_GRID, _AXIS = (1.0, 1.0, 1.0, 0.03), (1.0, 1.0, 1.0, 0.2)
_TEXT, _FAINT = (0.92, 0.92, 0.92, 1.0), (0.62, 0.62, 0.62, 1.0)
_PATH, _SHOT, _HOVERED = (1.0, 0.6, 0.2, 0.6), (1.0, 0.6, 0.2, 1.0), (1.0, 1.0, 1.0, 1.0)
_VEIL = (0.0, 0.0, 0.0, 0.7)  # over a screenshot, so that the points and text stand out
_CELLS = 48  # along each side of a screenshot, which is bent to the grid of degrees
# From 5.0 the plain shader takes a linear texture for sRGB, which darkens it.
_IMAGE_SHADER: Any = "IMAGE_SCENE_LINEAR_TO_REC709_SRGB" if bpy.app.version >= (5, 0, 0) else "IMAGE"
_PICTURE_HELP = "F: the first shot is at the mouse"
_HELP = (
    "Drag: move    Shift+Drag: with later shots    Ctrl+Click: add    X: delete    Ctrl+Z: undo",
    "Wheel: zoom    Middle Drag: pan    Home: fit    Enter: keep    Esc: cancel",
)


def draw_board(board: Board, region: int) -> None:
    """Draws the editor, but only in the region that it was opened in, whose address is `region`."""
    if bpy.context.region.as_pointer() != region:
        return
    left, bottom, right, top = board.frame
    wall = wall_of(bpy.context.scene)
    picture = wall.picture()
    drawing.rectangle(*board.frame, _WALL)
    gpu.state.scissor_test_set(True)
    before: Any = gpu.state.scissor_get()
    gpu.state.scissor_set(int(left), int(bottom), int(right - left), int(top - bottom))
    if picture:
        _draw_picture(board, picture, wall.image)
    _draw_grid(board)
    _draw_shots(board)
    gpu.state.scissor_set(*before)
    line = 18 * board.ui_scale
    drawing.text(left + line, top - 1.3 * line, board.caption, _TEXT, 13)
    if index := board.hovered:
        yaw, pitch = board.pattern.kicks[index - 1]
        template = "Shot {shot} follows a kick of {yaw:g}° right, {pitch:g}° up"
        reading = iface(template, shot=index + 1, yaw=yaw, pitch=pitch)
        drawing.text(left + line, top - 2.4 * line, reading, _SHOT, _SIZE)
    for number, text in enumerate(reversed((_PICTURE_HELP, *_HELP) if picture else _HELP)):
        drawing.text(left + line, bottom + (1.7 + number) * line, iface(text), _TEXT, _SIZE)


def _draw_picture(board: Board, picture: WallPicture, image: bpy.types.Image) -> None:
    side = _CELLS + 1
    spots = [(x / _CELLS, y / _CELLS) for y in range(side) for x in range(side)]
    corners = [y * side + x for y in range(_CELLS) for x in range(_CELLS)]
    triangles = [(i, i + step, i + side + 1) for i in corners for step in (1, side)]
    mesh: Any = {"pos": [(*board.pixel(picture.point(spot)), 0) for spot in spots], "texCoord": spots}
    shader = gpu.shader.from_builtin(_IMAGE_SHADER)
    shader.bind()
    shader.uniform_sampler("image", gpu.texture.from_image(image))
    batch_for_shader(shader, "TRIS", mesh, indices=triangles).draw(shader)
    drawing.rectangle(*board.frame, _VEIL)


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
            drawing.lines(ends, _GRID if count else _AXIS, 1)
            clear_of_text = bottom + 22 * gap < y < top - 20 * gap if axis else x < right - 12 * gap
            if clear_of_text:
                drawing.text(ends[0][0] + gap, ends[0][1] + gap, f"{count * step:g}°", _FAINT, _SIZE)


def _draw_shots(board: Board) -> None:
    pixels = [board.pixel(point) for point in board.pattern.points]
    drawing.lines(pixels, _PATH, 2, "LINE_STRIP")
    labelled = (-math.inf, 0.0)
    for index, (x, y) in enumerate(pixels):
        colour = _HOVERED if index == board.hovered else _SHOT if index else _FAINT
        radius = (6 if index == board.hovered else 4) * board.ui_scale
        angles = (step * math.tau / 16 for step in range(16))
        drawing.polygon([(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles], colour)
        if math.dist(labelled, (x, y)) > 22 * board.ui_scale:
            labelled = (x, y)
            drawing.text(x + 7 * board.ui_scale, y + 4 * board.ui_scale, str(index + 1), _TEXT, _SIZE)
