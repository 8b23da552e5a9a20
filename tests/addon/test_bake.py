import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api, runtime
from gunfeel.addon import markers, tuning
from gunfeel.addon.blender import actions
from gunfeel.addon.rig.view_space import view_space
from gunfeel.core.feel.solver import simulate
from gunfeel.core.feel.take import parse_take
from mathutils import Euler, Matrix, Vector
from support import guns, truth
from support.blender import open_rig, open_sample, real_rig
from support.guns import bone, key, spec_gun

TAKE = parse_take(
    """
    duration: 1.5
    input:
      - {at: 0, aim: true, look: [30, 5]}
      - {at: 0.5, fire: true, peek: 1}
      - {at: 0.9, fire: false, look: [0, 0]}
    """,
    "take",
)
LAYER_CLIPS = {
    *(
        f"feel_{name}"
        for name in ("sway_yaw", "sway_pitch", "breath", "kick_offset", "bob", "landing", "sprint")
    ),
    *(f"feel_jitter{suffix}" for suffix in ("", "_x", "_y")),
    *(f"feel_fire_{part}" for part in ("single", "first", "repeat", "last")),
    *(f"feel_{name}{sight}" for name in ("peek", "ads_in", "ads_out") for sight in ("", "_optical")),
}


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene(fps=24)


def keys_of(name):
    return [
        (c.data_path, c.array_index, actions.keys(c).tolist()) for c in actions.curves(bpy.data.actions[name])
    ]


def pose_matrix(pose):
    """The spec's POSE: roll (clockwise), then pitch (up), then yaw (right)."""
    turns = (("Z", -pose.yaw), ("X", pose.pitch), ("Y", pose.roll))
    yaw, pitch, roll = (Matrix.Rotation(math.radians(angle), 4, axis) for axis, angle in turns)
    return np.array(Matrix.Translation(pose.location) @ yaw @ pitch @ roll)


def degrees_between(a, b):
    return math.degrees(math.atan2(np.linalg.norm(np.cross(a, b)), np.dot(a, b)))


def seen(armature, name):
    return np.linalg.inv(truth.bone(armature, "HP_Camera_Iron")) @ truth.bone(armature, name)


@pytest.mark.parametrize("mode", ["QUATERNION", "ZXY", "AXIS_ANGLE"])
def test_a_take_plays_what_the_solver_gives_between_keys_too(mode):
    gun = spec_gun(Euler((0.4, -0.2, 2)).to_matrix().to_4x4())
    guns.edit_bones(gun, lambda bones: setattr(bones["HP_Root"], "tail", (0.05, 0.02, 0.04)))
    gun.pose.bones["HP_Root"].rotation_mode = mode
    rig = api.find_rig()
    frames = simulate(api.gun_profile(rig), TAKE, view_space(rig).geometry, 173).frames
    rest, camera = seen("Gun", "HP_Root"), truth.bone("Gun", "HP_Camera_Iron")
    api.bake_take(rig, TAKE)
    truth.play({"Gun": "feel_take"})
    for frame in frames:
        truth.go(frame.time * 24)
        now, wanted = seen("Gun", "HP_Root"), pose_matrix(frame.gun)
        assert np.linalg.norm(now[:3, 3] - rest[:3, 3] - wanted[:3, 3]) < 1e-4
        assert max(map(degrees_between, now[:3, :3].T, (wanted[:3, :3] @ rest[:3, :3]).T)) < 0.02
        assert np.array_equal(truth.bone("Gun", "HP_Camera_Iron"), camera)


