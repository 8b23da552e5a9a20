"""`gunfeel validate`: checks rigs, markers and movesets."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from ..core.errors import GunfeelError, InputError
from ..core.files import check_blend_output, write_files
from ..core.outcome import Outcome
from ..core.rig.spec import RigSpec, load_spec
from ..exporters.junit import junit_xml
from . import blender, inputs
from .blender import say


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser = inputs.rig_parser(subparsers, "validate", "check rigs, markers and movesets", several=True)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--spec", type=Path, metavar="YAML", help="a studio's own rig spec")
    parser.add_argument("--json", action="store_true", help="print the findings as one JSON document")
    parser.add_argument("--junit", type=Path, metavar="XML", help="also write the findings for a CI server")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, and save the result to -o")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.blend", help="where --fix saves")
    return parser


def run(args: argparse.Namespace) -> int:
    paths, spec = inputs.expand(args.files), load_spec(args.spec)
    if args.fix != bool(args.output) or (args.fix and len(paths) > 1):
        raise InputError("--fix and -o go together, on one file: gunfeel validate FILE --fix -o OUT.blend")
    if args.fix:
        check_blend_output(args.output)
    blender.start()
    outcomes = []
    for path in paths:
        outcomes.append(_check(path, spec, args))
        if outcomes[-1].failure:
            print(f"error: {outcomes[-1].failure}", file=sys.stderr)
        elif not args.json:
            say("\n".join(outcomes[-1].lines()))
    if args.json:
        say(json.dumps({"files": [outcome.to_data() for outcome in outcomes]}))
    if args.junit:
        write_files({args.junit: junit_xml("validate", outcomes, args.strict)})
    return max(outcome.status(args.strict) for outcome in outcomes)


def _check(path: Path, spec: RigSpec, args: argparse.Namespace) -> Outcome:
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
