"""What an export gives Unreal, and its script against a stand-in. Unreal itself does not run here."""

import ast
import csv
import functools
import importlib.util
import itertools
import json
import re
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

bpy = pytest.importorskip("bpy")

import gunfeel
from gunfeel.addon.export.run import export
from gunfeel.core.export.options import ExportOptions
from support.blender import open_sample
from support.engine_assets import ODD_CLIPS, ODD_TEXT, exported, travelling_character
from support.engines import setting
from support.gltf import Gltf
from support.unreal_stand_in import Unreal, read_fbx
from support.unreal_stub import Checked, NotInStub, Stub, names_in

SCRIPTS = Path(gunfeel.__file__).parent / "engines/unreal"
FIRST_RELEASE = Path(__file__).parents[1] / "fixtures/format_1/export"
SHARING = "import_sharing_skeletons.py"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unreal")
    for name in ("cases", "odd", "swordsman", "traveller"):
        exported(name, folder, "unreal", ("glb",))
    return folder


@pytest.fixture(scope="module")
def variants(tmp_path_factory):
    """Exports that differ from those in `folder`, or from each other, in one way each."""
    folder = tmp_path_factory.mktemp("variants")

    def add(name, rig, clips):
        return export(rig, folder, name, ExportOptions(engine="unreal", clips=clips)).notes

    gunfeel.register()
    try:
        pistol = open_sample("pistol")
        add("pistol", pistol, "fire,reload")
        add("lone", pistol, "fire")
        add("restless", pistol, "feel_peek,feel_bob")
        assert "lone additive clip" in str(add("lone_peek", pistol, "feel_peek"))
        bpy.context.scene.render.fps = 25
        add("at_25", pistol, "fire,reload")
        bpy.context.view_layer.objects.active = pistol.main
        bpy.ops.object.mode_set(mode="EDIT")
        bones = pistol.main.data.edit_bones
        bones["Trigger"].parent = bones["Magazine"]
        bpy.ops.object.mode_set(mode="OBJECT")
        add("rehung", pistol, "fire,reload")
        add("standing", travelling_character(), "idle")
    finally:
        gunfeel.unregister()
    return folder


@pytest.fixture
def put(tmp_path):
    """Copies an export into `tmp_path`, as if it had been exported there under a name."""
    shutil.copytree(SCRIPTS, tmp_path / "gunfeel_unreal")

    def put(source, name, called=None, **changes):
        called = called or name
        shutil.copy(source / f"{name}.fbx", tmp_path / f"{called}.fbx")
        data = json.loads((source / f"{name}.unreal.json").read_bytes())
        (tmp_path / f"{called}.unreal.json").write_text(json.dumps(data | changes | {"asset": called}))

    return put


@pytest.fixture(scope="module")
def plan():
    spec = importlib.util.spec_from_file_location("gunfeel_plan", SCRIPTS / "gunfeel_plan.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield module
    for name in (spec.name, "gunfeel_skeletons"):
        sys.modules.pop(name, None)


@pytest.fixture
def unreal(plan, monkeypatch):
    monkeypatch.setitem(sys.modules, "unreal", Unreal())
    monkeypatch.setattr(sys, "path", [*sys.path])
    return sys.modules["unreal"]


def run_script(folder, script="import_exports.py"):
    runpy.run_path(str(folder / "gunfeel_unreal" / script), run_name="__main__")


def skeleton_of(unreal, name):
    return unreal.assets[f"/Game/Gunfeel/{name}/SK_{name}"].values["skeleton"]


def sequence_of(unreal, name, take):
    return unreal.assets[f"/Game/Gunfeel/{name}/A_{name}_{take}"]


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
        (pytest.approx(10 / 60), {"Param_name": name, "Param_file": ""}) for name in ("one", "two")
    ]


def test_the_script_sets_loops_additives_and_compression(unreal, folder):
    run_script(folder)
    loop, peek = (
        unreal.assets[f"/Game/Gunfeel/cases/A_cases_{c}"].values for c in ("fire_loop", "feel_peek")
    )
    assert (loop["loop"], loop["additive_anim_type"]) == (True, "AAT_NONE")
    assert (peek["loop"], peek["additive_anim_type"]) == (False, "AAT_LOCAL_SPACE_BASE")
    assert peek["bone_compression_settings"] is unreal.lossless


def test_root_motion_is_switched_on_for_the_clips_that_have_some(unreal, folder):
    run_script(folder)
    curve, idle = (
        unreal.assets[f"/Game/Gunfeel/traveller/A_traveller_{c}"].values for c in ("curve", "idle")
    )
    assert (curve["enable_root_motion"], idle["enable_root_motion"]) == (True, False)


