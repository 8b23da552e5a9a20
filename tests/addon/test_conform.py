import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.conform import measure
from mathutils import Euler, Matrix, Vector
from support import guns, truth
from support.guns import BOXES, bone, key, key_reload, skinned_gun

TURNS = {
    "+Y": (0, 0, 0),
    "-Y": (0, 0, 180),
    "+X": (0, 0, -90),
    "-X": (0, 0, 90),
    "+Z": (90, 0, 0),
    "-Z": (-90, 0, 0),
}


@pytest.fixture(autouse=True)
def scene():
    guns.empty_scene()


def turn(degrees):
    return Euler(np.radians(degrees)).to_matrix().to_4x4()


def head(name):
    return truth.bone(api.find_rig().main.name, name)[:3, 3]


def conform_keeps(clips, scale=1.0, **options):
    """Conforms, and checks the result and that the clips play as before."""
    pose = truth.pose_now()
    before = [truth.record(clip, pose) for clip in clips]
    truth.play({}, pose)
    report = api.conform(api.find_rig(), **options)
    assert report.findings == []
    pose = truth.pose_now()
    for clip, recording in zip(clips, before, strict=True):
        for (_, old), (_, new) in zip(recording, truth.record(clip, pose), strict=True):
            assert max(np.abs(new[mesh] - old[mesh] * scale).max() for mesh in old) < 2e-5 * truth.size_of(
                new
            )
    truth.play({}, pose)
    state = guns.scene_state()
    assert api.conform(api.find_rig(), **options).changes == []
    assert guns.scene_state() == state
    return report


@pytest.mark.parametrize("axis", TURNS)
def test_a_static_mesh_pointing_any_way_gets_its_points(axis):
    matrix = turn(TURNS[axis])
    guns.mesh("Model", BOXES, matrix=matrix)
    report = conform_keeps([])
    assert (report.forward, report.length) == (axis, pytest.approx(1))
    local = {name: (matrix.inverted() @ Vector(head(name)))[:] for name in guns.SPEC_BONES if "_" in name}
    assert local["Function_Muzzle"] == pytest.approx((0, 0.7, 0.038), abs=0.003)
    assert local["HP_Sight"] == pytest.approx((0, 0.655, 0.1), abs=0.01)
    assert local["HP_Camera_Iron"][1] < 0.1 and -0.15 < local["HP_Root"][1] < 0.2
    looks = truth.bone("Gun_Rig", "HP_Camera_Iron")[:3, :3]
    assert looks == pytest.approx(np.array(matrix)[:3, :3], abs=1e-3)


@pytest.mark.parametrize(
    "matrix",
    [
        turn((20, 0, 146)) @ Matrix.Scale(1.7, 4),
        Matrix.Translation((3, 1, 2)) @ Matrix.Scale(-1, 4, (1, 0, 0)),
        Matrix.Diagonal((1, 2, 1.5, 1)),
    ],
    ids=["turned and scaled", "mirrored", "stretched"],
)
def test_an_armature_with_any_transform_keeps_its_clips(matrix):
    gun = skinned_gun()
    key_reload(gun)
    gun.matrix_world = matrix
    gun.pose.bones["Magazine"].rotation_quaternion = (0.9, 0.1, 0.2, 0)  # a pose that no clip keys
    conform_keeps([{"Gun": "reload"}])


def test_a_length_resizes_the_gun_with_its_keys():
    key_reload(skinned_gun(matrix=Matrix.Scale(9, 4)), scale=9)
    assert conform_keeps([{"Gun": "reload"}], scale=0.1, length=0.9).length == pytest.approx(0.9)


def test_without_a_length_the_size_is_kept_and_the_option_named():
    skinned_gun(matrix=Matrix.Scale(9, 4))
    (finding,) = api.conform(api.find_rig()).findings
    assert finding.rule == "implausible-size" and "--length" in finding.fix


def test_loose_parts_keep_their_object_animation_and_the_sights_follow_the_body():
    body, magazine = (guns.mesh(name, {name: BOXES[name]}) for name in BOXES)
    key(body, "reload_Body", {"rotation_euler": {0: (0, 0, 0), 10: (0.3, 0, 0)}}, keep=True)
    key(magazine, "reload_Magazine", {"location": {0: (0, 0, 0), 10: (0, 0, -0.3)}}, keep=True)
    truth.go(0)
    clip = {"Body": "reload_Body", "Magazine": "reload_Magazine"}
    conform_keeps([clip])
    assert [found.name for found in api.find_rig().clips] == ["reload"]
    at_rest = Vector(head("HP_Sight"))
    truth.play(clip)
    truth.go(10)
    assert head("HP_Sight") == pytest.approx(Matrix.Rotation(0.3, 3, "X") @ at_rest, abs=1e-5)


