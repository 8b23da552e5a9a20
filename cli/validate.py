"""`gunfeel validate`: checks rigs, markers and movesets."""

import argparse
from pathlib import Path
from typing import Any

from ..core.errors import GunfeelError, InputError
from ..core.files import check_blend_output
from ..core.outcome import Outcome
from ..core.rig.spec import RigSpec, load_spec
from . import blender, inputs, outcomes


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser = inputs.rig_parser(subparsers, "validate", "check rigs, markers and movesets", several=True)
    outcomes.add_arguments(parser)
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, and save the result to -o")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.blend", help="where --fix saves")
    return parser


def run(args: argparse.Namespace) -> int:
    paths, spec = inputs.expand(args.files), args.spec and load_spec(args.spec)
    if args.fix != bool(args.output) or (args.fix and len(paths) > 1):
        raise InputError("--fix and -o go together, on one file: gunfeel validate FILE --fix -o OUT.blend")
    if args.fix:
        check_blend_output(args.output)
    blender.start()
    return outcomes.report("validate", (_check(path, spec, args) for path in paths), args)


def _check(path: Path, spec: RigSpec | None, args: argparse.Namespace) -> Outcome:
    from ..addon.conform.fixes import fix_all
    from ..addon.files import save_file
    from ..addon.validate import validate

    try:
        with inputs.opened(path, args.object) as rig:
            notes, findings = fix_all(rig, spec) if args.fix else ([], validate(rig, spec))
        if args.fix:
            save_file(args.output)
        return Outcome(path, findings, notes, [args.output] if args.fix else [])
    except GunfeelError as error:
        return Outcome.failed(path, error)
