"""Add Arms and Attach Hand, measured on the meshes as Blender shows them."""

import shutil

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.rig.hands import hands_of
from gunfeel.addon.rig.rig import rig_as_drawn
from mathutils import Vector
from support import bare_arms, gun_family, guns, truth
from support.blender import SAMPLES, command, open_rig, open_sample, real_rig
from support.contact import distances
from support.exports import exported

pytestmark = pytest.mark.usefixtures("addon")


def shown(obj):
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    points = np.array([obj.matrix_world @ vertex.co for vertex in mesh.vertices])
    return points, points[[triangle.vertices[:] for triangle in mesh.loop_triangles]]


def gaps(side):
    """From the gun to the skin of the palm, and of each fingertip, the nearest first."""
    rig = api.find_rig()
    hand = hands_of(rig)[side]
    gun = np.concatenate([shown(obj)[1] for obj in rig.parts if rig.role(obj) == "GUN"])
    skin = max((obj for obj in rig.parts if rig.role(obj) == "ARMS"), key=lambda obj: len(obj.data.vertices))
    points = shown(skin)[0]

    def gap(bone):
        group = skin.vertex_groups[bone].index
        own = [
            v.index for v in skin.data.vertices if any(g.group == group and g.weight > 0.4 for g in v.groups)
        ]
        return distances(points[own], gun).min()

    below = hand.armature.data.bones[hand.bone].children_recursive
    skinned = {bone.name: bone for bone in below if bone.name in skin.vertex_groups}
    tips = [
        name for name, bone in skinned.items() if not any(child.name in skinned for child in bone.children)
    ]
    return min(map(gap, [hand.bone, *(name for name in skinned if "palm" in name)])), sorted(map(gap, tips))


def assert_holds(side):
    palm, tips = gaps(side)
    assert palm < 0.012 and tips[3] < 0.004, (palm, tips)


def hand_on(side, bone):
    rig = rig_as_drawn()
    hand = hands_of(rig)[side]
    return np.linalg.inv(truth.bone(rig.main.name, bone)) @ truth.bone(hand.armature.name, hand.bone)


def assert_follows(holds):
    """In every clip, each side's hand keeps its place on a bone of the gun."""
    rig = api.find_rig()
    api.play_clip(rig, None)
    held = {side: hand_on(side, bone) for side, bone in holds.items()}
    for clip in rig.clips:
        api.play_clip(rig, clip)
        for frame in np.linspace(*clip.range, 5):
            truth.go(frame)
            for side, bone in holds.items():
                assert np.allclose(hand_on(side, bone), held[side], atol=5e-4), (clip.name, frame, side)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tmp_path_factory.mktemp("hands") / "shotgun.blend"


@pytest.fixture
def armed(addon, saved):
    """The sample shotgun with the sample's arms, reopened."""
    if not saved.exists():
        api.add_arms(open_sample("shotgun"))
        api.save_file(saved)
    return open_rig(saved)


def test_the_hands_hold_the_gun_and_follow_it_and_its_pump(armed):
    assert_holds("right")
    assert_holds("left")
    assert_follows({"right": "Body", "left": "Pump"})
    assert not bpy.data.libraries  # a link into the add-on's folder would break elsewhere
    before = guns.scene_state()
    with pytest.raises(api.AssetError, match="already has arms"):
        api.add_arms(armed)
    assert guns.scene_state() == before


def test_a_hand_is_attached_where_it_was_put_and_no_other_pose_is_touched(armed):
    api.play_clip(armed, None)
    arms = hands_of(armed)["left"].armature
    control, before = arms.pose.bones["IK_hand_L"], dict(armed.base)
    control.location += control.bone.matrix_local.to_3x3().inverted() @ Vector((0, -0.15, 0.002))
    arms.pose.bones["index_2_L"].rotation_quaternion = (1, 0, 0, 0)
    armed.main.pose.bones["Trigger"].location.y = 0.003  # neither keyed nor stored
    bpy.context.view_layer.update()
    put = hand_on("left", "Body")
    bpy.ops.ed.undo_push()
    assert bpy.ops.gunfeel.attach_hand("EXEC_DEFAULT", True, side="LEFT", place="HERE") == {"FINISHED"}
    assert armed.main.pose.bones["Trigger"].location.y == pytest.approx(0.003)
    after = api.find_rig().base
    changed = [path for (owner, path), value in before.items() if after[owner, path] != value]
    assert changed and all('_L"]' in path for path in changed)
    assert np.allclose(hand_on("left", "Body"), put, atol=2e-4)
    assert gaps("left")[1][3] < 0.004
    assert_follows({"left": "Body"})
    bpy.ops.ed.undo()
    assert bpy.data.objects["Arms"].pose.bones["IK_hand_L"].constraints["Hold Gun"].subtarget == "Pump"


def test_a_bad_wish_changes_nothing(armed):
    bpy.context.scene.cursor.location = (2, 0, 0)
    before = guns.scene_state()
    for side, place, message in [
        ("left", "cursor", "3D cursor is .* from the gun"),
        ("lfet", "grip", "not a side"),
        ("left", "stock", "not a place"),
    ]:
        with pytest.raises(api.GunfeelError, match=message):
            api.attach_hand(armed, side, place)
    assert guns.scene_state() == before


