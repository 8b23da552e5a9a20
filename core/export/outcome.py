"""What became of one input file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import AssetError, GunfeelError
from ..rig.findings import Finding, FindingsError, count_text, errors_in, from_error


@dataclass(frozen=True)
class Outcome:
    path: Path
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)
    failure: GunfeelError | None = None  # why the file could not be checked or exported at all
    is_unchanged: bool = False  # so it was skipped, and the findings are its last export's
    seconds: float = 0.0
    read: set[Path] = field(default_factory=set)  # every file that the export was made from
    shared: list[Path] = field(default_factory=list)  # written too, but for all exports alike

    @classmethod
    def failed(cls, path: Path, error: GunfeelError, rule: str = "") -> "Outcome":
        """The outcome of a file that failed. The error is a finding too, so that no reader misses it."""
        if isinstance(error, FindingsError):
            return cls(path, error.findings, [f"Nothing was {error.undone}."])
        rule = rule or ("unusable-scene" if isinstance(error, AssetError) else "unreadable-file")
        finding = from_error(rule, str(error).removeprefix(f"{path}: "))
        if not str(error).startswith(f"{path}: "):
            error.args = (f"{path}: {error}",)
        return cls(path, [finding], failure=error)

    def status(self, strict: bool = False) -> int:
        if self.failure:
            return self.failure.exit_status
        return int(bool(self.failed_rules(strict)))

    def failed_rules(self, strict: bool) -> list[str]:
        failing = self.findings if strict else errors_in(self.findings)
        return list(dict.fromkeys(finding.rule for finding in failing))

    def summary(self) -> str:
        return "unchanged, " * self.is_unchanged + count_text(self.findings)

    def lines(self) -> list[str]:
        written = [f"Wrote {', '.join(map(str, self.written))}."] if self.written else []
        details = [*self.notes, *map(str, self.findings), *written]
        return [f"{self.path}: {self.summary()}", *(f"  {line}" for line in details)]

    def to_data(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "findings": [finding.to_data() for finding in self.findings],
            "notes": self.notes,
            "written": [str(path) for path in self.written],
            "unchanged": self.is_unchanged,
        }
