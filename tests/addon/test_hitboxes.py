import math

import jsonschema
import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import hitboxes
from gunfeel.addon.ui.focus import character
from gunfeel.core.ballistics.hitboxes import Target
from gunfeel.core.errors import GunfeelError
from gunfeel.panels.hitbox_overlay import wires
from support import truth
from support.blender import open_rig, open_sample, real_rig
from support.schema import SCHEMA
from support.tuning import link_scene, reopen, undoable


def post(size=1.0, skinned=True):
    """A cylinder 2 long and 0.2 in radius on one bone, modelled at `size` and scaled back by its armature."""
    bpy.ops.object.armature_add(radius=size)
    armature = bpy.context.object
    armature.data.bones[0].name = "Head"
    bpy.ops.mesh.primitive_cylinder_add(radius=0.2 * size, depth=2 * size, location=(0, 0, size))
    mesh = bpy.context.object
    mesh.parent = armature
    if skinned:
        mesh.vertex_groups.new(name="Head").add(range(len(mesh.data.vertices)), 1, "REPLACE")
        mesh.modifiers.new("Skin", "ARMATURE").object = armature
    else:
        mesh.parent_type, mesh.parent_bone = "BONE", "Head"
        mesh.location, mesh.rotation_euler.x = (0, 0, 0), math.pi / 2
    armature.scale = (1 / size,) * 3
    bpy.context.view_layer.update()
    return armature


