"""What the last check, conform, bake and export said, for the panels. None of it is saved."""

from dataclasses import dataclass, field

from ...core.rig.findings import Finding


@dataclass
class Results:
    findings: list[Finding] | None = None  # None until the rig is checked
    lines: dict[str, list[str]] = field(default_factory=dict)  # by panel

    def clear(self) -> None:
        self.findings = None
        self.lines.clear()


last = Results()
