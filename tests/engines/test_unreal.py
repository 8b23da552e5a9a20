"""What an export gives Unreal, and its script against a stand-in. Unreal itself does not run here."""

import csv
import importlib.util
import itertools
import json
import re
import runpy
import shutil
import sys

import pytest

bpy = pytest.importorskip("bpy")

from support.engine_assets import ODD_CLIPS, ODD_TEXT, exported
from support.unreal_stand_in import Unreal


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unreal")
    for name in ("cases", "odd", "swordsman", "traveller"):
        exported(name, folder, "unreal")
    return folder


@pytest.fixture(scope="module")
def plan(folder):
    spec = importlib.util.spec_from_file_location("gunfeel_plan", folder / "gunfeel_unreal/gunfeel_plan.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield module
    del sys.modules[spec.name]


@pytest.fixture
def unreal(plan, monkeypatch):
    monkeypatch.setitem(sys.modules, "unreal", Unreal())
    monkeypatch.setattr(sys, "path", [*sys.path])
    return sys.modules["unreal"]


def run_script(folder):
    runpy.run_path(str(folder / "gunfeel_unreal/import_exports.py"), run_name="__main__")


def clips_of(plan, folder, name):
    return {clip["take"]: clip for clip in plan.read_export(folder / f"{name}.unreal.json")["clips"]}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_second_import_doubles_nothing_and_keeps_the_users_notify(unreal, folder):
    run_script(folder)
    sequence, first = unreal.assets["/Game/Gunfeel/cases/A_cases_bolt_cycle"], set(unreal.assets)
    sequence.tracks["mine"] = [(0.1, None, "own")]
    run_script(folder)
    assert (unreal.errors, set(unreal.assets), unreal.uses_interchange) == ([], first, True)
    hitbox, one, two, own = (entry for track in sequence.tracks.values() for entry in track)
    assert hitbox[:2] == pytest.approx((5 / 60, 10 / 60)) and own[2] == "own"
    assert [(time, notify.values) for time, _, notify in (one, two)] == [
        (pytest.approx(10 / 60), {"Param_name": name}) for name in ("one", "two")
    ]


def test_the_script_sets_loops_rest_frames_and_compression(unreal, folder):
    run_script(folder)
    loop, peek = (
        unreal.assets[f"/Game/Gunfeel/cases/A_cases_{c}"].values for c in ("fire_loop", "feel_peek")
    )
    assert (loop["loop"], loop["additive_anim_type"]) == (True, "AAT_NONE")
    assert (peek["loop"], peek["ref_pose_type"], peek["ref_frame_index"]) == (
        False,
        "ABPT_LOCAL_ANIM_FRAME",
        120,
    )
    assert peek["bone_compression_settings"] is unreal.lossless


def test_root_motion_is_switched_on_for_the_clips_that_have_some(unreal, folder):
    run_script(folder)
    curve, idle = (
        unreal.assets[f"/Game/Gunfeel/traveller/A_traveller_{c}"].values for c in ("curve", "idle")
    )
    assert (curve["enable_root_motion"], idle["enable_root_motion"]) == (True, False)
    assert "enable_root_motion" not in unreal.assets["/Game/Gunfeel/cases/A_cases_bolt_cycle"].values


def test_one_damaged_export_does_not_stop_the_others(unreal, folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "cases.fbx").unlink()
    run_script(tmp_path)
    assert unreal.errors == [f"{tmp_path / 'cases.fbx'}: it is missing. Export it again."]
    assert "/Game/Gunfeel/swordsman/A_swordsman_slash_1" in unreal.assets


def test_events_become_notifies_and_states_on_tracks_where_none_touch(plan, folder):
    found = plan.notifies(clips_of(plan, folder, "cases")["bolt_cycle"], 20 / 60)
    assert [(n.blueprint, n.track, n.time, n.duration) for n in found] == [
        ("ANS_hitbox", "gunfeel_1", pytest.approx(5 / 60), pytest.approx(10 / 60)),
        ("AN_sound", "gunfeel_2", pytest.approx(10 / 60), None),
        ("AN_sound", "gunfeel_3", pytest.approx(10 / 60), None),
    ]
    assert (found[0].values["Param_box"], found[1].values) == ("butt", {"Param_name": "one"})
    for clip in clips_of(plan, folder, "swordsman").values():
        for a, b in itertools.combinations(plan.notifies(clip, clip["duration"]), 2):
            assert a.track != b.track or a.time + (a.duration or 0) < b.time


def test_notifies_stay_inside_a_sequence_that_unreal_has_shortened(plan):
    events = [(1.0, None), (0.5, 1.0), (1.0, 1.0), (-1.0, None), (1.5, None)]
    params = {"on": True, "count": 2, "layers": ["步"], "a b": None}
    clip = {
        "duration": 1.0,
        "events": [{"type": "x/y", "time": t, "end": e, "params": params} for t, e in events],
    }
    found = plan.notifies(clip, 0.998)
    assert [n.time + (n.duration or 0) for n in found] == pytest.approx([0.998] * 3)
    assert found[2].duration > 0 and found[0].blueprint == "ANS_x_y"
    assert found[0].values == {
        "Param_on": True,
        "Param_count": 2.0,
        "Param_layers": '["步"]',
        "Param_a_b": "null",
    }
    assert list(map(plan.pin_type, found[0].values.values())) == ["bool", "real", "string", "string"]


def test_additive_clips_name_a_rest_pose_and_fine_keys_raise_the_rate(plan, folder):
    clips = clips_of(plan, folder, "cases")
    assert (clips["feel_peek"]["rest"], clips["reload"]["rest"]) == ({"take": "feel_peek", "time": 0.5}, None)
    assert clips["feel_fire_repeat"]["rest"]["take"] in clips.keys() - {"feel_fire_repeat"}
    rates = [plan.read_export(folder / f"{name}.unreal.json")["sample_rate"] for name in ("cases", "odd")]
    assert rates == [240, 30]


def test_odd_names_become_takes_that_unreal_keeps_apart(plan, folder):
    clips, fbx = clips_of(plan, folder, "odd"), (folder / "odd.fbx").read_bytes()
    marked = [take for take, clip in clips.items() if clip["events"]]
    assert len({take.lower() for take in marked}) == len(ODD_CLIPS) and {"a_b", "步枪"} <= set(marked)
    for take in marked:
        assert re.fullmatch(r"\w+", take) and f"{take}\0\x01AnimStack".encode() in fbx
        assert plan.notifies(clips[take], 1)[0].values == {"Param_name": ODD_TEXT}


def test_a_take_is_found_by_its_whole_name(plan):
    assets, export = ["A_gun_feel_fire", "A_gun_Fire", "A_gun"], {"clips": [1, 2]}
    assert plan.sequence_for("fire", export, "A_gun", assets) == "A_gun_Fire"
    assert plan.sequence_for("reload", export, "A_gun", assets) is None
    assert plan.sequence_for("reload", {"clips": [1]}, "A_gun", assets) == "A_gun"


def test_the_data_table_fits_its_struct_and_holds_the_combos(folder):
    rows = rows_of(folder / "swordsman.datatable.csv")
    fields = re.findall(
        r"UPROPERTY\(.*\) \S+ (\w+)", (folder / "gunfeel_unreal/GunfeelComboRow.h").read_text()
    )
    assert list(rows[0]) == ["Name", *fields] and len({row["Name"] for row in rows}) == len(rows)
    clips = json.loads((folder / "swordsman.gunfeel.json").read_bytes())["clips"]
    marks = {
        mark["mark"]: mark["time"] for clip in clips if clip["name"] == "slash_1" for mark in clip["marks"]
    }
    (combo,) = (row for row in rows if (row["FromClip"], row["ToClip"]) == ("slash_1", "slash_2"))
    assert (combo["Command"], combo["Input"], combo["StartedBy"]) == ("light", 'INVTEXT("X")', '("light")')
    times = [float(combo[column]) for column in ("BufferTime", "OpenTime", "CloseTime")]
    assert times == pytest.approx(
        [marks["earliest_exit"] - 0.2, marks["earliest_exit"], marks["latest_exit"]], abs=1e-6
    )


def test_no_cell_of_the_data_table_is_a_formula(plan, folder):
    rows = rows_of(folder / "odd.datatable.csv")
    assert {row["ToClip"] for row in rows} == {"___x", "步枪"} <= clips_of(plan, folder, "odd").keys()
    assert [cell for row in rows for cell in row.values() if cell[0] in "=+-@" and cell != "-1"] == []


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "asset": "", "sample_rate": 1, "clips": []}'])
def test_a_damaged_file_is_named(plan, tmp_path, text):
    (tmp_path / "gun.unreal.json").write_text(text)
    with pytest.raises(plan.ExportError, match=r"gun\.unreal\.json: .*Export it again"):
        plan.read_export(tmp_path / "gun.unreal.json")
