"""Ordinary Blender features that an engine can show must export right, with no finding."""

import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender import actions
from gunfeel.addon.conform.fixes import fix_all
from gunfeel.addon.ui import clip_list
from support import guns, setups, truth
from support.exports import exported
from support.guns import bone, constrain, key
from support.khronos import assert_valid
from support.setups import REST, drive, gap, key_any, prop, skinned

RELOAD, FIRE = range(21), range(7)


@pytest.fixture
def gun():
    return setups.gun_with_clips()


def sound_export(folder, **options):
    model = exported(folder, **({"clips": "reload,fire,spin"} | options))
    assert model.report.findings == []
    return model


def play(gun, name):
    """Other blocks keep what they play."""
    animation = gun.animation_data
    animation.action = bpy.data.actions[name]
    if actions.HAS_SLOTS:
        animation.action_slot = animation.action.slots[0]


def stop(owner, **values):
    owner.animation_data.action = None
    for name, value in values.items():
        setattr(owner, name, value)


def size(model, name, clip, frame):
    return np.ptp(model.vertices(clip, frame / 30)[name], axis=0).max()


@pytest.mark.mostly_slow
@pytest.mark.parametrize("extras", [(), ("hidden",)])
@pytest.mark.parametrize("saved_at", [0, 10])
@pytest.mark.parametrize("make", [prop, lambda name, gun: skinned(name, gun, ("Body", "Magazine"))])
def test_keyed_visibility_is_a_scale_of_zero_in_steps(gun, make, saved_at, extras, tmp_path):
    spare, flag = make("A_Spare", gun), prop("B_Flag", gun)
    key(flag, "reload_B_Flag", {"location": {0: REST, 20: (0, 0, 0.1)}}, keep=True)
    key_any(spare, "reload_A_Spare", "hide_viewport", {0: True, 5: False, 15: True})
    truth.go(saved_at)
    model = sound_export(tmp_path, extras=extras)
    assert spare.hide_viewport == (saved_at == 0)
    sizes = [size(model, "A_Spare", "reload", frame) for frame in (4, 4.9, 5.001, 14.9, 15.001)]
    assert [found > 0.09 for found in sizes] == [False, False, True, True, False]
    assert max(sizes[0], sizes[1], sizes[4], size(model, "A_Spare", "fire", 3)) < 1e-6
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4
    assert_valid(model.path)


def test_what_hangs_from_a_hidden_part_stays_and_keeps_moving(gun, tmp_path):
    spare, round_ = prop("Spare", gun, "Magazine"), guns.mesh("Round", {"": [setups.BOX]})
    round_.parent, round_.location.z = spare, 0.05
    key_any(spare, "reload_Spare", "location", {0: REST, 20: (0.1, 0, 0)})
    key_any(spare, "reload_Spare", "hide_viewport", {0: False, 5: True, 20: False})
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


@pytest.mark.parametrize("flag", ["hide_viewport", "hide_render"])
def test_a_driver_hides_a_part_at_the_moment_that_blender_does(gun, flag, tmp_path):
    gun["loaded"] = 1.0
    drive(prop("Round", gun, "Magazine"), flag, -1, "v < 0.5", gun, '["loaded"]')
    key_any(gun, "reload", '["loaded"]', {0: 1.0, 9: 0.0, 20: 1.0}, "LINEAR")
    truth.go(9)
    model = sound_export(tmp_path, thorough=True)
    sizes = [size(model, "Round", "reload", frame) for frame in (4.45, 4.55, 14.45, 14.55)]
    assert sizes == pytest.approx([0.1, 0, 0, 0.1], abs=0.02)
    assert size(model, "Round", "fire", 3) == pytest.approx(0.1)


def test_a_part_that_a_setting_hides_for_good_is_left_out(gun, tmp_path):
    gun["proxy"] = 0
    drive(prop("Proxy", gun), "hide_viewport", -1, "v == 0", gun, '["proxy"]')
    truth.go(0)
    assert "Proxy" not in sound_export(tmp_path).index


def control_empty(gun):
    slider = guns.add("Slider")
    slider.location.x = 9
    return slider, "location", {0: (9, 0, 0), 10: (9, 0, 0.05), 20: (9, 0, 0)}, "location[2]"


def custom_property_of(block):
    block["pull"] = 0.0
    return block, '["pull"]', {0: 0.0, 10: 0.05, 20: 0.0}, '["pull"]'


SOURCES = {
    "an empty": control_empty,
    "the scene": lambda gun: custom_property_of(bpy.context.scene),
    "the armature's data": lambda gun: custom_property_of(gun.data),
    "a material": lambda gun: custom_property_of(setups.material(gun.children[0])),
}


