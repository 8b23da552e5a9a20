"""Validation rules. Each is a function from a snapshot and the spec to findings."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..findings import Finding
from ..snapshot import RigSnapshot
from ..spec import RigSpec
from . import animation, geometry, sights, skeleton

Rule = Callable[[RigSnapshot, RigSpec], Iterable[Finding]]

WEAPON_RULES: tuple[Rule, ...] = (
    skeleton.missing_bone,
    skeleton.wrong_parent,
    geometry.outside_hp_root,
    geometry.cannot_follow,
    animation.camera_animated,
    sights.sight_behind_camera,
    sights.sight_off_centre,
    sights.unpaired_sight,
    sights.sight_blocked,
    skeleton.unsure_guess,
    geometry.object_transform,
    geometry.implausible_size,
    skeleton.no_muzzle,
)
GENERAL_RULES: tuple[Rule, ...] = (
    geometry.engine_skinning,
    animation.stale_channel,
    animation.scripted_driver,
)


def check(rig: RigSnapshot, spec: RigSpec) -> list[Finding]:
    rules = (*WEAPON_RULES, *GENERAL_RULES) if rig.is_weapon else GENERAL_RULES
    return graded([finding for rule in rules for finding in rule(rig, spec)], spec)


def graded(findings: Iterable[Finding], spec: RigSpec) -> list[Finding]:
    """The findings with the spec's severities, errors first."""
    kept = []
    for finding in findings:
        severity = spec.rules.get(finding.rule, finding.severity)
        if severity != "off":
            kept.append(replace(finding, severity=severity))
    return sorted(kept, key=lambda finding: finding.severity != "error")