@pytest.mark.parametrize("source", ["sample", pytest.param("real", marks=pytest.mark.real_rigs)])
def test_in_the_sights_a_shot_leaves_along_camera_to_aim_point(source, tmp_path):
    """The real gun's own fire clip throws its sights by 2°."""
    rig = open_sample("rifle") if source == "sample" else open_rig(real_rig("jtoastie_akm_arms.glb"))
    api.conform(rig, length=0.9)
    api.set_profile(rig.main, "rifle_pull_down")
    take = parse_take("{duration: 2, input: [{at: 0, aim: true}, {at: 0.6, fire: true}]}", "take")
    view = view_space(rig)
    tuning.set_value(rig.main, "ads.follows_clips", True)
    api.export(rig, tmp_path, "gun", api.ExportOptions(clips="*fire*, *shoot*"))
    weapon = runtime.load_weapon(tmp_path / "gun.gunfeel.json")
    for line in take.input:
        weapon.feed(line)
    shots = weapon.advance_to(2).shots
    api.bake_and_play(rig, take)
    fired = [
        item.frame / rig.fps for item in markers.items(bpy.data.actions["feel_take"]) if item.type == "fire"
    ]
    assert fired == pytest.approx([shot.time for shot in shots], abs=1e-5) and len(shots) > 10
    assert shots[-1].pitch > 2
    for shot in shots:
        truth.go(shot.time * rig.fps)
        line = truth.bone(rig.main.name, "HP_Sight")[:3, 3] - np.array(
            rig.scene.camera.matrix_world.translation
        )
        yaw, pitch = math.radians(shot.yaw), math.radians(shot.pitch)
        wanted = (math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch), math.sin(pitch))
        assert degrees_between(view.iron[:3, :3].T @ line, wanted) < 0.01


def test_the_view_camera_plays_recoil_and_field_of_view_without_the_add_on(tmp_path):
    rig = open_sample("rifle")
    take = parse_take(
        "{duration: 2, input: [{at: 0, aim: true, sight: optical}, {at: 1, fire: true}]}", "take"
    )
    frames = simulate(api.gun_profile(rig), take, view_space(rig).geometry, 7).frames
    api.bake_and_play(rig, take)
    api.save_file(tmp_path / "take.blend")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "take.blend"), use_scripts=False)
    for frame in frames:
        truth.go(frame.time * 30)
        camera = bpy.context.scene.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
        ahead = camera.matrix_world.to_3x3() @ Vector((0, 0, -1))
        assert degrees_between(ahead, pose_matrix(frame.camera)[:3, 1]) < 0.02
        assert math.degrees(camera.data.angle_y) == pytest.approx(frame.fov, abs=0.03)
    assert frames[-1].fov == pytest.approx(16.426, abs=1e-3) and frames[-1].camera.pitch > 1
    rig = api.find_rig()
    assert api.validate(rig) == []
    api.play_clip(rig, None)
    assert rig.main.parent is None and rig.main.matrix_world == Matrix.Identity(4)


def test_baking_twice_gives_equal_clips_and_deleting_them_gives_the_first_pose_back():
    spec_gun().pose.bones["Magazine"].location.z = -0.02
    bpy.context.view_layer.update()
    before = guns.scene_state()
    assert set(api.bake(api.find_rig()).baked) == LAYER_CLIPS
    first = {name: keys_of(name) for name in LAYER_CLIPS}
    assert {path for keys in first.values() for path, *_ in keys} == {
        bone("HP_Root"),
        bone("HP_Root", "rotation_quaternion"),
    }
    api.bake(api.find_rig())
    assert {action.name: keys_of(action.name) for action in bpy.data.actions} == first
    bpy.data.batch_remove(bpy.data.actions)
    assert guns.scene_state() == before


