"""A baked take and its polish, under the edits that other features make."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, tuning
from gunfeel.addon.bake.feel import rebake_polished
from gunfeel.addon.bake.take import rebake_takes, stop_takes
from gunfeel.addon.conform.guard import guarded
from gunfeel.addon.conform.resizing import resize
from gunfeel.addon.edits.clip_edits import welcome_newcomers
from gunfeel.addon.player_view import views
from gunfeel.addon.player_view.gun import Gun
from gunfeel.addon.preview.video.subjects import film_of_clip, film_of_take
from gunfeel.addon.rig.unkeyed import unkeyed_pose
from gunfeel.addon.ui.clip_commands import retime_clip
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.take import Input, Take
from gunfeel.core.preview.feel_track import FeelTrack
from gunfeel.core.preview.settings import Options
from support import guns, truth
from support.exports import exported

TAKE = Take(1.0, (Input(0.1, look=(20, 0)), Input(0.3, fire=True), Input(0.5, fire=False)))
pytestmark = pytest.mark.usefixtures("addon")


@pytest.fixture
def rig():
    """A gun that plays a take, whose polish moves it 2 cm on frame 15."""
    guns.empty_scene(fps=30)
    guns.spec_gun()
    api.bake_and_play(rig := api.find_rig(), TAKE)
    polish(rig, "feel_take")
    return api.find_rig()


def polish(rig, clip, bone="HP_Root", frames=(5, 25, 15)):
    api.polish_clip(rig, rig.clip(clip))
    for frame in frames:
        truth.go(frame)
        rig.main.pose.bones[bone].location.x += 0.02 * (frame == frames[-1])
        rig.main.pose.bones[bone].keyframe_insert("location")
    rig.forget_clips()


def muzzle(clip, frame, bone="Function_Muzzle"):
    api.play_clip(rig := api.find_rig(), rig.clip(clip))
    truth.go(frame)
    return np.array(rig.main.pose.bones[bone].head) * rig.main.scale.x


def shift(clip, frame, bone="Function_Muzzle"):
    """How far the polish moves a bone."""
    places = []
    for muted in (True, False):
        api.mute_polish(rig := api.find_rig(), rig.clip(clip), muted)
        places.append(muzzle(clip, frame, bone))
    return np.linalg.norm(places[1] - places[0])


def test_conform_takes_the_polish_along_when_it_applies_a_scale(rig):
    api.play_clip(rig, None)
    rig.main.scale = (2, 2, 2)
    api.conform(api.find_rig())
    assert rig.main.scale.x == pytest.approx(1)
    assert rebake_takes(api.find_rig()).baked == ["feel_take"]
    assert shift("feel_take", 15) == pytest.approx(0.04, abs=1e-5)


@pytest.mark.parametrize("is_keyed_below", [False, True])
def test_a_polished_scale_is_resized_once(rig, is_keyed_below):
    api.mute_polish(rig, rig.clip("feel_take"))
    if is_keyed_below:
        rig.main.keyframe_insert("scale")
    api.polish_clip(rig, rig.clip("feel_take"))
    rig.main.keyframe_insert("scale")
    with guarded(api.find_rig(), is_measured=False) as edit:
        resize(edit, 3)
    truth.go(3)
    assert rig.main.scale[:] == pytest.approx((3, 3, 3))


def test_a_renamed_bone_keeps_its_polish(rig):
    polish(rig, "feel_take", "Function_Muzzle")
    api.play_clip(rig, None)
    with guarded(api.find_rig()) as edit:
        edit.rename_bone("Function_Muzzle", "Function_Tip")
    assert shift("feel_take", 15, "Function_Tip") > 0.03


def test_polish_on_a_camera_bone_is_a_finding(rig):
    before = {finding.rule for finding in api.validate(rig)}
    polish(rig, "feel_take", "HP_Camera_Iron")
    assert {finding.rule for finding in api.validate(api.find_rig())} - before


@pytest.mark.parametrize("whole_frames", [False, True])
def test_polish_follows_a_retime_and_a_new_name(rig, whole_frames):
    before = muzzle("feel_take", 15)
    retime_clip(rig, rig.clip("feel_take"), 60, whole_frames)
    api.rename_clip(rig, "feel_take", "mine")
    assert shift("mine", 30) == pytest.approx(0.02, abs=1e-5)
    assert whole_frames or muzzle("mine", 30) == pytest.approx(before, abs=1e-5)
    assert "mine.polish" in bpy.data.actions


def test_deleting_a_take_deletes_its_cameras_actions(rig):
    api.delete_clip(rig, "feel_take")
    assert not bpy.data.actions.keys()


def test_an_action_that_was_picked_over_the_polish_is_still_saved(rig):
    rig.main.animation_data.action = action = bpy.data.actions.new("mine")
    rig.main.pose.bones["HP_Root"].keyframe_insert("location")
    api.play_clip(api.find_rig(), None)
    assert action.users


@pytest.mark.slow
@pytest.mark.parametrize("job", ["bake", "export"])
def test_an_unkeyed_pose_over_polish_outlasts(rig, job, tmp_path):
    truth.go(12)
    root = rig.main.pose.bones["HP_Root"]
    root.location.z += 0.05
    root.rotation_quaternion.x += 0.1
    posed = [*root.location, *root.rotation_quaternion]
    tuning.set_value(rig.main, "breathing.pitch", 3)
    if job == "export":
        exported(tmp_path, clips="feel_take")
    else:
        bpy.ops.gunfeel.bake()
    bpy.context.view_layer.update()
    assert [*root.location, *root.rotation_quaternion] == pytest.approx(posed, abs=1e-6)


def test_a_take_says_that_it_leaves_out_the_polish_of_the_clip_under_it(rig):
    api.duplicate_clip(rig, "feel_take", "mine")
    assert "polish of 'mine'" in " ".join(api.bake_take(api.find_rig(), TAKE, "again", over="mine").notes)


@pytest.mark.slow
def test_every_export_has_the_present_profile_under_a_feel_clips_polish(rig, tmp_path):
    api.bake_feel(rig)
    polish(rig, "feel_breath")
    before = muzzle("feel_breath", 18)
    tuning.set_value(rig.main, "breathing.pitch", 3)
    model = exported(tmp_path, clips="feel_breath")
    rebake_polished(api.find_rig())
    after = muzzle("feel_breath", 18)
    assert np.abs(after - before).max() > 1e-4
    assert model.worlds("feel_breath", 0.6)["Function_Muzzle"][:3, 3] == pytest.approx(after, abs=1e-5)
    assert "again" in " ".join(model.report.notes)
    assert "again" not in " ".join(exported(tmp_path, clips="feel_breath").report.notes)


def test_a_take_over_a_new_clip_leaves_no_actions_behind_and_outlasts_save_as(rig, tmp_path):
    guns.add("Charm").parent = rig.main
    clip = api.new_clip(rig := api.find_rig(), "wave")
    rig.main.pose.bones["HP_Root"].keyframe_insert("location")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "first.blend"))
    markers.write(clip.lead, [Entry(Event("sound", 5, None, {"name": "a", "file": "//audio/a.wav"}))])
    names = []
    for _ in range(2):
        api.bake_and_play(api.find_rig(), TAKE, over="wave")
        names.append(bpy.data.actions.keys())
    assert names[0] == names[1]
    (tmp_path / "below").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "below/second.blend"))
    files = [
        item.params["file"] for item in markers.items(bpy.data.actions["feel_take"]) if item.type == "sound"
    ]
    assert files == ["//../audio/a.wav"] and not rebake_takes(api.find_rig()).baked


def test_player_view_adds_no_feel_to_a_copy_of_a_take(rig):
    def look():
        truth.go(12)
        return (gun := Gun()).look(bpy.context.scene, FeelTrack(gun.performance("hip"))).eye

    original = look()
    api.duplicate_clip(rig, "feel_take", "mine")
    api.delete_clip(rig, "feel_take")
    assert look() == pytest.approx(original, abs=1e-6)


def test_a_takes_video_has_its_polish_its_trim_and_its_markers(rig):
    def muzzles(film):
        game = film.game
        return np.array([(np.linalg.inv(game.camera) @ [*game.muzzle, 1])[:3] for _ in film.pictures()])

    options = api.VideoOptions(), Options()
    played = muzzles(film_of_take(rig, TAKE, 1, *options))[5:26]
    api.trim_take(rig, "feel_take", 5, 25)
    lead = api.find_rig().clip("feel_take").lead
    markers.write(lead, [*markers.entries(lead), Entry(Event("sound", 20, None, {"name": "mine"}))])
    film = film_of_clip(rig := api.find_rig(), rig.clip("feel_take"), 20 / 30, *options)
    assert np.linalg.norm(muzzles(film) - played, axis=1)[[0, 10, 20]] == pytest.approx(
        [0, 0.02, 0], abs=2e-4
    )
    assert [(event.type, event.time) for event in film.fired] == [
        (item.type, pytest.approx((item.frame - 5) / 30, abs=1e-4)) for item in markers.items(lead)
    ]


def test_arms_that_join_the_gun_are_keyed_in_its_polish(rig):
    arms = guns.armature("Arms", {"Hand": (None, (0, 0, 0))})
    arms.parent = rig.main
    welcome_newcomers(api.find_rig())
    arms.pose.bones["Hand"].keyframe_insert("location")
    (clip,) = api.find_rig().clips
    assert [len(track.curves()) for track in clip.polish if track.owner == arms] == [3]


def test_player_view_follows_a_renamed_gun(rig):
    views.switch_on(
        next(a for a in bpy.context.window_manager.windows[0].screen.areas if a.type == "VIEW_3D")
    )
    rig.main.name = "Carbine"
    views.refresh()
    views.switch_all_off()
    assert not views.problem


def test_a_take_that_a_batch_export_stops_leaves_no_pose_to_warn_of(rig):
    api.remove_polish(rig, rig.clip("feel_take"))
    stop_takes(rig := api.find_rig())
    assert not unkeyed_pose(rig)
