"""Stored names follow a bone or an action that is renamed in Blender."""

import json

import pytest

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel import api
from gunfeel.addon import hitboxes, markers, markup
from gunfeel.addon.blender import actions
from gunfeel.addon.blender.state import edit_mode
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.rig.attack_shapes import attack_shapes
from gunfeel.addon.rig.moveset import stored_moveset
from gunfeel.addon.ui import marker_watch
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.moveset_yaml import read_moveset
from gunfeel.core.control.timeline import Event
from gunfeel.core.data.node import from_data
from support.markup import character
from support.tuning import link_scene

MOVESET = {
    "idle": "idle",
    "commands": {"light": {"input": "X", "layers": {"top": "idle"}}},
    "weapons": {
        "sword": [{"command": "light", "clip": "cut"}, {"command": "light", "clip": "stab", "after": "cut"}]
    },
    "reactions": {"hit": "cut"},
    "hits": {"blow": {"camera": {"clip": "cut"}}},
    "event_types": {"spark": {"params": {"at": {"type": "bone"}, "note": {"type": "text"}}}},
    "clips": {
        "cut": {"events": [{"type": "hitbox", "frame": 1, "end": 3, "bone": "hand.r", "box": "fist"}]},
        "stab": {
            "next": [{"clip": "cut"}],
            "events": [
                {"type": "effect", "frame": 1, "socket": "hand.r"},
                {"type": "spark", "frame": 2, "at": "hand.l", "note": "hand.r"},
                {"type": "camera_shake", "frame": 3, "clip": "cut"},
            ],
        },
    },
}


@pytest.fixture
def rig(addon):
    armature = character({"cut": 6, "stab": 6, "idle": 6}).main
    with edit_mode(armature) as bones:
        for name, x in (("hand.r", -1), ("hand.l", 1)):
            bone = bones.new(name)
            bone.head, bone.tail = (x, 0, 1), (x, 0, 2)
    api.add_attack_shape(armature, "fist", "hand.r", (0, 0, 0), (0, 1, 0), 0.1)
    hitboxes.add_hitbox(armature, "hand.r")
    rig = api.find_rig()
    apply_moveset(rig, read_moveset(from_data(MOVESET, "moveset")))
    return rig


def body():
    return bpy.data.objects["Armature"]


def params(action, kind):
    return next(item.params for item in markers.items(bpy.data.actions[action]) if item.type == kind)


def right_hands():
    """What each thing that named the right hand names now."""
    on_bones = [box.bone for box in (*attack_shapes(body()), *hitboxes.hitboxes_of(body()))]
    return {params("cut", "hitbox")["bone"], params("stab", "effect")["socket"], *on_bones}


def cuts(stab="stab"):
    """What each thing that named the clip `cut` names now."""
    moveset = stored_moveset(body())
    first, second = moveset.weapons["sword"]
    cameras = moveset.hits["blow"].camera.clip, params(stab, "camera_shake")["clip"]
    (following,) = markup.moveset_of(api.find_rig()).clips[stab].next
    return {first.clip, second.after, moveset.reactions["hit"], *cameras, following.clip}


def swap(things, one, other):
    first, second = things[one], things[other]
    first.name = "aside"
    second.name, first.name = one, other


def test_a_script_renames_and_exports_with_the_rig_that_it_had(rig, tmp_path):
    body().data.bones["hand.r"].name = "右手"
    body().data.bones["hand.l"].name = "off hand"
    bpy.data.actions["idle"].name = "rest"
    assert not [finding for finding in api.validate(rig) if finding.severity == "error"]
    assert right_hands() == {"右手"}
    assert params("stab", "spark") == {"at": "off hand", "note": "hand.r"}
    bpy.data.actions["cut"].name = "slash"
    api.export(rig, tmp_path, "hero")
    moveset = json.loads((tmp_path / "hero.gunfeel.json").read_text("utf-8"))["moveset"]
    assert (moveset["idle"], moveset["commands"]["light"]["layers"]) == ("rest", {"top": "rest"})
    assert cuts() == {"slash"}


