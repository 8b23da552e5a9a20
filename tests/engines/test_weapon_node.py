"""GunfeelWeapon in real Godot: against Blender's bake, in a small game, and on the round trip."""

import json
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel import api
from gunfeel.addon import hitboxes, markers, tuning
from gunfeel.addon.preview.takes import current_take
from gunfeel.addon.rig.view_space import view_space
from support import weapon_node
from support.blender import open_rig, open_sample, real_rig
from support.engine_assets import HAS_REAL
from support.engines import PROBES, godot, program, run, z_up
from support.playing import gap, go_to, in_metres

pytestmark = pytest.mark.engine

GODOT = api.ExportOptions(engine="godot")
GAME = """[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="1"]
[ext_resource type="Script" path="res://hands.gd" id="2"]
[sub_resource type="SphereShape3D" id="ball"]
[sub_resource type="WorldBoundaryShape3D" id="ground"]
plane = Plane(0, 1, 0, -0.5)
[node name="Game" type="Node3D"]
script = ExtResource("2")
[node name="Ground" type="StaticBody3D" parent="."]
[node name="Shape" type="CollisionShape3D" parent="Ground"]
shape = SubResource("ground")
[node name="Player" type="CharacterBody3D" parent="."]
script = ExtResource("1")
[node name="Shape" type="CollisionShape3D" parent="Player"]
shape = SubResource("ball")
"""


