"""GunfeelFighter in real Godot, against the reference and Blender's bake."""

import json
import math
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel import api
from gunfeel.addon import hitboxes
from gunfeel.addon.markup import moveset_of
from gunfeel.addon.moveset_files import apply_moveset
from gunfeel.addon.preview.baking import bake_performance
from gunfeel.addon.preview.takes import load_take
from gunfeel.core.control.manifest import load_playable
from gunfeel.core.control.run import play
from gunfeel.core.control.take import read_take
from gunfeel.core.data.node import from_data
from support import truth
from support.blender import open_rig, open_sample, real_rig
from support.engine_assets import HAS_REAL, key
from support.engines import PROBES, godot, program, run, z_up
from support.movesets import moveset

pytestmark = pytest.mark.engine

ROOT = Path(gunfeel.__file__).parent
_REAL = [pytest.mark.real_rigs, pytest.mark.skipif(not HAS_REAL, reason="GUNFEEL_REAL_RIGS is not set")]
CHARACTERS = ["swordsman", pytest.param("knight", marks=[*_REAL, pytest.mark.slow])]
BONES = {"swordsman": ["hips", "head", "blade"], "knight": ["hips", "head", "handslot.r", "foot.l"]}
HERO = "knight" if HAS_REAL else "swordsman"

