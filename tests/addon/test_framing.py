"""The framing check and the gun's positions, on the samples."""

import json

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import tuning
from gunfeel.addon.blender import actions
from gunfeel.addon.player_view import views
from gunfeel.addon.rig.view_space import view_space
from gunfeel.addon.ui import results
from mathutils import Matrix
from support.blender import SAMPLES, command, open_sample


def add_pebble(rig, clip, depths):
    """A 4 mm cube of the gun's on the iron sight's line. In a new clip its near face is at these depths."""
    eye = Matrix(view_space(rig).iron.tolist())
    bpy.ops.mesh.primitive_cube_add(size=0.004)
    pebble = bpy.context.object
    pebble.name, pebble.parent, pebble.parent_type, pebble.parent_bone = "Pebble", rig.main, "BONE", "HP_Root"
    for frame, depth in depths.items():
        bpy.context.view_layer.update()
        pebble.matrix_world = eye @ Matrix.Translation((0, depth + 0.002, 0))
        pebble.keyframe_insert("location", frame=frame)
    pebble.animation_data.action.name = clip
    for curve in actions.curves(pebble.animation_data.action):
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    bpy.context.scene.frame_set(0)
    api.set_base_pose(api.find_rig())
    return api.find_rig()


def pistol(clip, depths):
    rig = open_sample("pistol")
    api.play_clip(rig, None)
    return add_pebble(rig, clip, depths)


# 10 mm a frame, so it is nearer than 35 mm after frame 6.5 and until frame 11.5.
APPROACH = {0: 0.1, 9: 0.01, 18: 0.1}


def test_a_cut_names_its_clip_view_frames_and_object_and_its_button_goes_there(addon):
    pistol("flourish", APPROACH)
    bpy.context.window_manager.gunfeel_player_view.near = 35
    area = next(area for area in bpy.context.window_manager.windows[0].screen.areas if area.type == "VIEW_3D")
    bpy.ops.gunfeel.check_framing()
    (finding,) = results.last.framing  # not from the hip, and not again for the stand-in of a scope
    assert (finding.rule, finding.object, finding.severity) == ("cuts-near-plane", "Pebble", "warning")
    assert "Clip 'flourish', frames 7 to 11, in the iron sight, 'Pebble' cuts" in finding.message
    api.play_clip(api.find_rig(), api.find_rig().clip("idle"))
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0], area=area):
        bpy.ops.gunfeel.go_to_finding(finding=0)
    assert (bpy.context.scene.frame_current, views.place_in(area)) == (9, "iron")
    into_view = Matrix(views.view_in(area).look.eye.tolist()).inverted()
    assert (into_view @ bpy.data.objects["Pebble"].matrix_world.translation)[:] == pytest.approx(
        (0, 0.012, 0), abs=1e-4
    )


def test_a_cut_between_two_frames_is_found(addon):
    (finding,) = api.check_framing(pistol("flourish", {0: 0.1, 4: 0.1, 5: -0.09}))
    assert (finding.moment.frame, finding.moment.frames) == (4.5, ((4.5, 4.5),))


def test_a_clip_that_is_never_aimed_is_not_checked_in_the_sights(addon):
    assert api.check_framing(pistol("holster", APPROACH), near=0.035) == []


def test_a_keyed_camera_counts(addon):
    rig = pistol("flourish", {0: 0.05, 1: 0.051})
    api.add_camera_motion(rig)
    api.play_clip(rig := api.find_rig(), None)
    bone = rig.main.pose.bones["HP_Camera_Motion"]
    for frame, ahead in ((10, 0.045), (0, 0.0)):
        bone.location.y = ahead
        bone.keyframe_insert("location", frame=frame)
    rig.main.animation_data.action.name = "lean"
    (finding,) = api.check_framing(api.find_rig())
    # The keys ease, by 3t² - 2t³: at frame 7 the gap of 50 mm is down to 14.7, and at frame 8 to 9.7.
    assert (finding.moment.clip, finding.moment.frames) == ("lean", ((8, 10),))


@pytest.mark.slow
def test_a_kick_into_the_eye_is_found_and_a_fault_at_rest_is_said_once(addon):
    rig = pistol("flourish", {0: 0.015, 1: 0.016})
    tuning.set_value(rig.main, "kickback.with_own_clip", "add")
    tuning.set_value(rig.main, "kickback.distance", 0.05)
    assert ("firing", "iron") in [(f.moment.feel, f.moment.view) for f in api.check_framing(rig)]
    (finding,) = (f for f in api.check_framing(rig, near=0.02) if f.object == "Pebble")
    assert (finding.moment.clip, finding.moment.frames) == ("idle", ((0, 90),))


@pytest.mark.slow
def test_the_sample_with_arms_is_clean_until_it_is_held_far_out(addon):
    rig = open_sample("rifle_arms")
    assert api.check_framing(rig) == []
    api.set_gun_position(rig, "hip", (0.1, 0.6, 0))  # the left shoulder is then 27° below the line of view
    finding = api.check_framing(rig)[0]
    assert (finding.rule, finding.object, finding.moment.view) == ("arm-end-in-view", "Arms_Mesh", "hip")


@pytest.mark.slow
def test_validate_checks_framing_only_when_asked(addon, tmp_path):
    pistol("flourish", APPROACH)
    api.save_file(path := tmp_path / "gun.blend")
    assert "cuts-near-plane" not in command("validate", path).stdout
    done = command("validate", path, "--framing", "--near", "35mm", "--aspect", "21:9", "--json", "--strict")
    (moment,) = (f["moment"] for f in json.loads(done.stdout)["files"][0]["findings"] if "moment" in f)
    assert (done.returncode, moment["clip"], moment["frames"]) == (1, "flourish", [[7, 11]])
    assert "Add --framing" in command("validate", SAMPLES / "pistol.blend", "--near", "5mm").stderr


def test_a_position_is_stored_as_overrides_and_can_be_reset(addon):
    rig = open_sample("rifle")
    tuning.set_value(rig.main, "ads.weight", 0.5)
    tuning.set_multiplier(rig.parts[0], "ads.hip_offset", 4)
    before = tuning.overrides_of(rig.main)
    api.set_gun_position(rig, "hip", (0.2, 0.1, -0.06))
    assert tuning.overrides_of(rig.main) == before | {"ads.hip_offset": [0.1, 0.05, -0.03]}
    api.set_gun_position(rig, "wall", (0.2, 0.0, 0.0), (10, 20, 30))
    assert tuning.overrides_of(rig.main)["wall.offset"] == [0.0, -0.1, 0.06]
    assert api.gun_position(rig, "wall")[1:] == pytest.approx((10, 20, 30))
    bpy.ops.gunfeel.reset_gun_position(stance="hip")
    api.reset_gun_position(rig, "wall")
    assert tuning.overrides_of(rig.main) == before


def test_a_position_that_cannot_be_had_is_refused_and_nothing_changes(addon):
    rig = open_sample("rifle")
    tuning.set_value(rig.main, "wall.enabled", False)
    api.set_clip_role(rig, "reload", "sprint")
    before = rig.main.gunfeel.overrides
    for stance, rotation, words in (
        ("hip", (90, 0, 0), "at most 60 °"),
        ("hip", (1, float("nan"), 0), "three numbers"),
        ("wall", (0, 0, 0), "switch Wall on"),
        ("sprint", (0, 0, 0), "'reload' poses the sprint"),
        ("hips", (0, 0, 0), "hip"),
    ):
        with pytest.raises(api.GunfeelError, match=words):
            api.set_gun_position(rig, stance, (0.1, 0.2, 0.3), rotation)
    assert rig.main.gunfeel.overrides == before
