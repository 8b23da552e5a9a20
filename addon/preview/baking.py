"""Baking what a preview played."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from bpy.types import Action

from ...core.control.clock import STEP
from ...core.control.log import EventFired, Record
from ...core.control.markers import Entry
from ...core.control.take import Take
from ...core.control.timeline import Event
from ...core.errors import AssetError
from ...core.feel import take as feel
from ...core.maths.transforms import Array
from ...core.preview.fight import Fight
from ...core.preview.hands import Hands
from ...core.preview.settings import Options
from ...core.preview.takes import AnyTake, check_kind, for_solver, take_text
from .. import markers, markup
from ..bake import own_markers, owned
from ..bake.feel import BakeReport, prepare
from ..bake.mixdown import Mixdown, remove_with_partners, with_partners
from ..bake.playback import play_clip
from ..bake.run import bake_and_play
from ..blender import relations
from ..blender.state import object_mode
from ..checks.validate import check_rules, require_sound
from ..markers import Markers
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.rig import Rig
from ..rig.stage import staged
from .capture import capture_character, hands_of
from .takes import load_take

# The keys hold what these did, so a game that obeyed them would do it twice.
_IN_THE_KEYS = ("animation_speed", "game_speed", "distance_magnet", "turn_magnet")


def bake_performance(
    rig: Rig,
    take: AnyTake,
    name: str = "take",
    over: str = "",
    force: bool = False,
    options: Options | None = None,
) -> BakeReport:
    """Makes `feel_<name>`, ready to play. A gun's take goes over its idle and reloads, or over `over`."""
    check_kind(take, rig.is_weapon)
    if isinstance(take, feel.Take):
        return _bake_shooter(rig, take, name, over, force)
    with object_mode():
        return _bake_combo(rig, take, owned.take_name(name, rig.main), force, options or Options())


def bake_take_file(rig: Rig, path: Path, over: str = "", force: bool = False) -> BakeReport:
    """Any take. Only one that reloads goes over the gun's own clips unasked."""
    take = load_take(rig, path)
    if isinstance(take, feel.Take) and not take.reloads:
        return bake_and_play(rig, take, path.stem, over, force)
    return bake_performance(rig, take, path.stem, over, force)


def _bake_shooter(rig: Rig, take: feel.Take, name: str, over: str, force: bool) -> BakeReport:
    hands = Hands() if over else hands_of(rig)[0]
    plain = feel.Take(
        take.duration, tuple(line for action in take.input for line in for_solver(action, hands))
    )
    idle = rig.clip(hands.idle) if hands.idle else None
    old = owned.local_action(owned.take_name(name, rig.main))
    old_under = owned.local_action(settings_of(old).over) if old else None
    if hands.reloads or (idle and (not idle.loop or markup.feel_weight_spans(rig, idle))):
        report = _bake_over_own_clips(rig, take, plain, hands, name, force)
    else:
        report = bake_and_play(rig, plain, name, over or hands.idle, force)
    if (
        old_under
        and _is_untouched(old_under)
        and old_under.name != settings_of(owned.local_action(report.baked[0])).over
    ):
        for action in with_partners(old_under):
            own_markers.take_over(owned.local_action(report.baked[0]), action)
        remove_with_partners(old_under)
        rig.forget_clips()
    return report