@pytest.mark.parametrize("source", SOURCES)
def test_what_a_driver_reads_belongs_to_its_clip(gun, source, tmp_path):
    block, path, keys, read = SOURCES[source](gun)
    key_any(block, f"reload_{block.name}", path, keys)
    guns.edit_bones(gun, lambda bones: setattr(bones["Function_Muzzle"], "use_deform", True))
    skinned("Brake", gun, ("Function_Muzzle",))
    drive(gun.pose.bones["Function_Muzzle"], "location", 1, "v", block, read)
    truth.go(10)
    model = exported(tmp_path)
    assert [name for name in model.animations if not name.startswith("feel_")] == ["fire", "reload"]
    assert "export-differs" not in [finding.rule for finding in model.report.findings]
    assert "Slider" not in model.index
    slides = {
        clip: model.tracks(clip)["Function_Muzzle", "translation"][1][:, 1] for clip in ("fire", "reload")
    }
    assert (slides["fire"].min(), slides["fire"].max()) == pytest.approx((0.7, 0.7))
    assert slides["reload"].max() == pytest.approx(0.75)


@pytest.mark.parametrize("how", ["frame", "the scene's frame", "the active scene"])
def test_a_driver_that_reads_the_time_or_the_active_scene_works(gun, how, tmp_path):
    scene, dial = bpy.context.scene, prop("Dial", gun)
    scene["pull"] = 3.0
    driver = drive(
        dial, "location", 0, "frame / 100" if how == "frame" else "v / 100", scene, "frame_current"
    )
    if how == "the active scene":
        driver.variables[0].type = "CONTEXT_PROP"
        driver.variables[0].targets[0].data_path = '["pull"]'
    model = sound_export(tmp_path)
    assert how != "the scene's frame" or driver.variables[0].targets[0].id == scene
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def casing_on_a_path(gun):
    curve = bpy.data.curves.new("Arc", "CURVE")
    curve.dimensions, curve.use_path = "3D", True
    spline = curve.splines.new("POLY")
    spline.points.add(1)
    spline.points[1].co = (0.4, 0, 0.1, 1)
    arc = guns.add("Arc", curve)
    arc.parent, arc.parent_type, arc.parent_bone = gun, "BONE", "Body"
    guns.mesh("Casing", {"": [setups.BOX]}).constraints.new("FOLLOW_PATH").target = arc
    key_any(curve, "fire_Arc", "eval_time", {0: 0.0, 6: 100.0})
    return curve


def test_a_casing_follows_its_path_only_in_its_own_clip(gun, tmp_path):
    curve = casing_on_a_path(gun)
    truth.go(4)
    model = sound_export(tmp_path)
    play(gun, "fire")
    assert gap(model, "fire", FIRE) < 1e-4
    stop(curve, eval_time=0)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_the_clip_list_plays_and_pairs_any_block(addon, tmp_path):
    gun = setups.gun_with_clips()
    curve = casing_on_a_path(gun)
    bpy.ops.gunfeel.play_clip(clip="reload")
    assert (curve.animation_data.action, curve.eval_time) == (None, 0)
    bpy.ops.gunfeel.pair_clip(clip="reload", object="Arc (curve)", action="fire_Arc")
    assert curve.animation_data.action.name == "fire_Arc"
    assert [row.name for row in clip_list.rows() if row.is_playing] == ["reload"]
    assert gap(sound_export(tmp_path), "reload", RELOAD) < 1e-4


@pytest.mark.mostly_slow
@pytest.mark.parametrize("how", ["keys", "an animated parent", "a constraint", "uneven scale"])
def test_a_skinned_part_also_moves_as_an_object(gun, how, tmp_path):
    lid = mover = skinned("Lid", gun, ("Body", "Magazine"))
    if how in ("an animated parent", "a constraint"):
        mover = guns.add("Hinge")
        mover.parent = gun
        setattr(lid, "parent", mover) if how != "a constraint" else constrain(lid, "COPY_TRANSFORMS", mover)
    keys = {"location": {0: REST, 20: (0, 0, 0.1)}, "rotation_euler": {0: REST, 20: (0.3, 0.5, 0)}}
    keys |= {"scale": {0: (1, 1, 1), 20: (1, 2, 0.5)}} if how == "uneven scale" else {}
    key(mover, f"reload_{mover.name}", keys, keep=True)
    model = sound_export(tmp_path, formats=("glb", "fbx"))
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4
    assert_valid(model.path)


def test_a_skinned_part_that_stays_with_its_armature_gets_no_joints_of_its_own(gun, tmp_path):
    skinned("Lid", gun).parent = None
    assert sorted(sound_export(tmp_path).joints) == sorted(guns.SPEC_BONES)


