"""Real Blender for tests: scenes to start from, and the command line in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import gunfeel
import pytest

SAMPLES = Path(gunfeel.__file__).parent / "sample_rigs"


def real_rig(name):
    folder = os.environ.get("GUNFEEL_REAL_RIGS")
    if not folder:
        pytest.skip("GUNFEEL_REAL_RIGS is not set")
    return Path(folder) / name


def open_rig(path):
    from gunfeel.addon.files.opening import open_file
    from gunfeel.addon.rig.rig import find_rig

    open_file(path)
    return find_rig()


def open_sample(name):
    return open_rig(SAMPLES / f"{name}.blend")


def command(*arguments, **options):
    """Its output is piped. On Windows, GUNFEEL_CONSOLE sends it to a console, and reads the screen."""
    line = [sys.executable, "-m", "gunfeel", *map(str, arguments)]
    if os.environ.get("GUNFEEL_CONSOLE"):
        from .console import run_in_console

        return run_in_console(line, timeout=280, **options)
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=280, **options)
