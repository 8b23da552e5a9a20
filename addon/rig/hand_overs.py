"""Reading from a clip's keys when each part of the gun changes hands. `conform/hand_over.py` writes them."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from bpy.types import FCurve

from ...core.rig.names import SIDES
from ..blender import actions, relations
from .base_pose import HAND_OVER
from .clips import Clip
from .parts import Part, selected_name
from .rig import Rig

GUN = "gun"
SAME_FRAME = 1e-3  # frames


class Switch(NamedTuple):
    """From this frame on, the part is with `to`: one of `SIDES`, or `GUN`."""

    frame: float
    to: str


def handed_over(rig: Rig, clip: Clip) -> list[Part]:
    """The parts that a clip hands over."""
    tied = (
        Part(obj, "" if holder == obj else holder.name)
        for obj in rig.objects
        for holder, constraint in relations.constraints(obj)
        if constraint.name.startswith(HAND_OVER)
    )
    return [part for part in dict.fromkeys(tied) if switches(clip, part)]


def switches(clip: Clip, part: Part) -> list[Switch]:
    """Each time that the part changes hands in a clip, as its keys say now."""
    steps = itertools.pairwise([Switch(-np.inf, GUN), *steps_of(clip, part)])
    return [step for before, step in steps if step.to != before.to]


def steps_of(clip: Clip, part: Part) -> list[Switch]:
    """Who has the part at each key. One that changes nothing stays, as a later click can make it count."""
    curves = {side: curve for side in SIDES if (curve := _influence_curve(clip, part, side))}
    frames = sorted({float(frame) for curve in curves.values() for frame in actions.keys(curve)[:, 0]})
    return [
        Switch(f, next((s for s, curve in curves.items() if curve.evaluate(f) > 0.5), GUN)) for f in frames
    ]


def holder_at(found: list[Switch], frame: float) -> str:
    """Who has the part on a frame: one of `SIDES`, or `GUN`."""
    return next((switch.to for switch in reversed(found) if switch.frame <= frame + SAME_FRAME), GUN)


def choose(loose: list[str], handed: dict[str, list[Switch]], magazine: str, frame: float) -> str:
    """The name of the part that the buttons act on: the selected, a held one, a handed one, the magazine."""
    held = [name for name, found in handed.items() if holder_at(found, frame) != GUN]
    return next(iter([name for name in (selected_name(),) if name in loose] + held + list(handed)), magazine)


def hand_constraint(part: Part, side: str) -> Any:
    """The constraint by which a part follows that hand, or None."""
    return part.holder.constraints.get(f"{HAND_OVER} {side}")


def _influence_curve(clip: Clip, part: Part, side: str) -> FCurve | None:
    path = constraint.path_from_id("influence") if (constraint := hand_constraint(part, side)) else ""
    curves = (curve for track in clip.all_tracks if track.owner == part.obj for curve in track.curves())
    return next((curve for curve in curves if curve.data_path == path and not curve.is_empty), None)
