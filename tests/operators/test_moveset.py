from dataclasses import replace

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon import markup
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.properties.declared import refusals
from gunfeel.addon.rig.moveset import stored_moveset
from gunfeel.addon.rig.rig import find_rig
from gunfeel.addon.ui import live_forms, moveset_forms
from gunfeel.core.control.moveset_yaml import load_moveset
from support import movesets
from support.blender import SAMPLES, open_sample
from support.markup import character, form, held

pytestmark = pytest.mark.usefixtures("addon")


def add(section, **values):
    assert bpy.ops.gunfeel.moveset_add(section=section) == {"FINISHED"}
    fill(section, **values)


def fill(section, **values):
    described = live_forms.find(section)
    for name, value in values.items():
        setattr(form(section), described.field_name(name.replace("__", ".")), value)
        assert not refusals


def marked():
    rig = character()
    apply_moveset(rig, movesets.sword())
    return rig


def test_a_moveset_is_built_from_nothing_in_the_editor():
    rig = character()
    add("commands", name="light", input="X", priority=1, whitelist="[]", layers="face: wave")
    add("moves")
    fill("weapons", name="axe")
    add("moves", clip="thrust", after="slash_1", delayed=True, delay=0.1)
    add("hits", name="chop", damage=1.2, status="bleed: 30", reaction="launch", hit_stop__time=0.05)
    add("buffs", name="burn", phase="after_hit")
    add("attack_types", name="cut", sound="clang")
    add("resources", amount=80)
    add("reactions", clip="roll")
    fill("settings", buffer=0.15, limits="stamina: 90", input__tap_time=0.1, overlap__marks_past_end=False)
    assert stored_moveset(rig.main) == movesets.moveset("""
        buffer: 0.15
        input: {tap_time: 0.1}
        overlap: {marks_past_end: no}
        resources: {stamina: 80}
        limits: {stamina: 90}
        commands: {light: {input: X, priority: 1, whitelist: [], layers: {face: wave}}}
        weapons:
          axe:
          - {command: light, clip: slash_1}
          - {command: light, clip: thrust, after: slash_1, delayed: yes, delay: 0.1}
        hits:
          chop: {damage: 1.2, status: {bleed: 30}, reaction: launch, hit_stop: {time: 0.05},
                 buffs: [{name: burn, phase: after_hit}]}
        attack_types: {cut: {sound: clang}}
        reactions: {hit: roll}
    """)


def test_every_field_takes_back_what_it_shows():
    rig = open_sample("swordsman")
    before = stored_moveset(rig.main)
    for section in ("settings", *(name for name in moveset_forms.SECTIONS if live_forms.find(name))):
        for declared in live_forms.find(section).params:
            fill(
                section,
                **{declared.name: getattr(form(section), live_forms.find(section).field_name(declared.name))},
            )
    assert stored_moveset(rig.main) == before


@pytest.mark.parametrize(
    ("section", "old", "new"),
    [("commands", "dodge", "闪避"), ("hits", "slash", "cut"), ("resources", "stamina", "vigour")],
)
def test_a_new_name_reaches_moves_marks_and_events(section, old, new):
    rig = marked()
    bpy.ops.gunfeel.moveset_pick(section=section, key=old)
    fill(section, name=new)
    text = movesets.SWORD.replace("slash_", "\0").replace(old, new).replace("\0", "slash_")
    assert markup.moveset_of(rig) == movesets.moveset(text)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("the_input", "hodl Y", "Did you mean 'hold'"),
        ("the_name", "heavy", "taken"),
        ("the_layers", "a: [", "not valid"),
    ],
)
def test_a_wrong_value_is_refused_with_its_cause(field, value, cause):
    rig = marked()
    bpy.ops.gunfeel.moveset_pick(section="commands", key="light")
    setattr(form("commands"), field, value)
    assert cause in refusals["commands"]
    assert markup.moveset_of(rig) == movesets.sword()


def test_removing_a_move_shows_what_can_no_longer_be_reached_and_can_be_undone():
    marked()
    bpy.ops.ed.undo_push()
    bpy.ops.gunfeel.moveset_pick(section="moves", key="0")
    bpy.ops.gunfeel.moveset_remove("EXEC_DEFAULT", True, section="moves")
    assert [finding.rule for finding in markup.findings(find_rig())] == ["unreachable-move"] * 2
    bpy.ops.ed.undo()
    assert markup.moveset_of(find_rig()) == movesets.sword()


