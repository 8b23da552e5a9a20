"""Handing a part to a hand and back, and making a part movable."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender.state import select, set_mode
from gunfeel.addon.rig.unkeyed import unkeyed_pose
from support import guns, truth
from support.blender import open_sample
from support.exports import exported

ops = bpy.ops.gunfeel
TIMES = np.arange(0, 30.1, 0.5)


def key_hand(arms, frame, location, turn=(1, 0, 0, 0)):
    control = arms.pose.bones["IK_hand_L"]
    control.location, control.rotation_quaternion = location, turn
    for channel in ("location", "rotation_quaternion"):
        control.keyframe_insert(channel, frame=frame)


@pytest.fixture
def rig(addon):
    """The sample with arms, playing a clip in which the gun tilts and the left hand wanders."""
    rig = open_sample("rifle_arms")
    api.new_clip(rig, "swap", 30)
    arms, body = rig.armatures[1], rig.main.pose.bones["Body"]
    arms.pose.bones["IK_hand_L"].constraints["Grip_L"].influence = 0.3
    arms.pose.bones["IK_hand_L"].constraints["Grip_L"].keyframe_insert("influence", frame=0)
    for frame, place in {0: (0, 0, 0), 10: (0.05, -0.1, 0), 20: (-0.05, -0.05, 0.1), 30: (0, 0, 0)}.items():
        key_hand(arms, frame, place, (1, frame / 60, 0, 0.1))
        body.rotation_quaternion = (1, 0, frame / 100, 0)
        body.keyframe_insert("rotation_quaternion", frame=frame)
    return api.find_rig()


def hand(frame, to, **options):
    truth.go(frame)
    ops.hand_over(to=to, **options)


def path(read, times=TIMES):
    return np.array([truth.go(time) or read() for time in times])


def assert_rides(part, carrier, start, end):
    relative = path(lambda: np.linalg.inv(carrier()) @ part(), np.arange(start, end + 0.01, 0.5))
    assert np.abs(relative - relative[0]).max() < 2e-5


def assert_no_jump(part, *frames):
    for frame in frames:
        before, after = path(part, (frame - 1e-3, frame))
        assert np.abs(after - before).max() < 2e-4, frame


def bones(rig):
    gun, arms = (armature.name for armature in rig.armatures)
    places = ((gun, "Magazine"), (gun, "Body"), (arms, "hand_L"), (arms, "hand_R"))
    return [lambda place=place: truth.bone(*place) for place in places]


def test_a_magazine_changes_hands_without_a_jump_and_in_this_clip_alone(rig, capfd):
    magazine, body, left, right = bones(rig)
    ops.play_clip(clip="reload")
    reload = path(magazine, range(0, 60, 4))
    ops.play_clip(clip="swap")
    for frame, to in ((16, "left"), (22, "right"), (26, "gun"), (4, "left"), (12, "gun")):
        hand(frame, to)
        assert not unkeyed_pose(api.find_rig())
    assert_no_jump(magazine, 4, 12, 16, 22, 26)
    for carrier, start, end in ((body, 0, 4), (left, 4, 12), (left, 16, 22), (right, 22, 26)):
        assert_rides(magazine, carrier, start, end)
    assert "cycle" not in "".join(capfd.readouterr()).lower()

    truth.go(8)
    held = magazine()
    root = truth.bone(rig.main.name, "HP_Root")
    rig.main.pose.bones["HP_Root"].location.y = 0.05
    bpy.context.view_layer.update()
    assert np.allclose(
        magazine(), truth.bone(rig.main.name, "HP_Root") @ np.linalg.inv(root) @ held, atol=1e-4
    )

    ops.settle_pose(pose="DISCARD")
    swap = path(magazine, [2, 8, 14, 24, 30])
    ops.duplicate_clip(name="slow")
    ops.retime_clip(length=60)
    assert np.allclose(path(magazine, [4, 16, 28, 48, 60]), swap, atol=1e-4)
    truth.go(16)
    ops.delete_clip()
    ops.play_clip(clip="reload")
    assert np.allclose(path(magazine, range(0, 60, 4)), reload, atol=1e-5)


@pytest.mark.slow
def test_the_part_stays_in_a_hand_whose_keys_move_and_the_jumps_can_be_mended(rig):
    magazine, body, left, _ = bones(rig)
    hand(10, "left")
    hand(20, "gun")
    key_hand(rig.armatures[1], 10, (0.1, -0.1, 0.05))
    assert_rides(magazine, left, 10, 19.5)
    with pytest.raises(AssertionError):
        assert_no_jump(magazine, 10)
    ops.mend_jumps()
    assert_no_jump(magazine, 10, 20)
    assert_rides(magazine, left, 10, 20)
    assert_rides(magazine, body, 0, 10)


@pytest.mark.slow
def test_motion_before_a_hand_over_stays_and_a_part_let_go_near_its_place_slides_home(rig):
    magazine, body, _, _ = bones(rig)
    seated = path(lambda: np.linalg.inv(body()) @ magazine(), [0])[0]
    posed = rig.main.pose.bones["Magazine"]
    for frame, drop in ((0, 0), (3, 0.002), (6, 0.006)):
        posed.location.z = drop
        posed.keyframe_insert("location", frame=frame)
    before = path(magazine, TIMES[:19])
    hand(9, "left")
    hand(10, "gun")
    assert np.allclose(path(magazine, TIMES[:19]), before, atol=1e-5)
    assert np.allclose(path(lambda: np.linalg.inv(body()) @ magazine(), [13, 30]), seated, atol=1e-5)


def test_a_hand_that_follows_the_part_cannot_take_it(rig):
    guns.constrain(
        rig.armatures[1].pose.bones["IK_hand_L"], "COPY_LOCATION", rig.main, "Magazine", influence=0
    )
    with pytest.raises(api.InputError, match="follows 'Magazine'"):
        api.hand_over(api.find_rig(), "left")


@pytest.mark.slow
def test_a_loose_object_is_handed_over_and_exported_as_blender_plays_it(rig, tmp_path):
    shell = guns.mesh("Shell", {"": [((0, 0.2, 0), (0.02, 0.26, 0.02))]})
    shell.parent, shell.parent_type, shell.parent_bone = rig.main, "BONE", "Body"
    select([shell], shell)
    hand(5, "left")
    hand(21, "gun")
    _, _, left, _ = bones(rig)
    assert_rides(lambda: np.array(shell.matrix_world), left, 5, 21)
    recording = [
        (time / rig.fps, truth.go(time) or truth.vertices()) for time in (0, 4.5, 5, 5.5, 13.3, 20.7, 25)
    ]
    model = exported(tmp_path, clips="swap")
    assert not model.report.findings and not [n for n in model.report.notes if "not keyed" in n]
    assert truth.largest_gap(model, "swap", recording) < 1e-3
    ops.play_clip(clip="idle")
    assert np.allclose(shell.matrix_basis, np.eye(4))


@pytest.mark.parametrize("is_skinned", [True, False])
def test_one_vertex_of_an_island_makes_it_a_movable_part(addon, is_skinned):
    guns.empty_scene()
    gun = guns.armature("Gun", {name: bone for name, bone in guns.SPEC_BONES.items() if name != "Magazine"})
    boxes = {"Body": guns.BOXES["Body"] + guns.BOXES["Magazine"]}
    mesh = guns.mesh("Mesh", boxes, gun if is_skinned else None)
    if not is_skinned:
        mesh.parent, mesh.parent_type, mesh.parent_bone = gun, "BONE", "Body"
    for items in (mesh.data.polygons, mesh.data.edges, mesh.data.vertices):
        items.foreach_set("select", [False] * len(items))
    mesh.data.vertices[-1].select = True
    before = np.concatenate(list(truth.vertices().values()))
    select([mesh], mesh)
    set_mode("EDIT")
    ops.make_movable()
    assert gun.mode == "POSE" and gun.data.bones.active.name == "Magazine"
    gun.pose.bones["Magazine"].location.z = -1
    after = np.concatenate(list(truth.vertices().values()))
    before[-8:, 2] -= 1
    assert np.allclose(np.sort(after, axis=0), np.sort(before, axis=0), atol=1e-5)
