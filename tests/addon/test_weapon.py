"""Roles, the checks of reloads and the animator's own feel clips, from the .blend to an export's manifest."""

import json
import math

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api, runtime
from gunfeel.addon import markers, tuning
from gunfeel.addon.blender import actions
from gunfeel.cli.main import main
from gunfeel.core.control.markers import Entry
from gunfeel.core.control.timeline import Event, Mark
from gunfeel.core.feel.take import Input, Take
from support import guns
from support.markup import held

DROP = {guns.bone("Magazine"): {0: (0, 0, 0), 30: (0, 0, -0.1), 60: (0, 0, 0)}}
SLIDE = {guns.bone("HP_Root"): {0: (-0.02, 0, 0), 10: (0, 0, 0), 20: (0.03, 0, 0)}}
TURN_LEFT = (Input(0, look=(-9000, 0)),)  # so fast that sway is at its cap, on the right


@pytest.fixture(autouse=True)
def gun(addon):
    guns.empty_scene(fps=30)
    return guns.spec_gun()


def tune(**values):
    for path, value in values.items():
        tuning.set_value(bpy.data.objects["Gun"], path.replace("__", "."), value)


def exported(folder):
    report = api.export(api.find_rig(), folder, "gun")
    return json.loads((folder / "gun.gunfeel.json").read_bytes()), report


def rules():
    return [finding.rule for finding in api.validate(api.find_rig())]


def sway_at_cap(folder):
    """How far the exported weapon's sway moves the gun, and turns it."""
    exported(folder)
    weapon = runtime.load_weapon(folder / "gun.gunfeel.json")
    weapon.feed(*TURN_LEFT)
    gun = weapon.advance_to(1).gun
    return math.hypot(*gun.location), gun.yaw


def test_ticked_clips_get_roles_from_their_names_or_by_hand_and_an_idle_loops(gun, tmp_path):
    for name in ("Draw", "ReloadEmpty", "Reload", "reload_tactical", "idle", "swap"):
        guns.key(gun, name, DROP)
    bpy.ops.gunfeel.tick_clip(clip="Reload", ticked=False)
    bpy.ops.gunfeel.set_clip_role(clip="swap", role="Inspect")
    clips = [clip for clip in exported(tmp_path)[0]["clips"] if not clip["name"].startswith("feel_")]
    assert [(clip["name"], clip["role"], clip["loop"]) for clip in clips] == [
        *(("Draw", "equip", False), ("idle", "idle", True), ("reload_tactical", "reload", False)),
        *(("ReloadEmpty", "reload_empty", False), ("swap", "inspect", False)),
    ]
    api.set_clip_role(api.find_rig(), "Draw", "inspect")
    api.set_clip_role(api.find_rig(), "idle", "none")
    assert api.role_names(api.find_rig()).items() >= {"Draw": "inspect"}.items()
    assert not {"swap", "idle"} & api.role_names(api.find_rig()).keys()
    with pytest.raises(api.InputError, match="Did you mean 'reload_empty'"):
        api.set_clip_role(api.find_rig(), "swap", "reloadempty")


