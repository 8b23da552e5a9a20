"""Conform from start to end: look at the gun, change the rig, measure, and keep or take it all back."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from ...core.errors import AssetError, InputError
from ...core.maths.transforms import Array
from ...core.rig import names
from ...core.rig.findings import Finding, distance_text
from ...core.rig.guess import Guess, axis_name, guess_gun, parse_axis
from ..blender import relations
from ..blender.journal import Journal
from ..blender.state import object_mode
from ..checks import body
from ..checks.validate import check_rules
from ..rig import base_pose
from ..rig.clips import remember_owners
from ..rig.members import is_arms
from ..rig.rig import Rig
from ..rig.shapes import read_shapes
from ..rig.stage import staged
from . import fixes, points, skeleton, transform
from .carry import carry
from .edit import Edit, check_local, linked_error
from .measure import Baseline, TooCloseError


@dataclass(frozen=True)
class ConformReport:
    """What Conform changed, guessed and measured."""

    changes: list[str]
    forward: str  # the world axis nearest to the barrel
    length: float  # metres
    deviation: float  # the largest move of a vertex in any clip, in metres for each metre of rig
    guesses: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def lines(self) -> list[str]:
        if not self.changes:
            return ["The rig already conforms. Nothing was changed."]
        measured = f"No clip moved a vertex by more than {self.deviation * 1000:.4f} mm per metre of rig."
        return [*self.guesses, *self.changes, measured]


@dataclass(frozen=True)
class _Survey:
    guess: Guess
    anchor: points.Anchor
    in_use: set[str]  # the main armature's bones that carry geometry
    facing: Array | None  # where an iron camera that is already there looks


def conform(rig: Rig, forward: str | None = None, length: float | None = None) -> ConformReport:
    """Gives a gun the spec's bones and leaves every clip as it was, or raises and changes nothing.

    `forward` names the barrel's axis, such as "-Y". `length` resizes the gun to that many metres.
    """
    direction = parse_axis(forward) if forward else None
    if length is not None and not (math.isfinite(length) and 0.001 <= length <= 1000):
        raise InputError(f"A gun cannot be {length} m long. Give its length in metres, such as 0.9.")
    _check_it_is_ours_to_change(rig)
    with object_mode():
        if not (rig.is_weapon and base_pose.is_stored(rig.main)):
            rig.base = base_pose.as_found(rig.objects, rig.clips)
        survey = _survey(rig, direction)
        try:
            report = _first_that_holds(rig, survey, Baseline.of(rig, every_frame=False), direction, length)
        except TooCloseError:
            report = _first_that_holds(rig, survey, Baseline.of(rig), direction, length)
        return replace(report, findings=check_rules(rig))


def _first_that_holds(
    rig: Rig, survey: _Survey, baseline: Baseline, direction: Array | None, length: float | None
) -> ConformReport:
    failures: list[str] = []
    for way in _ways(rig):
        try:
            report = _attempt(rig, way, survey, baseline, direction, length)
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
        raise AssetError("There is no gun in the scene, only arms. Add the gun, or set its Role to Gun.")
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


def _survey(rig: Rig, direction: Array | None) -> _Survey:
    with staged(rig) as stage:
        shapes = read_shapes(stage, rig.parts)
        pieces = body.gun_pieces(stage, shapes)
        if not pieces:
            raise AssetError("There is no gun in the scene: no visible mesh has faces. Unhide the gun.")
        camera = stage.bones(rig.armature).get(names.CAMERA_IRON) if rig.armature else None
        facing = camera.rest[:3, 1] / np.linalg.norm(camera.rest[:3, 1]) if camera else None
        hints = points.find_hints(stage, pieces)
        if direction is not None and facing is not None and facing @ direction < 0.7:
            hints = replace(hints, muzzle=None, camera=None, sight=None)
        given = direction if direction is not None or facing is None else parse_axis(axis_name(facing))
        in_use = {
            bone for s in shapes if s.armature and s.armature == rig.armature for bone in s.vertices_by_bone()
        }
        if rig.armature:
            in_use |= {relations.hangs_from(obj, rig.armature) or "" for obj in rig.parts} - {""}
        return _Survey(
            guess_gun(body.triangles_of(pieces), hints, given), points.find_anchor(pieces), in_use, facing
        )


def _attempt(
    rig: Rig, way: str, survey: _Survey, baseline: Baseline, direction: Array | None, length: float | None
) -> ConformReport:
    factor = length / survey.guess.length if length else 1.0
    factor = factor if abs(factor - 1) > 1e-4 else 1.0
    guess = survey.guess.scaled(factor)
    turned = direction is not None and survey.facing is not None and survey.facing @ direction < 0.7
    with Journal() as journal:
        edit = Edit(rig, journal)
        if factor != 1:
            transform.resize(edit, factor)
            edit.done.append(
                f"Resized it from {distance_text(survey.guess.length)} to {distance_text(guess.length)}."
            )
        if way == "wrap":
            skeleton.add_armature(edit, survey.anchor.obj, edit.worlds()[survey.anchor.obj][:3, 3])
        elif way == "apply":
            transform.apply_transform(edit)
        anchor = _build_skeleton(edit, survey if way != "wrap" else replace(survey, in_use=set()), guess)
        carry(edit)
        points.add_missing_points(edit, guess, anchor, replace=bool(turned))
        if rig.is_weapon and survey.facing is not None:
            fixes.move_camera_keys(edit)
        deviation = baseline.check(rig, factor) if edit.done else 0.0
        if not base_pose.is_stored(rig.main):
            edit.done.append("Stored the base pose.")
        journal.keep()
    if edit.done:
        remember_owners(rig.clips, rig.objects)
        rig.store_base()
    guesses = _describe(guess, direction) if survey.facing is None or turned else []
    return ConformReport(edit.done, axis_name(guess.axes[:, 1]), guess.length, deviation, guesses)


def _build_skeleton(edit: Edit, survey: _Survey, guess: Guess) -> points.Anchor:
    rig, in_use, bone = edit.rig, survey.in_use, survey.anchor.bone
    adopted = skeleton.adopt_near_misses(edit)
    in_use, bone = {adopted.get(name, name) for name in in_use}, adopted.get(bone or "", bone)
    freed = skeleton.free_spec_names(edit, in_use)
    in_use, bone = {freed.get(name, name) for name in in_use}, freed.get(bone or "", bone)
    to_armature = np.linalg.inv(edit.worlds()[rig.main])
    pivot = to_armature @ points.frame_at(guess.axes, guess.grip / rig.metres)
    skeleton.arrange(
        edit, in_use, pivot, guess.length / rig.metres * float(np.linalg.norm(to_armature[:3, 0]))
    )
    return points.Anchor(survey.anchor.obj, bone)


def _describe(guess: Guess, direction: Array | None) -> list[str]:
    def at(point: Array) -> str:
        return f"({', '.join(f'{value + 0.0:.3f}' for value in point.round(3))})"

    axis, length = axis_name(guess.axes[:, 1]), distance_text(guess.length)
    barrel = f"The barrel points along {axis}, and the gun is {length} long."
    blocked = "The scope stands in the iron sight's line. Aim with the optical sight, or take the scope off."
    scope = f", and a scope from {at(guess.optical[0])}" if guess.optical else ""
    return [
        barrel + ("" if direction is not None else " If that is wrong, set Barrel (--forward)."),
        f"Guessed, in metres: the muzzle at {at(guess.muzzle)}, the grip at {at(guess.grip)}, the sight line "
        f"from {at(guess.iron[0])} to {at(guess.iron[1])}{scope}. Move the bones to correct them.",
        *([blocked] if guess.is_iron_blocked else []),
    ]
