"""Conform from start to end: look at the gun, change the rig, measure, and keep or take it all back."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object

from ...core.errors import AssetError, InputError
from ...core.maths.transforms import Array
from ...core.rig import names
from ...core.rig.findings import Finding, distance_text
from ...core.rig.first_preset import first_preset
from ...core.rig.guess import Guess, axis_name, parse_axes
from ...core.weapon.checks import reload_problems
from .. import markup
from ..blender import relations
from ..blender.journal import Journal
from ..blender.state import object_mode
from ..checks.validate import check_rules
from ..edits.clip_edits import welcome_newcomers
from ..properties.access import settings_of
from ..rig import base_pose, doubts
from ..rig.clips import remember_owners
from ..rig.held_pose import held_pose
from ..rig.members import is_arms
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.view_space import view_space
from . import fixes, points, resizing, skeleton, transform, weights
from .carry import carry
from .edit import Edit, check_local, linked_error
from .measure import Baseline, TooCloseError
from .rivals import set_other_guns_aside
from .survey import Survey, Wishes, size_factor, survey


@dataclass(frozen=True)
class ConformReport:
    """What Conform changed, guessed and measured."""

    changes: list[str]
    forward: str  # the world axis nearest to the barrel
    length: float  # metres
    deviation: float  # the largest move of a vertex in any clip, in metres for each metre of rig
    guesses: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    up: str = "+Z"  # the world axis nearest to the gun's top

    def lines(self) -> list[str]:
        if not self.changes:
            return ["The rig already conforms. Nothing was changed."]
        measured = f"No clip moved a vertex by more than {self.deviation * 1000:.4f} mm per metre of rig."
        return [*self.guesses, *self.changes, measured]


def conform(
    rig: Rig,
    forward: str | None = None,
    length: float | None = None,
    up: str | None = None,
    source: Path | str = "",
) -> ConformReport:
    """Gives a gun the spec's bones and leaves every clip as it was, or raises and changes nothing.

    `forward` names the barrel's axis, such as "-Y", and `up` the top's. `length` resizes the gun to that many
    metres. `source` is the model that the gun was imported from, whose name helps to choose its preset.
    """
    if length is not None and not (math.isfinite(length) and 0.001 <= length <= 1000):
        raise InputError(f"A gun cannot be {length} m long. Give its length in metres, such as 0.9.")
    return _conform(rig, Wishes(*parse_axes(forward, up), length), source)


def turn_round(rig: Rig) -> ConformReport:
    """Takes the other end of a conformed gun for its muzzle, and guesses its points again."""
    _, forward, up = view_space(rig).iron[:3, :3].T
    return _conform(rig, Wishes(-forward, up))


def roll(rig: Rig) -> ConformReport:
    """Takes the right side of a conformed gun for its top, and guesses its points again."""
    right, forward, _ = view_space(rig).iron[:3, :3].T
    return _conform(rig, Wishes(forward, right))


def _conform(rig: Rig, wishes: Wishes, source: Path | str = "") -> ConformReport:
    _check_it_is_ours_to_change(rig)
    is_new, former = not rig.is_weapon, rig.armature
    with object_mode():
        with Journal() as journal:
            prepared, found = _prepare(Edit(rig, journal), wishes)
            try:
                report = _first_that_holds(rig, found, Baseline.of(rig, every_frame=False), wishes)
            except TooCloseError:
                report = _first_that_holds(rig, found, Baseline.of(rig), wishes)
            journal.keep()
        changes = [*prepared, *report.changes, *_settle_doubts(rig, found, wishes)]
        if is_new:
            changes += _give_profile(rig, former, report.length, source or bpy.data.filepath)
        if changes:
            remember_owners(rig.clips, rig.objects)
            rig.store_base()
            welcome_newcomers(rig)
            if rig.chosen:
                settings_of(rig.scene).weapon = rig.chosen
        return replace(report, changes=changes, findings=check_rules(rig))


def _prepare(edit: Edit, wishes: Wishes) -> tuple[list[str], Survey]:
    """Makes the changes that are meant to move vertices, and so come before the measurement."""
    rig = edit.rig
    if not (rig.is_weapon and base_pose.is_stored(rig.main)):
        rig.base = saved = base_pose.as_found(rig.objects, rig.clips)
        if not (rig.is_weapon or base_pose.is_chosen(rig.objects)):
            rig.base = held_pose(saved, rig.own_clips)
        if rig.base != saved:
            edit.done.append(
                "Took the pose in which the clips start and end for the base pose, as the file was saved in "
                "another. What a clip does not key now holds that pose."
            )
    edit.done += set_other_guns_aside(rig, edit.journal)
    for obj in rig.parts:
        weights.weigh_strays(edit, obj)
    found = survey(rig, wishes)
    factor = size_factor(found, wishes)
    if factor != 1 and (arms := resizing.foreign_arms(rig, found.guess.length, factor)):
        resizing.resize_without(edit, arms, factor, found.guess.grip)
        edit.done.append(f"{_resized(found.guess, factor)} The arms '{arms[0].name}' keep their own size.")
        found = survey(rig, wishes)
        if size_factor(found, wishes) != 1:
            raise AssetError(
                f"Conform changed nothing. The gun takes its size from the arms '{arms[0].name}', which come "
                "from another file and keep theirs. Resize the gun before tying it to the hand."
            )
    return edit.done, found


def _settle_doubts(rig: Rig, found: Survey, wishes: Wishes) -> list[str]:
    """Stores what a new guess leaves in doubt, and drops the doubts that a given direction settles."""
    is_new = not found.has_camera or found.is_turned
    left = set(found.guess.doubts if is_new else doubts.doubts_of(rig.main))
    # Whoever gives a direction has looked at the gun, and is asked only about the other one.
    for way, other in ((wishes.forward, "up"), (wishes.up, "barrel")):
        left &= left if way is None else {other}
    is_confirmed = not is_new and left != set(doubts.doubts_of(rig.main))
    doubts.set_doubts(rig.main, left)
    return ["Confirmed the guess."] if is_confirmed else []


def _give_profile(rig: Rig, former: Object | None, length: float, file: Path | str) -> list[str]:
    """Gives a new gun the preset that suits it, unless its feel was set on the armature that it had."""
    settings = settings_of(rig.main)
    if former and ((old := settings_of(former)).is_property_set("profile") or old.overrides):
        settings.profile, settings.overrides = old.profile, old.overrides
        return []
    own = [obj.name for obj in rig.objects if rig.role(obj) != "ATTACHMENT"]
    clips = [clip.name for clip in rig.own_clips if rig.is_ticked(clip)]
    settings.profile, reason = first_preset(length, [*own, Path(file).stem], clips)
    settings.first_preset = settings.profile
    line = f"Chose the preset {settings.profile}, for {reason}. The Feel panel changes it."
    if any(reload_problems(markup.gun_clips(rig), gun_profile(rig).ammo)):
        line += " Its rounds go in at the end of the reload, until that has an `ammo` event."
    return [line]


def _first_that_holds(rig: Rig, found: Survey, baseline: Baseline, wishes: Wishes) -> ConformReport:
    failures: list[str] = []
    for way in _ways(rig):
        try:
            report = _attempt(rig, way, found, baseline, wishes)
        except AssetError as error:
            failures.append(str(error))
            continue
        if failures and report.changes:
            report.changes.append(f"Left the armature's transform as it is. {failures[0]}")
        return report
    raise AssetError(
        f"Conform changed nothing. {failures[-1]} Bake the rig's constraints and drivers to keys, "
        "or add the spec's bones by hand."
    )


def _check_it_is_ours_to_change(rig: Rig) -> None:
    gun = [obj for obj in rig.parts if rig.role(obj) == "GUN"]
    if rig.armature and not (rig.is_weapon or _is_arms(rig)) and names.has_legs(rig.main.data.bones.keys()):
        raise AssetError(
            f"There is no gun in the scene: '{rig.armature.name}' has legs, so it is a character. "
            "Export it as it is; only guns need conforming."
        )
    if not gun:
        raise AssetError(
            "There is no gun in the scene, only arms. "
            "Add the gun, or make it a mesh of its own and set its Role to Gun."
        )
    if rig.armature and not _is_arms(rig):
        check_local(rig.armature)
    elif all(obj.library or obj.type == "EMPTY" for obj in gun):
        collections = [obj.instance_collection for obj in gun if obj.type == "EMPTY"]
        if collections and all(map(relations.is_local, collections)):
            raise AssetError(
                "The gun is a collection instance. Use Object > Apply > Make Instances Real first."
            )
        raise linked_error(gun[0])


def _is_arms(rig: Rig) -> bool:
    return rig.armature is not None and is_arms(rig.armature)


def _ways(rig: Rig) -> list[str]:
    """The ways to conform the rig, tidiest first: apply its transform, keep it, or wrap it in a new one."""
    if rig.armature is None or _is_arms(rig):
        return ["wrap"]
    if rig.is_weapon:
        return ["apply", "keep"]
    return ["wrap"] if transform.armature_moves(rig) else ["apply", "wrap"]


def _attempt(rig: Rig, way: str, found: Survey, baseline: Baseline, wishes: Wishes) -> ConformReport:
    factor = size_factor(found, wishes)
    guess = found.guess.scaled(factor)
    with Journal() as journal:
        edit = Edit(rig, journal)
        if factor != 1:
            resizing.resize(edit, factor)
            edit.done.append(_resized(found.guess, factor))
        if way == "wrap":
            skeleton.add_armature(edit, found.anchor.obj, edit.worlds()[found.anchor.obj][:3, 3])
        elif way == "apply":
            transform.apply_transform(edit)
        anchor = _build_skeleton(edit, found if way != "wrap" else replace(found, in_use=set()), guess)
        carry(edit)
        for obj in (obj for obj in rig.parts if relations.skin_of(obj) == rig.main):
            weights.weigh_the_rest(edit, obj)
        points.add_missing_points(edit, guess, anchor, replace=found.is_turned)
        if rig.is_weapon and found.has_camera:
            fixes.move_camera_keys(edit)
        deviation = baseline.check(rig, factor) if edit.done else 0.0
        if not base_pose.is_stored(rig.main):
            edit.done.append("Stored the base pose.")
        journal.keep()
    guesses = _describe(guess, wishes) if found.is_turned or not found.has_camera else []
    _, forward, up = map(axis_name, guess.axes.T)
    return ConformReport(edit.done, forward, guess.length, deviation, guesses, up=up)


def _build_skeleton(edit: Edit, found: Survey, guess: Guess) -> points.Anchor:
    rig, in_use, bone = edit.rig, found.in_use, found.anchor.bone
    adopted = skeleton.adopt_near_misses(edit)
    in_use, bone = {adopted.get(name, name) for name in in_use}, adopted.get(bone or "", bone)
    freed = skeleton.free_spec_names(edit, in_use)
    in_use, bone = {freed.get(name, name) for name in in_use}, freed.get(bone or "", bone)
    to_armature = np.linalg.inv(edit.worlds()[rig.main])
    pivot = to_armature @ points.frame_at(guess.axes, guess.grip / rig.metres)
    skeleton.arrange(
        edit, in_use, pivot, guess.length / rig.metres * float(np.linalg.norm(to_armature[:3, 0]))
    )
    return points.Anchor(found.anchor.obj, bone)


def _resized(guess: Guess, factor: float) -> str:
    return f"Resized it from {distance_text(guess.length)} to {distance_text(guess.length * factor)}."


def _describe(guess: Guess, wishes: Wishes) -> list[str]:
    def at(point: Array) -> str:
        return f"({', '.join(f'{value + 0.0:.3f}' for value in point.round(3))})"

    _, forward, up = map(axis_name, guess.axes.T)
    barrel = (
        f"The barrel points along {forward} with {up} up, and the gun is {distance_text(guess.length)} long."
    )
    mend = " If that is wrong, press Turn Round or Roll 90° (--forward, --up)." * (wishes.forward is None)
    scope = f", and a scope from {at(guess.optical[0])}" if guess.optical else ""
    unsure = [
        f"The shape does not show the {name} clearly, so check it."
        for name in ("muzzle", "grip")
        if name in guess.doubts
    ]
    return [
        barrel + mend,
        f"Guessed, in metres: the muzzle at {at(guess.muzzle)}, the grip at {at(guess.grip)}, the sight line "
        f"from {at(guess.iron[0])} to {at(guess.iron[1])}{scope}. Move the bones to correct them.",
        *(unsure if wishes.forward is not None or wishes.up is not None else []),  # else a finding says it
    ]
