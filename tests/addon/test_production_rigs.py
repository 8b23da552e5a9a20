"""Weapons that span armatures."""

import shutil

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender import actions
from gunfeel.addon.ui import clip_list
from gunfeel.core.feel.take import parse_take
from mathutils import Matrix
from support import guns, truth
from support.arms import linked, rigify_arms, simple_arms, tie
from support.blender import SAMPLES, command, open_rig, open_sample
from support.exports import assert_plays_as_in_blender, exported
from support.guns import bone, key, spec_gun
from support.khronos import assert_valid

WAYS = [
    "hands on the gun",
    "gun Child Of a hand",
    "gun parented to a hand",
    "gun's bone copies a hand",
    "gun's bone Child Of a hand",
]
TAKE = parse_take(
    "{duration: 1, input: [{at: 0, look: [60, 0], fire: true}, {at: 0.2, aim: true, peek: 1}]}", "take"
)


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def gun_for(way, arms, hand, is_conformed=True):
    """A bone that copies a hand is put on it, so there the whole gun is built where the hand is."""
    bpy.context.view_layer.update()
    matrix = arms.pose.bones[hand].matrix.normalized() if "copies" in way else Matrix.Identity(4)
    return spec_gun(matrix) if is_conformed else guns.skinned_gun(matrix=matrix)


def grip(world, gun="Body", hand="Hand"):
    return (np.linalg.inv(world(gun)) @ world(hand))[:3, 3]


def check_the_whole_job(clip, hand, folder, gun="Gun", magazine="Magazine"):
    def in_blender(name):
        return truth.bone("Arms" if name == hand else gun, name)

    pose, main = truth.pose_now(), api.find_rig().main.name
    before = truth.record(clip, pose)
    truth.play({}, pose)
    assert truth.largest_gap(exported(folder, clips="reload"), "reload", before) < 1e-4

    feel = api.bake(api.find_rig()).baked
    api.bake_take(api.find_rig(), TAKE, over="reload")
    assert api.validate(api.find_rig()) == []
    model, pose = exported(folder), truth.pose_now()
    assert truth.largest_gap(model, "reload", before) < 1e-4
    assert len(model.json["skins"]) == 1 and hand in model.joints and "HP_Root" in model.ancestors(hand)
    assert all(
        name in guns.SPEC_BONES or not name.startswith(("IK_", "MCH", "ORG", "Gunfeel"))
        for name in model.joints
    )
    assert not [name for name in model.joints if "_ik" in name or "_fk" in name or "tweak" in name]
    assert sorted(set(model.animations) - set(feel) - {"idle"}) == ["feel_take", "reload"]

    truth.play({}, pose)
    held, camera, resting = (
        grip(in_blender, hand=hand),
        truth.bone(main, "HP_Camera_Iron"),
        in_blender("Body"),
    )
    for name in feel:
        truth.play({main: name}, pose)
        moved = 0
        for frame in np.linspace(*bpy.data.actions[name].frame_range, 6):
            truth.go(frame)
            worlds = model.worlds(name, frame / 30)
            assert np.linalg.norm(grip(in_blender, hand=hand) - held) < 1e-4, name
            assert np.linalg.norm(grip(worlds.get, hand=hand) - held) < 1e-4, name
            assert np.abs(truth.bone(main, "HP_Camera_Iron") - camera).max() < 1e-6
            assert np.abs(worlds[hand] - in_blender(hand))[:3, 3].max() < 1e-4
            moved = max(moved, np.abs(in_blender("Body") - resting).max())
        assert moved > 1e-4, name

    frames = truth.frames_of(next(iter(clip.values())) if isinstance(clip[gun], str) else clip[gun][0])
    truth.play(clip, pose)
    grips = [
        truth.go(frame) or [grip(in_blender, part, hand) for part in ("Body", magazine)] for frame in frames
    ]
    rig = api.find_rig()
    take = {track.owner.name: (track.action.name, track.slot) for track in rig.clip("feel_take").tracks}
    truth.play(take, pose)
    for frame, wanted in zip(frames, grips, strict=True):
        truth.go(frame)
        for world in (in_blender, model.worlds("feel_take", frame / 30).get):
            assert (
                np.abs(np.array([grip(world, part, hand) for part in ("Body", magazine)]) - wanted).max()
                < 1e-4
            )
        assert np.abs(truth.bone(main, "HP_Camera_Iron") - camera).max() < 1e-6
    assert_plays_as_in_blender(model, "feel_take", take, pose)
    return model


