"""Dragging the recoil pattern's points in the viewport."""

import contextlib
from typing import Any

import bpy
from bpy.types import Area, Context, Event, Operator

from ..addon import tuning
from ..addon.blender.editors import main_region, redraw
from ..addon.blender.relations import check_editable
from ..addon.properties.access import settings_of
from ..addon.properties.spray import wall_of
from ..addon.rig.profile import live_profile
from ..addon.ui.overview import overview, scene_armature
from ..addon.ui.pattern_overlay import draw_board
from ..addon.ui.translation import iface, rpt, tip
from ..core.errors import GunfeelError
from ..core.tuning.pattern import Pattern, landing_share
from ..core.tuning.pattern_board import Board, Pixel

_MARGIN = 10  # pixels, at a resolution scale of 1
_ZOOMS = {"WHEELUPMOUSE": 1.2, "WHEELDOWNMOUSE": 1 / 1.2, "NUMPAD_PLUS": 1.2, "NUMPAD_MINUS": 1 / 1.2}


class GUNFEEL_OT_edit_pattern(Operator):
    bl_idname = "gunfeel.edit_pattern"
    bl_label = "Edit Recoil Pattern"
    bl_description = "Drag, add and delete the shots of a burst on a wall in the viewport"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        gun = overview().main
        if gun is None or context.area is None or context.area.type != "VIEW_3D":
            cls.poll_message_set(tip("It needs a 3D viewport, and a gun with an armature"))
            return False
        try:
            check_editable(gun)
            if live_profile(gun, attachments=False).recoil.mode != "pull_down":
                return True
            cls.poll_message_set(tip("Pull Down kicks at random: set Mode to Pattern or Hip Only"))
        except GunfeelError as error:
            cls.poll_message_set(str(error))
        return False

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None and context.area is not None
        gun = scene_armature()
        feel = live_profile(gun, attachments=False)
        share = landing_share(feel)
        caption = (
            "Recoil pattern: where shots land at {rpm:g} rpm"
            if share
            else "Recoil pattern: the sum of the kicks"
        )
        self.gun_name, self.overrides_before = gun.name, settings_of(gun).overrides
        self.first_shot_before = tuple(wall_of(context.scene).first_shot)
        self.pattern = Pattern(feel.recoil.pattern, share or 1.0)
        self.board = Board(
            self.pattern, iface(caption, rpm=feel.fire.rpm), context.preferences.system.ui_scale
        )
        self.grip: Pixel | None = None  # from the mouse to the dragged point
        self.is_panning = False
        self.mouse: Pixel = (0.0, 0.0)
        self.board.frame = _free_part(context.area, self.board.ui_scale)
        self.board.fit(bool(wall_of(context.scene).picture()))
        arguments = (self.board, main_region(context.area).as_pointer())
        self.drawing = bpy.types.SpaceView3D.draw_handler_add(draw_board, arguments, "WINDOW", "POST_PIXEL")
        context.window_manager.modal_handler_add(self)
        redraw()
        return {"RUNNING_MODAL"}

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None and event is not None
        if event.type.startswith("TIMER"):
            return {"PASS_THROUGH"}
        gun = context.scene.objects.get(self.gun_name)
        backs_out = event.value == "PRESS" and event.type in ("ESC", "RIGHTMOUSE")
        if gun is None or context.area is None or (backs_out and self.grip is None):
            self.cancel(context)
            return {"CANCELLED"}
        before = self.pattern.kicks
        self._follow_mouse(context.area, event)
        is_done = False
        if self.grip is not None:
            self._drag(event, backs_out)
        elif event.value == "PRESS":
            is_done = self._press(event)
        try:
            if self.pattern.kicks != before:
                tuning.set_value(gun, "recoil.pattern", self.pattern.kicks)
        except GunfeelError as error:
            self.report({"ERROR"}, rpt(str(error)))
            self.cancel(context)
            return {"CANCELLED"}
        if self.grip is None:
            self.board.hovered = self.board.point_under(self.mouse)
        redraw()
        if is_done:
            self._close()
        return {"FINISHED" if is_done else "RUNNING_MODAL"}

    def cancel(self, context: Context | None) -> None:
        self._close()
        wall_of(bpy.context.scene).first_shot = self.first_shot_before
        if gun := bpy.data.objects.get((self.gun_name, None)):
            settings_of(gun).overrides = self.overrides_before

    def _close(self) -> None:
        with contextlib.suppress(ValueError):
            bpy.types.SpaceView3D.draw_handler_remove(self.drawing, "WINDOW")
        redraw()

    def _follow_mouse(self, area: Area, event: Event) -> None:
        region, last = main_region(area), self.mouse
        self.mouse = event.mouse_x - region.x, event.mouse_y - region.y
        self.board.frame = _free_part(area, self.board.ui_scale)
        if event.type == "MIDDLEMOUSE":
            self.is_panning = event.value == "PRESS"
        elif self.is_panning:
            self.board.pan(self.mouse[0] - last[0], self.mouse[1] - last[1])
        elif event.type == "TRACKPADPAN":
            self.board.pan(event.mouse_x - event.mouse_prev_x, event.mouse_y - event.mouse_prev_y)
        elif event.type == "TRACKPADZOOM":
            self.board.zoom_about(self.mouse, 1.005 ** (event.mouse_x - event.mouse_prev_x))

    def _drag(self, event: Event, backs_out: bool) -> None:
        assert self.grip is not None and self.board.hovered is not None
        if backs_out:
            self.pattern.abandon()
            self.grip = None
        elif event.type == "MOUSEMOVE":
            place = self.board.point((self.mouse[0] + self.grip[0], self.mouse[1] + self.grip[1]))
            self.pattern.move(self.board.hovered, place, with_later=event.shift)
        elif event.type == "LEFTMOUSE" and event.value == "RELEASE":
            self.pattern.settle()
            self.grip = None

    def _press(self, event: Event) -> bool:
        """Handles a press of a key or button, and says whether it ends the editing."""
        board, pattern, command = self.board, self.pattern, event.ctrl or event.oskey
        under, wall = board.point_under(self.mouse), wall_of(bpy.context.scene)
        picture = wall.picture()
        if event.type == "LEFTMOUSE":
            if not board.contains(self.mouse):
                return True
            if command and pattern.insert(index := board.index_for_new(self.mouse), board.point(self.mouse)):
                under = index
            if under:
                x, y = board.pixel(pattern.points[under])
                board.hovered, self.grip = under, (x - self.mouse[0], y - self.mouse[1])
        elif event.type in ("X", "DEL", "BACK_SPACE") and under:
            if not pattern.delete(under):
                self.report({"WARNING"}, rpt("A pattern needs at least one kick"))
            pattern.settle()
        elif event.type == "Z" and command:
            pattern.redo() if event.shift else pattern.undo()
        elif event.type in _ZOOMS:
            board.zoom_about(self.mouse, _ZOOMS[event.type])
        elif event.type == "HOME":
            board.fit(bool(picture))
        elif event.type == "F" and picture and (spot := picture.spot(board.point(self.mouse))):
            wall.first_shot = spot
        return event.type in ("RET", "NUMPAD_ENTER")


def _free_part(area: Area, ui_scale: float) -> tuple[float, float, float, float]:
    """The main region, less the toolbar, sidebar and headers that lie over it."""
    main = main_region(area)
    left, bottom, right, top = 0, 0, main.width, main.height
    for region in area.regions:
        x, y = region.x - main.x, region.y - main.y
        if region.width <= 1 or region.height <= 1:
            continue
        if region.alignment == "LEFT":
            left = max(left, x + region.width)
        elif region.alignment == "RIGHT":
            right = min(right, x)
        elif region.alignment == "TOP":
            top = min(top, y)
        elif region.alignment == "BOTTOM":
            bottom = max(bottom, y + region.height)
    margin = _MARGIN * ui_scale
    return (
        left + margin,
        bottom + margin,
        max(right - margin, left + 2 * margin),
        max(top - margin, bottom + 2 * margin),
    )
