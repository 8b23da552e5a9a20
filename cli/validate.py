"""`gunfeel validate`: checks rigs, markers and movesets."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..core.errors import InputError
from ..core.export.outcome import Outcome
from ..core.export.project import Project
from ..core.files import check_blend_output
from ..core.rig.spec import load_spec
from . import batch, inputs, selection
from .worker import Task


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser, several=True)
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, and save the result to -o")
    parser.add_argument(
        "-o", "--output", dest="fixed", type=Path, metavar="OUT.blend", help="where --fix saves"
    )
    batch.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    project, _ = batch.settings(args)
    paths = batch.files_of(project)
    if args.fix != bool(args.fixed) or (args.fix and len(paths) > 1):
        raise InputError("--fix and -o go together, on one file: gunfeel validate FILE --fix -o OUT.blend")
    if args.fix:
        check_blend_output(args.fixed)
    check = partial(_check, replace(project, files=(), exclude=()), args.fixed)
    tasks = [Task(path, check) for path in selection.shard(paths, *args.shard)]
    return batch.run_batch("validate", tasks, project, args)


def _check(project: Project, fixed: Path | None, path: Path) -> Outcome:
    """Validates one file in a worker, as the project would export it."""
    from ..addon.conform.fixes import fix_all
    from ..addon.export.rehearsal import validate
    from ..addon.files.obj_text import material_notes
    from ..addon.files.opening import save_file

    spec = load_spec(project.spec) if project.spec else None
    with inputs.opened(path, project.object) as rig:
        notes = fix_all(rig, spec)[0] if fixed else []
    if fixed:
        save_file(fixed)
    inputs.apply_feel_arguments(rig, project.profile, project.seed)
    findings = validate(rig, spec, options=project.export_options())
    return Outcome(path, findings, material_notes(path) + notes, [fixed] if fixed else [])
