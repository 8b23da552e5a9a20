"""Making, conforming and checking a rig."""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ..addon.blender.selection import reveal
from ..addon.conform.corrections import confirm_guess
from ..addon.conform.fixes import apply_remedy, fix_all
from ..addon.conform.new_rig import new_rig
from ..addon.conform.run import ConformReport, conform, roll, turn_round
from ..addon.export.rehearsal import validate
from ..addon.export.remembered import remembered_options
from ..addon.rig.rig import Rig, find_rig
from ..addon.ui import results, viewport
from ..addon.ui.translation import rpt
from ..core.errors import InputError
from ..core.rig.findings import Finding
from .base import Job, RigJob, WeaponJob


def _axis(name: str, description: str, **options: Any) -> Any:
    axes = [(sign + axis, sign + axis, "Along this axis of the world") for axis in "XYZ" for sign in "+-"]
    items = [("AUTO", "Guess", "From the gun's shape"), *axes]
    return EnumProperty(name=name, description=description, items=items, **options)


def _forward(**options: Any) -> Any:
    return _axis("Barrel", "The way the barrel points. Set it if the guess is wrong", **options)


def _up(**options: Any) -> Any:
    return _axis("Up", "The way the gun's top faces. Set it if the guess is wrong", **options)


def _length(**options: Any) -> Any:
    return FloatProperty(
        name="Length (m)",
        description="Resize the gun and its keys to this many metres: 0.9 for a rifle. 0 keeps its size",
        min=0,
        max=1000,
        soft_max=3,
        **options,
    )


def _findings(rig: Rig) -> list[Finding]:
    return validate(rig, options=remembered_options(rig.scene))


def _show(findings: list[Finding], lines: list[str], changes: list[str]) -> None:
    results.last.findings = findings
    results.last.lines |= {"rig": lines, "changes": changes}


def show_findings(lines: list[str]) -> str:
    """After a correction, lists the findings afresh, and returns what to tell the user."""
    if results.last.findings is not None:
        _show(_findings(find_rig()), lines, [])
    return " ".join(lines)


def _show_report(report: ConformReport, context: Context) -> str:
    # The viewport shows the guessed points better than their coordinates do.
    lines = [line for line in report.lines() if not line.startswith("Guessed")]
    # What may be wrong stays in view: the guesses, and a stray object taken for a part.
    shown = [line for line in lines if line in (lines[0], *report.guesses) or line.startswith("Parented")]
    rig = find_rig()
    _show(_findings(rig), shown, [line for line in lines if line not in shown])
    if report.changes:
        viewport.frame_gun(rig, context)
    return lines[0]


class ConformSettings(bpy.types.PropertyGroup):
    forward: _forward()
    up: _up()
    length: _length()


def forget_wishes(*_: object) -> None:
    """Empties the panel's Barrel, Up and Length, which were meant for one gun."""
    for manager in bpy.data.window_managers:
        if hasattr(manager, "gunfeel_conform"):
            for name in ("forward", "up", "length"):
                manager.gunfeel_conform.property_unset(name)


class NewRig(Job):
    """Add an armature with a gun's standard bones at the 3D cursor, to model a gun on"""

    bl_idname = "gunfeel.new_rig"
    bl_label = "New Rig"

    def run(self, context: Context) -> str:
        return rpt("Added the armature '{name}'", name=new_rig().name)


class Conform(RigJob):
    """Set the gun up: add bones for its grip, muzzle and sights. Your clips play as before"""

    bl_idname = "gunfeel.conform"
    bl_label = "Conform"

    forward: _forward(options={"SKIP_SAVE"})
    up: _up(options={"SKIP_SAVE"})
    length: _length(options={"SKIP_SAVE"})

    def run(self, context: Context) -> str:
        forward, up = (None if axis == "AUTO" else axis for axis in (self.forward, self.up))
        report = conform(find_rig(), forward, self.length or None, up)
        forget_wishes()
        return _show_report(report, context)


class TurnRound(WeaponJob):
    """Take the gun's other end for its muzzle, and guess the sights, muzzle and grip again"""

    bl_idname = "gunfeel.turn_round"
    bl_label = "Turn Round"

    def run(self, context: Context) -> str:
        return _show_report(turn_round(find_rig()), context)


class Roll(WeaponJob):
    """Take the next side of the gun for its top, and guess the sights, muzzle and grip again"""

    bl_idname = "gunfeel.roll"
    bl_label = "Roll 90°"

    def run(self, context: Context) -> str:
        return _show_report(roll(find_rig()), context)


class ConfirmGuess(WeaponJob):
    """Say that the barrel, top, muzzle and grip are right as they are"""

    bl_idname = "gunfeel.confirm_guess"
    bl_label = "Confirm"

    def run(self, context: Context) -> str:
        return show_findings(confirm_guess(find_rig()))


class Validate(RigJob):
    """Check the rig, its clips and its events for whatever would go wrong in a game"""

    bl_idname = "gunfeel.validate"
    bl_label = "Validate"
    bl_options = {"REGISTER"}

    def run(self, context: Context) -> str:
        findings = _findings(find_rig())
        _show(findings, [], [])
        return results.tally(findings, rpt)


class Fix(RigJob):
    """Apply the safe fix. It is kept only if every clip plays as before"""

    bl_idname = "gunfeel.fix"
    bl_label = "Fix"
    bl_options = {"UNDO"}

    finding: IntProperty(
        name="Finding", description="Its place in the list. -1 fixes all", default=-1, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> str:
        rig = find_rig()
        if self.finding < 0:
            done = fix_all(rig)[0]
        else:
            remedies = [found.remedy for found in results.last.findings or ()][
                self.finding : self.finding + 1
            ]
            results.last.findings = _findings(rig)
            if not (remedies and remedies[0] and remedies[0] in [f.remedy for f in results.last.findings]):
                raise InputError("The rig has changed since that finding. Look at the new list.")
            done = apply_remedy(rig, remedies[0])
        _show(_findings(rig), done, [])
        return " ".join(done) or "There was nothing safe to fix"


class Reveal(Job):
    """Select this bone or object"""

    bl_idname = "gunfeel.reveal"
    bl_label = "Select"
    bl_options = {"UNDO", "INTERNAL"}

    object: StringProperty(name="Object", description="The object's name")
    bone: StringProperty(name="Bone", description="One of its bones, or nothing")

    def run(self, context: Context) -> None:
        reveal(self.object, self.bone)


POINTERS = {(bpy.types.WindowManager, "gunfeel_conform"): ConformSettings}
