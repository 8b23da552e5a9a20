"""Baking a take as the preview plays it, and trimming it."""

import json
import math
from dataclasses import asdict
from typing import Any

from bpy.types import Action

from ...core.errors import InputError
from ...core.feel.take import Take
from ...core.preview.fight import Fight
from ...core.preview.settings import Options
from ...core.preview.takes import AnyTake, check_kind
from ..bake.feel import BakeReport
from ..bake.fight import bake_fight
from ..bake.finishing import chosen_tolerance, trim_of
from ..bake.playback import play_clip
from ..bake.run import check_bake_and_play
from ..bake.take import rebake
from ..blender.journal import Journal
from ..markers import MAX_FRAME
from ..markup import moveset_of
from ..properties.access import settings_of
from ..properties.preview import chosen
from ..rig.rig import Rig
from .capture import capture_character, with_paths
from .takes import baked_take


def bake_performance(
    rig: Rig,
    take: AnyTake,
    name: str = "take",
    over: str = "",
    force: bool = False,
    options: Options | None = None,
) -> BakeReport:
    """Bakes a gun's or a character's take as `feel_<name>`, ready to play.

    A gun's goes over its idle even if it never reloads, as in the preview, unless `over` names a clip.
    """
    check_kind(take, rig.is_weapon)
    if isinstance(take, Take):
        return check_bake_and_play(rig, take, name, over, force, on_idle=True)
    return _bake_character(rig, take, name, force, options or Options(), chosen_tolerance(rig))


def trim_take(
    rig: Rig, name: str, start: int | None = None, end: int | None = None, force: bool = False
) -> BakeReport:
    """Bakes a baked take again, keeps only the frames from `start` to `end`, and plays it.

    The frames keep their numbers, and later bakes keep the trim. With neither, the take is whole again.
    """
    clip = rig.clip(name)
    lead, settings = clip.lead, settings_of(clip.lead)
    if not (clip.is_baked and settings.take):
        raise InputError(f"'{clip.name}' is not a baked take, so it cannot be trimmed.")
    first, last = whole_range(lead)
    trim = first if start is None else start, last if end is None else end
    if not max(trim[0], first) < min(trim[1], last):
        raise InputError(
            f"Frames {trim[0]} to {trim[1]} leave nothing of '{clip.name}', which runs from {first} to "
            f"{last}. Choose a start that comes before the end, within those."
        )
    with Journal() as journal:
        journal.callback(setattr, settings, "trim", tuple(settings.trim))
        is_whole = trim[0] <= first and trim[1] >= last
        settings.trim = (0, 0) if is_whole else (max(trim[0], first), min(trim[1], MAX_FRAME))
        if rig.is_weapon:
            report = rebake(rig, lead, force)
        else:
            options = Options(**json.loads(settings.options)) if settings.options else chosen(Options)
            report = _bake_character(
                rig, baked_take(rig, lead.name), lead.name, force, options, settings.tolerance
            )
        journal.keep()
    play_clip(rig, rig.clip(report.baked[0]))
    return report


def whole_range(lead: Action) -> tuple[int, int]:
    """A take's first and last frame, were it not trimmed."""
    start, end = settings_of(lead).whole if trim_of(lead) else (lead.frame_start, lead.frame_end)
    return math.floor(start), math.ceil(end)


def _bake_character(
    rig: Rig, take: Any, name: str, force: bool, options: Options, tolerance: float
) -> BakeReport:
    figure = capture_character(rig, options.faces, as_exported=take.game)
    fight = Fight(figure, with_paths(rig, moveset_of(rig), figure, options.faces), take, options)
    report = bake_fight(rig, fight, name, force, tolerance)
    # A trim plays the fight again, which must go as it did.
    settings_of(rig.clip(report.baked[0]).lead).options = json.dumps(asdict(options))
    return report
