import hashlib
import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers
from gunfeel.addon.blender import actions
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from gunfeel.core.feel.take import parse_take
from mathutils import Euler, Matrix
from support import guns, truth
from support.blender import open_rig, open_sample
from support.exports import assert_plays_as_in_blender, exported
from support.guns import bone, constrain, key, key_reload, spec_gun
from support.khronos import assert_valid

BOX = {"": [((0.03, 0.2, 0), (0.05, 0.3, 0.03))]}


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def prop(name, gun, parent_bone):
    obj = guns.mesh(name, BOX)
    obj.parent, obj.parent_type, obj.parent_bone = gun, "BONE", parent_bone
    return obj


def off_centre(worlds, camera="HP_Camera_Iron", aim="HP_Sight"):
    x, y, z, _ = np.linalg.inv(worlds[camera]) @ worlds[aim][:, 3]
    return math.degrees(math.atan2(math.hypot(x, z), y))


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "axis", [(0, 0, 0), (0, 0, 90), (0, 0, 180), (90, 0, 0), (-90, 0, 0), (31, -57, 112)]
)
@pytest.mark.parametrize("tail", [(0, 0.05, -0.03), (0.03, -0.02, 0.4)], ids=["along", "askew"])
def test_the_peek_keeps_the_sight_centred_between_its_keys(axis, tail, tmp_path):
    gun = spec_gun(Euler(np.radians(axis)).to_matrix().to_4x4(), HP_Root=("Root", (0.02, 0.1, -0.2)))
    guns.edit_bones(gun, lambda bones: setattr(bones["HP_Root"], "tail", tail))
    gun.gunfeel.overrides = '{"peek": {"angle": 25}}'
    model = exported(tmp_path, clips="feel_peek")
    assert max(off_centre(model.worlds("feel_peek", time)) for time in np.linspace(0, 1, 211)) < 0.01
    for time, roll in ((0, -25), (0.5, 0), (1, 25)):
        worlds = model.worlds("feel_peek", time)
        x, _, z = worlds["HP_Camera_Iron"][:3, :3].T @ worlds["Body"][:3, 2]
        assert math.degrees(math.atan2(x, z)) == pytest.approx(roll, abs=1e-3)


def test_a_clip_starts_at_time_zero_whichever_frame_it_starts_on(tmp_path):
    action = key_reload(spec_gun(), first=5)
    markers.write(action, [Entry(Event("fire", 15))])
    model = exported(tmp_path)
    assert model.clips["reload"]["duration"] == pytest.approx(0.667, abs=1e-3)
    assert model.clips["reload"]["events"][0]["time"] == pytest.approx(0.333, abs=1e-3)
    assert {times[0] for times, _ in model.tracks("reload").values()} == {0}
    assert_plays_as_in_blender(model, "reload", {"Gun": "reload"})


def test_300_frames_at_29_97_last_10_01_seconds(tmp_path):
    key(spec_gun(), "long", {bone("Magazine"): {0: (0, 0, 0), 300: (0, 0, 1)}})
    bpy.context.scene.render.fps_base = 1.001
    assert exported(tmp_path, clips="long").duration("long") == pytest.approx(10.01, abs=1e-5)


def test_a_magazine_that_a_child_of_hands_over_matches_on_each_frame(tmp_path):
    gun = spec_gun(Hand=("HP_Root", (0.1, 0.15, -0.1)))
    magazine = prop("Spare", gun, "Body")
    handover = constrain(magazine, "CHILD_OF", gun, "Hand")
    handover.influence = 0
    key(gun, "reload", {bone("Hand"): {0: (0, 0, 0), 10: (0, 0, 0), 20: (0.2, 0, -0.3)}})
    action = key(magazine, "reload_Spare", {'constraints["Child Of"].influence': {0: 0, 10: 1, 20: 1}})
    for point in actions.curves(action)[0].keyframe_points:
        point.interpolation = "CONSTANT"
    model = exported(tmp_path)
    assert_plays_as_in_blender(model, "reload", {"Gun": "reload", "Spare": "reload_Spare"})
    assert model.worlds("reload", 20 / 30)["Spare"][2, 3] == pytest.approx(
        model.worlds()["Spare"][2, 3] - 0.3
    )


@pytest.mark.parametrize("posed", ["Body", "HP_Root"])
def test_a_hold_pose_is_still_30_degrees_under_an_additive_clip_at_its_middle(posed, tmp_path):
    spec_gun().pose.bones[posed].rotation_quaternion = Euler((0, math.radians(30), 0)).to_quaternion()
    model = exported(tmp_path)
    for name in ("feel_sway_yaw", "feel_peek", "feel_jitter_x"):
        assert model.clips[name]["additive"] and model.clips[name]["reference"] == 0.5
        assert {node for node, _ in model.tracks(name)} == {"HP_Root"}
        assert math.degrees(math.acos(model.worlds(name, 0.5)["Body"][2, 2])) == pytest.approx(30, abs=1e-3)