def test_two_bones_or_two_actions_swap_names(rig):
    swap(body().data.bones, "hand.r", "hand.l")
    api.find_rig()
    api.find_rig()
    assert (right_hands(), params("stab", "spark")["at"]) == ({"hand.l"}, "hand.r")
    swap(bpy.data.actions, "cut", "stab")
    api.find_rig()
    assert cuts(stab="cut") == {"stab"}


def test_flip_names_is_followed_while_still_in_edit_mode(rig):
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.armature.select_all(action="SELECT")
    bpy.ops.armature.flip_names()
    marker_watch.catch_up()
    assert right_hands() == {"hand.l"}
    body().data.edit_bones["hand.l"].name = "claw"
    assert not markup.problems(api.find_rig())
    bpy.ops.object.mode_set(mode="OBJECT")
    api.find_rig()
    assert right_hands() == {"claw"}


@pytest.mark.parametrize("mode", ["POSE", "EDIT"])
def test_undo_and_redo_take_the_names_along(rig, mode):
    bpy.ops.ed.undo_push()
    bpy.ops.object.mode_set(mode=mode)
    bpy.ops.ed.undo_push()
    swap(body().data.edit_bones if mode == "EDIT" else body().data.bones, "hand.r", "hand.l")
    bpy.ops.ed.undo_push()
    for step, expected in ((tuple, "hand.l"), (bpy.ops.ed.undo, "hand.r"), (bpy.ops.ed.redo, "hand.l")):
        step()
        marker_watch.catch_up()
        assert right_hands() == {expected}


def test_keys_that_blender_leaves_behind_follow_and_come_back_with_undo(rig):
    def keyed():
        return {c.data_path for name in ("cut", "stab") for c in actions.curves(bpy.data.actions[name])}

    bpy.ops.ed.undo_push()
    body().data.bones["Bone"].name = "spine"
    bpy.ops.ed.undo_push()
    for step, expected in ((tuple, "spine"), (bpy.ops.ed.undo, "Bone"), (bpy.ops.ed.redo, "spine")):
        step()
        marker_watch.catch_up()
        assert keyed() == {f'pose.bones["{expected}"].location'}
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()  # to the step of the rename, which holds the old keys
    marker_watch.catch_up()
    assert keyed() == {'pose.bones["spine"].location'}


def test_undoing_an_actions_rename_takes_the_moves_back(rig):
    bpy.ops.ed.undo_push()
    bpy.data.actions["cut"].name = "slash"
    bpy.ops.ed.undo_push()
    for step, expected in ((tuple, "slash"), (bpy.ops.ed.undo, "cut"), (bpy.ops.ed.redo, "slash")):
        step()
        marker_watch.catch_up()
        assert cuts() == {expected}


@pytest.mark.parametrize("is_copy", [False, True])
def test_a_new_bone_in_a_deleted_ones_place_is_no_rename(rig, is_copy):
    with edit_mode(body()) as bones:
        if is_copy:
            bpy.ops.armature.select_all(action="DESELECT")
            bones["hand.r"].select = bones["hand.r"].select_head = bones["hand.r"].select_tail = True
            bpy.ops.armature.duplicate()
        else:
            new = bones.new("claw")
            new.head, new.tail = bones["hand.r"].head, bones["hand.r"].tail
        bones.remove(bones["hand.r"])
    problems = markup.problems(api.find_rig())
    assert right_hands() == {"hand.r"}
    assert [problem.rule for problem in problems] == ["unknown-bone"] * 3
    assert not any("hand.l" in problem.fix for problem in problems)


def test_a_copied_action_is_told_from_its_original(rig):
    original = bpy.data.actions["cut"]
    copy = original.copy()
    copy.use_fake_user = True
    original.name = "slash"
    api.find_rig()
    assert cuts() == {"slash"}
    copy.name = "backup"
    api.find_rig()
    bpy.data.actions.remove(original)
    api.find_rig()
    assert cuts() == {"slash"}


