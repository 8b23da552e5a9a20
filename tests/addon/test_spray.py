import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import tuning
from gunfeel.addon.properties.spray import wall_of
from gunfeel.addon.rig.profile import gun_profile
from gunfeel.addon.rig.rig import find_rig
from gunfeel.addon.ui import results
from support.blender import open_sample
from support.feel import shots, trigger
from support.tuning import reopen, undoable


@pytest.fixture
def sprays(addon, tmp_path):
    tuning.set_value(open_sample("pistol").main, "sway.yaw", 9)
    path = tmp_path / "sprays.csv"
    path.write_text("shot,yaw,pitch\n" + "1,0,0\n2,1,2\n3,-1,3\n" * 2)
    return path


def test_fitting_is_one_undo_step_and_keeps_other_overrides(sprays):
    before = tuning.overrides_of(find_rig().main)
    bpy.ops.object.mode_set(mode="POSE")
    bpy.ops.ed.undo_push()
    undoable(bpy.ops.gunfeel.fit_spray, filepath=str(sprays), rpm=300)
    profile = gun_profile(find_rig())
    fired = shots(profile, [(0, {"aim": True}), *trigger(2, 2.5)])
    assert [n for shot in fired for n in shot[:3]] == pytest.approx(
        [2, 0, 0, 2.2, 1, 2, 2.4, -1, 3], abs=0.01
    )
    assert (profile.sway.yaw, bpy.context.mode) == (9, "POSE")
    assert "The mean is 0.00° off" in results.last.lines["spray"][0]
    bpy.ops.ed.undo()
    assert tuning.overrides_of(find_rig().main) == before


def test_without_a_rate_the_gun_keeps_its_own(sprays):
    tuning.set_value(find_rig().main, "fire.rpm", 433.3)
    bpy.ops.gunfeel.fit_spray(filepath=str(sprays))
    assert gun_profile(find_rig()).fire.rpm == 433.3


def test_a_bad_file_changes_nothing(sprays):
    before = tuning.overrides_of(find_rig().main)
    sprays.write_text("yaw,pitch\n0,0\n1,up")
    with pytest.raises(RuntimeError, match="row 3, column pitch"):
        bpy.ops.gunfeel.fit_spray(filepath=str(sprays))
    assert tuning.overrides_of(find_rig().main) == before


@pytest.mark.slow
def test_the_report_shows_the_gun_beside_a_spray(sprays):
    bpy.ops.wm.save_as_mainfile(filepath=str(sprays.with_name("gun.blend")))
    bpy.ops.gunfeel.compare_spray(filepath=str(sprays))
    assert "Measured: sprays.csv" in sprays.with_name("gun.feel.html").read_text("utf-8")


def test_the_screenshot_is_saved_with_the_scene_and_may_go_missing(addon, tmp_path):
    path, wall = tmp_path / "wall.png", wall_of(bpy.context.scene)
    bpy.data.images.new("wall", 8, 4).save(filepath=str(path))
    wall.image, wall.fov, wall.fov_axis = bpy.data.images.load(str(path)), 90, "HORIZONTAL"
    reopen(tmp_path / "gun.blend")
    assert wall_of(bpy.context.scene).picture().point((0.5, 1)) == pytest.approx((0, 26.565), abs=1e-3)
    path.unlink()
    reopen(tmp_path / "gun.blend")
    assert wall_of(bpy.context.scene).picture() is None
