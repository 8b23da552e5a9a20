"""registration.py lists all that Blender calls, and disabling the add-on takes it away again."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel import registration

ROOT = Path(gunfeel.__file__).parent

ALONE = """
import os, bpy
def handlers():
    return [list(found) for found in bpy.app.handlers if isinstance(found, list)]
before = handlers()
from gunfeel.addon import properties
from gunfeel.addon.blender import registry
properties.register()
for package in ("addon.ui", "operators", "panels"):
    registry.register_package(f"gunfeel.{package}")
os._exit(handlers() != before or not hasattr(bpy.types, "GUNFEEL_PT_rig"))
"""


def our_handlers():
    lists = {name: getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)}
    ours = {
        name: tuple(handler for handler in found if handler.__module__.startswith("gunfeel."))
        for name, found in lists.items()
        if isinstance(found, list)
    }
    return {name: found for name, found in ours.items() if found}


def modules_with(pattern):
    paths = (path for folder in ("addon", "operators", "panels") for path in (ROOT / folder).rglob("*.py"))
    return {
        path.relative_to(ROOT).as_posix() for path in paths if re.search(pattern, path.read_text("utf-8"))
    }


def test_the_listed_handlers_outlast_loading_and_go_with_the_add_on(addon):
    bpy.ops.wm.read_homefile(use_empty=True)
    assert our_handlers() == registration.HANDLERS
    for timer in registration.TIMERS:
        bpy.app.timers.register(timer)
    gunfeel.unregister()
    assert our_handlers() == {}
    assert not any(map(bpy.app.timers.is_registered, registration.TIMERS))


def test_importing_and_registering_the_classes_adds_no_handler():
    done = subprocess.run([sys.executable, "-c", ALONE], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


def test_only_listed_timers_are_started():
    listed = {
        timer.__module__.removeprefix("gunfeel.").replace(".", "/") + ".py" for timer in registration.TIMERS
    }
    assert modules_with(r"timers\.register") == listed


def test_other_modules_add_handlers_only_while_they_work():
    passing = {"addon/files/importing.py", "addon/preview/live.py", "operators/pattern.py"}
    assert modules_with(r"app\.handlers|draw_handler_add") == passing
