"""The bake as the buttons and the command do it: on a rig without errors."""

from ...core.feel.take import Take
from ..checks.validate import check_rules, require_sound
from ..rig.rig import Rig
from .feel import BakeReport, bake_feel
from .playback import play_clip
from .take import bake_take, rebake_takes


def bake(rig: Rig, force: bool = False) -> BakeReport:
    """The `feel_*` clips, and any baked take that is out of date."""
    require_sound(check_rules(rig, as_weapon=True), "baked")
    clips, takes = bake_feel(rig, force), rebake_takes(rig, force)
    return BakeReport(clips.baked + takes.baked, clips.kept + takes.kept, clips.notes + takes.notes)


def bake_and_play(
    rig: Rig, take: Take, name: str = "take", over: str = "", force: bool = False
) -> BakeReport:
    """Leaves the take ready to play through the scene's camera."""
    require_sound(check_rules(rig, as_weapon=True), "baked")
    report = bake_take(rig, take, name, over, force)
    play_clip(rig, rig.clip(report.baked[0]))
    return report