def test_root_motion_goes_off_when_no_clip_has_any(unreal, folder, put, tmp_path):
    put(folder, "traveller")
    run_script(tmp_path)
    data = json.loads((tmp_path / "traveller.unreal.json").read_bytes())
    clips = [clip | {"root_motion": False} for clip in data["clips"]]
    put(folder, "traveller", root=None, clips=clips)
    run_script(tmp_path)
    assert sequence_of(unreal, "traveller", "curve").values["enable_root_motion"] is False


def test_each_additive_clip_is_measured_from_the_base_pose(unreal, folder, variants, put, tmp_path):
    put(folder, "cases")
    put(variants, "restless")
    run_script(tmp_path)
    model = Gltf(folder / "cases.glb")
    additive = [a for path, a in unreal.assets.items() if "A_cases" in path and "ref_pose_type" in a.values]
    assert len(additive) > 10 and unreal.errors == []
    for sequence in additive:
        source, time = sequence.base()
        pose = model.worlds(source.name.removeprefix("A_cases_"), time)
        assert all(np.allclose(pose[name], rest, atol=1e-5) for name, rest in model.worlds().items())
    # Neither of these two starts at rest.
    rest = sequence_of(unreal, "restless", "gunfeel_rest")
    assert [sequence_of(unreal, "restless", c).base() for c in ("feel_peek", "feel_bob")] == [(rest, 0)] * 2


def test_the_base_frame_is_the_one_that_unreal_reads_nearest_to_the_time(plan):
    for time in np.linspace(0, 0.9, 28):
        nearest = min(abs(0.9 * index / 28 - time) for index in range(29))
        assert abs(0.9 * plan.base_frame(time, 0.9, 30) / 28 - time) == pytest.approx(nearest, abs=1e-9)


def test_an_older_export_takes_its_base_from_a_start_if_it_can(plan):
    middle, start = ({"rest": {"take": take, "time": time}} for take, time in (("peek", 0.5), ("idle", 0.0)))
    plain = {"rest": None}
    assert plan.rest_of(middle, {"clips": [plain, middle, start]}) == start["rest"]
    assert plan.rest_of(middle, {"clips": [plain, middle]}) == middle["rest"]
    assert plan.rest_of(plain, {"clips": [plain, start]}) is None


def test_a_reimport_at_another_frame_rate_keeps_the_sequence(unreal, variants, put, tmp_path):
    rates = []
    for name in ("pistol", "at_25", "pistol"):
        put(variants, name, "gun")
        run_script(tmp_path)
        sequence = sequence_of(unreal, "gun", "reload")
        rates.append(sequence.model.rate)
        sequence.tracks.setdefault("mine", []).append(name)
        assert sequence.length == pytest.approx(read_fbx(variants / f"{name}.fbx")[1]["reload"], abs=3e-3)
    assert rates[1] % 25 == 0 and rates[0] % 25 and rates[2] == rates[0]
    assert (unreal.errors, len(sequence.tracks["mine"])) == ([], 3)


def test_a_loop_lasts_its_exact_time_and_keeps_the_users_speed(unreal, folder):
    run_script(folder)
    shot = sequence_of(unreal, "cases", "feel_fire_repeat")
    assert 60 / shot.length != pytest.approx(650, abs=1)
    assert 60 / shot.length * shot.values["rate_scale"] == pytest.approx(650, abs=1e-2)
    shot.values["rate_scale"] *= 2
    run_script(folder)
    assert 60 / shot.length * shot.values["rate_scale"] == pytest.approx(1300, abs=1e-2)


@pytest.mark.parametrize(
    "version", ["4.27.2-18319896+++UE4+Release-4.27", "5.4.4-35576357+++UE5+Release-5.4"]
)
def test_an_old_unreal_is_told_once_before_anything_changes(unreal, folder, version):
    unreal.version = version
    run_script(folder, SHARING)
    (error,) = unreal.errors
    assert f"5.5 or newer, and this is {version.partition('-')[0]}," in error and unreal.imports == 0


def test_the_scripts_reach_that_message_on_an_old_python_and_pass_a_later_unreal(plan):
    for path in SCRIPTS.glob("*.py"):
        ast.parse(path.read_text("utf-8"), feature_version=(3, 7))
    for version in ("5.10.0-1+++UE5", "6.0.0-0+UE6"):
        plan.check_version(version)


