"""The bakes that the buttons, the command and scripts call."""

from ...core.feel.take import Take
from ..checks.validate import check_rules, require_sound
from ..rig.rig import Rig
from ..rig.unkeyed import ignored_notes, keeping_pose
from .feel import BakeReport, bake_feel
from .finishing import chosen_tolerance
from .playback import play_clip
from .take import bake_gun_take, rebake_takes


def bake(rig: Rig, force: bool = False) -> BakeReport:
    """Checks the rig, then bakes the `feel_*` clips and any baked take that is out of date."""
    require_sound(check_rules(rig, as_weapon=True), "baked")
    ignored = BakeReport(notes=ignored_notes(rig))
    with keeping_pose(may_change_keys=True):
        return bake_feel(rig, force) + rebake_takes(rig, force, chosen_tolerance(rig)) + ignored


def bake_take(rig: Rig, take: Take, name: str = "take", over: str = "", force: bool = False) -> BakeReport:
    """Bakes a gun's take as the action `feel_<name>`, with two more for the view camera.

    It goes over the clip that `over` names, or else, if the hands do more than aim and fire, over the idle.
    """
    return bake_gun_take(rig, take, name, over, force, on_idle=take.plays_idle)


def bake_and_play(
    rig: Rig, take: Take, name: str = "take", over: str = "", force: bool = False
) -> BakeReport:
    """Checks the rig, bakes as `bake_take` does, and leaves the take ready to play through the camera."""
    return check_bake_and_play(rig, take, name, over, force, on_idle=take.plays_idle)


def check_bake_and_play(rig: Rig, take: Take, name: str, over: str, force: bool, on_idle: bool) -> BakeReport:
    require_sound(check_rules(rig, as_weapon=True), "baked")
    report = bake_gun_take(rig, take, name, over, force, on_idle)
    play_clip(rig, rig.clip(report.baked[0]))
    return report
