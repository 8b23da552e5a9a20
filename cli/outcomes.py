"""Telling people and CI servers what became of each file."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from ..core.files import write_files
from ..core.outcome import Outcome
from ..exporters.junit import junit_xml
from .blender import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--spec", type=Path, metavar="YAML", help="a studio's own rig spec")
    parser.add_argument("--json", action="store_true", help="print the findings as one JSON document")
    parser.add_argument("--junit", type=Path, metavar="XML", help="also write the findings for a CI server")


def report(command: str, arriving: Iterable[Outcome], args: argparse.Namespace) -> int:
    """Prints each outcome as it arrives, and gives the exit status."""
    outcomes = []
    for outcome in arriving:
        outcomes.append(outcome)
        if outcome.failure:
            print(f"error: {outcome.failure}", file=sys.stderr)
        elif not args.json:
            say("\n".join(outcome.lines()))
    if args.json:
        say(json.dumps({"files": [outcome.to_data() for outcome in outcomes]}))
    if args.junit:
        write_files({args.junit: junit_xml(command, outcomes, args.strict)})
    return max(outcome.status(args.strict) for outcome in outcomes)