def test_an_armature_that_clips_move_as_an_object_leaves_the_cameras_still():
    gun = skinned_gun()
    key(gun, "draw", {"location": {0: (0, 0, -0.4), 10: (0, 0, 0)}, bone("Magazine"): {0: (0, 0, 0)}})
    conform_keeps([{"Gun": "draw"}])
    camera = head("HP_Camera_Iron")
    truth.play({"Gun": "draw"})
    truth.go(0)
    assert head("HP_Camera_Iron") == pytest.approx(camera)
    assert head("HP_Sight")[2] == pytest.approx(camera[2] - 0.4, abs=1e-5)


@pytest.mark.parametrize("name", ["Root", "HP_Camera_Iron"])
def test_a_bone_with_a_spec_name_but_not_its_role_is_renamed_with_its_keys(name):
    gun = skinned_gun()
    gun.data.bones["Body"].name = name
    key(gun, "tilt", {bone(name, "rotation_quaternion"): {0: (1, 0, 0, 0), 10: (0.9, 0.3, 0, 0)}})
    conform_keeps([{"Gun": "tilt"}])
    assert name in gun.data.bones and name not in gun.children[0].vertex_groups


def test_helpers_and_a_given_direction_win_over_the_guess():
    skinned_gun()
    guns.add("muzzle_flash").location = (0, 0.72, 0.04)
    conform_keeps([])
    assert head("Function_Muzzle") == pytest.approx((0, 0.72, 0.04), abs=1e-6)
    assert api.conform(api.find_rig(), forward="-y").forward == "-Y"
    assert truth.bone("Gun", "HP_Camera_Iron")[:3, 1] == pytest.approx((0, -1, 0), abs=1e-3)


def test_corrections_keep_the_sight_centred():
    key_reload(skinned_gun())
    conform_keeps([{"Gun": "reload"}])
    for name, place in (
        ("HP_Sight", (0.01, 0.6, 0.12)),
        ("HP_Camera_Iron", (0, -0.2, 0.15)),
        ("HP_Root", (0, 0, -0.1)),
    ):
        api.move_point(api.find_rig(), name, place)
        assert head(name) == pytest.approx(place, abs=1e-6)
        assert api.validate(api.find_rig()) == []
    with pytest.raises(api.AssetError, match="in front of HP_Sight"):
        api.move_point(api.find_rig(), "HP_Camera_Iron", (0, 0.9, 0.1))


def test_nothing_changes_when_the_measurement_fails(monkeypatch):
    gun = skinned_gun()
    key_reload(gun)
    gun.scale = (2, 2, 2)
    before, recording = guns.scene_state(), truth.record({"Gun": "reload"})
    truth.play({}, before["pose"])
    before = guns.scene_state()
    monkeypatch.setattr(measure, "TOLERANCE", -1)
    with pytest.raises(api.AssetError, match="changed nothing"):
        api.conform(api.find_rig(), length=0.9)
    assert guns.scene_state() == before and gun.data.bones.keys() == ["Body", "Magazine"]
    assert np.array_equal(truth.record({"Gun": "reload"})[10][1]["Gun_Mesh"], recording[10][1]["Gun_Mesh"])


def test_a_floor_and_a_light_are_no_part_of_the_gun():
    skinned_gun()
    floor = guns.mesh("Floor", {"": [((-9, -9, -0.3), (9, 9, -0.29))]})
    guns.add("Sun", bpy.data.lights.new("Sun", "SUN"))
    assert conform_keeps([]).length == pytest.approx(1)
    assert floor.parent is None


def test_no_gun_and_two_guns_are_named():
    with pytest.raises(api.AssetError, match="no gun"):
        api.find_rig()
    skinned_gun(name="Left")
    skinned_gun(name="Right").location.x = 2
    with pytest.raises(api.AssetError, match=r"'Left' and 'Right'.*--object"):
        api.find_rig()
    api.conform(api.find_rig("Right"))
    assert ["HP_Root" in bpy.data.objects[name].data.bones for name in ("Left", "Right")] == [False, True]
    assert bpy.data.objects["Left"].parent is None


def test_a_linked_gun_is_refused(tmp_path):
    skinned_gun()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"))
    guns.empty_scene()
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (source, linked):
        linked.objects = source.objects
    for obj in linked.objects:
        bpy.context.scene.collection.objects.link(obj)
    with pytest.raises(api.AssetError, match=r"linked from .*library.blend"):
        api.conform(api.find_rig())


@pytest.mark.parametrize("length", [0, -1, math.nan, math.inf])
def test_an_impossible_length_is_refused(length):
    skinned_gun()
    with pytest.raises(api.InputError, match="metres"):
        api.conform(api.find_rig(), length=length)


def test_a_new_rig_passes_and_takes_a_mesh():
    api.new_rig()
    assert api.validate(api.find_rig()) == []
    guns.mesh("Model", BOXES)
    assert api.fix_all(api.find_rig())[1] == []
    assert bpy.data.objects["Model"].parent_bone == "Body"
