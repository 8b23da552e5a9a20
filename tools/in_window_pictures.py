"""The half of render_manual.py that runs inside Blender. Its tools are generators: `yield from` them."""

import json
import shutil
import subprocess
from pathlib import Path

import bpy
from in_window import FOLDER, area, inside, open_blend, open_sidebar, region, screenshot, wait, window
from in_window_panels import panel_classes, show_only
from mathutils import Vector

SAMPLES = Path(__file__).resolve().parents[1] / "sample_rigs"


def open_sample(name):
    """Opens a copy of a sample, with its sounds and linked arms, and shows the Gunfeel tab."""
    shutil.copytree(SAMPLES / "sounds", FOLDER / "sounds", dirs_exist_ok=True)
    shutil.copy(SAMPLES / "arms.blend", FOLDER)
    yield from open_blend(shutil.copy(SAMPLES / f"{name}.blend", FOLDER))
    yield from tidy()


def tidy():
    """Shows the Gunfeel tab on a plain ground, beside a viewport that has no toolbar."""
    bpy.context.preferences.system.use_region_overlap = False
    space = area().spaces.active
    space.show_region_toolbar = space.show_region_tool_header = space.show_gizmo_navigate = False
    yield from open_sidebar()
    with inside("UI"):
        bpy.ops.view2d.scroll_up(deltay=10_000)
    yield from wait()


def look_at(centre, side, distance):
    """Turns the viewport to `centre`, from `distance` metres away in the direction `side`."""
    view = area().spaces.active.region_3d
    view.view_perspective, view.view_location, view.view_distance = "PERSP", centre, distance
    view.view_rotation = Vector(side).to_track_quat("Z", "Y")


def unfold(*names):
    """Opens these panels, and folds the rest of the sidebar."""
    prefix = "GUNFEEL_PT_"
    panels = {cls.__name__.removeprefix(prefix): cls for cls in panel_classes().values()}
    shown = {"", *(prefix + name for name in names)}
    closed = [
        name
        for name, cls in panels.items()
        if name not in names and cls.bl_space_type == "VIEW_3D" and getattr(cls, "bl_parent_id", "") in shown
    ]
    yield from show_only(*names, closed=closed)


def viewport_picture(name, centre, side, distance, width=1000, height=660):
    """Takes the sidebar and the part of the viewport beside it, with `centre` in the middle of that part."""
    look_at(centre, side, distance)
    space, main = area().spaces.active, region()
    space.overlay.show_text = space.overlay.show_cursor = False
    pixel = distance * 72 / space.lens / main.width  # metres; the viewport's sensor is 72 mm wide
    aside = Vector((width - area().width, height - area().height, 0)) * pixel / 2
    space.region_3d.view_location += space.region_3d.view_rotation @ aside
    yield from picture(name, width=width, height=height)


def picture(name, *parts, width=None, height=None, trim=False):
    """Takes docs/images/NAME.png of the box around some areas or regions, or of the 3D viewport.

    `width` and `height` keep that many pixels from the top right corner, where the sidebar starts.
    """
    yield from screenshot(FOLDER / f"{name}.png")
    parts = parts or (area(),)
    left, right = min(part.x for part in parts), max(part.x + part.width for part in parts)
    top = window().height - max(part.y + part.height for part in parts)
    bottom = window().height - min(part.y for part in parts)
    box = (right - width if width else left, top, right, top + height if height else bottom)
    note = {"file": f"{name}.png", "box": box, "trim": trim}
    (FOLDER / f"{name}.crop.json").write_text(json.dumps(note), "utf-8")


def sidebar_picture(name):
    """Takes a picture of the sidebar alone, down to its last panel."""
    yield from picture(name, region("UI"), trim=True)


def godot_picture(name, script):
    """Runs a script of tools/pictures/ in the export, keeps its picture.png, and gives what it printed."""
    project = FOLDER / "export"
    shutil.copy(Path(__file__).with_name("pictures") / script, project)
    for options in (
        ["--headless", "--import"],
        ["--audio-driver", "Dummy", "--fixed-fps", "60", "-s", script],
    ):
        line = ["godot", "--path", project, *options]
        done = subprocess.run(line, capture_output=True, text=True, timeout=200, check=True)
        assert "SCRIPT ERROR" not in done.stderr, done.stderr
    shutil.copy(project / "picture.png", FOLDER / f"{name}.png")
    note = {"file": f"{name}.png", "box": None, "trim": False}
    (FOLDER / f"{name}.crop.json").write_text(json.dumps(note), "utf-8")
    return done.stdout
