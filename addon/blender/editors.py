"""The editors in which gunfeel has panels and overlays."""

import bpy


def redraw() -> None:
    """Asks those editors to draw again."""
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("DOPESHEET_EDITOR", "VIEW_3D"):
                area.tag_redraw()