@pytest.mark.parametrize("unit", [1, 0.01])
def test_a_metre_and_a_2_cm_kick_survive_the_scenes_unit(unit, tmp_path):
    gun = spec_gun(Matrix.Scale(1 / unit, 4))
    bpy.context.scene.unit_settings.scale_length = unit
    key_reload(gun, 1 / unit)
    gun.gunfeel.overrides = '{"kickback": {"max_offset": "2 cm"}}'
    model = exported(tmp_path)
    assert np.ptp(model.vertices()["Gun_Mesh"][:, 1]) == pytest.approx(1, abs=1e-5)
    kick = model.worlds("feel_kick_offset", 1)["HP_Sight"] - model.worlds()["HP_Sight"]
    assert kick[:3, 3] == pytest.approx((0, -0.02, 0), abs=1e-6)
    assert [name for name in model.joints if not set(model.ancestors(name)) & set(model.joints)] == ["Root"]
    assert all(np.allclose(node.get("scale", 1), 1, atol=1e-5) for node in model.nodes)
    assert_plays_as_in_blender(model, "reload", {"Gun": "reload"})


def test_stashed_actions_all_move_whatever_their_slots_are_called(tmp_path):
    gun = spec_gun()
    for name, depth in (("drop", -0.1), ("lift", 0.2)):
        action = key(gun, name, {bone("Magazine"): {0: (0, 0, 0), 30: (0, 0, depth)}})
        if actions.HAS_SLOTS:
            action.slots[0].name_display = f"Slot of {name}"
        track = gun.animation_data.nla_tracks.new()
        track.strips.new(name, 0, action)
        track.mute = True
    model = exported(tmp_path)
    assert [model.worlds(name, 1)["Magazine"][2, 3] for name in ("drop", "lift")] == pytest.approx(
        [-0.1, 0.2]
    )


def test_a_clip_holds_the_base_pose_on_channels_that_only_others_key(tmp_path):
    gun = spec_gun()
    key(gun, "open", {bone("Magazine"): {0: (0, 0, -0.1), 5: (0, 0, -0.1)}}, keep=True)
    key(gun, "tilt", {bone("Body"): {0: (0, 0, 0), 5: (0, 0, 0.01)}})
    truth.play({"Gun": "open"})
    assert np.abs(exported(tmp_path).tracks("tilt")["Magazine", "translation"][1] - (0, 0.15, 0)).max() < 1e-6


def test_props_object_keys_shape_keys_and_modifiers_survive(tmp_path):
    gun = spec_gun()
    key_reload(gun)
    cover, body = prop("Cover", gun, "Magazine"), gun.children[1]
    cover.scale = (-1, 2, 1)
    cover.modifiers.new("Array", "ARRAY")
    key(
        cover,
        "reload_Cover",
        {"rotation_euler": {0: (0, 0, 0), 20: (1, 0, 0.5)}, "scale": {0: (-1, 2, 1), 20: (-2, 1, 1)}},
    )
    body.shape_key_add(name="Basis")
    body.shape_key_add(name="Dent").data[3].co.x += 0.1
    body.data.shape_keys.key_blocks["Dent"].value = 0
    key(body.data.shape_keys, "reload_Gun_Mesh", {'key_blocks["Dent"].value': {0: 0, 20: 1}}, keep=True)
    model = exported(tmp_path)
    assert [name for name in model.animations if not name.startswith("feel_")] == ["reload"]
    assert_plays_as_in_blender(model, "reload", {"Gun": "reload", "Cover": "reload_Cover"})
    assert model.json["meshes"][model.nodes[model.index["Gun_Mesh"]]["mesh"]]["extras"]["targetNames"] == [
        "Dent"
    ]
    assert_valid(model.path)


def test_a_stretched_or_vanishing_bone_exports_exactly(tmp_path):
    gun = spec_gun()
    key(gun, "squash", {bone("Body", "scale"): {0: (1, 1, 1), 10: (1, 1.5, 0.7)}})
    key(gun, "squash", {bone("Magazine", "scale"): {0: (1, 1, 1), 10: (0, 0, 0)}})
    gun.data.bones["Magazine"].inherit_scale = "NONE"
    gun.pose.bones["Magazine"].rotation_quaternion = (0.9, 0.3, 0.2, 0)
    model = exported(tmp_path)
    assert_plays_as_in_blender(model, "squash", {"Gun": "squash"})
    assert "HP_Root" in model.ancestors("Magazine")
    assert_valid(model.path)


