"""Checking what the player's camera meets, and going to what it finds."""

from bpy.props import IntProperty
from bpy.types import Context

from ..addon.player_view.framing import check_framing, go_to
from ..addon.rig.rig import find_rig
from ..addon.ui import results
from ..addon.ui.translation import rpt
from ..core.errors import InputError
from .base import WeaponJob
from .pose import AsksAboutPose, warn_of_pose


class CheckFraming(WeaponJob):
    """Find the frames where the gun or an arm cuts the camera's near plane, or the end of an arm shows"""

    bl_idname = "gunfeel.check_framing"
    bl_label = "Check All Clips"
    bl_options = {"REGISTER"}

    def run(self, context: Context) -> str:
        warn_of_pose(self)
        results.last.framing = check_framing(find_rig())
        return results.tally(results.last.framing, rpt)


class GoToFinding(AsksAboutPose, WeaponJob):
    """Show this clip at its worst frame in Player View, as it was checked"""

    bl_idname = "gunfeel.go_to_finding"
    bl_label = "Go There"
    bl_options = {"UNDO"}

    finding: IntProperty(name="Finding", description="Its place in the list", min=0, options={"HIDDEN"})

    def run(self, context: Context) -> None:
        found = (results.last.framing or [])[self.finding : self.finding + 1]
        if not (found and found[0].moment):
            raise InputError("That finding is no longer listed. Press Check All Clips.")
        go_to(find_rig(), found[0].moment, context.area)
