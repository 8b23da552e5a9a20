"""The half of window.py that runs inside Blender. Tools that wait are generators: `yield from` them."""

import json
import os
import struct
import traceback
from pathlib import Path

import bpy
import numpy as np

FOLDER = Path(os.environ["GUNFEEL_WINDOW_FOLDER"])


def start():
    def every_step():
        yield from wait(3)
        import window_script

        return (yield from window_script.steps())

    steps = every_step()

    def advance():
        try:
            return next(steps) or 0.02
        except StopIteration as stop:
            outcome = {"value": stop.value}
        except BaseException:
            outcome = {"error": traceback.format_exc()}
        (FOLDER / "window_result.json").write_text(json.dumps(outcome, default=repr), "utf-8")
        os._exit(0)

    bpy.app.timers.register(advance, persistent=True)


def wait(ticks=3):
    for _ in range(ticks):
        yield


def window():
    return bpy.context.window_manager.windows[0]


def area(kind="VIEW_3D"):
    return max((a for a in window().screen.areas if a.type == kind), key=lambda a: a.width * a.height)


def region(kind="WINDOW", area_kind="VIEW_3D"):
    return next(found for found in area(area_kind).regions if found.type == kind)


def inside(kind="WINDOW", area_kind="VIEW_3D"):
    """A context for operators, as if the mouse were over that region."""
    return bpy.context.temp_override(window=window(), area=area(area_kind), region=region(kind, area_kind))


def open_blend(path):
    bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False)
    yield from wait()


def open_sidebar(area_kind="VIEW_3D", tab="Gunfeel"):
    area(area_kind).spaces.active.show_region_ui = True
    yield from wait(6)
    region("UI", area_kind).active_panel_category = tab
    area(area_kind).tag_redraw()
    yield from wait()


def move(x, y):
    window().event_simulate("MOUSEMOVE", "NOTHING", x=int(x), y=int(y))
    yield


def hover(x, y):
    """Blender takes one move to leave a button, and another to enter the next."""
    yield from move(x + 1, y)
    yield from move(x, y)


def tap(key, x, y, **modifiers):
    yield from hover(x, y)
    for value in ("PRESS", "RELEASE"):
        window().event_simulate(key, value, x=int(x), y=int(y), **modifiers)
        yield


def find_button(command, across=0.3):
    """Where the sidebar's button for an operator is, by hovering down it and asking Blender what is there."""
    bar, manager = region("UI"), bpy.context.window_manager
    x = bar.x + bar.width * across
    for _ in range(3):
        for y in range(bar.y + bar.height - 30, bar.y, -18):
            yield from hover(x, y)
            with inside("UI"):
                if bpy.ops.ui.copy_python_command_button.poll():
                    bpy.ops.ui.copy_python_command_button()
                    if command in manager.clipboard:
                        return x, y
        with inside("UI"):
            bpy.ops.view2d.scroll_down(page=True)
        yield from wait()
    raise AssertionError(f"The sidebar shows no button for {command}")


def press(command, across=0.3):
    yield from tap("LEFTMOUSE", *(yield from find_button(command, across)))
    yield from wait()


def screenshot(path):
    """A PNG from Xvfb's frame buffer, since Blender's own screenshot is black there."""
    for found in window().screen.areas:
        found.tag_redraw()
    yield 0.5
    yield from wait(4)
    dump = (FOLDER / "Xvfb_screen0").read_bytes()
    width, height = struct.unpack_from(">II", dump, 16)
    pixels = np.frombuffer(dump[-4 * width * height :], "u1").reshape(height, width, 4)[::-1, :, [2, 1, 0, 3]]
    image = bpy.data.images.new("screenshot", width, height)
    image.pixels.foreach_set(np.maximum(pixels / 255, (0, 0, 0, 1)).astype("f4").ravel())
    image.save(filepath=str(path))
    bpy.data.images.remove(image)