def test_materials_textures_and_instanced_attachments_arrive(tmp_path):
    gun = spec_gun()
    material, image = bpy.data.materials.new("Steel"), bpy.data.images.new("Scratches", 4, 4)
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    material.node_tree.links.new(texture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0])
    gun.children[0].data.materials.append(material)
    gun.children[0].data.uv_layers.new()
    laser, holder = guns.mesh("Laser", BOX), guns.add("Mount")
    holder.instance_type, holder.instance_collection = "COLLECTION", bpy.data.collections.new("Laser")
    holder.instance_collection.objects.link(laser)
    bpy.context.scene.collection.objects.unlink(laser)
    holder.parent, holder.parent_type, holder.parent_bone = gun, "BONE", "Function_Muzzle"
    model = exported(tmp_path)
    assert [material["name"] for material in model.json["materials"]] == ["Steel"] and len(
        model.json["images"]
    ) == 1
    assert model.vertices()["Mount_Laser"].min(axis=0) == pytest.approx((0.03, 0.95, 0.038), abs=1e-6)
    assert_valid(model.path)


def test_hidden_objects_lights_and_bone_shapes_are_left_out_unless_asked_for(tmp_path):
    gun = spec_gun()
    prop("Secret", gun, "Body").hide_viewport = True
    guns.add("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    gun.pose.bones["Body"].custom_shape = guns.mesh("Widget", BOX)
    extras = {"hidden": "Secret", "lights": "Lamp", "shapes": "Widget"}
    assert not set(extras.values()) & set(exported(tmp_path, clips="feel_peek").index)
    for extra, name in extras.items():
        model = exported(tmp_path, clips="feel_peek", extras=(extra,))
        assert set(extras.values()) & set(model.index) == {name}
        assert {"mesh", "extensions"} & set(model.nodes[model.index[name]])
    assert_valid(model.path)


def test_a_character_keeps_its_unweighted_vertices_and_root_motion(tmp_path):
    hero = guns.skinned_gun({"Body": (None, (0, 0, 0)), "Leg": (None, (0, 0, -1))}, name="Hero")
    key(
        hero, "walk", {"location": {0: (0, 0, 0), 10: (0, 1, 0)}, bone("Body"): {0: (0, 0, 0), 10: (0, 0, 1)}}
    )
    model = exported(tmp_path)
    assert "character" in model.report.notes[0] and list(model.animations) == ["walk"]
    assert_plays_as_in_blender(model, "walk", {"Hero": "walk"})
    assert_valid(model.path)


def test_ticks_and_globs_choose_the_clips(tmp_path):
    gun = spec_gun()
    key_reload(gun)
    key(gun, "leftover", {bone("Body"): {0: (0, 0, 0), 9: (0, 0, 0)}})
    key(gun, "grip", {bone("Body"): {0: (0, 0, 0.01)}}).asset_mark()
    key(gun, "Gun|Gun|inspect", {bone("Body"): {0: (0, 0, 0), 9: (0, 0, 0.1)}})
    assert [name for name in exported(tmp_path).animations if "feel" not in name] == ["inspect", "reload"]
    assert list(exported(tmp_path, clips="RE*, l*, grip, feel_sway_y*").animations) == [
        "grip",
        "reload",
        "feel_sway_yaw",
    ]
    with pytest.raises(api.AssetError, match="Did you mean 'reload'"):
        exported(tmp_path, clips="relaod")


def test_a_polished_feel_clip_is_exported_and_an_untouched_one_follows_the_profile(tmp_path):
    gun = spec_gun()
    api.bake(api.find_rig())
    curve = next(c for c in actions.curves(bpy.data.actions["feel_kick_offset"]) if c.array_index == 1)
    curve.keyframe_points[-1].co.y = -0.077
    gun.gunfeel.overrides = '{"peek": {"angle": 20}}'
    model = exported(tmp_path)
    assert model.worlds("feel_kick_offset", 1)["HP_Root"][1, 3] == pytest.approx(-0.077)
    assert model.worlds("feel_peek", 1)["Body"][2, 2] == pytest.approx(math.cos(math.radians(20)))
    assert "feel_kick_offset" in model.report.notes[0]


def test_a_take_exports_with_its_shots_and_its_camera(tmp_path):
    gun = spec_gun()
    gun.gunfeel.overrides = '{"fire": {"rpm": 900}}'
    take = parse_take(
        "{duration: 2, input: [{at: 0, aim: true, look: [10, 0]}, {at: 1.01, fire: true},"
        "{at: 1.2, fire: false}]}",
        "take",
    )
    api.bake_and_play(api.find_rig(), take)
    model = exported(tmp_path)
    clip = model.clips["feel_take"]
    assert [event["time"] for event in clip["events"]] == pytest.approx(
        [1.01 + n / 15 for n in range(3)], abs=1e-5
    )
    camera = clip["camera"]
    for index in range(0, len(camera["times"]), 25):
        truth.go(camera["times"][index] * 30)
        ahead = -np.array(bpy.context.scene.camera.matrix_world)[:3, 2]
        w, x, y, z = camera["rotations"][index]
        assert ahead == pytest.approx(
            (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)), abs=1e-4
        )
    assert math.degrees(math.atan2(ahead[0], ahead[1])) > 10
    assert not {node for node, _ in model.tracks("feel_take")} - {"HP_Root"}
    assert not {"Gunfeel_View", "Gunfeel_Player"} & set(model.index)