def test_a_bake_spares_polished_clips_and_the_animators_own(tmp_path):
    gun = spec_gun()
    key(gun, "feel_breath", {bone("Body"): {0: (0, 0, 0), 9: (0, 0, 0.01)}})
    api.bake(api.find_rig())
    actions.curves(bpy.data.actions["feel_peek"])[0].keyframe_points[0].co.y += 0.01
    bpy.data.actions["feel_fire_last"].name = "my_kick"
    api.save_file(tmp_path / "gun.blend")
    rig = open_rig(tmp_path / "gun.blend")
    before = {action.name: keys_of(action.name) for action in bpy.data.actions}
    api.set_profile(rig.main, "pistol")
    report = api.bake(rig)
    assert sorted(report.kept) == ["feel_breath", "feel_peek"] and "feel_peek" in " ".join(report.notes)
    assert all(keys_of(name) == before[name] for name in ("feel_breath", "feel_peek", "my_kick"))
    assert keys_of("feel_fire_single") != before["feel_fire_single"] and "feel_fire_last" in report.baked
    assert api.bake(rig, force=True).kept == ["feel_breath"]
    assert keys_of("feel_peek") != before["feel_peek"] and keys_of("feel_breath") == before["feel_breath"]


def test_a_layer_that_is_switched_off_loses_its_clip():
    gun = spec_gun()
    api.bake(api.find_rig())
    gun.gunfeel.overrides = '{"sway": {"enabled": false}}'
    api.bake(api.find_rig())
    assert set(bpy.data.actions.keys()) == LAYER_CLIPS - {"feel_sway_yaw", "feel_sway_pitch"}


def test_two_guns_in_a_file_keep_their_own_bakes():
    spec_gun()
    guns.skinned_gun(guns.SPEC_BONES, name="Other").location.x = 2
    api.bake(api.find_rig("Gun"))
    before = keys_of("feel_fire_single")
    api.set_profile(bpy.data.objects["Other"], "sniper")
    api.bake(api.find_rig("Other"))
    assert keys_of("feel_fire_single") == before != keys_of("Other|feel_fire_single")
    assert {clip.name for clip in api.find_rig("Other").clips} == LAYER_CLIPS


@pytest.mark.parametrize("name", ["feel_breath", "feel_jitter", "feel_fire_repeat"])
def test_a_baked_loop_has_no_jump_in_pose_or_speed_at_its_seam(name):
    spec_gun()
    api.bake(api.find_rig())
    action = bpy.data.actions[name]
    assert action.use_cyclic
    end, curves = action.frame_end, actions.curves(action)

    def speeds(frame, step=0.01):
        return np.array([(curve.evaluate(frame + step) - curve.evaluate(frame)) / step for curve in curves])

    fastest = max(np.abs(speeds(frame)).max() for frame in np.linspace(0, end - 0.01, 300))
    assert [curve.evaluate(0) for curve in curves] == pytest.approx(
        [c.evaluate(end) for c in curves], abs=1e-7
    )
    assert np.abs(speeds(0) - speeds(end - 0.01)).max() < 0.1 * fastest


def test_a_peek_combined_over_a_posed_hp_root_in_the_nla_keeps_the_sight_centred():
    gun = spec_gun()
    root = gun.pose.bones["HP_Root"]
    root.rotation_quaternion = Euler((0, 0.5, 0)).to_quaternion()
    bpy.context.view_layer.update()
    root.location = Vector((0, 0.805, 0)) - Vector(seen("Gun", "HP_Sight")[:3, 3])
    key(
        gun,
        "hold",
        {bone("HP_Root", name): {0: getattr(root, name)[:]} for name in ("location", "rotation_quaternion")},
    )
    api.set_base_pose(api.find_rig())
    api.bake(api.find_rig())
    gun.animation_data.nla_tracks.new().strips.new("hold", 0, bpy.data.actions["hold"])
    strip = gun.animation_data.nla_tracks.new().strips.new("peek", 0, bpy.data.actions["feel_peek"])
    strip.blend_type = "COMBINE"
    rolls = []
    for frame in (0, 7.3, 12, 24):
        truth.go(frame)
        assert degrees_between(seen("Gun", "HP_Sight")[:3, 3], (0, 1, 0)) < 0.01
        rolls.append(Matrix(seen("Gun", "HP_Root")).to_euler().y)
    assert rolls[2] == pytest.approx(0.5, abs=1e-5) and rolls[0] < rolls[1] < rolls[2] < rolls[3]


