"""Starting and leaving Blender for a command. Import `addon` only after `start`."""

import contextlib
import importlib.util
import os
import shutil
import sys
from pathlib import Path
from typing import NoReturn, TextIO

from ..core.errors import InputError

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
        sys.stdout.flush()
        _output = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="backslashreplace")
        if not os.environ.get("GUNFEEL_VERBOSE"):
            sys.stderr = os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace")
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        os.dup2(2, 1)
    try:
        import bpy  # noqa: F401
    except ImportError as error:
        raise InputError(
            f"Blender (the bpy package) is installed but cannot load: {error}. "
            "Install the system library that this names."
        ) from error


def say(text: str = "") -> None:
    print(text, file=_output, flush=True)


def finish(status: int) -> NoReturn:
    """Leaves at once: bpy 4.2 can crash, and 4.5 hang, at interpreter exit."""
    import bpy

    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    if Path(bpy.app.tempdir).name.startswith("blender_"):
        shutil.rmtree(bpy.app.tempdir, ignore_errors=True)
    os._exit(status)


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
