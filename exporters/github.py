"""An outcome as GitHub Actions annotations, which a pull request shows beside the file."""

import os
from pathlib import Path

from ..core.export.outcome import Outcome


def annotations(outcome: Outcome, strict: bool = False) -> list[str]:
    path, root = outcome.path.absolute(), Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    file = Path(os.path.relpath(path, root) if path.is_relative_to(root) else path).as_posix()
    lines = []
    for finding in outcome.findings:
        # A run's summary page shows the message without its file.
        message = outcome.failure or f"{outcome.path}: {finding}"
        place = f"file={_property(file)},title={_property(f'gunfeel: {finding.rule}')}"
        lines.append(f"::{'error' if strict else finding.severity} {place}::{_data(str(message))}")
    return lines


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