def test_nothing_is_imported_during_play(unreal, folder):
    unreal.level.is_playing = True
    run_script(folder)
    assert "Stop it" in unreal.errors[0] and unreal.imports == 0


def test_the_first_releases_export_imports_in_an_editor_that_holds_its_modules(unreal, put, tmp_path):
    sys.modules["gunfeel_plan"] = SimpleNamespace()
    put(FIRST_RELEASE, "fighter")
    run_script(tmp_path, SHARING)
    roll = sequence_of(unreal, "fighter", "roll")
    roll.values["enable_root_motion"] = True
    run_script(tmp_path)
    assert unreal.errors == [] and roll.values["enable_root_motion"]
    assert {path.removeprefix("/Game/Gunfeel/") for path in unreal.assets if "/Game" in path} == {
        *(f"fighter/A_fighter_{take}" for take in ("roll", "slash_1", "slash_2")),
        *("fighter/SK_fighter", "fighter/SK_fighter_Skeleton"),
        *(f"Notifies/{name}" for name in ("ANS_glow", "AN_cost", "ANS_hitbox", "AN_sound")),
    }


def test_guns_share_a_skeleton_only_when_asked_and_then_keep_it(unreal, folder, variants, put, tmp_path):
    put(folder, "cases")
    put(variants, "pistol", "apart")
    run_script(tmp_path)
    assert skeleton_of(unreal, "apart") is not skeleton_of(unreal, "cases")
    skeleton_of(unreal, "cases").virtual_bones.append("VB hand")
    put(folder, "cases", "carbine")
    put(folder, "swordsman")
    for script in (SHARING, "import_exports.py"):
        run_script(tmp_path, script)
        found = [skeleton_of(unreal, name).name for name in ("apart", "carbine", "swordsman")]
        assert found == ["SK_apart_Skeleton", "SK_cases_Skeleton", "SK_swordsman_Skeleton"]
        assert sequence_of(unreal, "carbine", "reload").values["skeleton"] is skeleton_of(unreal, "cases")
    assert unreal.errors + unreal.warnings == []


def test_a_bone_under_another_parent_keeps_a_gun_off_a_skeleton(unreal, folder, variants, put, tmp_path):
    put(folder, "cases")
    put(variants, "pistol")
    put(variants, "rehung")
    run_script(tmp_path, SHARING)
    assert {"Bolt", "Slide"} <= skeleton_of(unreal, "pistol").bones.keys()
    assert (skeleton_of(unreal, "rehung").name, unreal.errors) == ("SK_rehung_Skeleton", [])
    (warning,) = unreal.warnings
    assert "'Trigger' is under 'Magazine', and the skeleton's is under 'Body'" in warning
    put(variants, "rehung", "pistol")
    before = unreal.imports
    run_script(tmp_path)
    (error,) = unreal.errors
    assert "'Trigger' is under" in error and "also that of SK_cases" in error
    assert unreal.imports - before == 4  # of the other two


def test_a_reimport_with_another_root_is_refused(unreal, folder, variants, put, tmp_path):
    for source, name in ((folder, "odd"), (folder, "odd"), (variants, "standing")):
        assert unreal.errors == []
        put(source, name, "hero")
        run_script(tmp_path)
    assert "its root bone is" in unreal.errors[0] and "regenerate" in unreal.errors[0] and unreal.imports == 4


def test_the_bones_that_an_export_lists_are_those_of_its_fbx(plan, folder, variants):
    for path in (folder / "cases.fbx", folder / "traveller.fbx", variants / "standing.fbx"):
        assert plan.read_export(path.with_suffix(".unreal.json"))["bones"] == read_fbx(path)[0]


def test_going_between_one_clip_and_several_leaves_no_stale_sequence(unreal, variants, put, tmp_path):
    put(variants, "pistol", "shrinks")
    put(variants, "lone", "grows")
    run_script(tmp_path)
    before = set(unreal.assets)
    put(variants, "lone", "shrinks")
    put(variants, "pistol", "grows")
    run_script(tmp_path)
    (error,) = unreal.errors
    assert "Rename /Game/Gunfeel/grows/A_grows," in error and set(unreal.assets) == before


def test_a_variable_of_another_type_is_named_and_left(unreal, folder):
    run_script(folder)
    unreal.assets["/Game/Gunfeel/Notifies/ANS_hitbox"].generated.values["Param_box"] = 0.0
    run_script(folder)
    assert "A_cases_bolt_cycle: ANS_hitbox's Param_box cannot hold 'butt'" in unreal.warnings[0]


