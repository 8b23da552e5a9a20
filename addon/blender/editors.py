"""Blender's windows and editors: redrawing them, their regions, and the operators that run in them."""

import bpy
from bpy.types import Area, Region


def redraw() -> None:
    """Asks the editors in which gunfeel has panels and overlays to draw again."""
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("DOPESHEET_EDITOR", "VIEW_3D"):
                area.tag_redraw()


def main_region(area: Area) -> Region:
    """The region that shows an editor's content. In Quad View it is the last of the four."""
    return [region for region in area.regions if region.type == "WINDOW"][-1]


def is_operator_running(*prefixes: str) -> bool:
    """Whether any window runs a modal operator, such as a drag, whose name starts with one of these."""
    windows = bpy.context.window_manager.windows
    return any(op.bl_idname.startswith(prefixes) for window in windows for op in window.modal_operators)
