"""Conforming guns that come with arms."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from mathutils import Matrix
from support import family_scenes as scenes
from support import gun_family, guns, truth
from support.all_data import all_data, differences
from support.arms import linked, simple_arms, tie
from support.gltf import Gltf
from support.guns import bone, key

PISTOL, RIFLE = gun_family.generate(0), gun_family.generate(12)
LAYOUTS = ("side by side", "on the hand bone", "weighted to the hand", "one armature", "one mesh")


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def held(gun, seed, layout):
    armature, skin, hand = scenes.arms_for(gun, seed)
    body = scenes.solid("Object_2", gun.triangles)
    if layout == "on the hand bone":
        scenes.hang(body, armature, hand)
    elif layout == "weighted to the hand":
        scenes.skin(body, armature, [[(hand, 1)]] * len(body.data.vertices))
    elif layout != "side by side":
        guns.edit_bones(armature, lambda bones: setattr(bones.new("Bone"), "tail", (0, 0.1, 0)))
        scenes.skin(body, armature, [[("Bone", 1)]] * len(body.data.vertices))
    if layout == "one mesh":
        with bpy.context.temp_override(active_object=body, selected_editable_objects=[body, skin]):
            bpy.ops.object.join()
    return armature


def exported_points(folder, *parts):
    report = api.export(api.find_rig(), folder, "gun", api.ExportOptions(parts=parts, clips="feel_peek"))
    assert {finding.rule for finding in report.findings} <= {"sight-blocked", "unsure-guess"}
    return np.concatenate(list(Gltf(folder / "gun.glb").vertices().values()))


def same_places(first, second):
    apart = np.linalg.norm(np.unique(first.round(5), axis=0)[:, None] - np.unique(second, axis=0), axis=-1)
    return max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1e-4


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_arms_with_any_names_are_told_from_the_gun(seed, tmp_path):
    gun, matrix = gun_family.generate(seed), gun_family.placed(seed)
    held(gun, seed, LAYOUTS[seed % 5])
    scenes.place_all(matrix)
    scale = np.cbrt(np.linalg.det(matrix))
    api.conform(api.find_rig(), length=gun.length)
    matrix = np.diag([1 / scale] * 3 + [1]) @ matrix
    assert scenes.mistakes_in(api.find_rig().main, gun, matrix) == set()
    for part, points in (("gun", gun.triangles.reshape(-1, 3)), ("arms", gun_family.arms(gun, seed).points)):
        assert same_places(exported_points(tmp_path, part), points @ matrix[:3, :3].T + matrix[:3, 3])


def test_parting_one_mesh_for_an_export_leaves_the_file_as_it_was(tmp_path):
    held(PISTOL, 0, "one mesh")
    api.conform(api.find_rig())
    before = all_data()
    exported_points(tmp_path, "gun")
    assert differences(before, all_data()) == {}


def test_the_base_pose_is_the_hold_that_the_clips_share():
    gun = guns.skinned_gun()
    turn, level, tilted = bone("Body", "rotation_quaternion"), (1, 0, 0, 0), (0.9, 0.2, 0.3, 0.1)
    drop = {0: (0, 0, 0), 9: (0, 0, -0.2), 20: (0, 0, 0)}
    key(gun, "reload", {turn: {0: level, 9: tilted, 20: level}, bone("Magazine"): drop})
    key(gun, "draw", {turn: {0: (0.7, -0.7, 0, 0), 9: level}})
    gun.pose.bones["Body"].rotation_quaternion, gun.pose.bones["Magazine"].location = tilted, (0, 0, -0.2)
    saved = truth.pose_now()
    api.conform(api.find_rig())
    assert truth.bone("Gun", "HP_Camera_Iron")[:3, :3] == pytest.approx(np.eye(3), abs=1e-5)
    assert saved.items() <= truth.pose_now().items()
    api.play_clip(api.find_rig(), None)
    assert truth.vertices()["Gun_Mesh"][:, 2].min() == pytest.approx(-0.15)


@pytest.mark.parametrize(("name", "midway"), [("empty", -0.3), ("idle_empty", -0.3), ("mag_check", 0)])
def test_a_clip_that_holds_one_part_aside_is_not_the_hold(name, midway):
    gun = guns.skinned_gun()
    key(gun, name, {bone("Magazine"): {0: (0, 0, -0.3), 4: (0, 0, midway), 9: (0, 0, -0.3)}})
    key(gun, "fire", {bone("Body"): {0: (0, 0, 0), 2: (0, -0.02, 0), 9: (0, 0, 0)}})
    api.conform(api.find_rig())
    api.play_clip(api.find_rig(), None)
    assert gun.pose.bones["Magazine"].location[:] == (0, 0, 0)


def test_a_base_pose_that_the_animator_set_is_kept():
    gun = guns.skinned_gun()
    guns.key_reload(gun)
    gun.pose.bones["Magazine"].location = (0, 0, 0.01)
    api.set_base_pose(api.find_rig())
    api.conform(api.find_rig())
    api.play_clip(api.find_rig(), None)
    assert gun.pose.bones["Magazine"].location[2] == pytest.approx(0.01)


@pytest.mark.parametrize("source", ["linked", "appended", "imported"])
def test_length_leaves_loose_arms_from_another_file_as_they_are(source, tmp_path):
    if source == "imported":
        scenes.arms_for(RIFLE, 1, "Arms")
    else:
        linked(simple_arms, tmp_path / "arms.blend")
    if source == "appended":
        guns.empty_scene()
        with bpy.data.libraries.load(str(tmp_path / "arms.blend")) as (found, wanted):
            wanted.objects = found.objects
        for obj in wanted.objects:
            bpy.context.scene.collection.objects.link(obj)
    scenes.solid("Gun", RIFLE.triangles * (10 if source == "imported" else 1.3))
    bpy.context.view_layer.update()
    before = truth.vertices()
    api.conform(api.find_rig(), length=RIFLE.length)
    after = truth.vertices()
    assert np.ptp(after.pop("Gun")[:, 1]) == pytest.approx(RIFLE.length)
    assert after and all(np.abs(points - before[name]).max() < 1e-5 for name, points in after.items())


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "way", ["hands on the gun", "gun Child Of a hand", "gun parented to a hand", "gun's bone Child Of a hand"]
)
def test_length_leaves_tied_arms_their_size_and_the_grip_where_it_is(way, tmp_path):
    arms, control, hand = linked(simple_arms, tmp_path / "arms.blend")
    gun = guns.skinned_gun(matrix=Matrix.Scale(3, 4))
    tie(way, gun, arms, control, hand)
    before = truth.vertices()
    assert api.conform(api.find_rig(), length=1).findings == []
    after = truth.vertices()
    assert np.abs(after["Arms_Mesh"] - before["Arms_Mesh"]).max() < 1e-4
    grip = truth.bone(api.find_rig().main.name, "HP_Root")[:3, 3]
    assert after["Gun_Mesh"] - grip == pytest.approx((before["Gun_Mesh"] - grip) / 3, abs=2e-3)
    assert api.conform(api.find_rig(), length=1).changes == []


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["on one hand", "weighted to one hand", "lying apart"])
@pytest.mark.parametrize("chosen", ["A", "B"])
def test_several_guns_are_asked_about_and_the_answer_is_kept(layout, chosen, tmp_path):
    models = {"A": RIFLE, "B": PISTOL}
    offsets = {name: RIFLE.grip - gun.grip for name, gun in models.items()}
    offsets["B"] = offsets["B"] + (0.4 * (layout == "lying apart"), 0, 0)
    objects = [scenes.solid(name, gun.triangles + offsets[name]) for name, gun in models.items()]
    if layout != "lying apart":
        armature, _, hand = scenes.arms_for(RIFLE, 1)
    for obj in objects:
        if layout == "on one hand":
            scenes.hang(obj, armature, hand)
        elif layout == "weighted to one hand":
            scenes.skin(obj, armature, [[(hand, 1)]] * len(obj.data.vertices))
    with pytest.raises(api.AssetError, match=r"2 guns.*'A' and 'B'.*--object"):
        api.conform(api.find_rig())
    assert api.conform(api.find_rig(chosen)).length == pytest.approx(models[chosen].length)
    api.save_file(tmp_path / "saved.blend")
    api.open_file(tmp_path / "saved.blend")
    assert same_places(
        exported_points(tmp_path, "gun"), models[chosen].triangles.reshape(-1, 3) + offsets[chosen]
    )


def test_the_choice_between_two_rigs_is_remembered():
    guns.skinned_gun(name="Left")
    guns.skinned_gun(name="Right").location.x = 2
    for name in ("Left", "Right"):
        api.conform(api.find_rig(name))
        assert api.find_rig().main.name == name


def test_a_second_gun_on_the_same_arms_can_be_conformed_after_the_first():
    arms, _, hand = simple_arms()
    for name in ("First", "Second"):
        guns.constrain(guns.skinned_gun(name=name), "CHILD_OF", arms, hand)
    for name in ("First", "Second"):
        api.conform(api.find_rig(f"{name}_Mesh"))
        assert api.find_rig().is_weapon
        assert [obj.name for obj in api.find_rig().parts if obj.name != "Arms_Mesh"] == [f"{name}_Mesh"]


@pytest.mark.parametrize("is_held", [False, True])
def test_two_levels_of_detail_are_one_gun(is_held):
    levels = [scenes.solid(name, RIFLE.triangles) for name in ("LOD0", "LOD1")]
    if is_held:
        armature, _, hand = scenes.arms_for(RIFLE, 1)
        for obj in levels:
            scenes.hang(obj, armature, hand)
    assert api.conform(api.find_rig()).length == pytest.approx(RIFLE.length)


@pytest.mark.parametrize("parts", [("Thumb_Safety", "Cocking_Arm"), ("Bipod_Leg_L", "Bipod_Arm_R")])
def test_a_gun_whose_names_sound_like_limbs_stays_whole(parts, tmp_path):
    gun = guns.armature("Gun", {"Bone": (None, (0, 0, 0))} | dict.fromkeys(parts, ("Bone", (0, 0.1, 0))))
    body, magazine = guns.BOXES.values()
    guns.mesh("Hand_Cannon", {"Bone": body[1:], parts[0]: body[:1], parts[1]: magazine}, gun)
    assert api.conform(api.find_rig()).length == pytest.approx(1)
    assert same_places(exported_points(tmp_path, "gun"), truth.vertices()["Hand_Cannon"])
