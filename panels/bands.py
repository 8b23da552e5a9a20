"""Draws a clip's windows and events as bands, above the markers of the Action Editor and the Timeline."""

from collections.abc import Callable
from dataclasses import replace

import bpy

from ..addon.properties.access import markup_of
from ..addon.ui import drawing, marker_watch
from ..addon.ui.focus import clip_focus, in_scene
from ..addon.ui.translation import iface
from ..core.control.bands import Band, event_rows, window_rows
from ..core.errors import GunfeelError

# In pixels, at a resolution scale of 1.
_ROW, _THINNEST_ROW, _TEXT, _PADDING, _TICK = 18, 4, 10.5, 4, 3
_MARKER_STRIP, _SCROLL_BAR, _RULER = 43, 14, 24

_OPACITY = 0.8


def draw() -> None:
    marker_watch.watch()  # with the bands hidden too
    context = bpy.context
    space, region = context.space_data, context.region
    if not context.scene.gunfeel_events.show_bands or space.mode not in ("ACTION", "DOPESHEET", "TIMELINE"):
        return
    if not any(markup_of(action).entries for action in bpy.data.actions):
        return
    if not (found := clip_focus()):
        return
    scale, start, armature = drawing.ui_scale(), found.range[0], found.armature
    left, right = (region.view2d.region_to_view(x, 0)[0] for x in (0, region.width))
    per_frame = region.width / (right - left)
    try:
        moveset = found.moveset()
    except GunfeelError:  # the panel shows it
        return
    windows = [list(map(_translated, row)) for row in window_rows(moveset, found.clip)]
    events = event_rows(moveset, found.clip, lambda text: (_width(text) + 3 * _PADDING * scale) / per_frame)
    shows_own = space.mode == "ACTION" and space.show_pose_markers
    has_strip = space.show_markers and (
        found.action.pose_markers if shows_own else context.scene.timeline_markers
    )
    count, free = max(len(windows) + len(events), 1), region.height - _RULER * scale
    # The Timeline is mostly low, and then the bands go under its scroll bar.
    floor = (
        _MARKER_STRIP * scale if has_strip else min(max(free - count * _ROW * scale, 0), _SCROLL_BAR * scale)
    )
    room = (free - floor) / count
    height = min(max(room, _THINNEST_ROW * scale), _ROW * scale)

    def x_of(frame: float) -> float:
        return (in_scene(armature, start + frame) - left) * per_frame

    labels: list[tuple[float, float, str]] = []
    for number, row in enumerate([*windows, *events]):
        y = floor + number * height
        for band in row:
            box, label = _laid_out(band, x_of, scale, may_overflow=number >= len(windows))
            drawing.rectangle(box[0], y, box[1], y + height - 1, _colour(band.colour))
            if label[1] and height >= (_TEXT + 1) * scale:
                labels.append((label[0], y + (height - 0.8 * _TEXT * scale) / 2, label[1]))
    for x, y, text in labels:  # last, since one may overflow its band
        drawing.text(x, y, text, (1, 1, 1, 1), _TEXT, shadow=3)


def _laid_out(
    band: Band, x_of: Callable[[float], float], scale: float, may_overflow: bool
) -> tuple[tuple[float, float], tuple[float, str]]:
    """A band's two edges, and where its label starts with as much of it as fits."""
    start, padding = x_of(band.start), _PADDING * scale
    if band.end is None:
        return (start - _TICK * scale / 2, start + _TICK * scale / 2), (start + padding, band.text)
    end, text = x_of(band.end), band.text
    x = (max(start, 0) if end > 0 else start) + padding
    while not may_overflow and text and x + _width(text) > end - 1:
        text = text[:-2] + "…" if len(text) > 3 else ""
    return (start, max(end - 1, start + 1) if end >= start else end), (x, text)


def _translated(window: Band) -> Band:
    command, colon, kind = window.label.rpartition(": ")
    return replace(window, label=command + colon + iface(kind))


def _width(text: str) -> float:
    return drawing.text_width(text, _TEXT)


def _colour(code: str) -> drawing.Colour:
    return (*(0.8 * byte / 255 for byte in bytes.fromhex(code[1:])), _OPACITY)
