"""The buttons take a real gun from conform to export, in windowed Blender installed from the zip."""

import pytest
from support.blender import real_rig
from support.gltf import Gltf
from support.window import run_in_window

pytestmark = [pytest.mark.window, pytest.mark.real_rigs]

SCRIPT = """
from in_window import *
from in_window_panels import find_field, show_only

def steps():
    yield from open_blend(SOURCE)
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "rifle.blend"))
    yield from open_sidebar()
    field = yield from find_field("length")
    yield from tap("LEFTMOUSE", *field)
    for key, letter in (("ONE", "1"), ("PERIOD", "."), ("ONE", "1")):
        window().event_simulate(key, "PRESS", unicode=letter, x=field[0], y=field[1])
        yield
    yield from tap("RET", *field)
    yield from press("gunfeel.conform")
    view = area().spaces.active.region_3d
    view.view_location, view.view_distance = (0, 0.08, 0), 1.3
    yield from screenshot(FOLDER / "conformed.png")
    top = region("UI").view2d.region_to_view(0, 0)[1]
    yield from find_button("gunfeel.preview(mode='PLAY')")
    assert region("UI").view2d.region_to_view(0, 0)[1] == top, "Play took scrolling to reach"
    yield from press("gunfeel.export")
    assert top - region("UI").view2d.region_to_view(0, 0)[1] < 300, "Export took much scrolling to reach"
    yield from show_only("rig", "bake")
    yield from press("gunfeel.validate", 0.7)
    yield from screenshot(FOLDER / "exported.png")

    model = FOLDER / "export/rifle.glb"
    first = model.read_bytes()
    model.unlink()
    yield from tap("E", 400, 500, ctrl=True, shift=True)
    yield from wait()
    assert model.read_bytes() == first
    yield from press("gunfeel.bake(")
    return bpy.data.actions.keys()
"""


def test_the_buttons_take_a_real_gun_from_conform_to_export(tmp_path):
    actions = run_in_window(f"SOURCE = {str(real_rig('quaternius_rifle.blend'))!r}\n{SCRIPT}", tmp_path)
    model = Gltf(tmp_path / "export/rifle.glb")
    assert "feel_peek" in actions and {"Reload", "FireWBullet", "feel_peek"} <= set(model.animations)
    assert model.worlds()["Function_Muzzle"][1, 3] == pytest.approx(0.55, abs=0.05)