def _bake_over_own_clips(
    rig: Rig, take: feel.Take, plain: feel.Take, hands: Hands, name: str, force: bool
) -> BakeReport:
    """A take goes over one clip, so the idle and its reloads become one."""
    require_sound(check_rules(rig, as_weapon=True), "baked")
    text, times = take_text(take), hands.key_times(take.duration)
    # Not the take's own name, whose words could make this pass for a fire or bolt clip.
    under = f"under_take_{zlib.crc32(f'{rig.main.name} {name} {text}'.encode()) % 10**6:06}"
    is_new = owned.local_action(under) is None
    with object_mode():
        notes = prepare(rig)
        mix = Mixdown(rig, times, [hands.plays(time) for time in times.tolist()], hands.times)
        for action in filter(None, map(owned.local_action, mix.action_names(under))):
            if not (force or settings_of(action).fingerprint == owned.fingerprint(action)):
                raise AssetError(
                    f"'{action.name}' has been edited. Rename it, or use Replace Edited (--force)."
                )
        marked = _markers_after(under, _reload_events(rig, hands, take.duration))
        made = mix.write(under)
    for action in made:
        settings_of(action).made_as, settings_of(action).export = (
            "",
            "NO",
        )  # to a bake, it is a hand-keyed clip
    settings_of(made[0]).take = text
    own_markers.write(made[0], *marked)
    try:
        report = bake_and_play(rig, plain, name, under, force)
    except BaseException:
        if is_new:
            remove_with_partners(made[0])
            rig.forget_clips()
        raise
    return replace(report, notes=notes + report.notes)


def _markers_after(name: str, events: Iterable[Event]) -> tuple[Markers, Markers]:
    return own_markers.after_bake(owned.local_action(name), Markers(tuple(map(Entry, events))))


def _reload_events(rig: Rig, hands: Hands, duration: float) -> Iterator[Event]:
    """Not the `feel_weight` spans, which the solver has been given already."""
    for start in hands.reloads:
        clip, last = rig.clip(hands.reload), duration * rig.fps
        shift = start * rig.fps - clip.range[0]
        for item in markers.items(clip.lead):
            if isinstance(item, Event) and item.type != "feel_weight" and item.frame + shift <= last:
                end = None if item.end is None else min(item.end + shift, last)
                yield replace(item, frame=item.frame + shift, end=end)


def _is_untouched(under: Action) -> bool:
    settings = settings_of(under)
    return bool(settings.take) and not settings.made_as and settings.fingerprint == owned.fingerprint(under)


def _bake_combo(rig: Rig, take: Take, name: str, force: bool, options: Options) -> BakeReport:
    fight = Fight(capture_character(rig, options.faces), markup.moveset_of(rig), take, options)
    for line in sorted(take.input, key=lambda line: line.at):
        fight.feed(line)
    plays, places = [], []
    while True:
        plays.append(fight.plays())
        places.append(fight.place(fight.arena.player, plays[-1]))
        if not fight.is_due(max(take.end, STEP)):
            break
        fight.step()
    fight.controller.finish()

    mix = Mixdown(
        rig,
        np.arange(len(plays)) * STEP,
        plays,
        {name: reel.times for name, reel in fight.figure.reels.items()},
    )
    owned.check_replaceable(mix.action_names(name), force)
    if not base_pose.is_stored(rig.main):
        rig.store_base()
    marked = _markers_after(name, _events(fight.controller.log, rig.fps))
    lead = mix.write(name, _root_moves(rig, fight.figure.space, np.array(places)))[0]
    settings_of(lead).take = take_text(fight.take)
    own_markers.write(lead, *marked)
    play_clip(rig, rig.clip(name))
    return BakeReport([name])


def _root_moves(rig: Rig, space: Array, places: Array) -> dict[str, Array]:
    """Where the fighter went, as root motion."""
    with staged(rig, geometry=False) as stage:
        to_fight = space @ stage.world(rig.main)
    carried = {
        holder for holder, constraint in relations.constraints(rig.main) if constraint.type == "CHILD_OF"
    }
    roots = [bone for bone in rig.main.pose.bones if bone.parent is None and bone not in carried]
    rests = {bone.name: to_fight @ relations.array(bone.bone.matrix_local) for bone in roots}
    return {name: np.linalg.inv(rest) @ places @ rest for name, rest in rests.items()}


def _events(log: list[Record], fps: float) -> list[Event]:
    events: dict[int, Event] = {}
    for fired in log:
        if isinstance(fired, EventFired) and fired.type not in _IN_THE_KEYS:
            if fired.phase == "close":
                events[fired.serial] = replace(events[fired.serial], end=fired.time * fps)
            elif fired.phase != "remove":
                events[fired.serial] = Event(fired.type, fired.time * fps, None, fired.params)
    return list(events.values())