def test_a_take_over_a_clip_is_the_feel_times_the_clip_and_leaves_the_clip_alone():
    gun = spec_gun()
    guns.key_reload(gun, first=5)
    key(gun, "reload", {bone("HP_Root"): {5: (0, 0, 0), 12: (0.03, 0, -0.04), 25: (0, 0, 0)}})
    before, pose, rest = keys_of("reload"), truth.pose_now(), truth.bone("Gun", "HP_Root")
    api.bake_take(api.find_rig(), TAKE, "alone")
    for _ in range(2):
        api.bake_take(api.find_rig(), TAKE, "both", over="Reload")
    assert keys_of("reload") == before and len(bpy.data.actions) == 7

    def at(action, frame, name):
        truth.play({"Gun": action}, pose)
        truth.go(frame)
        return truth.bone("Gun", name)

    assert tuple(bpy.data.actions["feel_both"].frame_range) == (5, 41)
    for frame in range(0, 37, 3):
        wanted = (
            at("feel_alone", frame, "HP_Root") @ np.linalg.inv(rest) @ at("reload", frame + 5, "Magazine")
        )
        assert at("feel_both", frame + 5, "Magazine") == pytest.approx(wanted, abs=4e-4)


def test_a_take_repeats_a_looping_clip():
    idle = key(spec_gun(), "idle", {bone("Magazine"): {0: (0, 0, 0), 5: (0, 0, 0.01), 10: (0, 0, 0)}})
    idle.use_cyclic = True
    api.bake_take(api.find_rig(), TAKE, over="idle")
    truth.play({"Gun": "feel_take"})
    truth.go(25)
    assert bpy.data.objects["Gun"].pose.bones["Magazine"].location.z == pytest.approx(0.01)


def test_a_bolt_action_take_works_the_animators_bolt_once_the_trigger_is_let_go():
    gun = spec_gun()
    key(gun, "bolt_cycle", {bone("Magazine"): {0: (0, 0, 0), 5: (0, -0.1, 0), 10: (0, 0, 0)}})
    gun.gunfeel.overrides = '{"fire": {"mode": "bolt", "bolt_time": 1, "rpm": 600}}'
    api.bake_take(
        api.find_rig(), parse_take("{duration: 3, input: [{at: 0, fire: true}, {at: 1, fire: false}]}", "t")
    )
    truth.play({"Gun": "feel_take"})
    places = [truth.go(seconds * 24) or gun.pose.bones["Magazine"].location.y for seconds in (0.9, 1.5, 2.1)]
    assert places == pytest.approx([0, -0.1, 0], abs=1e-5)


def test_baking_again_brings_takes_up_to_date_unless_they_were_polished():
    gun = spec_gun()
    for name in ("plain", "polished"):
        api.bake_take(api.find_rig(), TAKE, name)
    assert set(api.bake(api.find_rig()).baked) == LAYER_CLIPS
    actions.curves(bpy.data.actions["feel_polished"])[0].keyframe_points[3].co.y += 0.01
    before = {name: keys_of(name) for name in ("feel_plain", "feel_polished")}
    gun.gunfeel.seed = 5
    assert api.bake(api.find_rig()).kept == ["feel_polished"]
    assert [keys_of(name) == keys for name, keys in before.items()] == [False, True]
    with pytest.raises(api.AssetError, match="edited since"):
        api.bake_take(api.find_rig(), TAKE, "polished")
    with pytest.raises(api.InputError, match="another name"):
        api.bake_take(api.find_rig(), TAKE, "peek")
    with pytest.raises(api.InputError, match="no clip 'relod'"):
        api.bake_take(api.find_rig(), TAKE, over="relod")


def test_a_rig_with_errors_is_not_baked():
    guns.skinned_gun()
    with pytest.raises(api.FindingsError, match=r"Nothing was baked.*Conform"):
        api.bake(api.find_rig())
    assert not bpy.data.actions
