import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender import actions, progress
from gunfeel.core.feel.take import load_take
from mathutils import Euler
from support import guns, truth
from support.blender import SAMPLES, command, open_sample

BURST = SAMPLES.parent / "presets/takes/burst.yaml"


def key_frames(name):
    """Those of HP_Root, or of a camera."""
    curves = actions.curves(bpy.data.actions[name])
    return actions.keys(next((c for c in curves if "HP_Root" in c.data_path), curves[0]))[:, 0]


def path(name, frames, gun="Gun"):
    truth.play({gun: name})
    points = []
    for frame in frames:
        truth.go(frame)
        points.append([truth.bone(gun, bone)[:3, 3] for bone in ("HP_Sight", "Function_Muzzle")])
    return np.array(points)


@pytest.mark.parametrize("mode", ["QUATERNION", "ZXY"])
def test_a_reduced_take_stays_within_its_error_and_keeps_its_shots(mode):
    guns.empty_scene(fps=30)
    gun = api.new_rig()
    gun.rotation_euler = Euler((0.4, -0.2, 2))
    gun.pose.bones["HP_Root"].rotation_mode = mode
    api.bake_take(api.find_rig(), load_take(BURST), "full")
    gun.gunfeel.key_error = 1
    api.bake_take(api.find_rig(), load_take(BURST), "few")
    frames, few = key_frames("feel_full"), key_frames("feel_few")
    misses = np.linalg.norm(path("feel_few", frames) - path("feel_full", frames), axis=2)
    assert 0.0005 < misses.max() <= 0.001 + 1e-6
    assert len(few) < len(frames) / 6
    assert len(key_frames("feel_few.player")) < len(frames) / 4
    shots = 30 + np.arange(7) * 30 * 60 / api.gun_profile(api.find_rig()).fire.rpm
    assert np.abs(few - shots[:, None]).min(axis=1).max() < 1e-4


def test_reduced_feel_clips_stay_within_the_error_and_keep_their_rest_key():
    rig = open_sample("rifle")
    name, middle = rig.main.name, rig.fps / 2
    api.bake(rig)
    frames = {clip: key_frames(clip) for clip in ("feel_jitter", "feel_ads_in", "feel_peek")}
    full = {clip: path(clip, frames[clip], name) for clip in frames}
    rig.main.gunfeel.key_error = 0.5
    api.bake(api.find_rig())
    for clip in frames:
        assert len(key_frames(clip)) < len(frames[clip])
        assert np.linalg.norm(path(clip, frames[clip], name) - full[clip], axis=2).max() <= 0.0005 + 1e-6
    assert middle in key_frames("feel_peek")


def test_the_command_stores_the_error_and_a_change_bakes_takes_again(tmp_path):
    out = tmp_path / "baked.blend"
    done = command("bake", SAMPLES / "rifle.blend", "-o", out, "--take", BURST, "--reduce", "2 mm")
    assert done.returncode == 0, done.stderr
    api.open_file(out)
    rig, few = api.find_rig(), len(key_frames("feel_burst"))
    assert rig.main.gunfeel.key_error == 2
    rig.main.gunfeel.key_error = 0
    shares = []
    with progress.listening(shares.append):
        assert "feel_burst" in api.bake(rig).baked
    assert len(key_frames("feel_burst")) > 6 * few
    assert shares == sorted(shares) and 0.5 <= shares[-1] < 1