def test_a_move_follows_the_clips_name_and_not_the_actions(rig):
    for action_name, clip in (("Armature|cut", "cut"), ("Armature|slash", "slash")):
        rig.clip("cut").lead.name = action_name
        rig = api.find_rig()
        assert cuts() == {clip}


def test_the_exports_choice_of_clips_follows(rig):
    bpy.context.scene.gunfeel.export_clips = "cut, s*"
    api.find_rig()
    bpy.data.actions["cut"].name = "hack"
    api.find_rig()
    assert bpy.context.scene.gunfeel.export_clips == "hack, s*"


def test_a_bone_that_was_chosen_in_the_panel_follows(rig):
    body().gunfeel_hitboxes.boxes[0].bone = "hand.l"
    marker_watch.catch_up()
    body().data.bones["hand.l"].name = "claw"
    marker_watch.catch_up()
    assert hitboxes.hitboxes_of(body())[0].bone == "claw"


def test_an_event_that_a_script_has_just_written_follows(rig):
    markers.write(bpy.data.actions["idle"], [Entry(Event("effect", 1, None, {"socket": "Bone"}))])
    body().data.bones["Bone"].name = "spine"
    api.find_rig()
    assert params("idle", "effect")["socket"] == "spine"


@pytest.mark.parametrize("shares_bones", [False, True])
def test_an_action_that_two_rigs_play_waits_for_both(rig, shares_bones):
    twin = body().copy()
    twin.data = twin.data if shares_bones else twin.data.copy()
    bpy.context.scene.collection.objects.link(twin)
    assert twin.animation_data.action.name == "cut"
    swap(body().data.bones, "hand.r", "hand.l")
    marker_watch.catch_up()
    assert attack_shapes(body())[0].bone == "hand.l"
    if not shares_bones:
        assert params("cut", "hitbox")["bone"] == attack_shapes(twin)[0].bone == "hand.r"
        swap(twin.data.bones, "hand.r", "hand.l")
        marker_watch.catch_up()
    assert right_hands() == {attack_shapes(twin)[0].bone} == {"hand.l"}


def test_renaming_a_bone_of_another_rig_leaves_this_ones_events(rig):
    other = bpy.data.objects.new("Other", body().data.copy())
    bpy.context.scene.collection.objects.link(other)
    actions.assign(other, bpy.data.actions["idle"], actions.slots(bpy.data.actions["idle"])[0])
    other.data.bones["hand.r"].name = "paw"
    marker_watch.catch_up()
    assert right_hands() == {"hand.r"}


def test_saving_follows_and_so_does_opening_after_a_rename_without_the_add_on(rig, tmp_path):
    body().data.bones["hand.r"].name = "claw"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hero.blend"))
    assert right_hands() == {"claw"}
    gunfeel.unregister()
    body().data.bones["claw"].name = "paw"
    bpy.ops.wm.save_mainfile()
    gunfeel.register()
    bpy.ops.wm.revert_mainfile()
    assert right_hands() == {"paw"}


def test_linked_data_is_left_alone(rig, tmp_path):
    link_scene(tmp_path / "library.blend", tmp_path / "scene.blend")
    body().data.bones["hand.r"].name = "claw"
    marker_watch.catch_up()
    assert {params("cut", "hitbox")["bone"], attack_shapes(body())[0].bone} == {"hand.r"}


def test_a_file_of_the_first_release_follows_a_batch_rename(addon):
    api.open_file(gunfeel.__path__[0] + "/sample_rigs/swordsman.blend")
    for bone in bpy.data.objects["Swordsman"].data.bones:
        bone.name = f"DEF-{bone.name}"
    played = stored_moveset(bpy.data.objects["Swordsman"]).clip_uses()
    for action in bpy.data.actions[:]:
        action.name = f"new {action.name}"
    rig = api.find_rig()
    assert not api.validate(rig)
    assert stored_moveset(rig.main).clip_uses() == [(f"new {clip}", use) for clip, use in played]