@pytest.mark.parametrize("how", ["Geometry Nodes", "vertices"])
def test_instances_are_there(gun, how, tmp_path):
    belt = prop("Belt", gun, "Magazine")
    if how == "vertices":
        belt.instance_type, guns.mesh("Round", {"": [((0, 0, 0), (0.004,) * 3)]}).parent = "VERTS", belt
    else:
        setups.instancing(belt)
    before = guns.scene_state()
    model = sound_export(tmp_path)
    assert guns.scene_state() == before and "gunfeel realize" not in bpy.data.node_groups
    play(gun, "reload")
    assert len(setups.shown(0)["Belt"]) >= 64 and gap(model, "reload", RELOAD) < 1e-4


@pytest.mark.slow
@pytest.mark.parametrize("interpolation", ["LINEAR", "BEZIER"])
@pytest.mark.parametrize("degrees", [240, 360, -500])
def test_a_fast_spin_turns_the_right_way_between_frames(gun, degrees, interpolation, tmp_path):
    turn = {0: REST, 3: (0, 3 * math.radians(degrees), 0)}
    key_any(prop("Barrels", gun), "spin", "rotation_euler", turn, interpolation)
    model = sound_export(tmp_path, formats=("glb", "fbx"), thorough=True)
    gun.animation_data.action = None
    assert gap(model, "spin", np.linspace(0, 3, 47)) < 5e-4


def test_quaternion_keys_that_take_the_long_way_round_do_so_in_the_export(gun, tmp_path):
    turn = {0: (1, 0, 0, 0), 1: (-0.5, 0, 0.866, 0)}
    barrels = prop("Barrels", gun)
    barrels.rotation_mode = "QUATERNION"
    key_any(barrels, "spin", "rotation_quaternion", turn, "LINEAR")
    assert gap(sound_export(tmp_path), "spin", np.linspace(0, 1, 17)) < 5e-4


@pytest.mark.parametrize("kind", ["STEPPED", "CYCLES"])
def test_steps_under_a_modifier_stay_steps(gun, kind, tmp_path):
    last, interpolation = (20, "LINEAR") if kind == "STEPPED" else (4, "CONSTANT")
    keys = {0: REST, last / 2: (0, 0, 0.1), last: REST}
    action = key_any(prop("Counter", gun), "reload_Counter", "location", keys, interpolation)
    for curve in actions.curves(action):
        curve.modifiers.new(kind)
    model = sound_export(tmp_path, thorough=True)
    play(gun, "reload")
    assert gap(model, "reload", np.arange(0.1, 20, 0.4)) < 5e-4


def test_an_eased_move_is_right_between_frames(gun, tmp_path):
    model = sound_export(tmp_path)
    play(gun, "fire")
    assert gap(model, "fire", np.linspace(0, 6, 61)) < 5e-4


def test_a_bone_with_a_shape_and_a_socket_whose_prop_is_hidden_stay(tmp_path):
    guns.empty_scene()
    layout = {
        "root": (None, REST),
        "Body": ("root", REST),
        "Magazine": ("Body", REST),
        "IK_slot": ("Body", REST),
    }
    hero = guns.skinned_gun(layout | {"IK_hand": ("root", REST)}, name="Hero")
    widget = guns.mesh("Icosphere", {"": [setups.BOX]})
    for posed in hero.pose.bones:
        posed.custom_shape = widget
    prop("Sword", hero, "IK_slot").hide_set(True)
    key(hero, "walk", {bone("root"): {0: REST, 9: (0, 1, 0)}})
    model = exported(tmp_path)
    assert sorted(model.joints) == sorted(layout) and model.ancestors("Body")[0] == "root"


def test_the_model_has_a_default_scene_and_the_custom_properties(gun, tmp_path):
    scope = prop("Scope", gun)
    gun["calibre"], scope["zoom"], scope.data["lods"] = 5.56, 4, [1, 2]
    gun.pose.bones["Magazine"]["holds"], gun.data.bones["Magazine"]["kind"] = {"rounds": 30}, "弹匣"
    setups.material(scope)["surface"], bpy.data.actions["reload"]["noise"] = "steel", True
    scope["target"], scope["broken"], scope["heat"] = gun, math.nan, 0.0
    key_any(scope, "reload_Scope", '["heat"]', {0: 0.0, 10: 1.0, 20: 0.0})
    truth.go(10)
    model = sound_export(tmp_path)
    node = model.nodes[model.index["Scope"]]
    assert model.json["scene"] == 0
    assert node["extras"] == {"zoom": 4, "target": "Gun", "heat": 0}
    assert model.json["meshes"][node["mesh"]]["extras"] == {"lods": [1, 2]}
    assert model.nodes[model.index["Gun"]]["extras"] == {"calibre": 5.56}
    assert model.nodes[model.index["Magazine"]]["extras"] == {"holds": {"rounds": 30}, "kind": "弹匣"}
    assert model.json["materials"][0]["extras"] == {"surface": "steel"}
    assert model.animations["reload"]["extras"] == {"noise": True}
    assert "extras" not in model.nodes[model.index["Gun_Mesh"]]
    assert_valid(model.path)


