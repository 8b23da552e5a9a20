"""`gunfeel validate`: checks rigs, markers and movesets."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.files import check_blend_output
from ..core.outcome import Outcome
from ..core.rig.spec import load_spec
from . import batch, inputs, selection
from .worker import Task


def add_parser(subparsers: Any) -> argparse.ArgumentParser:
    parser = inputs.rig_parser(subparsers, "validate", "check rigs, markers and movesets", several=True)
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, and save the result to -o")
    parser.add_argument(
        "-o", "--output", dest="fixed", type=Path, metavar="OUT.blend", help="where --fix saves"
    )
    batch.add_arguments(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    project, _ = batch.settings(args)
    paths = batch.files_of(project)
    if args.fix != bool(args.fixed) or (args.fix and len(paths) > 1):
        raise InputError("--fix and -o go together, on one file: gunfeel validate FILE --fix -o OUT.blend")
    if args.fix:
        check_blend_output(args.fixed)
    check = partial(_check, project.object, project.spec, args.fixed)
    tasks = [Task(path, check) for path in selection.shard(paths, *args.shard)]
    return batch.run_batch("validate", tasks, project, args)


def _check(chosen: str, spec_file: str | None, fixed: Path | None, path: Path) -> Outcome:
    """In a worker."""
    from ..addon.conform.fixes import fix_all
    from ..addon.files import save_file
    from ..addon.validate import validate

    spec = load_spec(spec_file) if spec_file else None
    with inputs.opened(path, chosen) as rig:
        notes, findings = fix_all(rig, spec) if fixed else ([], validate(rig, spec))
    if fixed:
        save_file(fixed)
    return Outcome(path, findings, notes, [fixed] if fixed else [])
