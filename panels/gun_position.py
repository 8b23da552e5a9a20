"""The Gun Position panel, and its gizmo in Player View."""

from typing import Any

import numpy as np
from bpy.types import Context, Gizmo, GizmoGroup, UILayout

from ..addon import tuning
from ..addon.player_view import gizmo, views
from ..addon.ui import drawing
from ..addon.ui.overview import scene_armature
from ..addon.ui.translation import iface
from ..core.preview.feel_track import STANCES
from ..core.tuning.stance_gizmo import ARROWS, HANDLES, handle_at
from ..core.tuning.stances import Stance
from .base import Sidebar, draw_edit_limits, paragraph
from .player_view import place_label

# A handle has the colour of the axis that it moves along or turns about.
_AXES = {"right": "x", "pitch": "x", "forward": "y", "roll": "y", "up": "z", "yaw": "z"}
_WHITE, _OUTLINE = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 0.55)


class GUNFEEL_PT_gun_position(Sidebar):
    bl_label = "Gun Position"
    bl_parent_id = "GUNFEEL_PT_player_view"

    def draw(self, context: Context | None) -> None:
        layout, stance = self.layout, gizmo.stance_in(context.area)
        is_on = gizmo.is_wanted and views.place_in(context.area) in STANCES
        layout.operator("gunfeel.place_gun", icon="GIZMO", depress=is_on)
        if not is_on:
            return
        if isinstance(stance, Stance):
            _draw_stance(layout, stance)
            draw_edit_limits(layout, scene_armature())
        elif stance:
            paragraph(layout, stance, "INFO")
        if not context.space_data.show_gizmo:
            paragraph(layout, "This viewport hides gizmos. Switch on Show Gizmo in its header.", "INFO")


def _draw_stance(layout: UILayout, stance: Stance) -> None:
    pose = stance.pose
    (right, forward, up), box = (round(metres * 1000) for metres in pose.location), layout.box()
    box.label(text=place_label(stance.name), translate=False)
    column = box.column(align=True)
    for name, value in (
        (iface("Right"), iface("{length} mm", length=right)),
        (iface("Forward"), iface("{length} mm", length=forward)),
        (iface("Up"), iface("{length} mm", length=up)),
        (iface("Yaw"), f"{pose.yaw:z.1f}°"),
        (iface("Pitch"), f"{pose.pitch:z.1f}°"),
        (iface("Roll"), f"{pose.roll:z.1f}°"),
    ):
        row = column.split()
        row.label(text=name, translate=False)
        row.label(text=value, translate=False)
    row = box.row()
    row.enabled = not tuning.overrides_of(scene_armature()).keys().isdisjoint(stance.paths)
    row.operator("gunfeel.reset_gun_position", icon="LOOP_BACK").stance = stance.name


class GUNFEEL_GT_gun_handle(Gizmo):
    bl_idname = "GUNFEEL_GT_gun_handle"
    __slots__ = ("handle",)

    handle: str

    def draw(self, context: Context | None) -> None:
        if not (placed := gizmo.placed_in(context.area)):
            return
        axis = _AXES.get(self.handle)
        colour = getattr(context.preferences.themes[0].user_interface, f"axis_{axis}")[:] if axis else _WHITE
        colour = (*(_WHITE if self.is_highlight else colour), 1.0 if axis or self.is_highlight else 0.75)
        line = HANDLES[self.handle] * placed.radius + placed.centre
        if self.handle in ARROWS:
            tip, base, line = line[-1], line[-4], line[:-3]
            side = (tip - base)[::-1] * np.array([0.45, -0.45])
            drawing.polygon([tip, base + side, base - side], colour)
        elif self.handle == "move":
            drawing.polygon(line.tolist(), colour)
        drawing.lines(line, _OUTLINE, 4.5, "LINE_STRIP")
        drawing.lines(line, colour, 2.5, "LINE_STRIP")

    def test_select(self, context: Context | None, location: Any) -> int:
        if not (placed := gizmo.placed_in(context.area)):
            return -1
        x, y = (np.subtract(location[:], placed.centre) / placed.radius).tolist()
        return 0 if handle_at((x, y)) == self.handle else -1


class GUNFEEL_GGT_gun_position(GizmoGroup):
    bl_label = "Gun Position"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"PERSISTENT", "SCALE", "SHOW_MODAL_ALL"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return gizmo.is_wanted and gizmo.placed_in(context.area) is not None

    def setup(self, context: Context | None) -> None:
        for name in HANDLES:
            handle: Any = self.gizmos.new(GUNFEEL_GT_gun_handle.bl_idname)
            handle.handle, handle.use_draw_modal = name, True
            handle.target_set_operator("gunfeel.drag_gun").handle = name