def test_simulate_plays_the_exports_own_clips_and_profile(gun, tmp_path, capsys):
    guns.key(gun, "reload", DROP)
    markers.write(bpy.data.actions["reload"], [Entry(Event("ammo", 36)), Entry(Mark("earliest_exit", 45))])
    tune(fire__rpm=600, ammo__magazine=5, ammo__reserve=6, ammo__chamber=True)
    exported(tmp_path)
    lines = "[{at: 0, fire: on}, {at: 1, fire: off, reload: on}, {at: 2, fire: on}, {at: 2.65, fire: off}]"
    (tmp_path / "take.yaml").write_text(f"{{duration: 3, input: {lines}}}")
    capsys.readouterr()
    main(["simulate", "--rig", f"{tmp_path}/gun.gunfeel.json", "--take", f"{tmp_path}/take.yaml", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert [shot["time"] for shot in result["shots"]] == [0, 0.1, 0.2, 0.3, 0.4, 2.5, 2.6]
    seen = [[result["frames"][i][key] for key in ("ammo", "reserve", "clip", "clip_time")] for i in (90, 180)]
    assert seen == [[0, 6, "reload", 0.5], [3, 1, None, 0]]
    api.bake_take(api.find_rig(), Take(3, (Input(0, fire=True), Input(0.15, fire=False, reload=True))))
    assert held(bpy.data.actions["feel_take"]) == [("fire", 0, None), ("fire", 3, None), ("ammo", 40.5, None)]


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    ("magazine", "items", "found"),
    [
        (0, [], []),
        (30, [], ["reload-without-ammo"]),
        (30, [Mark("earliest_exit", 40)], ["reload-without-ammo", "reload-left-early"]),
        (0, [Event("ammo", 41), Mark("earliest_exit", 40)], ["reload-left-early"]),
        (30, [Event("ammo", 40), Mark("earliest_exit", 40)], []),
    ],
)
def test_a_reload_must_reach_its_ammo_event(gun, magazine, items, found):
    guns.key(gun, "reload", DROP)
    markers.write(bpy.data.actions["reload"], map(Entry, items))
    tune(ammo__magazine=magazine)
    assert rules() == found


def test_a_copied_action_brings_its_role_and_that_is_found(gun):
    guns.key(gun, "swap", DROP)
    api.set_clip_role(api.find_rig(), "swap", "inspect")
    copy = bpy.data.actions["swap"].copy()
    copy.name, copy.use_fake_user = "twirl", True
    assert rules() == ["role-taken"]


def test_a_misspelt_sight_in_the_profile_is_found():
    tune(ads__sight_gun_fov={"optcal": 30})
    assert rules() == ["unknown-sight"]


def test_a_clip_takes_a_layers_place_by_its_role_and_never_by_its_name(gun, tmp_path):
    guns.key(gun, "sway_yaw", SLIDE)
    tune(ads__enabled=False)
    assert sway_at_cap(tmp_path) == pytest.approx((0.006, 3))
    api.set_clip_role(api.find_rig(), "sway_yaw", "sway_yaw")
    assert sway_at_cap(tmp_path) == pytest.approx((0.03, 0), abs=1e-5) and rules() == []


def test_an_edited_bake_takes_its_layers_place_at_the_weight_that_it_holds(tmp_path):
    tune(ads__enabled=False, sway__weight=0.5, sway__shift=0)
    api.bake(api.find_rig())
    assert "tables" not in exported(tmp_path)[0]
    curves = actions.curves(bpy.data.actions["feel_sway_yaw"])
    next(curve for curve in curves if curve.data_path.endswith("location")).keyframe_points[-1].co.y += 0.04
    assert sway_at_cap(tmp_path) == pytest.approx((0.04, 1.5), abs=1e-4)
    tune(sway__weight=1)
    assert sway_at_cap(tmp_path) == pytest.approx((0.08, 3), abs=1e-4)
    api.bake(api.find_rig(), force=True)
    assert sway_at_cap(tmp_path) == pytest.approx((0, 3), abs=1e-4)


def test_an_edited_peek_is_its_own_sights_table(tmp_path):
    api.bake(api.find_rig())
    curve = actions.curves(bpy.data.actions["feel_peek_optical"])[0]
    curve.keyframe_points[0].co.y += 1e-6
    keys = np.array(exported(tmp_path)[0]["tables"]["peek_optical"])
    assert keys[[0, -1], 6] == pytest.approx((-8, 8), abs=0.01)


def test_a_feel_clip_that_the_weapon_cannot_follow_is_found(gun):
    api.bake(api.find_rig())
    actions.curves(bpy.data.actions["feel_ads_in"])[0].keyframe_points[0].co.y += 0.01
    guns.key(gun, "wobble", DROP)
    guns.key(gun, "both", DROP | SLIDE)
    api.set_clip_role(api.find_rig(), "wobble", "breath")
    api.set_clip_role(api.find_rig(), "both", "kick")
    found = [(f.rule, f.message.split("'")[1]) for f in api.validate(api.find_rig())]
    assert found == [("feel-clip-unused", name) for name in ("feel_ads_in", "wobble", "both")]


def test_a_take_named_for_a_newer_layer_keeps_its_name_and_its_keys():
    api.bake(api.find_rig())
    api.bake_take(api.find_rig(), Take(3, (Input(0, sprint=True),)), "sprint")
    assert api.bake(api.find_rig()).kept == ["feel_sprint"]
    assert bpy.data.actions["feel_sprint"].frame_range[1] == 90 and rules() == []


def test_an_edited_clip_of_another_length_is_found_and_a_looping_role_is_a_loop(gun, tmp_path):
    api.bake(api.find_rig())
    bpy.data.actions["feel_breath"].frame_end *= 2
    guns.key(gun, "steps", SLIDE)
    api.set_clip_role(api.find_rig(), "steps", "bob")
    manifest, report = exported(tmp_path)
    assert [f.message for f in report.findings if "8 s long" in f.message and "4 s" in f.message]
    assert [clip["loop"] for clip in manifest["clips"] if clip["name"] == "steps"] == [True]


def test_over_a_clip_the_reload_keeps_its_time_and_is_not_shown(gun):
    guns.key(gun, "reload", DROP)
    guns.key(gun, "hold", {guns.bone("Magazine"): {0: (0, 0, 0), 9: (0.01, 0, 0)}})
    tune(ammo__magazine=1, ammo__reload_time=0.5)
    take = Take(2.6, (Input(0, fire=True), Input(0.5, reload=True)))
    api.bake_take(api.find_rig(), take, over="hold")
    assert held(bpy.data.actions["feel_take"]) == [("fire", 0, None), ("fire", 75, None)]
    drops = [c for c in actions.curves(bpy.data.actions["feel_take"]) if c.data_path == guns.bone("Magazine")]
    assert drops[2].evaluate(45) == 0


def test_a_corner_on_two_keys_that_nearly_coincide_is_baked(gun):
    """Importers leave such keys, and each lies almost on the line through the other."""
    for bone, frame in (("Magazine", 2.5), ("Body", 2.50002)):
        guns.key(gun, "fire", {guns.bone(bone): {0: (0, 0, 0), frame: (0, 0, 0.01), 5: (0, 0, 0)}})
    api.bake_take(api.find_rig(), Take(1, (Input(0.01, fire=True), Input(0.02, fire=False))))
    drops = [c for c in actions.curves(bpy.data.actions["feel_take"]) if c.data_path == guns.bone("Magazine")]
    assert drops[2].evaluate(0.3 + 2.5) == pytest.approx(0.01, abs=1e-5)
