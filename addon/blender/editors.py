"""The editors in which gunfeel has panels and overlays."""

import bpy


def redraw(_owner: object = None, _context: object = None) -> None:
    """Also a property's `update`, which must have two arguments."""
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("DOPESHEET_EDITOR", "VIEW_3D"):
                area.tag_redraw()
