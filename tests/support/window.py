"""Runs a script in windowed Blender, under Xvfb, with the add-on installed from its zip.

The script defines a generator, `steps()`. Each `yield` lets Blender handle events and draw. It imports its
tools from `in_window`, and the add-on as `bl_ext.user_default.gunfeel`.
"""

import atexit
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SIZE = (1600, 1000)


@functools.cache
def built_zip():
    folder = Path(tempfile.mkdtemp(prefix="gunfeel-zip-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    command = [sys.executable, ROOT / "tools/build_extension.py", "-o", folder, "--platform", "linux-x64"]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.zip"))


@functools.cache
def installed():
    """The environment of a clean Blender that has the zip installed and enabled."""
    if not (shutil.which("blender") and shutil.which("xvfb-run")):
        pytest.skip("blender and xvfb-run are not both on PATH")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    environment["BLENDER_USER_RESOURCES"] = str(built_zip().parent / "blender")
    Path(environment["BLENDER_USER_RESOURCES"]).mkdir()
    install = ["-c", "extension", "install-file", "-r", "user_default", "--enable", built_zip()]
    settle = "import bpy; bpy.context.preferences.view.show_splash = False; bpy.ops.wm.save_userpref()"
    for arguments in (install, ["-b", "--python-expr", settle]):
        subprocess.run(["blender", *arguments], env=environment, check=True, capture_output=True)
    return environment


def run_in_window(script, folder, timeout=400, simulate=True):
    """Gives what `steps()` returns. Without `simulate`, Blender takes real input, such as xdotool's."""
    environment = installed() | {"GUNFEEL_WINDOW_FOLDER": str(folder)}
    (folder / "window_script.py").write_text(textwrap.dedent(script), "utf-8")
    result = folder / "window_result.json"
    result.unlink(missing_ok=True)
    start = f"import sys; sys.path += [{str(HERE)!r}, {str(folder)!r}]; import in_window; in_window.start()"
    screen = f"-screen 0 {SIZE[0]}x{SIZE[1]}x24 -nocursor -fbdir {folder}"
    command = ["xvfb-run", "-a", "-s", screen, "timeout", str(timeout), "blender"]
    command += ["--window-geometry", "0", "0", *map(str, SIZE), *(["--enable-event-simulate"] * simulate)]
    done = subprocess.run([*command, "--python-expr", start], env=environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert result.exists(), f"Blender stopped early, with status {done.returncode}:\n{output}"
    outcome = json.loads(result.read_text("utf-8"))
    assert "error" not in outcome, f"{outcome['error']}\n{output}"
    # Errors in drawing code and handlers are only printed.
    assert "Traceback" not in output, output
    return outcome["value"]
