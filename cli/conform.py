"""`gunfeel conform`: gives any gun the spec's skeleton."""

import argparse
from dataclasses import replace
from pathlib import Path

from ..core.data.node import from_data
from ..core.data.params import Param, read_value
from ..core.errors import InputError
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
    parser.add_argument(
        "--arms",
        metavar="FILE",
        help="add arms that hold the gun, from a .blend, glTF or FBX file; `sample` is gunfeel's own",
    )
    parser.add_argument(
        "--left-handed", action="store_true", help="with --arms, put the left hand on the grip"
    )


def run(args: argparse.Namespace) -> int:
    check_blend_output(args.output)
    length = read_value(_LENGTH, from_data(args.length, "--length")) if args.length else None
    parse_axes(args.forward, args.up)
    if args.picture:
        check_png_name(args.picture)
    if args.left_handed and args.arms is None:
        raise InputError(
            "--left-handed says how arms hold the gun. Give --arms too, such as `--arms sample`."
        )
    with inputs.opened(args.file, args.object) as rig:
        from ..addon.checks.validate import check_rules
        from ..addon.conform.hands.run import add_arms
        from ..addon.conform.picture import save_picture
        from ..addon.conform.run import conform
        from ..addon.files.opening import save_file

        report = conform(rig, args.forward, length, args.up, args.file)
        lines = report.lines()
        if args.arms is not None:
            lines = [*(lines if report.changes else ()), *add_arms(rig, args.arms, args.left_handed)]
            report = replace(report, findings=check_rules(rig))
    save_file(args.output)
    say("\n".join([*lines, *map(str, report.findings), f"Wrote {args.output}."]))
    if args.picture:
        save_picture(rig, args.picture, report.findings)
        say(f"Wrote {args.picture}.")
    return 1 if errors_in(report.findings) else 0