@pytest.mark.mostly_slow
@pytest.mark.parametrize("way", WAYS)
def test_linked_arms_tied_to_the_gun_in_any_way(way, tmp_path):
    arms, control, hand = linked(simple_arms, tmp_path / "arms.blend")
    library = (tmp_path / "arms.blend").read_bytes()
    clip = tie(way, gun_for(way, arms, hand), arms, control, hand)
    model = check_the_whole_job(clip, hand, tmp_path)
    api.save_file(tmp_path / "gun.blend")
    assert api.validate(open_rig(tmp_path / "gun.blend")) == []
    assert exported(tmp_path / "again").path.read_bytes() == model.path.read_bytes()
    assert (tmp_path / "arms.blend").read_bytes() == library
    assert_valid(model.path)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_a_gun_without_the_specs_bones_conforms_with_its_arms(way, tmp_path):
    arms, control, hand = simple_arms()
    clip = tie(way, gun_for(way, arms, hand, is_conformed=False), arms, control, hand)
    report = api.conform(api.find_rig())
    assert report.findings == [] and report.length == pytest.approx(1, abs=1e-3)
    assert api.conform(api.find_rig()).changes == []
    check_the_whole_job(clip, hand, tmp_path)


@pytest.mark.parametrize("way", WAYS[:2])
def test_rigify_arms(way, tmp_path):
    arms, control, hand = linked(rigify_arms, tmp_path / "arms.blend")
    clip = tie(way, gun_for(way, arms, hand), arms, control, hand)
    api.set_base_pose(api.find_rig())
    assert_valid(check_the_whole_job(clip, hand, tmp_path).path)


@pytest.mark.skipif(not actions.HAS_SLOTS, reason="slots came with Blender 4.4")
@pytest.mark.parametrize("way", WAYS[:2])
def test_a_reload_as_one_action_with_two_slots(way, tmp_path):
    arms, control, hand = simple_arms()
    tie(way, gun_for(way, arms, hand), arms, control, hand)
    both, other = bpy.data.actions["reload_gun"], bpy.data.actions["reload_arms"]
    both.name, slot = "reload", both.slots.new("OBJECT", "Slot").identifier
    path = bone(control)
    values = np.array([[curve.evaluate(frame) for curve in actions.curves(other)] for frame in (0, 10, 20)])
    actions.write_curves(both, slot, path, control, np.array([0, 10, 20]), values)
    bpy.data.actions.remove(other)
    check_the_whole_job(
        {"Gun": ("reload", both.slots[0].identifier), "Arms": ("reload", slot)}, hand, tmp_path
    )


@pytest.mark.slow
def test_the_sample_hands_its_magazine_over(tmp_path):
    rig = open_sample("rifle_arms")
    api.play_clip(rig, None)
    for action in [
        action for clip in rig.clips if clip.name not in ("idle", "reload") for action in clip.actions
    ]:
        bpy.data.actions.remove(action)
    check_the_whole_job({"Rifle": "reload", "Arms": "reload_arms"}, "hand_L", tmp_path, "Rifle")


def test_a_missing_library_is_one_clear_error(tmp_path):
    shutil.copy(SAMPLES / "rifle_arms.blend", tmp_path)
    done = command("export", tmp_path / "rifle_arms.blend", "-o", tmp_path / "out")
    assert done.returncode == 2 and not (tmp_path / "out").exists()
    assert done.stderr.count("\n") == 1 and "arms.blend is missing" in done.stderr


