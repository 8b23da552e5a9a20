"""The `gunfeel` command. Each subcommand is a module beside this one, with `add_arguments` and `run`."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from ..core.errors import GunfeelError
from ..core.version import version
from . import streams, worker
from .blender import finish

_INTERRUPTED = 130
_COMMANDS = {
    "apply": "write a moveset's marks, events and commands, or a table's edits, into a file",
    "bake": "bake the feel clips, or a take, as ordinary actions",
    "conform": "give any gun the spec's skeleton",
    "demo": "run the whole pipeline on the sample rigs",
    "export": "validate, bake and export for an engine",
    "fit": "make a profile from measured sprays; needs no Blender",
    "play": "run a take against a moveset, and list its clips and events; only a model needs Blender",
    "report": "plot a profile, a spray, a moveset or an export on one HTML page; needs no Blender",
    "simulate": "run the feel solver on a take; needs no Blender",
    "validate": "check rigs, markers and movesets",
    "video": "write a clip or a take as an .mp4 with sound, as the preview shows it; needs Blender 5.2",
}


def main(arguments: Sequence[str] | None = None, program: str = "gunfeel") -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if sys.stdout is sys.__stdout__:  # a caller that captures the output keeps its own streams
            sys.stdout, sys.stderr = streams.copy_of(1), streams.copy_of(2)
        if arguments == [worker.ARGUMENT]:
            return worker.serve()
        parser = _parser(program, arguments[0] if arguments else "")
        if not arguments:
            parser.print_help(sys.stderr)
            return 2
        args = parser.parse_args(_with_axes_joined(arguments))
        return int(args.run(args))
    except SystemExit as stop:  # argparse has said why
        return int(stop.code or 0)
    except GunfeelError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        print(f"error: {error}. Check the path, and that the disk has room.", file=sys.stderr)
        return 2


def run() -> NoReturn:
    try:
        status = main()
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = 2
    if "bpy" not in sys.modules:
        sys.exit(status)
    finish(status)


def _with_axes_joined(arguments: list[str]) -> list[str]:
    """Turns `--forward -Y` into `--forward=-Y`, since argparse would take the axis for an option."""
    joined: list[str] = []
    for word in arguments:
        if joined[-1:] in (["--forward"], ["--up"]) and word.upper() in ("-X", "-Y", "-Z"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _parser(program: str, command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program,
        description="Validate gun rigs, bake procedural feel and export engine-ready clips.",
        epilog="Exit status: 0 fine; 1 the asset has errors; 2 wrong usage or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"gunfeel {version()}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Importing every command would be most of the time that an unchanged batch takes.
    for name in [command] if command in _COMMANDS else _COMMANDS:
        module = importlib.import_module(f".{name}", __package__)
        subparser = subparsers.add_parser(name, help=_COMMANDS[name], description=_COMMANDS[name])
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser
