"""Starting and leaving Blender for a command. Import `addon` only after `start`."""

import contextlib
import importlib.util
import os
import shutil
import sys
from itertools import takewhile
from pathlib import Path
from typing import NoReturn, TextIO

from ..core.errors import InputError
from . import streams

_PYTHONS = ((3, 11), (3, 13))

_output: TextIO | None = None


def start() -> None:
    """Loads Blender. From here on only `say` reaches standard output.

    Blender's C code prints to descriptors 1 and 2, so those are pointed at nothing, or at standard error
    if GUNFEEL_VERBOSE is set.
    """
    global _output
    if _output is None:
        _check_installed()
        _output, sys.stderr = streams.copy_of(1), streams.copy_of(2)
        if not is_verbose():
            streams.silence(2)
        os.dup2(2, 1)
        sys.stdout = streams.copy_of(1)  # importers print, and a Windows console's stream would now raise
    try:
        import bpy  # noqa: F401
    except ImportError as error:
        raise InputError(
            f"Blender (the bpy package) is installed but cannot load: {error}. "
            "Install the system library that this names."
        ) from error


def prepare_for_workers() -> None:
    """Checks that Blender is installed, for a command that leaves it to worker processes."""
    if "bpy" in sys.modules:
        start()
    else:
        _check_installed()


def new_process() -> list[str]:
    """The command line that starts this same program again."""
    if program := _program():
        # Blender's own arguments may be what enabled the extension.
        own = takewhile(lambda word: word not in ("-c", "--command"), sys.argv[1:])
        return [program, *own, "-c", "gunfeel"]
    # -P keeps a project's own scripts from being imported, unless its folder is where gunfeel was found.
    is_here = Path(__file__).resolve().parents[2] == Path.cwd().resolve()
    return [sys.executable, *([] if is_here else ["-P"]), "-m", "gunfeel"]


def version() -> str:
    """Blender's version, found without loading it."""
    if _program():
        app = sys.modules["bpy"].app
        return f"{app.version_string} {app.build_hash}"
    from importlib import metadata  # slow to load, and a worker never needs it

    try:
        return metadata.version("bpy")
    except metadata.PackageNotFoundError:  # built from source, or missing
        found = importlib.util.find_spec("bpy")
        return str(found and found.origin and Path(found.origin).stat().st_mtime)


def is_verbose() -> bool:
    return bool(os.environ.get("GUNFEEL_VERBOSE"))


def say(text: str = "") -> None:
    print(text, file=_output)


def finish(status: int) -> NoReturn:
    """Ends the process at once: bpy 4.2 can crash, and 4.5 hang, at interpreter exit."""
    import bpy

    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    if Path(bpy.app.tempdir).name.startswith("blender_"):
        shutil.rmtree(bpy.app.tempdir, ignore_errors=True)
    os._exit(status)


def _program() -> str:
    """The Blender that this runs inside, if it does."""
    return str(sys.modules["bpy"].app.binary_path) if "bpy" in sys.modules else ""


def _check_installed() -> None:
    if "bpy" in sys.modules or importlib.util.find_spec("bpy"):
        return
    if sys.version_info[:2] in _PYTHONS:
        raise InputError("This command needs Blender. Install it with: pip install 'gunfeel[bpy]'")
    raise InputError(
        f"This command needs Blender, and there is no bpy package for Python {sys.version_info[0]}."
        f"{sys.version_info[1]}. Use Python 3.11 (Blender 4.2 and 4.5) or Python 3.13 (Blender 5.2), "
        "and install 'gunfeel[bpy]' there."
    )
