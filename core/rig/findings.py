"""What validation reports."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ..errors import AssetError

Severity = Literal["error", "warning"]

RULE_IDS = (
    "missing-bone",
    "wrong-parent",
    "outside-hp-root",
    "cannot-follow",
    "camera-animated",
    "sight-behind-camera",
    "sight-off-centre",
    "unpaired-sight",
    "sight-blocked",
    "unsure-guess",
    "object-transform",
    "implausible-size",
    "no-muzzle",
    "engine-skinning",
    "stale-channel",
    "scripted-driver",
    "export-differs",
    "missing-image",
    "missing-library",
    "not-exported",
    "guessed-root-motion",
    "reload-without-ammo",
    "reload-left-early",
    "role-taken",
    "unknown-sight",
    "feel-clip-unused",
    "cuts-near-plane",
    "arm-end-in-view",
)


@dataclass(frozen=True)
class Moment:
    """Where a fault can be seen."""

    clip: str  # empty for the base pose
    view: str  # hip, or a sight's name
    frame: float  # the worst
    frames: tuple[tuple[float, float], ...] = ()  # the first and last of each stretch
    feel: str = ""  # firing, sprint or wall, where the feel causes it and not the clip


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    object: str | None
    bone: str | None
    message: str
    fix: str
    # The name and arguments of a mend that is safe to apply unasked, or nothing.
    remedy: tuple[str, ...] = ()
    moment: Moment | None = None

    def to_data(self) -> dict[str, Any]:
        fields = ("rule", "severity", "object", "bone", "message", "fix")
        data = {name: getattr(self, name) for name in fields} | {"fixable": bool(self.remedy)}
        return data | ({"moment": asdict(self.moment)} if self.moment else {})

    def __str__(self) -> str:
        place = " / ".join(name for name in (self.object, self.bone) if name)
        return f"{self.severity} [{self.rule}] {place + ': ' if place else ''}{self.message} {self.fix}"


class FindingsError(AssetError):
    """Work that was refused because the rig has errors."""

    def __init__(self, findings: list[Finding], undone: str) -> None:
        errors = errors_in(findings)
        more = f" Validate lists {len(errors) - 1} more." if len(errors) > 1 else ""
        super().__init__(f"Nothing was {undone}. {errors[0].message} {errors[0].fix}{more}")
        self.findings, self.undone = findings, undone


def from_error(rule: str, text: str) -> Finding:
    """An error's message as a finding. Its last sentence is the mend."""
    cause, _, mend = text.rpartition(". ")
    return Finding(rule, "error", None, None, f"{cause}." if cause else mend, mend)


def errors_in(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def count_text(findings: list[Finding]) -> str:
    errors = len(errors_in(findings))
    counts = {"error": errors, "warning": len(findings) - errors}
    return ", ".join(f"{n} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n) or "no findings"


def distance_text(metres: float) -> str:
    if abs(metres) >= 1:
        return f"{metres:.2f} m"
    return f"{metres * 100:.1f} cm" if abs(metres) >= 0.02 else f"{metres * 1000:.2f} mm"
