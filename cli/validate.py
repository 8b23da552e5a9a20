"""`gunfeel validate`: checks rigs, markers and movesets."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..core.errors import InputError
from ..core.export.outcome import Outcome
from ..core.export.project import Project
from ..core.files import check_blend_output
from ..core.framing.screen import ASPECTS
from ..core.rig.findings import errors_in
from ..core.rig.spec import load_spec
from . import batch, inputs, selection
from .worker import Task


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser, several=True)
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, and save the result to -o")
    parser.add_argument(
        "-o", "--output", dest="fixed", type=Path, metavar="OUT.blend", help="where --fix saves"
    )
    add = parser.add_argument_group("framing").add_argument
    add(
        "--framing",
        action=argparse.BooleanOptionalAction,
        help="also find where the gun or an arm cuts the camera's near plane, or an arm's end is in view",
    )
    add("--aspect", help=f"the player's screen: {', '.join(ASPECTS)} (default: {Project().aspect})")
    add("--near", metavar="DISTANCE", help=f"the camera's near plane (default: {Project().near * 1000:g}mm)")
    batch.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    project, _ = batch.settings(args)
    paths = batch.files_of(project)
    if args.fix != bool(args.fixed) or (args.fix and len(paths) > 1):
        raise InputError("--fix and -o go together, on one file: gunfeel validate FILE --fix -o OUT.blend")
    if (args.aspect or args.near) and not project.framing:
        raise InputError("--aspect and --near are for the framing check. Add --framing.")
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
    from ..addon.player_view.framing import check_framing

    spec = load_spec(project.spec) if project.spec else None
    with inputs.opened(path, project.object) as rig:
        notes = fix_all(rig, spec)[0] if fixed else []
    if fixed:
        save_file(fixed)
    inputs.apply_feel_arguments(rig, project.profile, project.seed)
    findings = validate(rig, spec, options=project.export_options())
    if project.framing and rig.is_weapon:
        if errors_in(findings):
            notes.append("Framing was not checked. Mend the errors first.")
        else:
            findings += check_framing(rig, ASPECTS[project.aspect], project.near, spec)
            notes.append(
                f"Checked framing at {project.aspect}, with the near plane at {project.near * 1000:g} mm."
            )
    return Outcome(path, findings, material_notes(path) + notes, [fixed] if fixed else [])
