import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon import markers, markup
from gunfeel.addon.blender import actions
from gunfeel.addon.properties.declared import refusals
from gunfeel.addon.rig.attack_shapes import attack_shapes
from gunfeel.addon.ui import event_forms, swings
from gunfeel.addon.ui.focus import clip_focus
from gunfeel.core.ballistics.capsule import Capsule
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event
from mathutils import Matrix, Vector
from support.blender import open_rig, real_rig
from support.tuning import undoable


def arm():
    """A bone along X, 1 m up, that turns half a circle about Z from frame 10 to 14 of 24."""
    bpy.ops.object.armature_add(location=(0, 0, 1), rotation=(0, math.pi / 2, 0))
    bpy.ops.object.transform_apply()
    armature, action = bpy.context.object, bpy.data.actions.new("swing")
    bpy.ops.object.mode_set(mode="EDIT")
    armature.data.edit_bones[0].align_roll((0, 0, 1))
    bpy.ops.object.mode_set(mode="OBJECT")
    armature.pose.bones[0].rotation_mode = "XYZ"
    slot, turns = actions.ensure_slot(action, armature), np.outer([0, 0, 1, 1], [0, 0, math.pi])
    path = 'pose.bones["Bone"].rotation_euler'
    actions.write_curves(action, slot, path, "Bone", np.array([0, 10, 14, 24]), turns)
    actions.assign(armature, action, slot)
    return armature


def sword(armature, held="bone"):
    """A blade 0.1 m wide from x = 1 to 2 with a guard 0.6 m wide, on an object that is turned and scaled."""
    corners, faces = [], []
    for xs, half in (((1, 2), 0.05), ((1.1, 1.15), 0.3)):
        faces.append([len(corners) + index for index in (0, 1, 3, 2)])
        corners += [Vector((x, y, 1)) for x in xs for y in (-half, half)]
    place = Matrix.Rotation(1, 4, (1, 2, 3)) @ Matrix.Diagonal((0.01, 0.02, 3, 1))
    obj = bpy.data.objects.new("Sword", bpy.data.meshes.new("Sword"))
    obj.data.from_pydata([place.inverted() @ corner for corner in corners], [], faces)
    bpy.context.scene.collection.objects.link(obj)
    bpy.context.view_layer.update()
    if held == "bone":
        obj.parent, obj.parent_type, obj.parent_bone = armature, "BONE", "Bone"
    elif held == "skin":
        obj.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
        obj.modifiers.new("Skin", "ARMATURE").object = armature
    obj.matrix_world = place
    if held == "child of":
        obj.parent = bpy.data.objects.new("Grip", None)
        bpy.context.scene.collection.objects.link(obj.parent)
        constraint = obj.parent.constraints.new("CHILD_OF")
        constraint.target, constraint.subtarget = armature, "Bone"
        constraint.inverse_matrix = armature.pose.bones[0].matrix.inverted()
    armature.select_set(False)
    obj.select_set(True)
    bpy.context.view_layer.objects.active = obj
    return obj


def at_rest(armature, shape):
    matrix = armature.data.bones[shape.bone].matrix_local
    start, end, radius = Capsule(shape.start, shape.end, shape.radius).carried(matrix)
    return [*start, *end, radius]


def armed():
    armature = arm()
    api.fit_attack_shape(sword(armature), "blade")
    return armature, bpy.data.actions["swing"]


@pytest.mark.parametrize("held", ["bone", "skin", "child of"])
def test_a_click_fits_the_blade_and_not_the_guard_in_any_pose(addon, held):
    armature = arm()
    sword(armature, held)
    armature.scale, armature.location = (3, 3, 3), (5, 0, 0)
    if held == "skin":
        bpy.context.object.parent = armature
    bpy.context.scene.frame_set(11)
    bpy.ops.gunfeel.fit_attack_shape()
    bpy.context.scene.gunfeel_attack_shape.title = "blade"
    bpy.ops.gunfeel.fit_attack_shape()
    (shape,) = attack_shapes(armature)
    assert shape.name == "blade"
    assert at_rest(armature, shape) == pytest.approx([1.05, 0, 1, 1.95, 0, 1, 0.05], abs=0.005)
    fields = bpy.context.scene.gunfeel_attack_shape  # as the panel shows them: millimetres in the scene
    assert math.dist(fields.typed_start, fields.typed_end) == pytest.approx(2700, abs=30)


@pytest.mark.parametrize("held", ["bone", "skin"])
def test_in_edit_mode_the_selected_vertices_are_fitted(addon, held):
    armature = arm()
    mesh = sword(armature, held).data
    for elements, chosen in ((mesh.polygons, [1]), (mesh.edges, []), (mesh.vertices, range(4, 8))):
        for element in elements:
            element.select = element.index in chosen
    bpy.context.scene.frame_set(11)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.gunfeel.fit_attack_shape()
    assert bpy.context.mode == "EDIT_MESH"
    fitted = np.abs(at_rest(armature, attack_shapes(armature)[0]))
    assert fitted == pytest.approx([1.125, 0.275, 1, 1.125, 0.275, 1, 0.025], abs=0.005)
    bpy.ops.mesh.select_all(action="DESELECT")
    with pytest.raises(RuntimeError, match="Select the weapon's vertices"):
        bpy.ops.gunfeel.fit_attack_shape()


