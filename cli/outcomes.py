"""Telling people and CI servers what became of each file."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..core.data.file_kinds import JUNIT
from ..core.export.outcome import Outcome
from ..exporters.github import annotations
from ..exporters.junit import junit_xml
from .blender import say

_DONE = {"export": "exported", "validate": "passed"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reports")
    group.add_argument("--json", action="store_true", help="print the findings as one JSON document")
    group.add_argument("--junit", type=Path, metavar="XML", help="also write the findings for a CI server")
    group.add_argument("--github", action="store_true", help="also print them as GitHub Actions annotations")


def printable(text: str) -> str:
    """Escapes control characters, so that a name cannot start a line or move a terminal's cursor."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def report_one(outcome: Outcome, args: argparse.Namespace, strict: bool) -> None:
    if outcome.failure:
        print(f"error: {printable(str(outcome.failure))}", file=sys.stderr, flush=True)
    elif not args.json:
        say("\n".join(map(printable, outcome.lines())))
    for line in annotations(outcome, strict) if args.github else ():
        _tell(line, args)


def report_all(
    command: str, outcomes: Sequence[Outcome], seconds: float, args: argparse.Namespace, strict: bool
) -> int:
    """Writes a batch's summary, JSON and JUnit report, and returns the exit status."""
    if args.json:
        say(json.dumps({"files": [outcome.to_data() for outcome in outcomes]}))
    if len(outcomes) != 1:
        _tell(_summary(command, outcomes, seconds, strict), args)
    if args.junit:
        JUNIT.write(args.junit, junit_xml(command, outcomes, strict))
    return max((outcome.status(strict) for outcome in outcomes), default=0)


def _summary(command: str, outcomes: Sequence[Outcome], seconds: float, strict: bool) -> str:
    if not outcomes:
        return "This shard has no files."
    kinds = Counter(
        "failed" if outcome.status(strict) else "unchanged" if outcome.is_unchanged else _DONE[command]
        for outcome in outcomes
    )
    counts = ", ".join(
        f"{kinds[kind]} {kind}" for kind in (_DONE[command], "unchanged", "failed") if kinds[kind]
    )
    failed = [
        printable(f"  {outcome.path}: {', '.join(outcome.failed_rules(strict))}")
        for outcome in outcomes
        if outcome.status(strict)
    ]
    return "\n".join(
        [f"\n{len(outcomes)} files in {seconds:.1f} s: {counts}{':' if failed else '.'}", *failed]
    )


def _tell(text: str, args: argparse.Namespace) -> None:
    if args.json:
        print(text, file=sys.stderr, flush=True)
    else:
        say(text)
