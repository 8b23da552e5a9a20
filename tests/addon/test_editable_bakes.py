"""Editable keys, trimmed takes and polish, judged by playing them in Blender and reading the .glb."""

from dataclasses import replace

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.bake import owned
from gunfeel.addon.bake.feel import rebake_polished
from gunfeel.addon.bake.take import rebake_takes
from gunfeel.addon.blender import actions
from gunfeel.addon.edits.pose_edits import key_pose
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.addon.preview.takes import baked_take, load_take
from gunfeel.addon.rig.unkeyed import unkeyed_pose
from gunfeel.core.feel.take import Input, Take
from support import guns, truth
from support.blender import SAMPLES, command, open_rig, open_sample
from support.exports import exported

TAKE = Take(1.71, (Input(0.1, aim=True, look=(20, 0)), Input(0.52, fire=True), Input(1.0, fire=False)))
POINTS = ("Function_Muzzle", "HP_Sight", "HP_Root")


def new_gun():
    guns.empty_scene(fps=30)
    api.new_rig()
    return api.find_rig()


def seen(frames, bones=POINTS):
    """The bones' places as the scene plays now, without the player's turning."""
    main = api.find_rig().main
    found = []
    for frame in frames:
        truth.go(frame)
        found.append([main.pose.bones[bone].head[:] for bone in bones])
    return np.array(found)


def played(name, frames, bones=POINTS):
    rig = api.find_rig()
    api.play_clip(rig, rig.clip(name))
    return seen(frames, bones)


def key_frames(*names):
    return [actions.keys(curve)[:, 0] for name in names for curve in actions.curves(bpy.data.actions[name])]


def nudge(bone, frames, at, by=0.02):
    """Keys a bone as it is on two frames, and moved and turned between them."""
    for frame in (*frames, at):
        truth.go(frame)
        if frame == at:
            bone.location.x += by
            bone.rotation_quaternion.z += by
        bone.keyframe_insert("location")
        bone.keyframe_insert("rotation_quaternion")


def test_editable_keys_are_few_and_whole_and_as_far_off_as_the_report_says():
    rig, frames = new_gun(), np.arange(0, 51.3, 0.05)
    api.bake_take(rig, TAKE, "full")
    api.set_editable_keys(rig)
    (fit,) = api.bake_take(rig, TAKE, "few").fits
    keys = key_frames("feel_few", "feel_few.camera", "feel_few.player")
    assert all((found == found.round()).all() for found in keys)
    assert max(map(len, keys)) == fit.keys_after < len(key_frames("feel_full")[0]) / 10
    assert [len(found) for found in key_frames("feel_few.camera")[:7]] == [1] * 7
    bones = (
        "Function_Muzzle",
        "HP_Root",
        *(b.name for b in rig.main.pose.bones if "HP_Sight" in b.name),
    )
    misses = 1000 * np.linalg.norm(
        played("feel_few", frames, bones) - played("feel_full", frames, bones), axis=2
    )
    muzzle, grip, *sights = misses.max(axis=0).tolist()
    assert [fit.muzzle, fit.sights, fit.grip] == pytest.approx([muzzle, max(sights), grip], abs=0.05)
    assert misses[::20].max() <= 1 and fit.fast_frames and min(fit.fast_frames) >= 15

    for curve in actions.curves(bpy.data.actions["feel_few"]):
        curve.update()  # as a cancelled drag does
    api.set_editable_keys(rig, False)
    rig.main.gunfeel.seed = 4
    assert [fit.clip for fit in rebake_takes(api.find_rig()).fits] == ["feel_few"]


@pytest.mark.slow
def test_editable_loops_keep_their_length_and_have_no_seam():
    rig = new_gun()
    api.set_editable_keys(rig)
    api.bake_feel(rig)
    for name, period in (
        ("sprint", api.gun_profile(rig).sprint.period),
        ("bob", api.gun_profile(rig).bob.period),
    ):
        action, end = bpy.data.actions[f"feel_{name}"], period * 30
        assert action.frame_end == pytest.approx(end)
        for curve in actions.curves(action):
            assert len(frames := actions.keys(curve)[:, 0]) < 10 and (frames == frames.round()).all()
            start, last = [curve.evaluate(f) for f in (0, 0.02)], [curve.evaluate(end - f) for f in (0.02, 0)]
            assert last[1] == pytest.approx(start[0], abs=1e-6)
            assert np.diff(last) == pytest.approx(np.diff(start), abs=3e-6)


