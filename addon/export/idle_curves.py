"""Imported clips key every channel, and those that hold still are half of a frame's cost."""

from collections import Counter

from ..blender import actions
from ..blender.key_survey import KeySurvey
from ..rig.clips import Clip
from ..rig.stage import Stage


def mute_idle_curves(stage: Stage, clip: Clip, survey: KeySurvey) -> None:
    """Mutes the still curves in the stage's copy of the playing clip, not in the animator's actions.

    The clip's first frame has been evaluated by now, and a muted channel keeps the value that it got there.
    """
    if clip.is_polished:
        return  # the NLA would add the polish to a muted channel's default
    idle = {
        curve for curve, is_level in zip(survey.curves, survey.is_level.tolist(), strict=True) if is_level
    }
    players = Counter((track.action, track.slot) for track in clip.tracks)
    for track in clip.tracks:
        mutes = [curve in idle or curve.mute for curve in actions.curves(track.action, track.slot)]
        copy = track.action.evaluated_get(stage.depsgraph)
        if copy.is_evaluated and players[track.action, track.slot] == 1:
            for collection in actions.curve_collections(copy, track.slot):
                collection.foreach_set("mute", mutes[: len(collection)])
                del mutes[: len(collection)]
