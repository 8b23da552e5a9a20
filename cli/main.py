"""The `gunfeel` command. Each module beside this one that has `add_parser` and `run` is a subcommand."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..core.errors import GunfeelError
from ..core.version import version
from .blender import finish

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None, program: str = "gunfeel") -> int:
    try:
        args = _parser(program).parse_args(arguments)
        return int(args.run(args))
    except SystemExit as stop:  # argparse has said why
        return int(stop.code or 0)
    except GunfeelError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status = main()
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = 2
    if "bpy" not in sys.modules:
        sys.exit(status)
    finish(status)


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program,
        description="Validate gun rigs, bake procedural feel and export engine-ready clips.",
        epilog="Exit status: 0 fine; 1 the asset has errors; 2 wrong usage or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"gunfeel {version()}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        module = importlib.import_module(f".{found.name}", __package__)
        if hasattr(module, "add_parser"):
            module.add_parser(subparsers).set_defaults(run=module.run)
    return parser
