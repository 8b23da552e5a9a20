"""Correcting and adding sights and Function points, and looking through a sight."""

from bpy.props import FloatProperty, StringProperty
from bpy.types import Context

from ..addon.bake import view_camera
from ..addon.conform import corrections
from ..addon.rig.rig import find_rig
from ..core.rig import names
from .base import DialogJob, WeaponJob


class MovePoint(WeaponJob):
    """Move this point to the 3D cursor or, in a mesh's Edit Mode, to the selected vertices"""

    bl_idname = "gunfeel.move_point"
    bl_label = "Move Point Here"

    bone: StringProperty(name="Bone", description="An HP_ or Function_ bone", default=names.MUZZLE)

    def run(self, context: Context) -> str:
        rig = find_rig()
        return " ".join(corrections.move_point(rig, self.bone, corrections.chosen_position(rig)))


class AddSight(DialogJob, WeaponJob):
    """Add a camera and an aim point for a further sight, aiming at the 3D cursor or the selected vertices"""

    bl_idname = "gunfeel.add_sight"
    bl_label = "Add Sight"

    name: StringProperty(name="Name", description="The X of HP_Camera_X and HP_Sight_X", default="Canted")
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
    bl_label = "Add Function Point"

    name: StringProperty(name="Name", description="The X of Function_X", default="Laser")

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
        view_camera.show_in(context.space_data)