def test_a_file_without_arms_and_a_failure_halfway_leave_nothing_behind(tmp_path):
    bare_arms.build()
    for bone in bpy.data.objects["Body"].data.bones:
        bone.use_deform = "Hand" in bone.name and bone.name[-1] not in "123"
    api.save_file(tmp_path / "fingerless.blend")
    (tmp_path / "cut.glb").write_bytes(b"glTF\2\0\0\0")
    rig = open_sample("pistol")
    before = guns.scene_state()
    for file, message in [
        (SAMPLES / "rifle.blend", "holds no arms"),
        (tmp_path / "fingerless.blend", "a thumb and|for the thumb"),
        (tmp_path / "cut.glb", "cut.glb: Blender cannot read it"),
        (tmp_path / "missing.fbx", "Check the path"),
    ]:
        with pytest.raises(api.GunfeelError, match=message):
            api.add_arms(rig, file)
        assert guns.scene_state() == before and not bpy.data.libraries
    rig.main.gunfeel.profile = "nonsense"  # which is read only once a hand has been tied
    with pytest.raises(api.GunfeelError, match="nonsense"):
        api.add_arms(rig)
    assert guns.scene_state() == before and not bpy.data.libraries
    api.play_clip(rig, None)  # the same rig is still good


@pytest.mark.slow
def test_a_whole_body_in_centimetres_gives_arms_with_controls_in_one_undo_step(tmp_path):
    guns.empty_scene(fps=60)
    bare_arms.build(scale=100, has_leg=True)
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "body.fbx"))
    rig = open_sample("rifle")
    bpy.ops.object.mode_set(mode="POSE")
    clips, fps, before = [clip.name for clip in rig.clips], rig.fps, guns.scene_state()
    bpy.ops.ed.undo_push()
    bpy.ops.gunfeel.add_arms_from_file(
        "EXEC_DEFAULT", True, filepath=str(tmp_path / "body.fbx"), left_handed=True
    )
    rig = api.find_rig()
    assert ([clip.name for clip in rig.clips], rig.fps, bpy.context.mode) == (clips, fps, "POSE")
    assert sorted(bpy.data.actions.keys()) == before["data"]["actions"]
    left = hands_of(rig)["left"]
    assert left.control == "IK_hand_L" and "mixamorig:LeftLeg" not in left.armature.data.bones
    assert hand_on("left", "HP_Root")[1, 3] < 0 < hand_on("right", "HP_Root")[1, 3]
    assert gaps("left")[1][3] < 0.004
    # A hand that is taken out of reach draws its shoulder after it.
    left.armature.pose.bones[left.control].location.y += 1
    bpy.context.view_layer.update()
    assert (
        left.armature.pose.bones[left.bone].head - left.armature.pose.bones[left.control].head
    ).length < 1e-3
    bpy.ops.ed.undo()
    assert guns.scene_state()["data"] == before["data"]


@pytest.mark.slow
def test_hands_follow_a_gun_of_loose_objects_that_carry_the_keys():
    made, objects = gun_family.generate(3), {}
    for name, triangles in made.parts.items():
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(
            triangles.reshape(-1, 3).tolist(), [], np.arange(triangles.size // 3).reshape(-1, 3).tolist()
        )
        objects[name] = guns.add(name, mesh)
    frame, *others = objects.values()
    for obj in others:
        obj.parent = frame
    guns.key(frame, "inspect", {"location": {0: (0, 0, 0), 10: (0.05, 0, 0.08), 20: (0, 0, 0)}})
    api.conform(api.find_rig())
    api.add_arms(api.find_rig())
    assert_follows(dict.fromkeys(("left", "right"), "HP_Sight"))
    assert api.validate(api.find_rig()) == []


@pytest.mark.slow
def test_the_command_links_a_studios_arms_and_the_project_can_move(tmp_path):
    (project := tmp_path / "project").mkdir()
    shutil.copy(SAMPLES / "arms.blend", project / "studio.blend")
    open_sample("pistol")
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "gun.glb"), export_animations=False)
    done = command(
        "conform", tmp_path / "gun.glb", "-o", project / "gun.blend", "--arms", project / "studio.blend"
    )
    assert done.returncode == 0 and "Linked the arms" in done.stdout, done.stdout + done.stderr
    rig = open_rig(project.rename(tmp_path / "moved") / "gun.blend")
    assert hands_of(rig)["right"].armature.override_library
    assert_holds("right")
    api.bake(rig)
    assert exported(tmp_path / "out").report.findings == []


@pytest.mark.slow
def test_a_hand_goes_to_the_cursor_by_the_grip_bone_that_a_rigger_made():
    rig = open_sample("rifle_arms")
    api.play_clip(rig, None)
    bpy.context.scene.cursor.location = cursor = truth.bone("Rifle", "HP_Root")[:3, 3] + (
        -0.013,
        0.135,
        -0.04,
    )
    assert "Grip_L" in api.attach_hand(rig, "left", "cursor")[0]
    assert np.linalg.norm(truth.bone("Arms", "middle_1_L")[:3, 3] - cursor) < 0.05
    assert gaps("left")[1][3] < 0.004


@pytest.mark.slow
@pytest.mark.real_rigs
def test_a_strangers_arms_hold_a_strangers_gun_and_export(tmp_path):
    rig = open_rig(real_rig("wild/revolver/44Magnum.gltf"))
    api.conform(rig, length=0.3)
    lines = api.add_arms(rig, real_rig("wild/arms_only/fps_arms.glb"))
    assert any("left out" in line and "Idle" in line for line in lines)
    assert "vertex colours" in lines[-1]
    assert api.find_rig().clips == []
    assert_holds("right")
    assert exported(tmp_path / "out").report.findings == []
