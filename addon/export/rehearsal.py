"""Validating by making the export in memory, so that whatever would stop or spoil it is found first."""

from ...core.errors import GunfeelError
from ...core.export.options import ExportOptions
from ...core.rig.findings import Finding, FindingsError, errors_in, from_error
from ...core.rig.spec import RigSpec
from ..checks.validate import check_rules, looks_like_a_gun
from ..conform import fixes
from ..rig.rig import Rig
from .build import build


def validate(
    rig: Rig, spec: RigSpec | None = None, as_weapon: bool = False, options: ExportOptions | None = None
) -> list[Finding]:
    """Every finding of the rules and of an export with these options, errors first. Nothing is written.

    `as_weapon` refuses to take the rig for a character.
    """
    rig.catch_up()
    if not rig.is_weapon and (as_weapon or looks_like_a_gun(rig)):
        return check_rules(rig, spec, as_weapon=True)
    try:
        return build(rig, options or ExportOptions(), spec).found.findings
    except FindingsError as error:
        return error.findings
    except GunfeelError as error:
        findings = check_rules(rig, spec)
        return findings if errors_in(findings) else [from_error("cannot-export", str(error)), *findings]


def fix_all(rig: Rig, spec: RigSpec | None = None) -> tuple[list[str], list[Finding]]:
    """Applies every safe mend. Gives what was done or refused, and the findings that remain."""
    return fixes.fix_all(rig, spec)[0], validate(rig, spec)
