"""What every panel shares."""

import re
from typing import Any

import blf
import bpy
from bpy.types import Panel, UILayout

from ..addon.ui import results
from ..addon.ui.translation import iface

_MARGIN, _ICON, _POPOVER = 66, 22, 310  # pixels, at a resolution scale of 1
# A line may break after a space or a slash, within a very long word, and anywhere in Chinese.
_PIECE = re.compile(r"(?:[\u3400-\u9fff]|[^\s/\u3400-\u9fff]{1,24}|/)[，。：；、）”]*\s*")


class Sidebar(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Gunfeel"


def paragraph(layout: UILayout, text: str, icon: Any = "NONE") -> None:
    """Blender's labels do not wrap."""
    preferences = bpy.context.preferences
    scale = preferences.system.ui_scale or 1
    blf.size(0, preferences.ui_styles[0].widget.points * scale)
    region = bpy.context.region  # in a popover, the whole header
    width = region.width if region.type == "UI" else _POPOVER * scale
    room = width - scale * (_MARGIN + (0 if icon == "NONE" else _ICON))
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(_wrapped(iface(text), room)):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


def sentence(help_text: str) -> str:
    return iface("{text}.", text=iface(help_text))


def _wrapped(text: str, room: float) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(text):
        if lines[-1] and blf.dimensions(0, lines[-1] + piece.rstrip())[0] > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def said(layout: UILayout, panel: str) -> None:
    """What the panel's last operator had to say."""
    if lines := results.last.lines.get(panel):
        box = layout.box()
        for line in lines:
            paragraph(box, line)
