"""The operators of the Rig, Clips, Bake and Export panels."""

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.ui import clip_list, results
from support import guns, truth
from support.blender import SAMPLES, open_sample
from support.gltf import Gltf
from support.guns import key_reload, skinned_gun, spec_gun

pytestmark = pytest.mark.usefixtures("addon")
TAKE = str(SAMPLES.parent / "presets/takes/burst.yaml")
MODES = [
    ("Gun", "OBJECT"),
    ("Gun", "POSE"),
    ("Gun", "EDIT"),
    ("Gun_Mesh", "EDIT"),
    ("Gun_Mesh", "WEIGHT_PAINT"),
]


def enter(name, mode):
    obj = bpy.data.objects[name]
    obj.select_set(True)
    bpy.context.view_layer.objects.active = obj
    bpy.ops.object.mode_set(mode=mode)
    bpy.context.scene.tool_settings.use_keyframe_insert_auto = True
    bpy.context.scene.frame_set(7)


def bones():
    return sorted(bpy.data.objects["Gun"].data.bones.keys())


@pytest.mark.mostly_slow
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_conform_bake_and_export_work_in_any_mode_and_put_everything_back(name, mode, tmp_path):
    key_reload(skinned_gun())
    enter(name, mode)
    bpy.context.scene.gunfeel.export_folder = str(tmp_path)
    before = guns.scene_state()
    for operator in (
        bpy.ops.gunfeel.conform,
        bpy.ops.gunfeel.roll,
        bpy.ops.gunfeel.turn_round,
        bpy.ops.gunfeel.confirm_guess,
        lambda: bpy.ops.gunfeel.set_sight(rear=(0.2, 0.5, 0), front=(0.2, -0.2, 0)),
        lambda: bpy.ops.gunfeel.save_picture(filepath=str(tmp_path / "gun.png")),
        bpy.ops.gunfeel.validate,
        bpy.ops.gunfeel.bake,
        bpy.ops.gunfeel.export,
    ):
        assert operator() == {"FINISHED"}
        now = guns.scene_state()
        assert all(
            now[part] == before[part] for part in ("frame", "active", "objects", "playing", "modifiers")
        )
        assert {channel: now["pose"][channel] for channel in before["pose"]} == before["pose"]
    assert {"reload", "feel_peek"} <= set(Gltf(tmp_path / "Gun.glb").animations)


@pytest.mark.mostly_slow
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_conform_and_bake_are_one_undo_step_each(name, mode):
    gun = skinned_gun()
    key_reload(gun)
    gun.scale = (2, 2, 2)
    enter(name, mode)
    bpy.ops.ed.undo_push()
    bpy.ops.gunfeel.conform("EXEC_DEFAULT", True)
    bpy.ops.gunfeel.bake("EXEC_DEFAULT", True)
    bpy.ops.ed.undo()
    assert bpy.data.actions.keys() == ["reload"] and "HP_Root" in bones()
    bpy.ops.ed.undo()
    assert bones() == ["Body", "Magazine"] and bpy.data.objects["Gun"].scale.x == 2
    assert bpy.context.view_layer.objects.active.mode == mode
    bpy.ops.ed.redo()
    assert "HP_Root" in bones() and bpy.data.objects["Gun"].scale.x == 1
    assert api.validate(api.find_rig()) == []


def test_turning_round_is_one_undo_step():
    skinned_gun()
    bpy.ops.gunfeel.conform()
    bpy.ops.ed.undo_push()
    bpy.ops.gunfeel.turn_round("EXEC_DEFAULT", True)
    assert truth.bone("Gun", "Function_Muzzle")[1, 3] == pytest.approx(-0.3)
    bpy.ops.ed.undo()
    assert truth.bone("Gun", "Function_Muzzle")[1, 3] == pytest.approx(0.7)


def test_a_length_does_not_carry_over_to_the_next_gun():
    skinned_gun()
    bpy.context.window_manager.gunfeel_conform.length = 0.5
    bpy.ops.gunfeel.conform(length=0.5)
    assert bpy.context.window_manager.gunfeel_conform.length == 0
    bpy.context.window_manager.gunfeel_conform.length = 0.5
    open_sample("rifle")
    assert bpy.context.window_manager.gunfeel_conform.length == 0


def test_a_failure_is_a_message_and_changes_nothing(tmp_path):
    spec_gun(HP_Sight=None)
    enter("Gun", "POSE")
    bpy.context.scene.gunfeel.export_folder = str(tmp_path / "out")
    before = guns.scene_state()
    for operator in (bpy.ops.gunfeel.bake, bpy.ops.gunfeel.export):
        with pytest.raises(RuntimeError, match=r"^Error: Nothing was .*HP_Sight"):
            operator()
        assert guns.scene_state() == before and results.last.findings[0].rule == "missing-bone"
    assert not (tmp_path / "out").exists()


def test_buttons_are_grey_until_there_is_a_gun_with_the_specs_bones():
    assert not bpy.ops.gunfeel.conform.poll()
    skinned_gun()
    bpy.context.view_layer.update()
    assert bpy.ops.gunfeel.conform.poll() and not bpy.ops.gunfeel.bake.poll()