@functools.cache
def stub_of(version):
    return Stub(setting("GUNFEEL_UNREAL_STUBS") / version / "unreal/unreal.py")


@pytest.mark.engine
@pytest.mark.parametrize("version", ["0.2.1", "0.3"], ids=["Unreal 5.5", "Unreal 5.6"])
def test_each_use_of_unreal_is_in_its_stub(unreal, plan, put, tmp_path, version):
    stub = stub_of(version)
    sys.modules["unreal"] = Checked(stub, unreal)
    # A kept export, edited to take each path of the script, is quicker than new ones.
    data = json.loads((FIRST_RELEASE / "fighter.unreal.json").read_bytes())
    data["clips"][0] |= {"loop": True, "duration": 0.33, "root_motion": True}
    for clip in data["clips"][1:]:
        clip["rest"] = {"take": "slash_1", "time": 0.0}
    bones = read_fbx(FIRST_RELEASE / "fighter.fbx")[0]
    put(FIRST_RELEASE, "fighter", "old")
    put(FIRST_RELEASE, "fighter", "twin", **data | {"bones": bones})
    for change in ({"bones": bones}, {"sample_rate": 50}, {"bones": {"Other": None}}):
        put(FIRST_RELEASE, "fighter", **data | change)
        run_script(tmp_path, SHARING)
    assert len(unreal.errors) == 1
    # No branch hides a name: what the check did not meet is Python's, or the script's own.
    ours = [sys, Path, str, list, dict, plan, sys.modules["gunfeel_skeletons"], plan.Notify(*"abcde")]
    named = set(names_in((SCRIPTS / "import_exports.py").read_text("utf-8")))
    assert named - stub.seen - {name for each in ours for name in dir(each)} == set()


@pytest.mark.engine
@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("unreal.FbxFactory", "unreal.FBXFactory", "unreal has no FBXFactory"),
        (".import_asset_tasks", ".import_tasks", "AssetTools has no import_tasks"),
        ("recursive=recursive", "deep=recursive", "unexpected keyword argument 'deep'"),
        (
            "notify.track, notify.time, kind",
            "notify.time, notify.track, kind",
            "notify_track_name takes Name",
        ),
        ("AAT_NONE", "AAT_OFF", "AdditiveAnimationType has no AAT_OFF"),
        ("allow_frame_stripping", "allow_stripping", "no writable property allow_stripping"),
        ("allow_frame_stripping=False", "sequence_length=1.0", "no writable property sequence_length"),
        ("allow_frame_stripping=False", "allow_frame_stripping='no'", "takes bool"),
        ('"convert_scene"', '"convert_axes"', "no writable property convert_axes"),
        ('"data_model_interface"', '"model"', "AnimSequence has no property model"),
    ],
)
def test_the_check_against_the_stub_finds_a_mistake(unreal, put, tmp_path, right, wrong, message):
    sys.modules["unreal"] = Checked(stub_of("0.3"), unreal)
    put(FIRST_RELEASE, "fighter")
    script = tmp_path / "gunfeel_unreal/import_exports.py"
    script.write_text(script.read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(NotInStub, match=message):
        run_script(tmp_path)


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
    assert (clips["feel_peek"]["rest"], clips["reload"]["rest"]) == (clips["feel_bob"]["rest"], None)
    assert {clip["rest"]["time"] for clip in clips.values() if clip["rest"]} == {0}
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
    assert {row["StartedBy"] + row["When"] for row in rows if row["Kind"] == "opener"} == {""}
    times = [float(combo[column]) for column in ("BufferTime", "OpenTime", "CloseTime")]
    assert times == pytest.approx(
        [marks["earliest_exit"] - 0.2, marks["earliest_exit"], marks["latest_exit"]], abs=1e-6
    )


def test_no_cell_of_the_data_table_is_a_formula(plan, folder):
    rows = rows_of(folder / "odd.datatable.csv")
    assert {row["ToClip"] for row in rows} == {"___x", "步枪"} <= clips_of(plan, folder, "odd").keys()
    assert [
        cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@")) and cell != "-1"
    ] == []


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "asset": "", "sample_rate": 1, "clips": []}'])
def test_a_damaged_file_is_named(plan, tmp_path, text):
    (tmp_path / "gun.unreal.json").write_text(text)
    with pytest.raises(plan.ExportError, match=r"gun\.unreal\.json: .*Export it again"):
        plan.read_export(tmp_path / "gun.unreal.json")
