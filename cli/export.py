"""`gunfeel export`: validates, bakes and exports."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..core.data.document import noting_reads
from ..core.errors import InputError
from ..core.export.options import ENGINES, EXTRAS, FORMATS, PARTS
from ..core.export.outcome import Outcome
from ..core.export.project import Project, is_preset
from ..core.export.sources import other_source
from ..core.files import MODEL_SUFFIXES, check_folder, real_path, remove_abandoned, safe_file_name
from ..core.rig.spec import load_spec
from . import batch, inputs, selection
from .records import Records
from .worker import Task


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_rig_arguments(parser, several=True)
    parser.add_argument("-o", "--output", metavar="DIR", help="the folder to export to")
    inputs.add_feel_arguments(parser)
    parser.add_argument(
        "--format",
        dest="formats",
        action="append",
        metavar="FORMATS",
        help=f"any of {','.join(FORMATS)}; by default the engine's own, or glb",
    )
    parser.add_argument(
        "--engine",
        metavar="NAME",
        help=f"also write the importer and settings for one of: {', '.join(ENGINES)}",
    )
    parser.add_argument("--clips", metavar="GLOB", help="only these, such as 'reload*,feel_peek'")
    parser.add_argument("--without", action="append", metavar="PARTS", help=f"leave out: {', '.join(PARTS)}")
    parser.add_argument("--include", action="append", metavar="KINDS", help=f"add: {', '.join(EXTRAS)}")
    parser.add_argument(
        "--force",
        action="store_true",
        help="also export unchanged files, and replace another file's export of the same name",
    )
    batch.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    project, stored = batch.settings(args)
    options = project.export_options()
    if not project.output:
        raise InputError("No folder is named to export to. Add -o DIR, or `output` to the project file.")
    inputs.check_profile(project.profile)
    output, paths = Path(project.output), batch.files_of(project)
    if output.suffix.lower() in MODEL_SUFFIXES and not output.is_dir():
        raise InputError(f"{output}: an export is several files, named after the input. Give -o a folder.")
    check_folder(output)
    # One file of a project, or of a shard, gets the name that it has in the whole batch.
    names = selection.export_names(paths, batch.files_of(stored))
    sources = {real_path(path): path for path in paths}
    for path, name in names.items():
        for suffix in options.model_formats:
            if lost := sources.get(real_path(output / f"{name}.{suffix}")):
                raise InputError(
                    f"{path}: its export would overwrite the input {lost}. Give -o another folder."
                )

    profile = project.profile if is_preset(project.profile) else _absolute(project.profile)
    records = Records(output, (options, profile, project.seed, project.object, _absolute(project.spec)))
    remove_abandoned(output)
    work = partial(_export, replace(project, files=(), exclude=()), output)
    return batch.run_batch(
        "export",
        [Task(p, partial(work, names[p])) for p in selection.shard(paths, *args.shard)],
        project,
        args,
        recall=lambda path: None
        if args.force
        else records.recall(path, names[path]) or _name_taken(output, names[path], path),
        keep=lambda outcome: records.keep(outcome, names[outcome.path]),
    )


def _name_taken(output: Path, name: str, path: Path) -> Outcome | None:
    """The failure of a file whose export would replace that of another file, from an earlier run."""
    if not (other := other_source(output, name, path)):
        return None
    error = InputError(
        f"{path}: its export would replace {output / name}.*, which came from {other}. "
        "Export both in one run, which names them apart, or rename one, or add --force to replace it."
    )
    return Outcome.failed(path, error, "name-taken")


def _export(project: Project, output: Path, name: str, path: Path) -> Outcome:
    """Exports one file, in a worker."""
    from ..addon.bake.feel import rebake_polished
    from ..addon.bake.take import rebake_takes, stop_takes
    from ..addon.export.run import export
    from ..addon.files.dependencies import files_used
    from ..addon.files.obj_text import material_notes
    from ..addon.rig.sounds import files_read

    notes = [] if name == safe_file_name(path.stem) else [f"Another input has its name, so it is '{name}'."]
    with noting_reads() as read, inputs.opened(path, project.object) as rig:
        read |= {path.resolve(), *files_used(path)}
        inputs.apply_feel_arguments(rig, project.profile, project.seed)
        stop_takes(rig)
        notes += material_notes(path) + rebake_polished(rig) + rebake_takes(rig).remarks()
        read |= files_read(rig)
        report = export(
            rig, output, name, project.export_options(), load_spec(project.spec) if project.spec else None
        )
    return Outcome(
        path, report.findings, notes + report.notes, report.written, read=read, shared=report.shared
    )


def _absolute(path: str | None) -> str | None:
    return path and str(Path(path).absolute())
