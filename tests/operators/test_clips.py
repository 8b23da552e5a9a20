"""New, Duplicate, Rename, Delete and Retime, and what becomes of an unkeyed pose."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.addon.rig.unkeyed import unkeyed_pose
from gunfeel.addon.ui import clip_commands, clip_list, pose_notice
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event, Mark
from support import guns, truth
from support.blender import open_rig, open_sample
from support.exports import exported
from support.guns import bone, key

ops = bpy.ops.gunfeel


@pytest.fixture
def gun(addon):
    """A gun with a reload that also swings its charm, which is an object."""
    guns.empty_scene()
    made = guns.spec_gun()
    charm = guns.mesh("Charm", {"": [((0, 0, 0), (0.01, 0.01, 0.01))]})
    charm.parent, charm.parent_type, charm.parent_bone = made, "BONE", "Body"
    guns.key_reload(made)
    key(charm, "reload_Charm", {"rotation_euler": {0: (0, 0, 0), 10: (1, 0, 0), 20: (0, 0, 0)}})
    markers.write(bpy.data.actions["reload"], [Entry(Event("sound", 10.0)), Entry(Mark("latest_exit", 18.0))])
    return made


def keys_of(name):
    return {
        (track.owner.name, curve.data_path, curve.array_index): actions.keys(curve).tolist()
        for track in api.find_rig().clip(name).tracks
        for curve in track.curves()
    }


def names():
    return [clip.name for clip in api.find_rig().clips]


def test_a_new_clip_is_listed_and_saved_and_takes_the_keys_of_gun_and_linked_arms(addon, tmp_path):
    before = {clip.name for clip in open_sample("rifle_arms").clips}
    ops.new_clip(name="wave", length=24, loop=True)
    assert clip_list.playing_row().name == "wave" and not clip_list.playing_row().is_ticked
    ops.play_clip(clip="reload")
    api.save_file(tmp_path / "saved.blend")
    rig = open_rig(tmp_path / "saved.blend")
    assert (rig.clip("wave").range, rig.clip("wave").loop) == ((0, 24), True)
    ops.play_clip(clip="wave")
    for armature, name in zip(rig.armatures, ("Magazine", "IK_elbow_L"), strict=True):
        armature.pose.bones[name].location.z = 0.1
        armature.pose.bones[name].keyframe_insert("location", frame=5)
    assert set(names()) == before | {"wave"}
    assert {owner for owner, _, _ in keys_of("wave")} == {armature.name for armature in rig.armatures}
    assert api.find_rig().is_ticked(api.find_rig().clip("wave"))


def test_an_objects_first_key_in_a_new_clip_moves_it_in_no_other(gun, tmp_path):
    ops.new_clip(name="toss", length=10)
    charm = bpy.data.objects["Charm"]
    charm.location.z = 0.3
    charm.keyframe_insert("location", frame=4)
    assert names() == ["reload", "toss"] and "toss" in exported(tmp_path, clips="").clips
    ops.play_clip(clip="reload")
    assert charm.location.z == 0


def test_a_duplicate_is_whole_and_independent_and_steals_no_role(gun):
    ops.rename_clip(clip="reload", name="reload_slowly")
    original, events = keys_of("reload_slowly"), markers.items(bpy.data.actions["reload_slowly"])
    ops.duplicate_clip(clip="reload_slowly", name="reload2")
    assert keys_of("reload2") == original and markers.items(bpy.data.actions["reload2"]) == events
    assert {owner for owner, _, _ in original} == {"Gun", "Charm"} and len(events) == 2
    ops.retime_clip(length=40)
    assert keys_of("reload_slowly") == original != keys_of("reload2")
    ops.duplicate_clip(name="reload_empty")
    assert api.role_names(api.find_rig()) == {"reload_slowly": "reload", "reload_empty": "reload_empty"}
    ops.delete_clip(clip="reload2")
    ops.delete_clip()
    assert names() == ["reload_slowly"] and keys_of("reload_slowly") == original
    assert len(bpy.data.actions) == 2


@pytest.mark.parametrize("name", [" ", "Reload", "reload.001", "reload_arms", "a|b", "长" * 30])
def test_a_name_that_would_not_list_as_typed_is_refused(gun, name):
    with pytest.raises(api.InputError, match="name"):
        api.new_clip(api.find_rig(), name)
    assert len(bpy.data.actions) == 2


def test_retiming_to_whole_frames_moves_events_and_the_range_and_loses_no_key(gun):
    key(gun, "flick", {bone("Magazine"): {f: (0, 0, f / 100) for f in (0, 7, 10, 11, 20)}})
    lead, scene = bpy.data.actions["flick"], bpy.context.scene
    markers.write(lead, [Entry(Event("sound", frame)) for frame in (7.0, 10.0, 16.0)])
    ops.play_clip(clip="flick")
    collisions = clip_commands.retime_clip(api.find_rig(), api.find_rig().clip("flick"), 7, whole_frames=True)
    # At 0.35 of the length, 10 and 11 fall on 3.5 and 3.85, and both are nearest to 4.
    expected = [(0, 0), (2, 0.07), (3.5, 0.1), (4, 0.11), (7, 0.2)]
    assert np.allclose(keys_of("flick")["Gun", bone("Magazine"), 2], expected)
    assert collisions == [("Magazine", 4)]
    assert [item.frame for item in markers.items(lead)] == [2, 3.5, 6]
    assert (scene.frame_preview_start, scene.frame_preview_end) == (0, 7)


@pytest.fixture
def posed(gun):
    """The reload at frame 5, with a pose on a channel that it keys and on one that it does not."""
    ops.play_clip(clip="reload")
    truth.go(5.5)
    assert not unkeyed_pose(api.find_rig()) and not pose_notice.unkeyed_names()
    truth.go(5)
    gun.pose.bones["Magazine"].location.y = 0.03
    gun.pose.bones["Body"].location.x = 0.02
    assert pose_notice.unkeyed_names() == "Magazine, Body"
    return gun.pose.bones


def test_an_unkeyed_pose_outlasts_all_that_does_not_ask_and_the_reports_name_it(posed, tmp_path):
    before = truth.pose_now()
    for step in (
        ops.validate,
        ops.bake,
        lambda: ops.tick_clip(clip="reload", ticked=True),
        lambda: ops.set_clip_role(clip="reload", role="inspect"),
        lambda: ops.add_marker(kind="sound"),
        lambda: ops.rename_clip(name="look"),
        lambda: ops.add_function(name="Laser"),
        ops.conform,
    ):
        step()
        bpy.context.view_layer.update()
        assert before.items() <= truth.pose_now().items(), step
    for report in (exported(tmp_path).report, api.bake(api.find_rig())):
        assert sum("not keyed" in note and "Magazine" in note for note in report.notes) == 1
    ops.retime_clip(length=30)
    bpy.context.view_layer.update()
    assert bpy.data.objects["Gun"].pose.bones["Magazine"].location.y == pytest.approx(0.03)


@pytest.mark.parametrize(
    ("choice", "in_base", "in_clip"),
    [({}, 0, 0), ({"pose": "DISCARD"}, 0, 0), ({"pose": "BASE"}, 0.02, 0.02), ({"pose": "KEY"}, 0, 0.02)],
)
def test_each_answer_about_an_unkeyed_pose(posed, choice, in_base, in_clip):
    ops.play_clip(**choice)
    assert posed["Body"].location.x == pytest.approx(in_base)
    assert posed["Body"].rotation_quaternion[:] == (1, 0, 0, 0)  # which the clip had turned
    ops.play_clip(clip="reload")
    truth.go(5)
    assert posed["Body"].location.x == pytest.approx(in_clip)
    assert not unkeyed_pose(api.find_rig())


def test_a_bone_that_was_only_moved_keeps_its_turn_when_a_later_frame_is_turned(gun):
    ops.new_clip(name="reach")
    bone = gun.pose.bones["Magazine"]
    truth.go(5)
    bone.location.x = 0.02
    ops.settle_pose(pose="KEY")
    truth.go(15)
    bone.rotation_quaternion = (0, 1, 0, 0)
    ops.settle_pose(pose="KEY")
    truth.go(5)
    assert bone.rotation_quaternion[:] == (1, 0, 0, 0)


def test_a_pose_over_polish_is_noticed_and_keyed_on_the_layer_which_a_duplicate_copies(gun):
    api.bake(api.find_rig())
    ops.polish(clip="feel_breath")
    truth.go(7)
    assert not unkeyed_pose(api.find_rig())
    root = gun.pose.bones["HP_Root"]
    root.location.z = 0.05
    assert list(unkeyed_pose(api.find_rig())) == [(gun, bone("HP_Root"))]
    baked = keys_of("feel_breath")
    ops.duplicate_clip(name="sigh", pose="KEY")
    ops.delete_clip(clip="feel_breath")
    truth.go(7)
    assert root.location.z == pytest.approx(0.05) and keys_of("sigh") == baked


def test_the_armature_that_conform_adds_joins_a_clip_that_was_started_before(addon):
    guns.empty_scene()
    guns.mesh("Gun", guns.BOXES)
    ops.new_clip(name="wave")
    ops.conform()
    main = api.find_rig().main
    main.pose.bones["HP_Root"].keyframe_insert("location")
    assert names() == ["wave"] and {owner for owner, _, _ in keys_of("wave")} == {main.name}
