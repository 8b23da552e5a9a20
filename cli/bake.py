"""`gunfeel bake`: bakes the feel clips, or a take."""

import argparse
from dataclasses import replace
from pathlib import Path

from ..core.data.document import read_document
from ..core.data.params import Param
from ..core.data.take_limits import check_take_length
from ..core.errors import InputError
from ..core.feel.take import Take
from ..core.files import check_blend_output
from ..core.maths.key_reduction import MAX_ERROR_MM, MIN_TOLERANCE_MM
from . import inputs
from .blender import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.blend", help="where to save")
    inputs.add_feel_arguments(parser)
    parser.add_argument("--take", type=Path, metavar="T", help="bake this YAML file of timed input instead")
    parser.add_argument("--over", default="", metavar="CLIP", help="the hand-keyed clip under the take")
    parser.add_argument(
        "--reduce",
        type=inputs.number(Param("reduce", float, 0, unit="mm", low=0, high=MAX_ERROR_MM)),
        metavar="MM",
        help="bake fewer keys, letting the muzzle and sights stray by this many millimetres "
        "(default: the gun's own, or 0, which keeps every key)",
    )
    parser.add_argument(
        "--editable",
        action=argparse.BooleanOptionalAction,
        help="bake few Bézier keys on whole frames, and say how far they are from the solver "
        "(default: as the rig was last baked)",
    )
    parser.add_argument(
        "--within",
        type=inputs.number(Param("within", float, 1, unit="mm", low=MIN_TOLERANCE_MM, high=MAX_ERROR_MM)),
        metavar="MM",
        help="how far editable keys may stray; it implies --editable (default: the rig's own, or 1)",
    )
    parser.add_argument(
        "--trim", type=int, nargs=2, metavar=("START", "END"), help="keep only these frames of the take"
    )
    parser.add_argument(
        "--clip", default="", metavar="NAME", help="the baked take to trim, in place of --take"
    )
    parser.add_argument("--force", action="store_true", help="also replace bakes that were edited since")


def run(args: argparse.Namespace) -> int:
    check_blend_output(args.output)
    if args.over and not args.take:
        raise InputError("--over needs a take to lay over the clip. Add --take FILE.")
    if (args.trim or args.clip) and not (args.trim and bool(args.take) != bool(args.clip)):
        raise InputError("To trim, give --trim START END with either --take FILE or --clip NAME.")
    editable = True if args.within and args.editable is None else args.editable
    if editable and args.reduce:
        raise InputError("--reduce is for linear keys. Give editable keys their millimetres with --within.")
    inputs.check_profile(args.profile)
    if args.take:
        read_document(args.take, check_take_length)  # before the wait for Blender
    with inputs.opened(args.file, args.object) as rig:
        from ..addon.bake.feel import BakeReport
        from ..addon.bake.finishing import chosen_tolerance, set_editable_keys
        from ..addon.bake.run import bake, bake_and_play
        from ..addon.files.opening import save_file
        from ..addon.preview.baking import bake_performance, trim_take
        from ..addon.preview.takes import load_take
        from ..addon.properties.access import settings_of

        inputs.apply_feel_arguments(rig, args.profile, args.seed)
        if args.reduce is not None:
            settings_of(rig.main).key_error = args.reduce
        is_chosen = editable is not None or bool(args.reduce)
        if is_chosen:
            set_editable_keys(rig, bool(editable), args.within)
        if args.clip:
            report = BakeReport([args.clip])
            if is_chosen:
                settings_of(rig.clip(args.clip).lead).tolerance = chosen_tolerance(rig)
        elif args.take is None:
            report = bake(rig, args.force)
        elif isinstance(take := load_take(rig, args.take), Take):
            take = take if args.seed is None or take.seed is None else replace(take, seed=args.seed)
            report = bake_and_play(rig, take, args.take.stem, args.over, args.force)
        else:
            report = bake_performance(rig, take, args.take.stem, args.over, args.force)
        if args.trim:
            trimmed = trim_take(rig, report.baked[0], args.trim[0], args.trim[1], args.force)
            earlier = [note for note in report.notes if note not in trimmed.notes and "trimmed" not in note]
            report = BakeReport(notes=earlier) + trimmed
    save_file(args.output)
    say("\n".join([*report.lines(), f"Wrote {args.output}."]))
    return 0
