"""What the last check, conform, bake and export said, for the panels. None of it is saved."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.rig.findings import Finding, errors_in


@dataclass
class Results:
    findings: list[Finding] | None = None  # None until the rig is checked
    lines: dict[str, list[str]] = field(default_factory=dict)  # by panel
    framing: list[Finding] | None = None  # None until its check has run


last = Results()


def forget(*_: object) -> None:
    last.findings, last.lines = None, {}


def forget_framing(*_: object) -> None:
    """Drops the framing check's findings.

    `forget` leaves them, since they must outlast an undo while an animator works through them.
    """
    last.framing = None


def tally(findings: list[Finding], translated: Callable[..., str]) -> str:
    """How many errors and warnings there are, in words."""
    errors = len(errors_in(findings))
    counts = (
        (errors, "1 error", "{count} errors"),
        (len(findings) - errors, "1 warning", "{count} warnings"),
    )
    parts = [translated(one if count == 1 else many, count=count) for count, one, many in counts if count]
    return ", ".join(parts) or translated("No problems found")
