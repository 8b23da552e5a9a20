"""Events, marks and the moveset outlast what happens to a .blend."""

from pathlib import Path

import pytest

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel.addon import markers, markup
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.rig.rig import find_rig
from gunfeel.addon.ui.marker_watch import catch_up
from gunfeel.core.errors import AssetError
from support import movesets
from support.blender import open_rig
from support.markup import character, frames, held

pytestmark = pytest.mark.usefixtures("addon")

# Saved by Blender 4.2 at 24 fps, with clips from frame 1. It stands for users' files: never remake it.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "markers_format_1.blend"
HELD = movesets.sword("""
    event_types: {footstep: {params: {loud: {type: boolean}}}}
    clips: {wave: {late_input: opener, events: [{type: footstep, frame: 7, loud: yes}]}}
""")


def test_a_file_of_format_1_from_blender_4_2():
    rig = open_rig(FORMAT_1)
    assert markup.moveset_of(rig) == HELD
    assert markup.findings(rig) == []
    assert frames(rig.clip("slash_1").lead).items() >= {"contact": 9, "hitbox: slash": 7}.items()


def test_editing_and_saving_without_the_add_on(tmp_path):
    gunfeel.unregister()
    assert not hasattr(bpy.types.Action, "gunfeel_markup")
    bpy.ops.wm.open_mainfile(filepath=str(FORMAT_1))
    own = bpy.data.actions["slash_1"].pose_markers
    own["sound: swish"].frame = 3
    own["cost: stamina"].name = "effort"
    own.new("sound: swish").frame = 3
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "plain.blend"))
    gunfeel.register()

    rig = open_rig(tmp_path / "plain.blend")
    found, events = markup.moveset_of(rig), HELD.clips["slash_1"].events
    assert {name for name in HELD.clips if found.clips[name] != HELD.clips[name]} == {"slash_1"}
    assert found.clips["slash_1"].marks == HELD.clips["slash_1"].marks
    cost, sound, hitbox, twin = found.clips["slash_1"].events
    assert (cost, hitbox, twin, sound.frame, sound.params) == (
        events[0],
        events[2],
        sound,
        5,
        {"name": "swish"},
    )
    assert markup.findings(rig) == []


def test_appending_the_character_and_its_actions(tmp_path):
    with bpy.data.libraries.load(str(FORMAT_1)) as (there, here):
        here.objects, here.actions = list(there.objects), list(there.actions)
    for obj in here.objects:
        bpy.context.scene.collection.objects.link(obj)
    for action in here.actions:
        action.use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "game.blend"))
    assert markup.moveset_of(open_rig(tmp_path / "game.blend")) == HELD


def test_an_action_appended_alone_keeps_the_values_of_a_type_that_the_file_lacks():
    character({"idle": 10}, fps=24)
    with bpy.data.libraries.load(str(FORMAT_1)) as (_, here):
        here.actions = ["wave"]
    rig = find_rig()
    assert [finding.rule for finding in markup.findings(rig)] == ["unknown-event-type"]
    assert markers.items(rig.clip("wave").lead)[0].params == {"loud": True}


def test_a_linked_action_is_read_but_never_changed():
    armature = character({"idle": 10}, fps=24).main
    with bpy.data.libraries.load(str(FORMAT_1), link=True) as (_, here):
        here.actions = ["roll"]
    armature.animation_data.action = linked = here.actions[0]
    catch_up()
    assert held(linked) == [("invincible", 1.8, 9)]
    assert not bpy.ops.gunfeel.add_marker.poll()
    with pytest.raises(AssetError, match="linked"):
        apply_moveset(find_rig(), movesets.moveset("clips: {roll: {events: [{type: sound, frame: 1}]}}"))
    assert held(linked) == [("invincible", 1.8, 9)]