LEVEL = f"""[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="1"]
[ext_resource type="Script" path="res://addons/gunfeel/nodes/gunfeel_fighter.gd" id="2"]
[ext_resource type="PackedScene" path="res://{HERO}.glb" id="3"]
[sub_resource type="CapsuleShape3D" id="capsule"]
[sub_resource type="WorldBoundaryShape3D" id="ground"]
[node name="Level" type="StaticBody3D"]
[node name="Ground" type="CollisionShape3D" parent="."]
shape = SubResource("ground")
[node name="Player" type="CharacterBody3D" parent="."]
script = ExtResource("1")
[node name="Shape" type="CollisionShape3D" parent="Player"]
position = Vector3(0, 1, 0)
shape = SubResource("capsule")
[node name="Model" parent="Player" instance=ExtResource("3")]
[node name="GunfeelFighter" type="Node" parent="Player"]
script = ExtResource("2")
[node name="Barrel" type="Area3D" parent="."]
position = Vector3(2.7, 1, 0)
collision_layer = 524288
[node name="Shape" type="CollisionShape3D" parent="Barrel"]
shape = SubResource("capsule")
"""
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"""


def take_for(name):
    """A combo with a hit, a cancel into a dodge, a blow in the middle of a blend, and a walk."""
    hit, dodge = {"swordsman": ("slash", "A"), "knight": ("cut", "B")}[name]
    taps = [(0.113, "X"), (0.21, "X"), (0.66, "X"), (1.45, dodge), (2.4, "X")]
    lines = [{"at": at, "press": button, "release": button} for at, button in taps]
    lines += [{"at": 0.47, "strikes": {"hit": hit}}, {"at": 2.46, "struck_by": {"hit": hit}}]
    lines += [{"at": 3.1, "stick": [0, 1]}, {"at": 3.61, "stick": [0, 0]}]
    return {"game": True, "duration": 4, "input": sorted(lines, key=lambda line: line["at"])}


def swordsman():
    """With a blade, hurtboxes, and a roll that goes 2 m, rises, turns, and hides a hat and a hand."""
    rig = open_sample("swordsman")
    api.add_attack_shape(
        rig.main, "blade", "blade", (0, 0, 0), (0, rig.main.data.bones["blade"].length, 0), 0.02
    )
    hitboxes.fit_to_mesh(rig.main)
    to_bone = rig.main.data.bones["root"].matrix_local.to_3x3().inverted()
    steps = [np.array(to_bone) @ step for step in ((0, 0, 0), (0, -1, 0.2), (0, -2, 0))]
    turn = [math.cos(0.2), *(math.sin(0.2) * (np.array(to_bone) @ (0, 0, 1)))]
    rig.main.pose.bones["root"].rotation_mode = "QUATERNION"
    key(rig.main, "roll", 'pose.bones["root"].location', (0, 15, 30), steps)
    key(rig.main, "roll", 'pose.bones["root"].rotation_quaternion', (0, 30), ((1, 0, 0, 0), turn))
    bpy.ops.mesh.primitive_cone_add(vertices=3, radius1=0.1, depth=0.1)
    hat = bpy.context.object
    hat.name, hat.parent, hat.parent_type, hat.parent_bone = "Hat.001", rig.main, "BONE", "head"
    moves = yaml.safe_load((ROOT / "sample_rigs/swordsman.yaml").read_bytes())
    moves["clips"]["roll"]["events"] += [
        {"type": "weapon_visible", "frame": frame, "weapon": name, "visible": frame > 5}
        for name in ("Hat.001", "hand_L")
        for frame in (5, 25)
    ]
    apply_moveset(api.find_rig(), moveset(json.dumps(moves)))


def knight():
    rig = open_rig(real_rig("kaykit_knight.glb"))
    api.fit_attack_shape(bpy.data.objects["1H_Sword"], "blade")
    api.apply_moveset_file(rig, ROOT / "tests/support/knight.yaml")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    program("godot")
    folder = tmp_path_factory.mktemp("fighter") / "game"
    folder.mkdir()
    (folder / "project.godot").write_text("config_version=5\n")
    gunfeel.register()
    for build in (swordsman, knight)[: 1 + HAS_REAL]:
        build()
        clips = ", ".join({clip for clip, _ in moveset_of(api.find_rig()).clip_uses()})
        api.export(api.find_rig(), folder, build.__name__, api.ExportOptions(engine="godot", clips=clips))
        bpy.ops.wm.save_as_mainfile(filepath=str(folder.parent / f"{build.__name__}.blend"), copy=True)
    gunfeel.unregister()
    page = (ROOT / "docs/godot.md").read_text("utf-8")
    example = re.search(r"## A fighter\n.*?```gdscript\n(.*?)```", page, re.S)[1]
    for name, text in (("player.gd", example), ("knight.tscn", LEVEL), ("export_presets.cfg", PRESET)):
        (folder / name).write_text(text)
    old = json.loads((folder / "swordsman.gunfeel.json").read_bytes())
    (folder / "veteran.gunfeel.json").write_text(json.dumps({k: v for k, v in old.items() if k != "runtime"}))
    shutil.copy(folder / "swordsman.glb", folder / "veteran.glb")
    settings = (folder / "swordsman.glb.import").read_text()
    (folder / "veteran.glb.import").write_text(
        re.sub(r"uid=.*\n", "", settings).replace("swordsman", "veteran")
    )
    for probe in ("fighter.gd", "fighter_player.gd"):
        shutil.copy(PROBES / probe, folder)
    (folder.parent / "elsewhere").mkdir()
    godot(folder, "--export-pack", "Linux", folder.parent / "elsewhere/game.pck")  # which imports too
    return folder


@pytest.fixture(scope="module")
def seen(project):
    names = list(BONES)[: 1 + HAS_REAL]
    cases = [
        "takes",
        "plain_enemies",
        "duel",
        "wall",
        "rollback",
        "new_export",
        "handling",
        "menu",
        "weapons",
        "warnings",
        "controls",
        "demo",
    ]
    job = {"cases": cases, "takes": {name: take_for(name) for name in names}, "bones": BONES}
    job |= {"take": str(project.parent / "fight.json"), "characters": len(names) + 1}
    asked, answered = project.parent / "job.json", project.parent / "answer.json"
    asked.write_text(json.dumps(job))
    output = godot(
        project, "--fixed-fps", 60, "--quit-after", 5000, "-s", "fighter.gd", "--", asked, answered
    )
    return json.loads(answered.read_bytes()) | {"output": output}


def only(heard, kind):
    return [entry[1] if len(entry) == 2 else entry[1:] for entry in heard if entry[0] == kind]


def baked(project, name, take, bones, times):
    """The bones' matrices in Blender's bake, shaped (times, bones, 4, 4)."""
    rig = open_rig(project.parent / f"{name}.blend")
    bake_performance(rig, take(rig))
    for obj in bpy.data.objects:  # skinning is slow, and moves no bone
        for modifier in obj.modifiers:
            modifier.show_viewport = False
    start = api.find_rig().clip("feel_take").range[0]
    return np.array(
        [truth.go(start + time * rig.fps) or [truth.bone(rig.main.name, b) for b in bones] for time in times]
    )


def test_the_manuals_script_plays_from_the_project_and_from_a_pack(project):
    assert len((project / "player.gd").read_text().splitlines()) < 20
    pack = project.parent / "elsewhere" / "game.pck"
    line = ("--fixed-fps", 60, "--quit-after", 500, "-s", "res://fighter_player.gd")
    packed = run(program("godot"), "--headless", "--main-pack", pack, *line, cwd=pack.parent)
    for output in (godot(project, *line), packed):
        assert not re.search("ERROR|WARNING", output), output
        assert re.findall(r"command (\w+)", output) == ["move", "light"]
        # Half a second at 3 m/s, and one blow at the default power.
        assert re.findall(r"walked to .*|Barrel takes .*", output) == ["walked to 1.5", "Barrel takes 10.0"]


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_take_plays_as_in_python_and_as_blender_bakes_it(addon, project, seen, name):
    take = read_take(from_data(take_for(name), "take"))
    expected = play(load_playable(project / f"{name}.gunfeel.json"), take)
    truths = baked(project, name, lambda _: take, BONES[name], np.arange(1, 25) / 6)
    assert len(expected["clips"]) > 7 and np.linalg.norm(truths[-1, 0, :2, 3]) > 0.2
    for rate in (30, 144):
        played = seen["takes"][f"{name} {rate}"]
        assert only(played["heard"], "clip") == [clip["clip"] for clip in expected["clips"]]
        assert only(played["heard"], "event") == [event["type"] for event in expected["events"]]
        assert only(played["heard"], "dropped") == [drop["reason"] for drop in expected["dropped"]]
        gaps = z_up(played["bones"]) - truths
        metres, degrees = np.linalg.norm(gaps[..., :3, 3], axis=-1), np.degrees(np.abs(gaps[..., :3, :3]))
        print(f"{name} at {rate}: {metres.max() * 1000:.3f} mm, {degrees.max():.4f}°")
        assert np.delete(metres, range(8, 13), axis=0).max() < 1e-4 and degrees.max() < 0.02
        assert metres.max() < 5e-4  # in the dodge, where the root's path may be that far from its keys


def test_a_shape_hits_what_it_passes_once_at_any_rate_and_a_hitbox_without_one_uses_its_reach(seen):
    for case, victims in (("shape 4", ["post"]), ("shape 144", ["post"]), ("reach", ["low", "post"])):
        assert sorted(victim for victim, _ in only(seen["plain_enemies"][case], "dealt")) == victims
    # The span lasts from 0.2 s to 0.28 s.
    assert only(seen["plain_enemies"]["shape 144"], "on") == [[False, True, False, False, False]]


def test_two_fighters_agree(seen):
    duel = seen["duel"]
    dealt, taken = only(duel["hero"], "dealt"), only(duel["hero"], "taken")
    assert [result for _, result in dealt] == [result for _, result in only(duel["foe"], "taken")]
    assert [taken[0][1]] == [result for _, result in only(duel["foe"], "dealt")]
    # The third blow kills, so the fourth finds nobody.
    assert [(result["hit"], result["reaction"]) for _, result in dealt] == [
        ("slash", "hit"),
        ("wave", "launch"),
        ("smash", "death"),
    ]
    assert dealt[0][1]["hurtbox"] and only(duel["foe"], "died") == [""]
    assert [(other, result["reaction"]) for other, result in taken] == [("Foe", "knock_back"), ("", "hit")]
    assert duel["health"] == pytest.approx([80 - taken[0][1]["damage"] - 3, 0])


def test_a_projectile_leaves_its_socket_forward(seen):
    ((start, socket),) = seen["duel"]["launches"]
    assert start[9:] == pytest.approx(socket[9:], abs=0.05)  # the bone has moved on to the tick's end
    assert start[6:9] == pytest.approx([-1, 0, 0], abs=0.05)


def test_a_recorded_fight_replays_and_bakes_in_blender(addon, project, seen):
    duel, path = seen["duel"], project.parent / "fight.json"
    take = load_take(open_rig(project.parent / "swordsman.blend"), path)
    replayed = play(load_playable(project / "swordsman.gunfeel.json"), take)
    assert [clip["clip"] for clip in replayed["clips"]] == ["idle", *only(duel["hero"], "clip")]
    results = [entry[2] for entry in duel["hero"] if entry[0] in ("dealt", "taken")]
    for name in ("outcome", "reaction", "side", "hurtbox", "damage"):
        assert [hit[name] for hit in replayed["hits"]] == pytest.approx([each[name] for each in results])
    assert replayed["fighters"]["player"]["health"] == pytest.approx(duel["health"][0])

    # The last walk goes 2 cm a tick, and is baked as a glide, not as stairs.
    times = [0, take.end, *(take.end - 1 + np.arange(8) / 240)]
    first, last, *walk = baked(project, "swordsman", lambda _: take, ["root"], times)[:, 0]
    start, end = z_up(duel["roots"])
    assert np.linalg.inv(first) @ last == pytest.approx(np.linalg.inv(start) @ end, abs=2e-4)
    assert np.linalg.norm(np.diff(np.array(walk)[:, :3, 3], axis=0), axis=1) == pytest.approx(
        0.0025, abs=2e-4
    )


def test_root_motion_slides_along_a_wall_equally_far_at_any_rate(seen):
    for end in seen["wall"]:
        assert end == pytest.approx([2 * math.sin(math.pi / 4), 0, 0.5], abs=0.01)


def test_restoring_a_snapshot_changes_nothing_that_follows(seen):
    stories = seen["rollback"]
    assert stories[::2] == stories[1::2]
    assert sum(bool(only(story[0], "dealt")) for story in stories) >= 4


def test_a_new_export_takes_effect_and_a_broken_one_is_said_once(seen):
    found = seen["new_export"]
    assert found["damage"] == [20, 30, 30, 30, 40] and len(only(found["heard"], "retuned")) == 2
    assert found["left"] == [61, 37]
    assert seen["output"].count("not valid JSON") == 1
    # A clip that the model lacks plays unseen.
    assert only(found["heard"], "clip")[-2:] == ["unseen", "idle"]
    assert found["poses"][1] == pytest.approx(found["poses"][0], abs=0.02)


def test_a_game_may_spawn_copy_pool_teleport_mirror_and_free_fighters(seen):
    found = seen["handling"]
    assert (found["raised"], found["spawned"], found["after_teleport"]) == (300, 5, 5)
    assert found["areas"][0] == found["areas"][1] > 1
    assert found["is_freed"] and found["reaction"] == "hit"
    assert found["pooled"] == [0, 300]
    assert found["mirrored"] == pytest.approx([0, 2, -0.4], abs=0.01)


def test_the_button_that_ends_a_pause_is_not_for_the_character(seen):
    assert seen["menu"] == ["idle", "slash_1"]


def test_weapon_visible_hides_an_object_or_a_bone(seen):
    assert seen["weapons"] == [[True, 1], [False, 0], [True, 1], [True, 1]]


def test_each_mistake_in_a_scene_has_its_warning(seen):
    words = {"no model": "no model", "old": "Export it again", "new": "newer", "gun": "GunfeelWeapon"}
    words |= {
        "no moveset": "no moveset",
        "no body": "CharacterBody3D",
        "action": "'attack'",
        "control": "'Z'",
    }
    assert seen["warnings"]["none"] == []
    for case, word in words.items():
        assert [word in warning for warning in seen["warnings"][case]] == [True], case


def test_the_default_controls_are_the_previews(seen):
    preview = yaml.safe_load((ROOT / "presets/input.yaml").read_text("utf-8"))
    listed = preview["common"] | preview["combo"] | preview["shooter"] | preview["buttons"]
    assert seen["controls"] == {role: listed[role] for role in seen["controls"]}
    assert seen["controls"].keys() >= preview["shooter"].keys() | preview["buttons"].keys()


def test_the_demo_fights_with_each_character_and_shows_an_old_one(seen):
    *fights, (message, clip, _) = seen["demo"]
    assert len(fights) == 1 + HAS_REAL
    for moves, player, dummy in fights:
        assert "light: X" in moves and "X is LMB" in moves and "veteran.gunfeel.json: an older" in moves
        assert all(0 < int(re.search(r"health (\d+)", text)[1]) < 100 for text in (player, dummy))
    assert "Export it again" in message and clip