@pytest.mark.parametrize("editable", [False, True])
def test_a_trimmed_take_shows_what_the_whole_one_did(editable, tmp_path):
    rig, frames = new_gun(), np.arange(20, 28.1, 0.25)
    api.set_editable_keys(rig, editable)
    api.bake_take(rig, TAKE)

    def shown():
        places, camera = played("feel_take", frames), bpy.data.objects["Gunfeel_View"]
        views = [
            truth.go(frame) or [*np.ravel(camera.matrix_world), camera.data.lens / 50] for frame in frames
        ]
        return np.r_[places.ravel(), np.ravel(views)]

    def shots():
        return [item.frame for item in markers.items(bpy.data.actions["feel_take"])]

    whole, every = shown(), shots()
    api.trim_take(rig, "feel_take", 20, 28)
    assert shown() == pytest.approx(whole, abs=1e-5)
    assert shots() == [frame for frame in every if 20 <= frame <= 28] != every
    assert all(20 <= f.min() <= f.max() <= 28 for f in key_frames("feel_take", "feel_take.player"))
    with pytest.raises(api.InputError, match="runs from 0 to 52"):
        api.trim_take(api.find_rig(), "feel_take", 60, 70)
    rig.main.gunfeel.seed = 4
    assert rebake_takes(api.find_rig()).baked == ["feel_take"]
    model = exported(tmp_path, clips="feel_take")
    clip = model.clips["feel_take"]
    assert (model.duration("feel_take"), clip["camera"]["times"][-1]) == pytest.approx(
        (8 / 30,) * 2, abs=1e-5
    )
    assert [event["time"] for event in clip["events"]] == pytest.approx(
        [(f - 20) / 30 for f in shots()], abs=1e-5
    )
    assert baked_take(api.find_rig(), "feel_take") == TAKE
    api.trim_take(api.find_rig(), "feel_take")
    assert shots() == every


def test_polish_outlasts_bakes_and_is_exported_in_its_clip(tmp_path, addon):
    rig, frames = open_sample("rifle"), np.arange(10, 41)
    bones = (*POINTS, "Magazine")
    animation = rig.main.animation_data_create()
    animation.nla_tracks.new().strips.new("mine", 0, rig.clip("reload").lead)
    api.bake_and_play(rig, TAKE)
    plain = seen(frames, bones)
    assert bpy.ops.gunfeel.polish() == {"FINISHED"}
    assert seen(frames, bones) == pytest.approx(plain, abs=1e-6)
    for bone in ("HP_Root", "Magazine"):
        nudge(rig.main.pose.bones[bone], (15, 35), 25)
    polished = seen(frames, bones)
    assert np.linalg.norm(polished - plain, axis=2)[[0, 15, 30], 2] == pytest.approx([0, 0.02, 0], abs=1e-5)

    api.set_profile(rig.main, "smg")
    assert rebake_takes(api.find_rig()).baked == ["feel_take"]
    assert bpy.ops.gunfeel.trim_take(start=10, end=40) == {"FINISHED"}
    played("reload", [0])
    assert [(t.strips[0].name, t.mute) for t in animation.nla_tracks] == [("mine", False)]
    assert animation.action_blend_type == "REPLACE"
    again = played("feel_take", frames, bones)
    api.save_file(tmp_path / "saved.blend")
    rig = open_rig(tmp_path / "saved.blend")
    model = exported(tmp_path, clips="*take*", thorough=True)
    assert list(model.clips) == ["feel_take"] and not model.report.findings
    assert seen(frames, bones) == pytest.approx(again, abs=1e-6)
    shipped = [[model.worlds("feel_take", (f - 10) / 30)[bone][:3, 3] for bone in bones] for f in frames]
    assert np.array(shipped) == pytest.approx(again, abs=2e-5)

    bpy.ops.gunfeel.mute_polish()
    muted = seen(frames, bones)
    assert np.abs(muted - plain).max() > 1e-3
    assert (again - muted)[:, 2] == pytest.approx((polished - plain)[:, 2], abs=1e-5)
    bpy.ops.gunfeel.polish()
    assert seen(frames, bones) == pytest.approx(again, abs=1e-6)
    bpy.ops.gunfeel.untrim_take()
    assert api.find_rig().clip("feel_take").range[0] == 0
    assert seen(frames, bones) == pytest.approx(again, abs=1e-6)
    bpy.ops.gunfeel.remove_polish()
    assert seen(frames, bones) == pytest.approx(muted, abs=1e-6)
    assert not [action for action in bpy.data.actions if "polish" in action.name]


