"""What every panel shares."""

import textwrap
from typing import Any

import bpy
from bpy.types import Panel, UILayout

from ..addon import results

_CHARACTER_WIDTH, _MARGIN = 6.2, 70  # pixels, at a resolution scale of 1


class Sidebar(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Gunfeel"


def paragraph(layout: UILayout, text: str, icon: Any = "NONE") -> None:
    """Blender's labels do not wrap."""
    scale = bpy.context.preferences.system.ui_scale or 1
    room = bpy.context.region.width / scale - _MARGIN - (0 if icon == "NONE" else 20)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(textwrap.wrap(text, max(16, int(room / _CHARACTER_WIDTH)))):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


def said(layout: UILayout, panel: str) -> None:
    """What the panel's last operator had to say."""
    if lines := results.last.lines.get(panel):
        box = layout.box()
        for line in lines:
            paragraph(box, line)
