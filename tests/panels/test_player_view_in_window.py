"""Player View in windowed Blender, where the viewport's own projection says what is on screen."""

import math

import pytest
from support.blender import SAMPLES
from support.window import run_in_window

pytestmark = pytest.mark.window

SCRIPT = """
import bpy
from bl_ext.user_default.gunfeel.addon.player_view import views
from in_window import *


def steps():
    yield from open_blend(SAMPLES + "/pistol.blend")
    space, main = area().spaces.active, region()
    space.shading.type, own = "WIREFRAME", (space.lens, space.region_3d.view_location[:])
    with inside():
        bpy.ops.gunfeel.player_view()
    yield from wait(2)
    before = np.array(space.region_3d.view_matrix)
    yield from tap("WHEELUPMOUSE", main.x + main.width / 2, main.y + main.height / 2)
    seen = {
        "moved": float(np.abs(np.array(space.region_3d.view_matrix) - before).max()),
        "half_height": views.view_in(area()).screen[3] / main.height / space.region_3d.window_matrix[1][1],
    }
    with inside():
        bpy.ops.screen.area_split(direction="VERTICAL")
    yield from wait(2)
    halves = [(views.is_on(a), a.spaces.active) for a in window().screen.areas if a.type == "VIEW_3D"]
    seen["halves"] = sorted((on, (s.lens, s.region_3d.view_location[:]) == own) for on, s in halves)
    return seen
"""


def test_the_screen_spans_the_field_of_view_and_neither_the_wheel_nor_a_split_disturbs_it(tmp_path):
    seen = run_in_window(f"{SCRIPT}\nSAMPLES = {str(SAMPLES)!r}", tmp_path)
    assert seen["half_height"] == pytest.approx(math.tan(math.radians(60 / 2)), rel=1e-4)
    assert seen["moved"] < 1e-6
    assert seen["halves"] == [[False, True], [True, False]]