@pytest.mark.mostly_slow
@pytest.mark.parametrize("mode", ["OBJECT", "POSE", "EDIT"])
def test_the_scene_is_left_as_it_was(mode, tmp_path):
    rig = open_sample("rifle_arms")
    bpy.context.scene.frame_set(17, subframe=0.25)
    bpy.context.view_layer.objects.active = rig.main
    bpy.ops.object.mode_set(mode=mode)
    rig.main.pose.bones["Body"].location.x = 0.01  # not keyed yet
    bpy.context.view_layer.update()
    before = guns.scene_state()
    exported(tmp_path, clips="reload")
    assert guns.scene_state() == before


@pytest.mark.parametrize(
    "source", [pytest.param("rifle_arms", marks=pytest.mark.slow), "without a base pose"]
)
def test_saving_on_another_clip_or_frame_changes_no_byte(source, tmp_path):
    if source == "rifle_arms":
        open_sample(source)
        states = [({"Rifle": "reload", "Arms": "reload_arms"}, 31), ({"Arms": "idle_arms"}, 12), ({}, -4)]
    else:
        key(spec_gun(), "tilt", {bone("Body"): {0: (0, 0, 0), 9: (0, 0, 0.1)}})
        key_reload(bpy.data.objects["Gun"])
        states = [({}, 1), ({"Gun": "reload"}, 8), ({"Gun": "tilt"}, 5)]
    contents = []
    for number, (clip, frame) in enumerate(states):
        truth.play(clip)
        truth.go(frame)
        api.save_file(tmp_path / "saved.blend")
        written = api.export(open_rig(tmp_path / "saved.blend"), tmp_path / str(number), "gun").written
        contents.append([path.read_bytes() for path in written])
    assert contents[0] == contents[1] == contents[2]


def test_a_rig_with_errors_writes_nothing_and_keeps_the_last_export(tmp_path):
    gun = spec_gun()
    model = exported(tmp_path, clips="feel_peek")
    assert model.manifest["sha256"] == {"glb": hashlib.sha256(model.path.read_bytes()).hexdigest()}
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    gun.data.bones["HP_Sight"].name = "Sight"
    state = guns.scene_state()
    with pytest.raises(api.FindingsError, match=r"Nothing was exported.*HP_Sight"):
        exported(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before and guns.scene_state() == state


@pytest.mark.parametrize(
    "name",
    ["rifle", "pistol", "sniper", "shotgun", pytest.param("rifle_arms", marks=pytest.mark.slow), "swordsman"],
)
def test_the_samples_pass_the_khronos_validator(name, tmp_path):
    open_sample(name)
    assert_valid(exported(tmp_path).path)


def test_curves_with_level_keys_can_still_move(tmp_path):
    gun = spec_gun()
    prop("Rider", gun, "Body")
    level = {0: (0, 0, 0), 12: (0, 0, 0)}
    action = key(gun, "odd", {bone("Body"): level, bone("Body", "scale"): {0: (1, 1, 1), 12: (1, 1, 1)}})
    bulging, noisy, held, *idle = actions.curves(action)
    for point in (point for curve in (noisy, held, *idle) for point in curve.keyframe_points):
        point.interpolation = "LINEAR"
    bulging.keyframe_points[0].handle_right_type = "FREE"
    bulging.keyframe_points[0].handle_right.y = 0.1
    noisy.modifiers.new("NOISE").strength = 0.1
    for point in held.keyframe_points:
        point.co.y = 0.05
    model = exported(tmp_path, clips="odd")
    assert not any(curve.mute for curve in actions.curves(action))
    assert_plays_as_in_blender(model, "odd", {"Gun": "odd"})


def test_a_gun_that_was_not_conformed_is_exported_with_a_warning(tmp_path):
    key_reload(guns.skinned_gun())
    assert [(f.rule, f.severity) for f in exported(tmp_path).report.findings] == [
        ("not-conformed", "warning")
    ]