def test_camera_motion_is_a_track_of_its_own_and_moves_the_view_camera(tmp_path):
    gun = spec_gun(HP_Camera_Optical=("Root", (0, -0.1, 0.15)), HP_Sight_Optical=("Body", (0, 0.2, 0.15)))
    api.add_camera_motion(api.find_rig())
    key(gun, "dip", {bone("HP_Camera_Motion"): {0: (0, 0, 0), 10: (0, 0, -0.02)}})
    assert {node for node, _ in exported(tmp_path, clips="dip").tracks("dip")} == {"HP_Camera_Motion"}
    rig = api.find_rig()
    camera = api.look_through(rig, "optical")
    api.play_clip(rig, rig.clip("dip"))
    truth.go(10)
    assert camera.matrix_world.translation[:] == pytest.approx((0, -0.1, 0.13), abs=1e-6)
    assert camera.matrix_world.col[2][:3] == pytest.approx((0, -1, 0), abs=1e-6)


def test_a_further_sight_gets_its_own_clips(tmp_path):
    spec_gun()
    api.add_sight(api.find_rig(), "red dot", (0.04, 0.2, 0.09), 2)
    model = exported(tmp_path)
    assert {"feel_peek_red_dot", "feel_ads_in_red_dot", "feel_ads_out_red_dot"} <= set(model.animations)
    assert model.manifest["rig"]["geometry"]["sights"][2]["magnification"] == 2
    worlds = model.worlds("feel_peek_red_dot", 0.93)
    seen = np.linalg.inv(worlds["HP_Camera_Red_dot"]) @ worlds["HP_Sight_Red_dot"]
    assert seen[:3, 3] == pytest.approx((0, 0.35, 0), abs=5e-5)


def test_arms_and_attachments_can_be_left_out_and_the_arms_exported_alone(tmp_path):
    arms, control, hand = simple_arms()
    gun = spec_gun()
    clip = tie(WAYS[0], gun, arms, control, hand)
    api.add_function(api.find_rig(), "Rail", (0, 0.3, 0))
    grip_part = guns.mesh("Foregrip", {"": [((-0.01, 0, -0.08), (0.01, 0.03, 0))]})
    grip_part.parent, grip_part.parent_type, grip_part.parent_bone = gun, "BONE", "Function_Rail"
    grip_part.gunfeel.multipliers = '{"recoil.weight": 0.8}'
    recording = truth.record(clip)
    for parts, meshes, weight in (
        (("gun", "arms", "attachments"), {"Gun_Mesh", "Arms_Mesh", "Foregrip"}, 0.8),
        (("gun",), {"Gun_Mesh"}, 1),
        (("arms",), {"Arms_Mesh"}, 1),
    ):
        model = exported(tmp_path, parts=parts, clips="reload")
        assert ("Hand" in model.joints, "Magazine" in model.joints) == ("arms" in parts, "gun" in parts)
        assert "Function_Rail" in model.joints and model.manifest["profile"]["recoil"]["weight"] == weight
        wanted = [(time, {name: points[name] for name in meshes}) for time, points in recording]
        assert truth.largest_gap(model, "reload", wanted) < 1e-4


def test_a_clip_plays_on_all_its_objects_from_the_base_pose_and_its_pairing_can_be_edited(tmp_path):
    arms, control, hand = simple_arms()
    gun = spec_gun()
    tie(WAYS[1], gun, arms, control, hand)
    key(gun, "jam", {bone("Body"): {0: (0, 0, 0.1), 5: (0, 0, 0.2)}})
    flourish = key(arms, "flourish", {bone(control): {0: (0, 0, 0), 5: (0, 0, 0.05)}})
    gun.pose.bones["Body"].location.x = 0.02
    api.set_base_pose(api.find_rig())
    for name in ("jam", "reload"):
        api.play_clip(api.find_rig(), api.find_rig().clip(name))
    assert (gun.animation_data.action.name, arms.animation_data.action.name) == ("reload_gun", "reload_arms")
    assert gun.pose.bones["Body"].location[:] == pytest.approx((0.02, 0, 0))

    rig = api.find_rig()
    clip_list.set_part(rig, rig.clip("jam"), arms, flourish)
    api.save_file(tmp_path / "gun.blend")
    clips = {
        clip.name: {track.action.name for track in clip.tracks}
        for clip in open_rig(tmp_path / "gun.blend").clips
    }
    assert clips == {"jam": {"jam", "flourish"}, "reload": {"reload_gun", "reload_arms"}}