def covered(armature, margin):
    """The share of the posed, skinned vertices that lie within `margin` of a hitbox."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    matrices = {bone.name: np.array(armature.matrix_world @ bone.matrix) for bone in armature.pose.bones}
    capsules = [capsule for _, capsule in Target("", hitboxes.hitboxes_of(armature), matrices).placed]
    skinned = [obj for obj in bpy.context.scene.objects if any(m.type == "ARMATURE" for m in obj.modifiers)]
    points = [
        (obj.matrix_world @ v.co)[:] for obj in skinned for v in obj.evaluated_get(depsgraph).data.vertices
    ]
    inside = [any(math.dist(p, c.core_point(p)) <= c.radius + margin for c in capsules) for p in points[::5]]
    return sum(inside) / len(inside)


@pytest.mark.parametrize(
    ("size", "unit", "skinned"), [(1, 1, True), (100, 1, True), (1, 0.01, True), (100, 1, False)]
)
def test_the_manifest_is_in_metres_whatever_the_scale_and_pose(addon, size, unit, skinned):
    armature = post(size, skinned)
    bpy.context.scene.unit_settings.scale_length = unit
    armature.pose.bones[0].rotation_quaternion = (1, 1, 0, 0)
    armature.location = (3, 4, 5)
    bpy.ops.gunfeel.fit_hitboxes()
    entries = hitboxes.manifest_hitboxes(armature)
    jsonschema.validate(entries, SCHEMA["properties"]["rig"]["properties"]["hitboxes"])
    (entry,) = entries
    assert (entry["bone"], entry["multiplier"]) == ("Head", 2)
    assert entry["radius"] == pytest.approx(0.2 * unit, rel=0.05)
    low, high = sorted((entry["start"], entry["end"]), key=lambda end: end[1])
    assert np.allclose(np.divide([low, high], unit), [(0, 0.1, 0), (0, 1.9, 0)], atol=0.11)
    assert armature.pose.bones[0].rotation_quaternion[:] == (1, 1, 0, 0)


def test_the_panel_edits_lengths_at_their_size_in_the_scene(addon):
    armature = post(100)
    bpy.ops.gunfeel.add_hitbox()
    fields = bpy.context.scene.gunfeel_hitbox
    fields.radius, fields.end = 0.3, (0, 1.5, 0)
    entry = hitboxes.manifest_hitboxes(armature)[0]
    assert (entry["radius"], entry["end"], fields.radius) == (0.3, [0, 1.5, 0], pytest.approx(0.3))


def test_the_wire_follows_the_pose(addon):
    armature = post()
    box = armature.gunfeel_hitboxes.boxes.add()
    box.bone, box.end, box.radius = "Head", (0, 1, 0), 0.25
    armature.pose.bones[0].rotation_quaternion = (1, 0, 0, -1)
    ((_, _, ends),) = wires(armature)
    assert np.allclose([ends.min(0), ends.max(0)], [(-0.25, -0.25, -0.25), (1.25, 0.25, 0.25)], atol=1e-5)


@pytest.mark.parametrize("mode", ["OBJECT", "POSE", "EDIT"])
def test_fitting_keeps_the_mode_and_the_animators_edits(addon, mode):
    armature = post()
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode=mode)
    bpy.ops.gunfeel.fit_hitboxes()
    bpy.ops.gunfeel.add_hitbox()
    first = armature.gunfeel_hitboxes.boxes[0]
    first.name, first.multiplier, first.radius = "Skull", 4, 9
    extra = hitboxes.hitboxes_of(armature)[1]
    bpy.ops.gunfeel.fit_hitboxes()
    skull, second = hitboxes.hitboxes_of(armature)
    assert (skull.name, skull.multiplier, round(skull.radius, 1), second) == ("Skull", 4, 0.2, extra)
    assert (armature.mode, len(bpy.data.scenes)) == (mode, 1)


def test_undo_and_saving_without_the_addon(addon, tmp_path):
    post()
    bpy.ops.ed.undo_push()
    undoable(bpy.ops.gunfeel.fit_hitboxes)
    fitted = hitboxes.hitboxes_of(character())
    undoable(bpy.ops.gunfeel.remove_hitbox)
    assert hitboxes.hitboxes_of(character()) == []
    bpy.ops.ed.undo()
    bpy.ops.ed.undo()
    assert hitboxes.hitboxes_of(character()) == []
    bpy.ops.ed.redo()
    reopen(tmp_path / "post.blend", without_addon=True)
    assert hitboxes.hitboxes_of(character()) == fitted != []


def test_a_lost_bone_and_a_missing_mesh_are_messages(addon):
    armature = post()
    hitboxes.fit_to_mesh(armature)
    armature.gunfeel_hitboxes.boxes[0].bone = "Heed"
    with pytest.raises(GunfeelError, match=r"no bone 'Heed'.*Did you mean 'Head'"):
        hitboxes.manifest_hitboxes(armature)
    armature.children[0].vertex_groups.clear()
    with pytest.raises(GunfeelError, match="Weight the mesh"):
        hitboxes.fit_to_mesh(armature)
    with pytest.raises(GunfeelError, match="No chosen mesh"):
        hitboxes.fit_to_mesh(armature, [])


def test_a_linked_character_is_read_only(addon, tmp_path):
    hitboxes.fit_to_mesh(post())
    link_scene(tmp_path / "library.blend", tmp_path / "shot.blend")
    assert len(hitboxes.hitboxes_of(character())) == 1
    with pytest.raises(RuntimeError, match="is linked"):
        bpy.ops.gunfeel.fit_hitboxes()


@pytest.mark.parametrize("inherited", [False, True])
def test_an_override_keeps_its_edits(addon, tmp_path, inherited):
    armature = post()
    if inherited:
        hitboxes.fit_to_mesh(armature)
    link_scene(tmp_path / "library.blend", tmp_path / "shot.blend", override=True)
    bpy.ops.gunfeel.fit_hitboxes()
    character().gunfeel_hitboxes.boxes[0].multiplier = 3
    for _ in range(2):
        bpy.ops.gunfeel.add_hitbox()
    bpy.ops.gunfeel.remove_hitbox()
    bpy.context.scene.gunfeel_hitbox.radius = 0.5
    edited = hitboxes.hitboxes_of(character())
    reopen(tmp_path / "shot.blend")
    assert hitboxes.hitboxes_of(character()) == edited
    assert (len(edited), edited[0].multiplier, edited[1].radius) == (2, 3, 0.5)
    if inherited:
        with pytest.raises(RuntimeError, match="cannot remove"):
            bpy.ops.gunfeel.clear_hitboxes()


def test_the_swordsman_is_covered_through_his_clip(addon):
    armature = open_sample("swordsman").main
    hitboxes.fit_to_mesh(armature)
    assert "blade" in set(armature.data.bones.keys()) - {box.bone for box in hitboxes.hitboxes_of(armature)}
    truth.play({armature.name: "slash_3"})
    for frame in (12, 23):  # the sword overhead, and the lunge
        bpy.context.scene.frame_set(frame)
        assert covered(armature, 0.03) > 0.85


@pytest.mark.real_rigs
def test_the_knight_is_covered_and_his_weapons_are_not(addon):
    armature = open_rig(real_rig("kaykit_knight.glb")).main
    hitboxes.fit_to_mesh(armature)
    multipliers = {box.bone: box.multiplier for box in hitboxes.hitboxes_of(armature)}
    assert multipliers["head"] == 2
    assert not any("slot" in bone for bone in multipliers)
    assert covered(armature, 0.06) > 0.85
