"""`gunfeel apply`: writes a moveset's marks, events and commands into a file."""

import argparse
import sys
from pathlib import Path

from ..core.control.moveset_yaml import load_moveset
from ..core.errors import AssetError
from ..core.files import check_blend_output
from . import inputs
from .blender import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser)
    parser.add_argument("moveset", metavar="MOVESET", type=Path, help="the moveset, as YAML")
    parser.add_argument("-o", "--output", metavar="OUT.blend", type=Path, required=True, help="where to save")


def run(args: argparse.Namespace) -> int:
    check_blend_output(args.output)
    moveset = load_moveset(args.moveset)
    with inputs.opened(args.file, args.object) as rig:
        from ..addon import markup
        from ..addon.files.opening import save_file
        from ..addon.moveset_files import apply_moveset

        problems = apply_moveset(rig, moveset, str(args.moveset)) + markup.problems(rig)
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
