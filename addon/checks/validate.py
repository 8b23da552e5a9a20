"""Checking a rig against the spec."""

from ...core.rig import names, rules
from ...core.rig.findings import Finding, FindingsError, errors_in
from ...core.rig.snapshot import RigSnapshot
from ...core.rig.spec import RigSpec, load_spec
from .. import markup
from ..blender import paths
from ..blender.state import object_mode
from ..properties.access import settings_of
from ..rig.rig import Rig
from ..rig.shapes import read_shapes
from ..rig.stage import staged
from .handling import handling_findings
from .snapshot import take_snapshot


def check_rules(rig: Rig, spec: RigSpec | None = None, as_weapon: bool = False) -> list[Finding]:
    """The findings of the rules, errors first. `as_weapon` refuses to take the rig for a character."""
    as_weapon = as_weapon or rig.is_weapon or looks_like_a_gun(rig)
    # Not in `check`, because an export minds only the clips that it takes.
    too_long = [finding for clip in rig.clips if (finding := clip.too_long()) and rig.is_ticked(clip)]
    with object_mode(), staged(rig) as stage:
        return too_long + check(rig, take_snapshot(stage, read_shapes(stage, rig.parts), as_weapon), spec)


def require_sound(findings: list[Finding], undone: str) -> None:
    if errors_in(findings):
        raise FindingsError(findings, undone)


def check(rig: Rig, snapshot: RigSnapshot, spec: RigSpec | None) -> list[Finding]:
    spec = spec or stored_spec(rig)
    return rules.graded([*rules.check(snapshot, spec), *markup.findings(rig), *handling_findings(rig)], spec)


def looks_like_a_gun(rig: Rig) -> bool:
    """Whether a rig without the spec's bones is a gun that has yet to be conformed, not a character."""
    if rig.armature is None:
        return True
    return names.names_a_gun([*rig.armature.data.bones.keys(), *(obj.name for obj in rig.objects)])


def stored_spec(rig: Rig) -> RigSpec:
    """The spec that the scene names, or the default one."""
    stored = settings_of(rig.scene).spec_file
    return load_spec(paths.resolve(stored) if stored else None)