def example():
    page = Path(gunfeel.__file__).parent / "docs" / "godot.md"
    return re.search("## A gun\n.*?```gdscript\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1]


def real_gun():
    api.conform(open_rig(real_rig("jtoastie_akm_arms.glb")), length=0.9)
    api.set_profile(api.find_rig().main, "assault_rifle")
    return api.find_rig()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """One project, imported once, and all that one run of Godot finds in it."""
    program("godot")
    project, other = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("other")
    guns = {"akm": real_gun} if HAS_REAL else {}
    guns |= {"sniper": weapon_node.moving_sniper, "rifle_arms": lambda: open_sample("rifle_arms")}
    gunfeel.register()
    try:
        bakes = {}
        for name, build in guns.items():
            api.export(rig := build(), project, name, GODOT)
            manifest = json.loads((project / f"{name}.gunfeel.json").read_bytes())
            bakes[name] = weapon_node.baked(rig, [bone["name"] for bone in manifest["rig"]["bones"]])
        hitboxes.fit_to_mesh(open_sample("swordsman").main)
        api.export(api.find_rig(), project, "剑客 50%", GODOT)
        tuning.set_value((rig := open_sample("rifle_arms")).main, "fire.rpm", 300)
        api.export(rig, other, "slow", api.ExportOptions(clips="fire"))
        files = write_files(project, other, manifest)
        godot(project, "--import")
        job = {"poses": [list(guns), weapon_node.STRIDES], "round_trip": [files]}
        job |= {name: [] for name in ("walls", "following", "going_back", "swapping", "warnings", "demo")}
        job |= {
            name: [] for name in ("characters", "squashed", "cameras", "losing", "handlers", "moved_sight")
        }
        found = SimpleNamespace(project=project, bakes=bakes, **weapon_node.ask(project, job))
        found.rebaked = bake_recording(rig, project / "recorded.json")
    finally:
        gunfeel.unregister()
    return found


def write_files(project, other, manifest):
    """Writes the game, the take and an export of the first release. Returns the later manifests."""
    (project / "take.json").write_text(json.dumps(weapon_node.TAKE))
    (project / "game.tscn").write_text(GAME)
    (project / "player.gd").write_text(example())
    shutil.copy(PROBES / "hands.gd", project)
    (project / "export_presets.cfg").write_text(
        '[preset.0]\nname="Linux"\nplatform="Linux"\nexport_filter="all_resources"\n'
        'include_filter=""\nexclude_filter=""\nrunnable=true\n[preset.0.options]\nbinary_format/embed_pck=false\n'
    )
    old = json.loads((project / "sniper.gunfeel.json").read_bytes())
    (project / "old.gunfeel.json").write_text(json.dumps({k: v for k, v in old.items() if k != "runtime"}))
    for suffix in ("glb", "glb.import"):
        shutil.copy(project / f"sniper.{suffix}", project / f"old.{suffix}")
    (other / "half.json").write_text(json.dumps(manifest)[:5000])
    (other / "spoilt.json").write_text(json.dumps(manifest | {"profile": {"fire": {"rpm": "fast"}}}))
    return [str(other / name) for name in ("half.json", "spoilt.json", "slow.gunfeel.json")]


def bake_recording(rig, path):
    """The times of a bake's shots, and its camera at the end."""
    bpy.ops.gunfeel.load_take(filepath=str(path))
    take, to_view = current_take(), np.linalg.inv(view_space(rig).iron)
    api.bake_and_play(rig, take)
    go_to(take.duration)
    shots = [item for item in markers.items(bpy.data.actions["feel_take"]) if item.type == "fire"]
    return [shot.frame / rig.fps for shot in shots], to_view @ in_metres(rig.scene.camera.matrix_world)


def place(row):
    return np.array(row[9:])


def gaps_to_bake(played, name, rate):
    found = weapon_node.gaps(played.bakes[name][rate], played.poses[f"{name} {rate}"])
    return found, (1 + np.arange(len(found["camera"]))) * weapon_node.STRIDES[rate] / rate


def over_the_limit(gaps):
    return {name: gap.max(axis=0) for name, gap in gaps.items() if not (gap < (0.1, 0.02)).all()}


@pytest.mark.real_rigs
@pytest.mark.skipif(not HAS_REAL, reason="GUNFEEL_REAL_RIGS is not set")
@pytest.mark.parametrize("rate", weapon_node.STRIDES)
def test_a_real_guns_bones_and_camera_are_where_blenders_bake_has_them(played, rate):
    gaps, _ = gaps_to_bake(played, "akm", rate)
    assert len(gaps) > 30 and not over_the_limit(gaps)


@pytest.mark.parametrize("rate", weapon_node.STRIDES)
def test_so_are_those_of_a_gun_with_ik_arms_but_for_the_arms_in_a_fade(played, rate):
    gaps, times = gaps_to_bake(played, "rifle_arms", rate)
    for name, rows in gaps.items():
        if name.endswith(("_L", "_R")):  # the bake blends their controls as the reload comes in
            assert (rows < (3, 2)).all()
            rows[(times > 2) & (times < 2.15)] = 0
    assert len(gaps) > 40 and not over_the_limit(gaps)


def test_so_are_a_bolt_a_keyed_camera_and_the_guns_own_lens(played):
    gaps, _ = gaps_to_bake(played, "sniper", 30)
    assert "HP_Camera_Motion" in gaps and not over_the_limit(gaps)
    assert played.poses["sniper 30"][0]["fov"] == [60, 45]


def test_a_shot_hits_a_wall_through_the_body_that_carries_the_gun(played):
    ((origin, direction, muzzle, pellets),), ((hit,),) = played.walls["shots"], played.walls["hits"]
    assert origin == pytest.approx([100, 0, 0], abs=0.01) and pellets == [pytest.approx(direction)]
    assert np.subtract(muzzle, origin) == pytest.approx([0, -0.065, -0.72], abs=0.02)
    on_wall = np.add(origin, np.multiply(direction, -20 / direction[2]))
    assert hit["position"] == pytest.approx(on_wall, abs=0.01)
    assert (hit["collider"], hit["normal"], hit["effect"]["kind"]) == ("StaticBody3D", [0, 0, 1], "single")
    assert played.walls["tracers"][0][-1][2] < -1


def test_a_near_wall_pushes_back_the_gun_and_a_prone_eye(played):
    assert place(played.walls["near"])[2] > place(played.walls["free"])[2] + 0.1
    assert place(played.walls["prone"]) == pytest.approx([100, 0.35 - 1.65, -0.25], abs=0.01)


def test_it_follows_a_head_that_the_game_turns_and_sways_as_if_it_had_turned_it(played):
    found = played.following
    assert found["view"] == pytest.approx([-25, -160, 0], abs=0.01)
    assert found["walk"] == pytest.approx([np.sin(np.radians(160)), 0, -np.cos(np.radians(160))], abs=1e-3)
    assert found["guns"][0] == pytest.approx(found["guns"][1], abs=1e-3)


def test_a_snapshot_brings_back_the_gun_the_pose_and_the_bullets(played):
    first, second, third = played.going_back
    assert {"shot_fired", "bullet_hit", "fired"} <= {row[0] for row in first["signals"]}
    assert first == second == third


def test_a_swap_keeps_the_view_the_stance_and_each_guns_rounds(played):
    found = played.swapping
    assert found["shown"] == [["res://sniper.glb"], ["res://rifle_arms.glb"]]
    for (path,) in found["shown"]:
        camera, action = found[path]
        assert action == "equip" and np.less(gap(z_up(camera), z_up(found["before"])), (5, 0.2)).all()
    # Five shots left in 0.45 s at 650 a minute, and the swap cut the reload short.
    assert found["ammo"][0] == found["ammo"][2] == 25 and found["told"][-1] == [31, 84]
    assert found["spans"][0] == found["spans"][1] > 0 and "magazine_in" in found["events"]
    assert found["dropped"] == [["reload", "full"]]


def test_the_editors_warnings_say_what_to_do(played):
    found = {name: " ".join(lines) for name, lines in played.warnings.items()}
    assert not found["sound"] and "has no gun" in found["empty"] and "is no export" in found["other"]
    assert "Export it again" in found["old"] and "newer runtime" in found["new"]
    assert "not a gun" in found["character"] and len(played.warnings["settings"]) == 3
    assert re.search("Did you mean 'fire'", found["settings"]) and "'zoom' is missing" in found["settings"]


def test_a_new_export_takes_effect_and_a_bad_one_only_warns(played):
    assert played.round_trip["counts"] == [[11, 0], [11, 0], [5, 1]]
    half, spoilt, *_ = played.messages
    assert "not valid JSON" in half and "keeps the export that it has" in spoilt


def test_the_loaded_model_keeps_its_geometry_after_an_export_with_another(played):
    before, retuned, recording, drawn_later = played.moved_sight
    assert before == retuned == recording == drawn_later
    assert ["Restart" in message for message in played.messages[2:]] == [True, True]


@pytest.mark.parametrize("kind", ["fighter", "model"])
def test_bullets_hit_a_characters_hurtboxes_through_its_body_and_with_the_profiles_aids(played, kind):
    found = played.characters[kind]
    fighter = "Fighter" if kind == "fighter" else None
    for hit, assisted in ((found["true"], False), (found["graze"], True)):
        assert (hit["collider"], hit["fighter"], hit["hurtbox"]) == ("CharacterBody3D", fighter, "head")
        assert (hit["damage"], hit["assisted"]) == (2 * found["wide"]["damage"], assisted)
        assert hit["position"][1] == pytest.approx(played.characters["top"], abs=0.031)
    for name in ("wide", "masked", "own"):
        assert (found[name]["collider"], found[name]["hurtbox"]) == ("StaticBody3D", "")


def test_a_shot_goes_to_the_crosshair_under_a_turned_and_squashed_parent(played):
    view, shot = played.squashed
    assert shot == pytest.approx(view, abs=0.01)


def test_the_players_camera_takes_over_from_an_ais_and_from_the_weapons_own(played):
    assert played.cameras == [True, True]


def test_a_gun_may_be_set_out_of_the_tree_dropped_picked_up_and_freed(played):
    found = played.losing
    assert found["entered"] == ["res://sniper.glb"] and found["dropped"] == [5, 0, 0]
    assert found["picked_up"] == pytest.approx(found["fresh"], abs=1e-4)
    assert found["left"] == [0, 0] and found["next_ammo"] == 30


def test_a_handler_may_swap_the_gun_or_free_what_was_hit(played):
    found = played.handlers
    assert found["shown"] == [found["gun"]] == ["res://rifle_arms.glb"]
    assert found["spans"] == ["span_opened", "span_closed"] and found["counts"] == [4, 1]


def test_a_take_recorded_in_the_game_replays_and_bakes_the_same(played):
    found, (shots, camera) = played.round_trip, played.rebaked
    assert len(shots) == 3 and np.ravel(found["times"]) == pytest.approx(shots, abs=1e-5)
    assert np.ravel(found["replayed"]) == pytest.approx(shots, abs=1e-5)
    # The bake starts level and facing ahead. The game's view had been left somewhere else by recoil.
    start, end = (angles(z_up(row)) for row in (found["start"], found["end"]["camera"]))
    assert end - start == pytest.approx(angles(camera), abs=0.02) and abs(angles(camera)[0]) > 10


def angles(camera):
    x, y, z = -camera[:3, 2]
    return np.degrees([np.arctan2(x, y), np.arcsin(z)])


def test_the_range_is_played_with_a_gamepad_and_names_an_old_export(played):
    found = played.demo
    assert found["walked"][2] < -1.5 and found["marks"] > 3 and len(set(found["guns"])) == 2
    assert re.fullmatch(r"old\.gunfeel\.json: .* Export it again\.", found["problems"])


@pytest.mark.parametrize("is_packed", [False, True])
def test_the_manuals_example_is_a_playable_gun(played, is_packed, tmp_path):
    assert len(example().splitlines()) < 20
    line = "--fixed-fps", 60, "--quit-after", 400, "res://game.tscn"
    if is_packed:
        godot(played.project, "--export-pack", "Linux", tmp_path / "game.pck")
        output = run(
            program("godot"), "--headless", "--main-pack", tmp_path / "game.pck", *line, cwd=tmp_path
        )
    else:
        output = godot(played.project, *line)
    assert "ERROR" not in output and "WARNING" not in output
    assert re.findall("Rounds: (.*)", output) == ["30 / 90", "29 / 90", "28 / 90", "31 / 87"]
    assert output.count("Hit: Ground") == 2
    right, ahead = map(float, re.search("Walked: (.*) (.*)", output).groups())
    assert (right, ahead) == pytest.approx((1.7, 0), abs=0.15)
