"""Correcting a real gun's guesses with the mouse, in windowed Blender."""

import numpy as np
import pytest
from support.blender import real_rig
from support.window import run_in_window

pytestmark = [pytest.mark.window, pytest.mark.real_rigs]

SCRIPT = """
from bl_ext.user_default.gunfeel import api
from bpy_extras.view3d_utils import location_3d_to_region_2d
from in_window import *
from in_window_panels import click, show_only
from mathutils import Vector

def head(name):
    main = api.find_rig().main
    return main.matrix_world @ main.pose.bones[name].head

def on_screen(point):
    found = location_3d_to_region_2d(region(), area().spaces.active.region_3d, point)
    return found.x + region().x, found.y + region().y

def steps():
    bpy.ops.import_scene.gltf(filepath=SOURCE)  # beside the start-up file's cube, camera and light
    yield from open_sidebar()
    bpy.context.window_manager.gunfeel_conform.length = 0.3
    bpy.context.window_manager.gunfeel_sight.eye_distance = 0.25
    yield from show_only("rig", "points")
    yield from wait()
    yield from press("gunfeel.conform")
    yield from screenshot(FOLDER / "conformed.png")
    seen = {"length": bpy.context.window_manager.gunfeel_conform.length, "free": region("UI").x}
    seen["framed"] = [on_screen(head(name)) for name in ("HP_Camera_Iron", "Function_Muzzle")]
    grips, rear, front = [head("HP_Root")], head("HP_Sight") + Vector((0, -0.2, 0.01)), head("HP_Sight")
    for _ in range(2):
        yield from press("gunfeel.turn_round")
        grips.append(head("HP_Root"))
    seen["grips"] = [grip[:] for grip in grips]

    yield from press("gunfeel.set_sight", 0.83)
    for point in (rear, front):
        yield from click(*on_screen(point))
    yield from screenshot(FOLDER / "picked.png")
    seen["wanted"] = [(rear + (rear - front).normalized() * 0.25)[:], front[:]]
    seen["picked"] = [head("HP_Camera_Iron")[:], head("HP_Sight")[:]]

    space = area().spaces.active
    yield from press("gunfeel.look_through")
    yield from screenshot(FOLDER / "looking.png")
    seen["bones"] = [space.overlay.show_bones]
    space.region_3d.view_perspective = "PERSP"
    yield 0.6
    yield from wait()  # after a slow redraw, this script's timer and the add-on's are due at once
    seen["bones"].append(space.overlay.show_bones)
    return seen
"""


def test_conform_frames_the_gun_and_the_mouse_corrects_it(tmp_path):
    seen = run_in_window(f"SOURCE = {str(real_rig('wild/revolver/44Magnum.gltf'))!r}\n{SCRIPT}", tmp_path)
    (eye, _), (muzzle, _) = seen["framed"]
    assert 0 < eye < muzzle < seen["free"] and muzzle - eye > 0.4 * seen["free"]
    assert seen["length"] == 0
    first, turned, back = np.array(seen["grips"])
    assert np.linalg.norm(turned - first) > 0.03 and back == pytest.approx(first, abs=1e-4)
    assert np.array(seen["picked"]) == pytest.approx(np.array(seen["wanted"]), abs=0.003)
    assert seen["bones"] == [False, True]
