"""Which files an export writes for an engine, and what it leaves alone."""

import hashlib
import json
import os
import subprocess
import sys

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.export.run import export
from gunfeel.core.errors import InputError
from gunfeel.core.export.options import ENGINES, ExportOptions
from support.blender import SAMPLES, open_sample
from support.engine_assets import exported, odd_character


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize(
    ("engine", "formats", "models"),
    [("", (), {"glb"}), ("", ("fbx",), {"fbx"}), ("unity", (), {"fbx"}), ("three", ("fbx",), {"glb", "fbx"})],
)
def test_the_manifest_has_a_digest_of_each_model(tmp_path, engine, formats, models):
    exported("odd", tmp_path, engine, formats)
    files = {
        path.suffix[1:]: path.read_bytes() for path in tmp_path.iterdir() if path.suffix in (".glb", ".fbx")
    }
    digests = {suffix: hashlib.sha256(content).hexdigest() for suffix, content in files.items()}
    assert files.keys() == models
    assert json.loads((tmp_path / "odd.gunfeel.json").read_bytes())["sha256"] == digests


@pytest.mark.parametrize(
    ("engine", "formats", "suffixes"),
    [
        ("NONE", {"FBX"}, {"fbx"}),
        ("GODOT", set(), {"glb", "glb.import", "events.csv.import", "combos.csv.import", "moves.csv.import"}),
        ("THREE", set(), {"glb", "three.html"}),
        ("UNITY", {"GLB"}, {"glb", "fbx", "unity.json"}),
        ("UNREAL", set(), {"fbx", "unreal.json", "datatable.csv"}),
    ],
)
def test_the_panel_chooses_the_engine_and_formats(addon, tmp_path, engine, formats, suffixes):
    odd_character()
    settings = bpy.context.scene.gunfeel
    settings.export_folder, settings.export_name = str(tmp_path), "odd"
    settings.export_engine, settings.export_formats = engine, formats
    assert bpy.ops.gunfeel.export() == {"FINISHED"}
    found = {path.name.removeprefix("odd.") for path in tmp_path.glob("odd.*")}
    assert found == suffixes | {"gunfeel.json", "events.csv", "combos.csv", "moves.csv"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_second_export_has_the_same_bytes_and_touches_no_importer(tmp_path, engine):
    report = exported("odd", tmp_path, engine)
    before = contents(tmp_path)
    shared = [tmp_path / name for name in before if tmp_path / name not in report.written]
    for path in shared:
        os.utime(path, (1000, 1000))
    shared.sort(key=lambda path: path.name != "LICENSE.txt")
    shared[0].write_text("an older version")
    exported("odd", tmp_path, engine)
    assert contents(tmp_path) == before
    assert {path.stat().st_mtime for path in shared[1:]} == {1000}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_name_stays_inside_the_folder_and_stays_text(addon, tmp_path, engine):
    report = export(odd_character(), tmp_path / "out", "../a&b #步枪$x", ExportOptions(engine=engine))
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert {path.parent for path in report.written} == {tmp_path / "out"}
    if engine == "three":
        page = report.written[-1].read_text("utf-8")
        assert "<h1>_a&amp;b #步枪$x</h1>" in page and '"_a%26b%20%23%E6%AD%A5%E6%9E%AA%24x.glb"' in page


def test_nothing_is_written_if_the_importer_cannot_be(addon, tmp_path):
    (tmp_path / "addons").write_text("in the way")
    with pytest.raises(InputError, match="a file stands where its folder should be"):
        export(odd_character(), tmp_path, "odd", ExportOptions(engine="godot"))
    assert list(contents(tmp_path)) == ["addons"]


def test_godots_settings_keep_what_is_the_users(tmp_path):
    (tmp_path / "project.godot").write_text("mine")
    settings = tmp_path / "art/odd.glb.import"
    settings.parent.mkdir()
    own = '[remap]\r\nimporter="scene"\r\nuid="uid://a"\r\n[params]\r\nmeshes/generate_lods=false\r\n'
    settings.write_bytes(f'{own}animation/import=true\r\nimport_script/path="res://mine.gd"'.encode())
    report = exported("odd", settings.parent, "godot")
    text = settings.read_bytes().decode()
    assert text.startswith(f'{own}animation/import=false\r\nimport_script/path="res://mine.gd"\n')
    assert any("res://mine.gd" in note for note in report.notes)
    assert (tmp_path / "project.godot").read_text() == "mine"
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("addons")] == ["addons"]


@pytest.mark.slow
def test_exports_at_once_share_a_folder_and_match_one_in_this_process(addon, tmp_path):
    line = [
        sys.executable,
        "-m",
        "gunfeel",
        "export",
        "-o",
        tmp_path / "both",
        "--engine",
        "godot",
        "--format",
        "fbx",
    ]
    names = ("pistol", "swordsman")
    running = [
        subprocess.Popen([*line, SAMPLES / f"{name}.blend"], stdout=subprocess.DEVNULL) for name in names
    ]
    assert [process.wait(200) for process in running] == [0, 0]
    for name in names:
        export(open_sample(name), tmp_path / "each", name, ExportOptions(engine="godot", formats=("fbx",)))
    both, each = ({k: v for k, v in contents(tmp_path / f).items() if k[0] != "."} for f in ("both", "each"))
    assert both == each and "addons/gunfeel/import.gd" in both
