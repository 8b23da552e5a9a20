"""A whole melee moveset on a downloaded knight: exported, played without a skeleton, previewed and shared."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.markup import moveset_of
from gunfeel.addon.preview.session import Session
from gunfeel.addon.rig.motion import with_motion
from gunfeel.addon.rig.moveset import store_moveset, stored_moveset
from gunfeel.core.control.conditions import Conditions
from gunfeel.core.control.log import ClipStarted, HitResolved
from gunfeel.core.control.manifest import load_playable
from gunfeel.core.export.options import ExportOptions
from mathutils import Vector
from support import playing
from support.blender import open_rig, open_sample, real_rig
from support.movesets import drops, run, tap

pytestmark = pytest.mark.real_rigs

YAML = Path(__file__).parents[1] / "support" / "knight.yaml"
DUMMY = {"dummy": {"position": [0, 1.5, 0], "health": 1000}}
BLOW = {"hit_by": "cut"}
COMBO = (*tap(0, "X"), *tap(20, "X"), *tap(55, "X"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rig = tmp_path_factory.mktemp("knight"), open_rig(real_rig("kaykit_knight.glb"))
    api.fit_attack_shape(bpy.data.objects["1H_Sword"], "blade")
    api.apply_moveset_file(rig, YAML)
    rig = api.find_rig()
    assert api.validate(rig) == []
    api.save_file(folder / "knight.blend")
    played = ", ".join({clip for clip, _ in moveset_of(rig).clip_uses()})
    api.export(rig, folder, "knight", ExportOptions(clips=played))
    return folder


@pytest.fixture(scope="module")
def knight(folder):
    return load_playable(folder / "knight.gunfeel.json")


def moves(result):
    return [clip["clip"].rpartition("Attack_")[2] for clip in result["clips"] if clip["clip"] != "Idle"]


def column(result, key):
    return [hit[key] for hit in result["hits"]]


@pytest.mark.parametrize("held", [(), ((10, {"stick": [0, 1]}),)])
def test_the_third_blow_of_the_combo_needs_a_hit_and_the_stick_does_not_break_it(knight, held):
    landed, missed = (run(knight, *COMBO, *held, targets=targets) for targets in (DUMMY, {}))
    assert [name for name in moves(landed) if name != "Running_A"] == [
        "Slice_Diagonal",
        "Slice_Horizontal",
        "Spin",
    ]
    assert column(landed, "damage") == [10, 10, 15]
    assert "Slice_Horizontal" in moves(missed) and "Spin" not in moves(missed)


@pytest.mark.parametrize(("frames", "clip", "damage"), [(5, "Slice", 15), (30, "Chop", 20), (60, "Chop", 30)])
def test_the_heavy_charges(knight, frames, clip, damage):
    result = run(knight, (0, {"press": "Y"}), (frames, {"release": "Y"}), targets=DUMMY)
    assert (moves(result), column(result, "damage")) == ([clip], [damage])


def test_the_running_attack(knight):
    result = run(knight, (0, {"stick": [0, 1]}), *tap(30, "X"), targets=DUMMY)
    assert (moves(result), column(result, "reaction")) == (["Running_A", "Stab", "Running_A"], ["knock_back"])


def test_the_jump_and_its_air_attack(knight):
    air = (30, {"flags": {"airborne": True}}), (150, {"flags": {"airborne": False}})
    result = run(knight, *tap(0, "A"), *air, *tap(50, "X"), *tap(130, "B"))
    assert moves(result) == ["Jump_Start", "Jump_Idle", "Chop", "Jump_Idle", "Jump_Land"]
    assert drops(result) == [("roll", "conditions")]


def test_the_roll_evades_and_stays_where_it_ends(knight):
    result = run(knight, *tap(0, "B"), (10, BLOW))
    assert column(result, "outcome") == ["evaded"]
    assert result["fighters"]["player"]["position"] == pytest.approx([0, -0.65, 0], abs=0.005)


def test_the_guard_breaks_and_stamina_comes_back(knight):
    lines = (0, {"press": "LB"}), (10, BLOW), (20, BLOW), (30, BLOW), (40, {"release": "LB"})
    result = run(knight, *lines, frames=30 + 60 + 120)
    assert (column(result, "reaction"), column(result, "damage")) == (
        ["block", "block", "guard_break"],
        [1, 1, 10],
    )
    # One second of delay and two of regeneration, less the last blow's 0.05 s of hit-stop.
    assert (moves(result), result["resources"]) == (
        ["Blocking", "Hit_B"],
        {"stamina": pytest.approx(25 * 1.95)},
    )


@pytest.mark.parametrize(("blows", "damage"), [([(15, BLOW)], [0, 40]), ([], [10])])
def test_only_a_parry_earns_the_riposte(knight, blows, damage):
    assert column(run(knight, *tap(0, "LT"), *tap(10, "X"), *blows, targets=DUMMY), "damage") == damage


def first_contact(rig, clip, span, place):
    """When Blender's own blade first touches a standing cylinder, in seconds, to 0.5 ms."""
    api.play_clip(rig, rig.clip(clip))
    (shape,) = rig.main.gunfeel_attack_shapes.boxes
    for seconds in np.arange(*span, 0.0005):
        playing.go_to(seconds)
        world = rig.main.matrix_world @ rig.main.pose.bones[shape.bone].matrix
        points = np.linspace(world @ Vector(shape.start), world @ Vector(shape.end), 500) * (-1, -1, 1)
        outward = np.hypot(*(points[:, :2] - place[:2]).T) - 0.4
        upward = np.maximum(points[:, 2] - 1.8, -points[:, 2])
        if np.hypot(outward.clip(0), upward.clip(0)).min() <= shape.radius:
            return seconds
    return None


