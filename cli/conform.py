"""`gunfeel conform`: gives any gun the spec's skeleton."""

import argparse
from pathlib import Path

from ..core.data.node import from_data
from ..core.data.params import Param, read_value
from ..core.files import check_blend_output
from ..core.rig.findings import errors_in
from ..core.rig.guess import parse_axes
from ..core.rig.picture import check_png_name
from . import inputs
from .blender import say

_LENGTH = Param("length", float, 0.9, unit="m", low=0.001, high=1000)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.blend", help="where to save")
    parser.add_argument(
        "--forward", metavar="AXIS", help="the way the barrel points, such as +X or -Y (default: guessed)"
    )
    parser.add_argument("--up", metavar="AXIS", help="the way the gun's top faces (default: guessed)")
    parser.add_argument(
        "--picture", type=Path, metavar="PNG", help="also draw the gun from the side and through each sight"
    )
    parser.add_argument(
        "--length", metavar="METRES", help="resize the gun to this length, with its keys (default: as it is)"
    )


def run(args: argparse.Namespace) -> int:
    check_blend_output(args.output)
    length = read_value(_LENGTH, from_data(args.length, "--length")) if args.length else None
    parse_axes(args.forward, args.up)
    if args.picture:
        check_png_name(args.picture)
    with inputs.opened(args.file, args.object) as rig:
        from ..addon.conform.picture import save_picture
        from ..addon.conform.run import conform
        from ..addon.files.opening import save_file

        report = conform(rig, args.forward, length, args.up, args.file)
    save_file(args.output)
    say("\n".join([*report.lines(), *map(str, report.findings), f"Wrote {args.output}."]))
    if args.picture:
        save_picture(rig, args.picture, report.findings)
        say(f"Wrote {args.picture}.")
    return 1 if errors_in(report.findings) else 0
