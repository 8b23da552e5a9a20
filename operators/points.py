"""Correcting and adding sights and Function points, and looking through a sight."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty, StringProperty
from bpy.types import Context, Event

from ..addon.bake import view_camera
from ..addon.blender import paths
from ..addon.conform import corrections
from ..addon.conform.picture import save_picture
from ..addon.rig.rig import find_rig
from ..addon.ui import viewport
from ..addon.ui.translation import iface, rpt
from ..core.rig import names
from .base import DialogJob, WeaponJob, beside_blend
from .rig import show_findings

_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "NUMPAD", "NDOF", "MOUSEMOVE", "TIMER")


def _eye_distance() -> Any:
    return FloatProperty(
        name="Eye Distance (m)",
        description="How far the eye is behind the rear sight: about 0.1 for a rifle and 0.3 for a pistol",
        default=0.1,
        min=0,
        max=10,
        soft_max=0.6,
        step=1,
    )


class SightSettings(bpy.types.PropertyGroup):
    eye_distance: _eye_distance()


class SetSight(WeaponJob):
    """Click the rear notch and then the top of the front post, to lay this sight's line on them"""

    bl_idname = "gunfeel.set_sight"
    bl_label = "Pick Sight"

    sight: StringProperty(name="Sight", description="iron, optical or another sight's name", default="iron")
    rear: FloatVectorProperty(
        name="Rear (m)", description="The rear notch, in the world", precision=4, step=0.1
    )
    front: FloatVectorProperty(
        name="Front (m)", description="The top of the front post", precision=4, step=0.1
    )
    eye_distance: _eye_distance()

    def run(self, context: Context) -> str:
        return show_findings(
            corrections.set_sight(find_rig(), self.rear, self.front, self.eye_distance, self.sight)
        )

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None
        if not (context.area and context.area.type == "VIEW_3D"):
            self.report({"ERROR"}, rpt("It needs a 3D viewport to click in"))
            return {"CANCELLED"}
        self.has_rear = False
        context.area.header_text_set(iface("Click the rear notch. Esc cancels"))
        context.window.cursor_modal_set("CROSSHAIR")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None and event is not None
        if context.area is None or not self.poll(context) or event.type in ("ESC", "RIGHTMOUSE"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.type != "LEFTMOUSE" or event.alt:
            is_navigation = event.alt or event.type.startswith(_NAVIGATION)
            return {"PASS_THROUGH" if is_navigation else "RUNNING_MODAL"}
        if event.value != "PRESS" or (point := self._clicked(context, event)) is None:
            return {"RUNNING_MODAL"}
        if not self.has_rear:
            self.rear, self.has_rear = point, True
            context.area.header_text_set(iface("Click the top of the front post. Esc cancels"))
            return {"RUNNING_MODAL"}
        self.front = point
        self.cancel(context)
        return self.execute(context)

    def cancel(self, context: Context | None) -> None:
        if context.area:
            context.area.header_text_set(None)
        context.window.cursor_modal_restore()

    def _clicked(self, context: Context, event: Event) -> Any:
        rig, region = find_rig(), next(found for found in context.area.regions if found.type == "WINDOW")
        aim = names.sights(rig.main.data.bones.keys()).get(self.sight, ("", names.SIGHT))[1]
        return viewport.clicked_point(
            rig, context, region, (event.mouse_x - region.x, event.mouse_y - region.y), aim
        )


class SavePicture(WeaponJob):
    """Draw the gun from the side and through each sight into a PNG file"""

    bl_idname = "gunfeel.save_picture"
    bl_label = "Save Picture"
    bl_options = set()

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.png", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        self.filepath = str(beside_blend(Path(bpy.data.filepath).stem or "gun").with_suffix(".png"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> str:
        save_picture(find_rig(), paths.resolve(self.filepath))
        return rpt("Wrote {path}", path=self.filepath)


class MovePoint(WeaponJob):
    """Move this point to the 3D cursor or, in a mesh's Edit Mode, to the selected vertices"""

    bl_idname = "gunfeel.move_point"
    bl_label = "Move Point Here"

    bone: StringProperty(name="Bone", description="An HP_ or Function_ bone", default=names.MUZZLE)

    def run(self, context: Context) -> str:
        rig = find_rig()
        return show_findings(corrections.move_point(rig, self.bone, corrections.chosen_position(rig)))


class AddSight(DialogJob, WeaponJob):
    """Add a camera and an aim point for a further sight, aiming at the 3D cursor or the selected vertices"""

    bl_idname = "gunfeel.add_sight"
    bl_label = "Add Sight"

    name: StringProperty(
        name="Name",
        description="The sight's name. Canted gives the bones HP_Camera_Canted and HP_Sight_Canted",
        default="Canted",
    )
    magnification: FloatProperty(
        name="Magnification", description="How many times the sight magnifies", default=1, min=1, max=100
    )

    def run(self, context: Context) -> str:
        rig = find_rig()
        return " ".join(
            corrections.add_sight(rig, self.name, corrections.chosen_position(rig), self.magnification)
        )


class AddFunction(DialogJob, WeaponJob):
    """Add a point for an attachment or an effect, at the 3D cursor or the selected vertices"""

    bl_idname = "gunfeel.add_function"
    bl_label = "Add Socket"

    name: StringProperty(
        name="Name", description="The socket's name. Laser gives the bone Function_Laser", default="Laser"
    )

    def run(self, context: Context) -> str:
        rig = find_rig()
        return " ".join(corrections.add_function(rig, self.name, corrections.chosen_position(rig)))


class AddCameraMotion(WeaponJob):
    """Add HP_Camera_Motion, the bone on which to key camera motion such as a reload's dip"""

    bl_idname = "gunfeel.add_camera_motion"
    bl_label = "Add Camera Motion"

    def run(self, context: Context) -> str:
        return " ".join(corrections.add_camera_motion(find_rig()))


class LookThrough(WeaponJob):
    """Look through this sight with a camera that also follows HP_Camera_Motion"""

    bl_idname = "gunfeel.look_through"
    bl_label = "Look Through Sight"

    sight: StringProperty(name="Sight", description="iron, optical or another sight's name", default="iron")

    def run(self, context: Context) -> None:
        view_camera.look_through(find_rig(), self.sight)
        viewport.show_camera(context.space_data)


POINTERS = {(bpy.types.WindowManager, "gunfeel_sight"): SightSettings}