@pytest.mark.parametrize(
    ("clip", "place"),
    [("1H_Melee_Attack_Slice_Diagonal", (0.6, 1.5, 0)), ("1H_Melee_Attack_Chop", (0.5, 1.8, 0)),
     ("1H_Melee_Attack_Stab", (0.3, 2.3, 0)), ("2H_Melee_Attack_Spin", (0, -1.7, 0))],
)  # fmt: skip
def test_a_hit_lands_on_the_frame_at_which_blenders_blade_arrives(folder, knight, clip, place):
    (box,) = (event for event in knight.clips[clip].events if event.type == "hitbox")
    touches = first_contact(open_rig(folder / "knight.blend"), clip, (box.frame / 30, box.end / 30), place)
    assert box.frame / 30 < touches
    opener = replace(knight.weapons["sword"][1], clip=clip)
    alone = replace(knight, weapons={"sword": (opener,)})
    alone = replace(alone, clips=knight.clips | {clip: replace(knight.clips[clip], events=(box,))})
    for fps in (0.5, 24, 144):
        (time,) = column(run(alone, (0, "light"), fps=fps, targets={"d": {"position": place}}), "time")
        assert -0.001 < time - touches < 1 / 240 + 0.001
        assert math.ceil(time * 30 - 1e-6) == math.ceil(touches * 30)


def test_the_preview_hits_with_the_blade_that_it_draws_and_jumps_by_itself(addon, folder):
    session = Session(open_rig(folder / "knight.blend"))
    try:
        for seconds in (0.3, 0.6, 1.35):
            playing.play(session, seconds, j="tap")
        # Half-way round the spin, whose root turns too.
        game, (shape,) = session.game, api.find_rig().main.gunfeel_attack_shapes.boxes
        tip = game.worlds[game.figure.index[shape.bone]] @ (*shape.end, 1)
        (box,) = game.state.open_events
        assert math.dist(tip[:3], game._shape(box).end) < 0.03
        playing.play(session, 4)
        playing.play(session, 0.8, k="tap")
        assert game.fight.arena.player.position[2] > 0.5 and "airborne" in playing.texts(session)
        playing.play(session, 1)
        log = game.fight.controller.log
    finally:
        session.close()
    assert [r.hit for r in log if isinstance(r, HitResolved)] == ["cut", "cut", "spin"]
    assert [r.clip for r in log if isinstance(r, ClipStarted)][-3:] == [
        "Jump_Start",
        "Jump_Idle",
        "Jump_Land",
    ]


@pytest.mark.parametrize(("in_place", "distance"), [(False, 0.65), (True, 4 * 9 / 30)])
def test_a_previewed_back_step_goes_where_the_stick_points(addon, folder, in_place, distance):
    rig = open_rig(folder / "knight.blend")
    rig.clip("Dodge_Backward").lead.gunfeel_markup.in_place = in_place
    moveset = stored_moveset(rig.main)
    rolls = tuple(
        replace(move, when=Conditions()) for move in moveset.weapons["sword"] if move.clip == "Dodge_Backward"
    )
    store_moveset(rig.main, replace(moveset, weapons={"sword": rolls}, reactions={}))
    session = Session(rig)
    try:
        playing.play(session, 0.5, s=True, l="tap")
        player = session.game.fight.arena.player
    finally:
        session.close()
    assert (*player.position, math.remainder(player.yaw, 360)) == pytest.approx(
        (0, -distance, 0, 0), abs=0.03
    )


SWORDSMAN = """
extends: knight.yaml
remove:
  commands: [jump, guard, parry]
  clips: [Jump_Start, Jump_Idle, Jump_Land, Blocking, Block_Attack, Dodge_Backward, Death_A,
    1H_Melee_Attack_Chop, 1H_Melee_Attack_Stab, 2H_Melee_Attack_Slice]
rename:
  shapes: {blade: edge}
  clips: {Idle: idle, Running_A: walk, Hit_A: hit, Hit_B: hit, Dodge_Forward: roll,
    2H_Melee_Attack_Chop: heavy,
    1H_Melee_Attack_Slice_Diagonal: slash_1, 1H_Melee_Attack_Slice_Horizontal: slash_2,
    2H_Melee_Attack_Spin: slash_3, 2H_Melee_Attack_Stab: thrust}
hits: {cut: {damage: 2}}
clips:
  slash_1: {events: [{type: hitbox, frame: 5, end: 10, box: edge, hit: cut}]}
  slash_3: {marks: [], events: [{type: hitbox, frame: 8, end: 16, box: edge, hit: spin}]}
  thrust: {marks: []}
  wave: {marks: [], events: []}
"""


def test_a_second_character_shares_the_moveset(addon, tmp_path):
    shutil.copy(YAML, tmp_path)
    (tmp_path / "swordsman.yaml").write_text(SWORDSMAN)
    rig = open_sample("swordsman")
    api.add_attack_shape(
        rig.main, "edge", "blade", (0, 0, 0), (0, rig.main.data.bones["blade"].length, 0), 0.05
    )
    api.apply_moveset_file(rig, tmp_path / "swordsman.yaml")
    swordsman = with_motion(rig := api.find_rig(), moveset_of(rig))
    near = {"dummy": {"position": [0, 1.1, 0]}}
    landed, missed = (run(swordsman, *COMBO, targets=targets) for targets in (near, {}))
    assert [name for name in moves(landed) if name != "idle"] == ["slash_1", "slash_2", "slash_3"]
    assert column(landed, "damage") == [20, 20, 15] and "slash_3" not in moves(missed)
    assert "edge" in swordsman.clips["slash_2"].motion.shapes