def test_conform_keeps_such_a_gun_as_it_was(tmp_path):
    guns.empty_scene()
    gun = guns.skinned_gun()
    guns.key_reload(gun)
    key(gun, "fire", {bone("Body"): {0: REST, 6: (0, -0.02, 0)}})
    key_any(prop("Spare", gun, "Magazine"), "reload_Spare", "hide_viewport", {0: True, 5: False, 15: True})
    casing_on_a_path(gun)
    truth.go(3)
    assert api.conform(api.find_rig()).findings == []
    model = sound_export(tmp_path)
    assert size(model, "Spare", "reload", 10) > 0.09 and size(model, "Spare", "fire", 3) < 1e-6
    assert np.ptp(model.tracks("fire")["Casing", "translation"][1], axis=0).max() > 0.39


def move_to(collection, obj):
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)
    return obj


def test_a_collection_that_does_not_render_is_left_out(gun, tmp_path):
    cutters, inner = map(bpy.data.collections.new, ("Cutters", "Inner"))
    bpy.context.scene.collection.children.link(cutters)
    cutters.children.link(inner)
    cutters.hide_render = True
    move_to(inner, prop("Cutter", gun))
    assert "Cutter" not in sound_export(tmp_path).index
    assert "Cutter" in sound_export(tmp_path, extras=("hidden",)).index


def test_an_area_light_gets_a_finding(gun, tmp_path):
    guns.add("Torch", bpy.data.lights.new("Torch", "AREA"))
    (finding,) = exported(tmp_path, clips="fire", extras=("lights",)).report.findings
    assert (finding.rule, finding.object) == ("not-exported", "Torch")


def test_a_part_on_the_vertices_of_a_skinned_mesh_follows_them(gun, tmp_path):
    holder, charm = skinned("Holder", gun, ("Magazine",)), guns.mesh("Charm", {"": [setups.BOX]})
    charm.parent, charm.parent_type, charm.parent_vertices = holder, "VERTEX_3", (0, 1, 2)
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_attaching_the_child_of_a_skinned_mesh_leaves_that_mesh_alone(gun, tmp_path):
    holder, charm = skinned("Holder", gun), guns.mesh("Charm", {"": [setups.BOX]})
    charm.parent = holder
    assert fix_all(api.find_rig())[1] == []
    assert (holder.parent_type, charm.parent, charm.parent_type) == ("OBJECT", gun, "BONE")


def test_an_armature_that_is_hidden_by_keys_keeps_moving(gun, tmp_path):
    key_any(gun, "reload", "hide_viewport", {0: False, 5: True, 15: False})
    truth.go(0)
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_a_linked_part_keeps_what_its_nodes_instance(gun, tmp_path):
    belt = guns.mesh("Belt", {"": [setups.BOX]})
    setups.instancing(belt)
    bpy.data.libraries.write(str(tmp_path / "belt.blend"), {belt})
    bpy.data.objects.remove(belt)
    with bpy.data.libraries.load(str(tmp_path / "belt.blend"), link=True) as (_, wanted):
        wanted.objects = ["Belt"]
    (belt,) = wanted.objects
    bpy.context.scene.collection.objects.link(belt)
    belt.parent, belt.parent_type, belt.parent_bone = gun, "BONE", "Magazine"
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_an_instanced_collection_is_exported_as_it_is_drawn(gun, tmp_path):
    kit, holder = bpy.data.collections.new("Kit"), guns.add("Holder")
    setups.instancing(move_to(kit, guns.mesh("Belt", {"": [setups.BOX]})))
    move_to(kit, guns.mesh("Spare", {"": [((0, 0, 0.2), (0.1, 0.1, 0.3))]})).hide_viewport = True
    holder.instance_type, holder.instance_collection = "COLLECTION", kit
    holder.parent, holder.parent_type, holder.parent_bone = gun, "BONE", "Magazine"
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_a_part_handed_from_one_bone_to_another_follows(gun, tmp_path):
    shell = guns.mesh("Shell", {"": [setups.BOX]})
    for name, first in (("Body", 1.0), ("Magazine", 0.0)):
        held = constrain(shell, "CHILD_OF", gun, name)
        key_any(shell, "reload_Shell", held.path_from_id("influence"), {0: first, 9: 1 - first}, "CONSTANT")
    truth.go(0)
    model = sound_export(tmp_path)
    play(gun, "reload")
    assert gap(model, "reload", RELOAD) < 1e-4


def test_time_stretching_is_left_out_with_a_note(gun, tmp_path):
    bpy.context.scene.render.frame_map_new = 200
    assert any("Time Stretching" in note for note in sound_export(tmp_path).report.notes)
