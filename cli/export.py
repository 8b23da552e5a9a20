"""`gunfeel export`: validates, bakes and exports."""

import argparse
from pathlib import Path
from typing import Any

from ..core.errors import GunfeelError, InputError
from ..core.export_options import ENGINES, EXTRAS, FORMATS, PARTS, ExportOptions
from ..core.feel.profile import load_profile
from ..core.files import check_folder
from ..core.outcome import Outcome
from ..core.rig.spec import load_spec
from . import blender, inputs, outcomes


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser = inputs.rig_parser(subparsers, "export", "validate, bake and export for an engine", several=True)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    inputs.add_feel_arguments(parser)
    parser.add_argument(
        "--format",
        type=_words,
        default=(),
        metavar="FORMATS",
        help=f"any of {','.join(FORMATS)}; by default the engine's own, or glb",
    )
    parser.add_argument(
        "--engine",
        type=str.lower,
        default="",
        metavar="NAME",
        help=f"also write the importer and settings for one of: {', '.join(ENGINES)}",
    )
    parser.add_argument("--clips", default="", metavar="GLOB", help="only these, such as 'reload*,feel_peek'")
    parser.add_argument(
        "--without", type=_words, default=(), metavar="PARTS", help=f"leave out: {', '.join(PARTS)}"
    )
    parser.add_argument(
        "--include", type=_words, default=(), metavar="KINDS", help=f"add: {', '.join(EXTRAS)}"
    )
    outcomes.add_arguments(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    paths, options = inputs.expand(args.files), _options(args)
    load_spec(args.spec)
    if args.profile:
        load_profile(args.profile)
    check_folder(args.output)
    blender.start()
    return outcomes.report("export", (export_file(path, options, args) for path in paths), args)


def export_file(path: Path, options: ExportOptions, args: argparse.Namespace) -> Outcome:
    from ..addon.bake.take import rebake_takes
    from ..addon.export.run import export

    try:
        models = (args.output / f"{path.stem}.{suffix}" for suffix in options.model_formats)
        if any(model.resolve() == path.resolve() for model in models):
            raise InputError(f"{path}: its export would overwrite it. Give -o another folder.")
        with inputs.opened(path, args.object) as rig:
            inputs.apply_feel_arguments(rig, args.profile, args.seed)
            notes = rebake_takes(rig).notes
            report = export(rig, args.output, path.stem, options, load_spec(args.spec))
        return Outcome(path, report.findings, notes + report.notes, report.written)
    except GunfeelError as error:
        return Outcome.failed(path, error)


def _options(args: argparse.Namespace) -> ExportOptions:
    ExportOptions(parts=args.without or PARTS)  # names a misspelt part
    parts = tuple(part for part in PARTS if part not in args.without)
    return ExportOptions(args.clips, parts, args.include, args.format, args.engine)


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip().lower() for word in text.split(",") if word.strip())
