"""`gunfeel report`: plots profiles, sprays, movesets and exports on one HTML page, without Blender."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from ..core.control.checks import check_moveset
from ..core.data.file_kinds import HTML
from ..exporters.report.page import DISTANCE, MAX_SUBJECTS, report_html
from ..exporters.report.sources import load_subject


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a preset, a profile, a .csv of measured sprays, a moveset or a .gunfeel.json; "
        f"up to {MAX_SUBJECTS} stand side by side",
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT.html", help="the page to write"
    )
    parser.add_argument(
        "--shots",
        type=int,
        metavar="N",
        help="shots in a spray (default: 30; 10 semi-automatic, 5 bolt action)",
    )
    parser.add_argument(
        "--distance",
        type=float,
        default=DISTANCE,
        metavar="METRES",
        help=f"to the wall (default: {DISTANCE:g})",
    )


def run(args: argparse.Namespace) -> int:
    subjects = [load_subject(source) for source in args.sources]
    if len({subject.name for subject in subjects}) < len(subjects):
        subjects = [replace(s, name=source) for s, source in zip(subjects, args.sources, strict=True)]
    HTML.write(args.output, report_html(*subjects, shots=args.shots, distance=args.distance).encode())
    print(f"Wrote {args.output}")
    problems = [(s.name, problem) for s in subjects if s.moveset for problem in check_moveset(s.moveset)]
    for name, problem in problems:
        print(f"{name}: {problem}", file=sys.stderr)
    return int(any(problem.severity == "error" for _, problem in problems))