def test_a_commands_further_moves_start_as_a_chain_with_no_error():
    rig = character()
    add("commands", name="light", input="X")
    for clip in ("slash_1", "thrust", "roll"):
        add("moves")
        assert not markup.problems(rig)
        fill("moves", clip=clip)
    add("commands", name="dodge", input="A")
    add("moves")
    moves = stored_moveset(rig.main).weapons["weapon"]
    assert [move.after for move in moves] == ["", "slash_1", "thrust", ""]


def test_two_moves_for_one_input_are_found():
    rig = marked()
    bpy.ops.gunfeel.moveset_pick(section="commands", key="light")
    add("moves", clip="wave", after="")
    assert "ambiguous-move" in [finding.rule for finding in markup.findings(rig)]


def test_yaml_both_ways(tmp_path):
    open_sample("swordsman")
    bpy.ops.gunfeel.save_moveset(filepath=str(tmp_path / "saved"))
    assert load_moveset(tmp_path / "saved.yaml") == load_moveset(SAMPLES / "swordsman.yaml")
    changed = (tmp_path / "saved.yaml").read_text("utf-8").replace("frame: 7, end: 28", "frame: 8, end: 20")
    (tmp_path / "saved.yaml").write_text(changed, "utf-8")
    bpy.ops.gunfeel.load_moveset(filepath=str(tmp_path / "saved.yaml"))
    assert held(bpy.data.actions["roll"]) == [
        ("cost", 0, None),
        ("invincible", 8, 20),
        ("earliest_exit", 33, None),
    ]


@pytest.mark.parametrize(
    ("clip", "cause"),
    [
        ("rol: {}", "Did you mean 'roll'"),
        ("roll: {marks: [{mark: earliest_exit, frame: 9e6}]}", "frames end at"),
    ],
)
def test_a_file_that_does_not_fit_changes_nothing(tmp_path, clip, cause):
    rig = marked()
    (tmp_path / "bad.yaml").write_text(f"buffer: 1\nclips: {{slash_1: {{}}, {clip}}}")
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.gunfeel.load_moveset(filepath=str(tmp_path / "bad.yaml"))
    assert markup.moveset_of(rig) == movesets.sword()


def test_conditions_regeneration_buffs_and_projectiles_are_typed_and_follow_their_renames():
    rig = character()
    add("commands", name="light", input="X")
    add("moves", when="not airborne, stamina>=10")
    add("regen", rate=30, delay=0.5)
    add("commands", name="move", input="stick")
    add("buffs", name="rage")
    add("buff_types", name="rage", duration="5 s", stacks=2)
    add("projectiles", name="blast", spawns="area", on_end="blast", hit="hit")
    fill("settings", flags="airborne")
    fill("clip", buffer="guard", next="thrust, {clip: roll, when: stamina < 5}")
    for section, name in (
        ("resources", "vigour"),
        ("buff_types", "fury"),
        ("projectiles", "boom"),
        ("hits", "cut"),
    ):
        fill(section, name=name)
    expected = movesets.moveset("""
        flags: [airborne]
        resources: {vigour: 100}
        regen: {vigour: {rate: 30, delay: 0.5}}
        commands: {light: {input: X}, move: {input: stick, keeps_combo: true}}
        weapons: {weapon: [{command: light, clip: slash_1, when: [not airborne, vigour >= 10]}]}
        hits: {cut: {buffs: [{name: fury}]}}
        buffs: {fury: {duration: 5, stacks: 2}}
        projectiles: {boom: {spawns: area, on_end: boom, hit: cut}}
        clips: {slash_1: {buffer: guard, next: [thrust, {clip: roll, when: vigour < 5}]}}
    """)
    assert stored_moveset(rig.main) == replace(expected, clips={})
    clip = markup.moveset_of(rig).clips["slash_1"]
    assert (clip.buffer, clip.next) == ("guard", expected.clips["slash_1"].next)
    assert (form("clip").the_next, form("moves").the_when) == (
        "thrust, {clip: roll, when: [vigour < 5]}",
        "not airborne, vigour >= 10",
    )
    fill("clip", buffer="150 ms", next="")
    assert (form("clip").the_buffer, markup.moveset_of(rig).clips["slash_1"].next) == ("0.15", ())