def test_a_weapon_on_no_bone_and_bad_numbers_are_refused(addon):
    armature = arm()
    with pytest.raises(api.AssetError, match="'Sword' follows no bone"):
        api.fit_attack_shape(sword(armature, "nothing"))
    with pytest.raises(api.AssetError, match="Did you mean 'Bone'"):
        api.add_attack_shape(armature, "fist", "bone", (0, 0, 0), (0, 1, 0), 0.1)
    with pytest.raises(api.InputError, match="radius of 0 or more"):
        api.add_attack_shape(armature, "fist", "Bone", (0, 0, 0), (0, math.nan, 0), 0.1)
    assert not attack_shapes(armature)


def test_a_shape_is_added_by_hand_removed_and_undone(addon):
    arm()
    bpy.ops.ed.undo_push()
    for operator in (bpy.ops.gunfeel.add_attack_shape,) * 2 + (bpy.ops.gunfeel.remove_attack_shape,):
        undoable(operator)
    bpy.ops.ed.undo()
    assert [shape.name for shape in attack_shapes(bpy.context.object)] == ["Bone", "Bone.001"]
    assert not bpy.context.object.gunfeel_hitboxes.boxes


def test_renaming_a_shape_follows_into_its_events(addon):
    armature, action = armed()
    kinds = (("hitbox", "box"), ("parry", "box"), ("trail", "name"))
    markers.write(action, [Entry(Event(kind, 1, 2, {key: "blade"})) for kind, key in kinds])
    fields = bpy.context.scene.gunfeel_attack_shape
    fields.title = "刃"
    assert [item.params for item in markers.items(action)] == [
        {"box": "刃"},
        {"box": "刃"},
        {"name": "blade"},
    ]
    api.add_attack_shape(armature, "fist", "Bone", (0, 0, 0), (0, 0, 0), 0.1)
    fields.title = "刃"
    assert "is taken" in refusals["attack shape"]
    assert event_forms.names_of("shape") == ["刃", "fist"]


def test_a_box_must_name_a_shape_only_where_there_are_shapes(addon):
    armature = arm()
    markers.write(bpy.data.actions["swing"], [Entry(Event("hitbox", 1, 2, {"box": "blad"}))])
    assert not markup.problems(api.find_rig())
    api.fit_attack_shape(sword(armature), "blade")
    armature.gunfeel_attack_shapes.boxes[0].bone = "gone"
    lost, unknown = markup.problems(api.find_rig())
    assert (lost.rule, lost.severity, unknown.rule) == ("unknown-bone", "error", "unknown-shape")
    assert "Did you mean 'blade'?" in unknown.fix


def test_the_offer_is_the_swing_and_the_sweep_is_its_arc(addon):
    _, action = armed()
    bpy.ops.gunfeel.add_active_frames()
    (event,) = markers.items(action)
    assert (event.type, event.frame, event.end, event.params["box"]) == ("hitbox", 10, 14, "blade")
    with pytest.raises(RuntimeError, match="without a hitbox"):
        bpy.ops.gunfeel.add_active_frames()
    assert not swings.open_shapes(clip_focus(), 9)
    ((shape, _),) = swings.open_shapes(clip_focus(), 12)
    turns = np.linspace(0, math.pi / 2, 9)
    arc = np.column_stack([1.95 * np.cos(turns), 1.95 * np.sin(turns), np.ones(9)])
    assert swings.path_of(shape, 10, 12)[:, 1] == pytest.approx(arc, abs=0.005)


def test_sampling_keeps_an_unkeyed_pose_and_is_done_again_only_for_new_keys(addon):
    armature, action = armed()
    bpy.context.scene.frame_set(3)
    armature.pose.bones[0].rotation_euler.z = 0.5
    bpy.context.view_layer.update()
    swings.sample()
    bpy.context.view_layer.update()
    assert (armature.pose.bones[0].rotation_euler.z, bpy.context.scene.frame_current) == (0.5, 3)
    assert len(bpy.data.scenes) == 1
    bpy.context.scene.frame_set(12)
    assert not swings.is_behind()
    actions.curves(action)[2].keyframe_points[2].co.x = 16
    bpy.context.view_layer.update()
    assert swings.is_behind()
    swings.sample()
    assert swings.offer()[1:] == (10, 16)


@pytest.mark.real_rigs
def test_the_knights_sword_and_the_frames_of_his_blows(addon):
    rig = open_rig(real_rig("kaykit_knight.glb"))
    shape = api.fit_attack_shape(bpy.data.objects["1H_Sword"])
    assert shape.bone == "handslot.r"
    assert math.dist(shape.start, shape.end) + 2 * shape.radius == pytest.approx(1.78, abs=0.02)
    assert shape.radius < 0.17  # the guard reaches 0.25
    bpy.context.view_layer.objects.active = rig.main
    # A frame at which the blade is out in front, and one of the wind-up. The last is faster than its thrust.
    blows = {"1H_Melee_Attack_Chop": (15, 5), "1H_Melee_Attack_Slice_Diagonal": (10, 2),
             "1H_Melee_Attack_Slice_Horizontal": (7, 2), "2H_Melee_Attack_Stab": (10, 2)}  # fmt: skip
    for clip, (out, wind_up) in blows.items():
        api.play_clip(rig, rig.clip(clip))
        swings.sample()
        _, first, last = swings.offer()
        assert wind_up < first < out <= last <= first + 6, clip
    api.play_clip(rig, rig.clip("Idle"))
    swings.sample()
    assert swings.offer() is None
    with pytest.raises(api.AssetError, match="bends with"):
        api.fit_attack_shape(bpy.data.objects["Knight_ArmRight"])
