"""What `validate` and `export` share: the options of a batch, and running it."""

import argparse
import contextlib
import os
import re
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..core.data.file_kinds import JUNIT
from ..core.data.node import from_data
from ..core.data.params import params_of, read_value
from ..core.errors import InputError
from ..core.export.outcome import Outcome
from ..core.export.project import DEFAULT_PROJECT, Project, load_project
from ..core.files import check_folder
from ..core.rig.spec import load_spec
from . import blender, inputs, outcomes, selection
from .pool import run_tasks
from .progress import Progress
from .worker import Task

_MOST_JOBS_UNASKED = 4  # each is a Blender, with its memory


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action=argparse.BooleanOptionalAction, help="fail on warnings too")
    parser.add_argument(
        "--thorough",
        action=argparse.BooleanOptionalAction,
        help="compare the export with Blender on every frame, and between frames",
    )
    parser.add_argument("--spec", metavar="YAML", help="a studio's own rig spec")
    add = parser.add_argument_group("batches").add_argument
    add(
        "--project",
        type=Path,
        metavar="YAML",
        help=f"a file of options (default: {DEFAULT_PROJECT}, if it is here)",
    )
    add("--exclude", action="append", metavar="GLOB", help="leave these out of folders and globs")
    add("-j", "--jobs", metavar="N", help=f"files at once (default: one a core, up to {_MOST_JOBS_UNASKED})")
    add(
        "--timeout", metavar="SECONDS", help=f"fail a file that takes longer (default: {Project().timeout:g})"
    )
    add("--shard", type=_shard, default=(1, 1), metavar="I/N", help="do only the Ith of N even shares")
    outcomes.add_arguments(parser)


def settings(args: argparse.Namespace) -> tuple[Project, Project]:
    """The project file's options with the command line's laid over them, and the file's alone."""
    if args.junit:
        check_folder(args.junit.parent)
        JUNIT.check(args.junit)
    path = args.project or (DEFAULT_PROJECT if DEFAULT_PROJECT.is_file() else None)
    stored = load_project(path) if path else Project()
    given: dict[str, Any] = {
        name: read_value(declared, from_data(value, f"--{name}"))
        for name, declared in params_of(Project).items()
        if (value := getattr(args, name, None)) not in (None, [])
    }
    project = replace(stored, **given | {"exclude": stored.exclude + given.get("exclude", ())})
    if not project.files:
        raise InputError(
            f"No file is named. Give {inputs.FILE_HELP}, a folder or a glob, or list `files` in "
            f"{path or DEFAULT_PROJECT}."
        )
    load_spec(project.spec)
    return project, stored


def files_of(project: Project) -> list[Path]:
    return selection.expand(project.files, project.exclude, project.output)


def run_batch(
    command: str,
    tasks: Sequence[Task],
    project: Project,
    args: argparse.Namespace,
    recall: Callable[[Path], Outcome | None] = lambda path: None,
    keep: Callable[[Outcome], None] = lambda outcome: None,
) -> int:
    """Does each task whose outcome `recall` does not know, reports them all, and gives the exit status."""
    blender.prepare_for_workers()
    began, progress = time.monotonic(), Progress(len(tasks))
    done = {task.path: outcome for task in tasks if (outcome := recall(task.path))}
    jobs = project.jobs or min(os.cpu_count() or 1, _MOST_JOBS_UNASKED)
    arriving = run_tasks(
        [task for task in tasks if task.path not in done], jobs, project.timeout, progress.show
    )
    with _interruptible(), contextlib.closing(arriving):
        try:
            for outcome in chain(list(done.values()), arriving):
                keep(outcome)
                done[outcome.path] = outcome
                progress.done = len(done)
                progress.clear()
                outcomes.report_one(outcome, args, project.strict)
        finally:
            progress.clear()
    ordered = [done[task.path] for task in tasks]
    return outcomes.report_all(command, ordered, time.monotonic() - began, args, project.strict)


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """Lets Ctrl-C and SIGTERM stop the block. Blender takes the first, and CI cancels by the second."""
    before = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text.strip())
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise argparse.ArgumentTypeError(f"write it as 1/4, 2/4, 3/4 or 4/4, not '{text}'")
    return int(match[1]), int(match[2])
