"""What validation reports."""

from dataclasses import dataclass
from typing import Any, Literal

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
    "object-transform",
    "implausible-size",
    "no-muzzle",
    "engine-skinning",
    "stale-channel",
    "scripted-driver",
)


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

    def to_data(self) -> dict[str, Any]:
        fields = ("rule", "severity", "object", "bone", "message", "fix")
        return {name: getattr(self, name) for name in fields} | {"fixable": bool(self.remedy)}

    def __str__(self) -> str:
        place = " / ".join(name for name in (self.object, self.bone) if name)
        return f"{self.severity} [{self.rule}] {place + ': ' if place else ''}{self.message} {self.fix}"


def errors_in(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def distance_text(metres: float) -> str:
    if abs(metres) >= 1:
        return f"{metres:.2f} m"
    return f"{metres * 100:.1f} cm" if abs(metres) >= 0.02 else f"{metres * 1000:.2f} mm"