def test_a_finding_selects_its_bone_and_offers_its_fix():
    open_sample("broken")
    bpy.ops.gunfeel.validate()
    first = results.last.findings[1]
    bpy.ops.gunfeel.reveal(object=first.object, bone=first.bone)
    assert [bone.name for bone in bpy.context.selected_pose_bones] == ["HP_Camera_Iron"]
    bpy.ops.gunfeel.fix(finding=1)
    assert bpy.data.objects["Broken"].data.bones["HP_Camera_Iron"].parent.name == "Root"
    bpy.ops.gunfeel.fix()
    assert {f.rule for f in results.last.findings} == {
        "no-muzzle",
        "engine-skinning",
        "stale-channel",
    }


def test_a_point_goes_to_the_cursor_or_to_the_selected_vertex():
    gun = spec_gun()
    bpy.context.scene.cursor.location = (0, 0.75, 0.04)
    bpy.ops.gunfeel.move_point(bone="Function_Muzzle")
    assert truth.bone("Gun", "Function_Muzzle")[:3, 3] == pytest.approx((0, 0.75, 0.04), abs=1e-6)
    mesh = gun.children[0].data
    for items in (mesh.polygons, mesh.edges, mesh.vertices):
        items.foreach_set("select", np.zeros(len(items), bool))
    mesh.vertices[31].select = True
    enter("Gun_Mesh", "EDIT")
    bpy.ops.gunfeel.move_point(bone="HP_Sight")
    assert truth.bone("Gun", "HP_Sight")[:3, 3] == pytest.approx((0.002, 0.66, 0.1), abs=1e-6)
    assert bpy.context.mode == "EDIT_MESH" and api.validate(api.find_rig()) == []


def test_the_clip_list_ticks_plays_and_pairs():
    open_sample("rifle_arms")
    bpy.ops.gunfeel.tick_clip(clip="idle", ticked=False)
    bpy.context.window_manager.gunfeel_clips.index = bpy.data.actions.find("reload")
    assert [(r.name, r.is_ticked, r.is_playing) for r in clip_list.rows()] == [
        *((name, True, False) for name in ("equip", "fire", "fire_last", "holster")),
        ("idle", False, False),
        ("inspect", True, False),
        ("reload", True, True),
        ("reload_empty", True, False),
    ]
    bpy.ops.gunfeel.pair_clip(clip="reload", object="Arms")
    assert bpy.data.objects["Arms"].animation_data.action is None
    assert bpy.data.objects["Rifle"].animation_data.action.name == "reload"


def test_playing_a_clip_never_loses_the_action_that_it_replaces(tmp_path):
    gun = spec_gun()
    key_reload(gun)
    guns.key(
        gun, "sketch", {guns.bone("Body"): {0: (0, 0, 0), 5: (0, 0, 1)}}, keep=True
    ).use_fake_user = False
    bpy.ops.gunfeel.bake_take(take=TAKE, over="reload")
    assert gun.animation_data.action.name == "feel_burst" and bpy.context.scene.camera
    api.save_file(tmp_path / "gun.blend")
    api.open_file(tmp_path / "gun.blend")
    assert "sketch" in bpy.data.actions


def test_the_file_remembers_its_target_and_exports_on_save(tmp_path):
    spec_gun()
    settings = bpy.context.scene.gunfeel
    settings.export_folder, settings.export_clips = "//game/guns", "feel_peek"
    with pytest.raises(RuntimeError, match="not saved"):
        bpy.ops.gunfeel.export()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "步枪.blend"))
    assert not (tmp_path / "game").exists()
    api.open_file(tmp_path / "步枪.blend")
    bpy.context.scene.gunfeel.export_on_save = True
    bpy.ops.wm.save_mainfile()
    assert list(Gltf(tmp_path / "game/guns/步枪.glb").animations) == ["feel_peek"]
    bpy.data.objects["Gun"].data.bones["HP_Sight"].name = "Sight"
    assert bpy.ops.wm.save_mainfile() == {"FINISHED"}
    assert results.last.lines["export"][0].startswith("Saved, but not exported")


def test_every_operator_and_setting_has_a_tooltip():
    for name in dir(bpy.ops.gunfeel):
        assert getattr(bpy.ops.gunfeel, name).get_rna_type().description, name
    shown = set(bpy.context.scene.gunfeel.bl_rna.properties.keys()) - {"rna_type", "name", "format", "known"}
    assert all(bpy.context.scene.gunfeel.bl_rna.properties[name].description for name in shown)


def test_conform_keeps_a_stray_part_in_view_and_folds_the_rest():
    skinned_gun()
    bpy.ops.mesh.primitive_cube_add(size=0.05)
    bpy.ops.gunfeel.conform()
    barrel, stray = results.last.lines["rig"]
    assert "barrel points" in barrel and "'Cube'" in stray
    assert "Stored the base pose." in results.last.lines["changes"]
    bpy.ops.gunfeel.validate()
    assert not results.last.lines["changes"]
