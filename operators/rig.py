"""Making, conforming and checking a rig."""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ..addon.blender.selection import reveal
from ..addon.conform.fixes import apply_remedy, fix_all
from ..addon.conform.new_rig import new_rig
from ..addon.conform.run import conform
from ..addon.export.rehearsal import validate
from ..addon.export.remembered import remembered_options
from ..addon.rig.rig import Rig, find_rig
from ..addon.ui import results
from ..addon.ui.translation import rpt
from ..core.errors import InputError
from ..core.rig.findings import Finding
from .base import Job, RigJob


def _forward() -> Any:
    axes = [(sign + axis, sign + axis, "Along this axis of the world") for axis in "XYZ" for sign in "+-"]
    return EnumProperty(
        name="Barrel",
        description="The way the barrel points. Set it if the guess is wrong",
        items=[("AUTO", "Guess", "From the gun's shape"), *axes],
    )


def _length() -> Any:
    return FloatProperty(
        name="Length (m)",
        description="Resize the gun and its keys to this many metres: 0.9 for a rifle. 0 keeps its size",
        min=0,
        max=1000,
        soft_max=3,
    )


def _findings(rig: Rig) -> list[Finding]:
    return validate(rig, options=remembered_options(rig.scene))


def _show(findings: list[Finding], lines: list[str], changes: list[str]) -> None:
    results.last.findings = findings
    results.last.lines |= {"rig": lines, "changes": changes}


class ConformSettings(bpy.types.PropertyGroup):
    forward: _forward()
    length: _length()


class NewRig(Job):
    """Add an armature that meets the spec at the 3D cursor, to build a gun on"""

    bl_idname = "gunfeel.new_rig"
    bl_label = "New Rig"

    def run(self, context: Context) -> str:
        return rpt("Added the armature '{name}'", name=new_rig().name)


class Conform(RigJob):
    """Give this gun the spec's bones. Its clips play as before, or nothing is changed"""

    bl_idname = "gunfeel.conform"
    bl_label = "Conform"

    forward: _forward()
    length: _length()

    def run(self, context: Context) -> str:
        report = conform(find_rig(), None if self.forward == "AUTO" else self.forward, self.length or None)
        # The viewport shows the guessed points better than their coordinates do.
        lines = [line for line in report.lines() if not line.startswith("Guessed")]
        # What may be wrong stays in view: the guesses, and a stray object taken for a part.
        shown = [line for line in lines if line in (lines[0], *report.guesses) or line.startswith("Parented")]
        _show(_findings(find_rig()), shown, [line for line in lines if line not in shown])
        return lines[0]


class Validate(RigJob):
    """Check the rig, its clips and its markers against the spec"""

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
    """Select the bone or object that this is about"""

    bl_idname = "gunfeel.reveal"
    bl_label = "Select"
    bl_options = {"UNDO", "INTERNAL"}

    object: StringProperty(name="Object", description="The object's name")
    bone: StringProperty(name="Bone", description="One of its bones, or nothing")

    def run(self, context: Context) -> None:
        reveal(self.object, self.bone)


POINTERS = {(bpy.types.WindowManager, "gunfeel_conform"): ConformSettings}
