"""Placing the gun by hand in Player View."""

from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.blender.editors import redraw
from ..addon.player_view import gizmo, stances, views
from ..addon.properties.access import settings_of
from ..addon.rig.rig import find_rig, rig_as_drawn
from ..addon.ui.translation import iface, rpt, tip
from ..core.errors import GunfeelError
from ..core.preview.feel_track import HIP, STANCES
from ..core.tuning.stance_gizmo import Drag
from .base import WeaponJob

_FINE = 0.1  # of the mouse's speed, with Shift
_HANDLES = (
    ("move", "Move", "Drag to move the gun across the screen"),
    ("right", "Right", "Drag to move the gun left or right"),
    ("forward", "Forward", "Drag along the arrow to push the gun away, and back to pull it closer"),
    ("up", "Up", "Drag to move the gun up or down"),
    ("yaw", "Yaw", "Drag sideways to swing the muzzle left or right"),
    ("pitch", "Pitch", "Drag up or down to raise or lower the muzzle"),
    ("roll", "Roll", "Drag round the ring to roll the gun about its barrel"),
)


class PlaceGun(WeaponJob):
    """Show a gizmo in Player View that moves and turns the gun at the hip, in a sprint or at a wall"""

    bl_idname = "gunfeel.place_gun"
    bl_label = "Place by Hand"
    bl_options = set()  # the file does not change, so there is nothing to undo

    def run(self, context: Context) -> None:
        if context.area is None:
            return
        is_there = views.place_in(context.area) in STANCES
        if not is_there:
            views.switch_on(context.area, HIP)
        gizmo.is_wanted = not (gizmo.is_wanted and is_there)


class ResetGunPosition(WeaponJob):
    """Put the gun back where its preset or profile has it"""

    bl_idname = "gunfeel.reset_gun_position"
    bl_label = "Reset Position"
    bl_options = {"UNDO"}

    stance: StringProperty(name="Position", description="hip, sprint or wall", default="hip")

    def run(self, context: Context) -> None:
        stances.reset_gun_position(find_rig(), self.stance)


class DragGun(Operator):
    """Move or turn the gun with the mouse"""

    bl_idname = "gunfeel.drag_gun"
    bl_label = "Place Gun"
    bl_options = {"UNDO", "INTERNAL", "BLOCKING"}

    handle: EnumProperty(name="Handle", description="The part of the gizmo that is dragged", items=_HANDLES)

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(next(text for name, _, text in _HANDLES if name == properties.handle))

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None and event is not None
        if (placed := gizmo.placed_in(context.area)) is None:
            return {"CANCELLED"}
        # Nothing else can change the file until the drag ends, so the rig stays good.
        self.rig, self.stance = rig_as_drawn(), placed.stance
        self.before, self.button = settings_of(self.rig.main).overrides, event.type
        self.drag = Drag(self.handle, *placed, (event.mouse_region_x, event.mouse_region_y))
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set(iface("Shift: fine   Esc or right click: cancel"))
        return {"RUNNING_MODAL"}

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None and event is not None
        if event.type == self.button and event.value == "RELEASE":
            context.workspace.status_text_set(None)
            return {"CANCELLED" if settings_of(self.rig.main).overrides == self.before else "FINISHED"}
        if event.type in ("ESC", "RIGHTMOUSE"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.type == "MOUSEMOVE":
            pose = self.drag.follow((event.mouse_region_x, event.mouse_region_y), _FINE if event.shift else 1)
            try:
                stances.hold(self.rig, self.stance, pose)
            except GunfeelError as error:
                self.report({"ERROR"}, rpt(str(error)))
                self.cancel(context)
                return {"CANCELLED"}
            views.refresh()
            redraw()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context | None) -> None:
        settings_of(self.rig.main).overrides = self.before
        bpy.context.workspace.status_text_set(None)
        views.refresh()
        redraw()