def test_a_polished_feel_clip_takes_its_layers_place_and_gains_its_polish_once(tmp_path):
    rig, frames = new_gun(), [0, 30, 60]
    api.bake_feel(rig)
    plain = played("feel_breath", frames)
    api.bake_take(rig, Take(2, (Input(0, aim=True),)), "before")
    before = played("feel_before", frames)
    api.polish_clip(rig, rig.clip("feel_breath"))
    nudge(rig.main.pose.bones["HP_Root"], (0, 60), 30)
    polished = seen(frames)
    assert "feel_before" in api.bake(api.find_rig(), force=True).baked
    rebake_polished(api.find_rig())
    assert owned.standing("feel_breath") == "ours"
    assert seen(frames) == pytest.approx(polished, abs=1e-6)
    model = exported(tmp_path, clips="feel_breath")
    assert model.worlds("feel_breath", 1)["Function_Muzzle"][:3, 3] == pytest.approx(polished[1, 0], abs=1e-5)
    assert np.abs(played("feel_before", frames) - before).max() > np.abs(polished - plain).max() / 4


def test_an_unkeyed_pose_under_polish_is_kept_and_keyed_and_the_layer_goes_where_its_clip_goes():
    rig = new_gun()
    api.bake_and_play(rig, TAKE)
    api.polish_clip(rig, rig.clip("feel_take"))
    nudge(root := rig.main.pose.bones["HP_Root"], (15, 35), 25)
    truth.go(22)
    assert not unkeyed_pose(rig)
    root.location.z += 0.05
    posed = root.location[:]
    for muted in (True, False):
        api.mute_polish(rig, rig.clip("feel_take"), muted)
    key_pose(rig)
    polished = seen([30, 22])
    assert root.location[:] == pytest.approx(posed, abs=1e-6) and owned.standing("feel_take") == "ours"
    api.duplicate_clip(rig, "feel_take", "mine")
    api.delete_clip(rig, "feel_take")
    assert played("mine", [30, 22]) == pytest.approx(polished, abs=1e-6)
    api.delete_clip(rig, "mine")
    assert not api.find_rig().clips and not rig.main.animation_data.nla_tracks


@pytest.mark.slow
def test_a_characters_take_is_trimmed_with_editable_keys(tmp_path):
    rig, frames = open_sample("swordsman"), np.arange(30, 61, 0.5)
    bones = rig.main.pose.bones.keys()
    take = load_take(rig, SAMPLES / "swordsman_take.yaml")
    bake_performance(
        rig, replace(take, duration=2.2, input=tuple(line for line in take.input if line.at < 2.2))
    )
    whole = seen(frames[:-1], bones)
    api.save_file(tmp_path / "in.blend")
    options = ("--clip", "feel_take", "--trim", 30, 60, "--editable")
    done = command("bake", tmp_path / "in.blend", "-o", tmp_path / "out.blend", *options)
    assert "Editable keys" in done.stdout and "frames 30 to 60" in done.stdout, done.stderr
    rig = open_rig(tmp_path / "out.blend")
    assert rig.clip("feel_take").range == (30, 60) and max(map(len, key_frames("feel_take"))) <= 31
    assert np.linalg.norm(seen(frames[:-1], bones) - whole, axis=2).max() < 0.004
