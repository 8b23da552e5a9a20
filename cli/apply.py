"""`gunfeel apply`: writes a moveset's marks, events and commands into a file, or a table's edits to them."""

import argparse
import sys
from pathlib import Path

from ..core.control.move_table_reader import find_sheet
from ..core.control.moveset_yaml import load_moveset
from ..core.data.document import read_content
from ..core.errors import AssetError, InputError
from ..core.files import check_blend_output, real_path
from . import inputs
from .blender import say
from .outcomes import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser)
    parser.add_argument(
        "moveset", metavar="MOVESET", type=Path, help="the moveset as YAML, or an edited NAME.moves.csv"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT.blend",
        type=Path,
        help="where to save, which may be FILE itself; without it, a table's changes are only listed",
    )


def run(args: argparse.Namespace) -> int:
    if args.output:
        check_blend_output(args.output)
    return _apply_table(args) if _is_table(args.moveset) else _apply_yaml(args)


def _is_table(path: Path) -> bool:
    """Whether a file is a table of moves. A .txt may be YAML, or Excel's Unicode Text."""
    content, suffix = read_content(path), path.suffix.lower()
    return suffix in (".csv", ".tsv") or (suffix == ".txt" and find_sheet(content, str(path)) is not None)


def _apply_table(args: argparse.Namespace) -> int:
    with inputs.opened(args.file, args.object) as rig:
        from ..addon.edits.move_table import apply_moves
        from ..addon.files.opening import save_file
    report = apply_moves(rig, args.moveset)
    for note in report.notes:
        print(printable(f"{args.moveset}: {note}"), file=sys.stderr)
    count = f"Changes: {len(report.changes)}."
    if not args.output:
        ending = f"{count} Nothing was written{': add -o OUT.blend to save them' if report.changes else ''}."
    elif not report.changes and real_path(args.output) == real_path(args.file):
        ending = f"{count} {args.output} is as it was."
    else:
        save_file(args.output)
        ending = f"Wrote {args.output}. {count}"
    say("\n".join([*(printable(str(change)) for change in report.changes), ending]))
    return 0


def _apply_yaml(args: argparse.Namespace) -> int:
    if not args.output:
        raise InputError("A moveset's YAML needs -o/--output. Add -o OUT.blend, to say where to save.")
    moveset = load_moveset(args.moveset)
    with inputs.opened(args.file, args.object) as rig:
        from ..addon import markup
        from ..addon.files.moveset_source import remember
        from ..addon.files.opening import save_file
        from ..addon.moveset_files import apply_moveset

        problems = apply_moveset(rig, moveset, str(args.moveset), args.moveset.parent)
        problems += markup.problems(rig)
        remember(rig, args.moveset, moveset)
    for problem in problems:
        print(f"{args.moveset}: {problem}", file=sys.stderr)
    if any(problem.severity == "error" for problem in problems):
        raise AssetError(f"{args.output} was not written. Mend the errors above.")
    save_file(args.output)
    timelines = moveset.clips.values()
    say(
        f"Wrote {args.output}. Commands: {len(moveset.commands)}, clips: {len(timelines)}, "
        f"marks: {sum(len(t.marks) for t in timelines)}, events: {sum(len(t.events) for t in timelines)}."
    )
    return 0
