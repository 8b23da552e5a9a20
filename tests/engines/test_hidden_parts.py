"""Parts that are hidden in the base pose, and so have a scale of 0 there, in real Godot and three.js."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support import guns, setups
from support.engines import imported, in_godot, in_three, z_up

pytestmark = pytest.mark.engine


@pytest.mark.parametrize("driver", ["godot", "godot_tree", "three"])
def test_a_hidden_part_appears_in_its_clip_and_goes_again(driver, tmp_path):
    gun = setups.gun_with_clips()
    for part in (setups.prop("Round", gun), setups.skinned("Spare", gun)):
        part.rotation_euler.z = 0.5
        setups.key_any(part, f"reload_{part.name}", "hide_viewport", {0: True, 5: False, 15: True})
    bpy.data.actions.remove(bpy.data.actions["reload"])
    guns.key(gun, "reload", {guns.bone("Magazine"): {0: setups.REST, 20: (0, 0, -0.1)}})
    api.export(api.find_rig(), tmp_path, "gun", api.ExportOptions(engine="godot"))
    looks = [[tick, *look] for tick in (0, 21, 50) for look in (["part", "Round"], ["look", "Spare_Body"])]
    steps = [*looks, [1, "play", "reload"], [25, "play", "fire"]]
    job = {"runs": [{"model": "gun", "steps": steps, "ticks": 51, "tree": driver == "godot_tree"}]}
    seen = (in_three if driver == "three" else in_godot)(tmp_path, job)["runs"][0]["seen"]
    axes = np.array([z_up(np.ravel(rows))[:3, :3] for rows in seen])
    turned = [[np.cos(0.5), -np.sin(0.5), 0], [np.sin(0.5), np.cos(0.5), 0], [0, 0, 1]]
    assert np.abs(axes[[0, 1, 4, 5]]).max() < 1e-5 and np.abs(axes[[2, 3]] - turned).max() < 1e-5
    assert driver == "three" or "WARNING" not in imported(tmp_path)
