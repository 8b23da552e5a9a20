"""validate, conform, bake, export and demo, each in a process of its own as CI runs them."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from support import guns, setups
from support.blender import SAMPLES, command, open_rig
from support.gltf import Gltf

RIFLE, BROKEN = SAMPLES / "rifle.blend", SAMPLES / "broken.blend"


def assert_refused(done, status, *words):
    assert done.returncode == status, done.stdout + done.stderr
    assert done.stderr.startswith("error: ") and done.stderr.count("\n") == 1, done.stderr
    assert all(word in done.stderr for word in words), done.stderr


@pytest.mark.slow
def test_validate_prints_one_json_document_and_writes_junit(tmp_path):
    done = command("validate", RIFLE, BROKEN, "--json", "--junit", tmp_path / "report.xml")
    sound, broken = json.loads(done.stdout)["files"]
    assert done.returncode == 1 and (sound["path"], sound["findings"]) == (str(RIFLE), [])
    assert all({"rule", "severity", "object", "bone", "message", "fix"} <= set(f) for f in broken["findings"])
    cases = ElementTree.parse(tmp_path / "report.xml").findall(".//testcase")
    assert [case.find("failure") is not None for case in cases] == [False, True]
    assert "missing-bone" in cases[1].find("failure").text


@pytest.mark.slow
def test_fix_writes_a_new_file_and_strict_fails_on_a_warning(tmp_path):
    guns.empty_scene()
    guns.spec_gun(Function_Muzzle=None).data.bones["HP_Root"].name = "hp_root"
    api.save_file(tmp_path / "gun.blend")
    before = (tmp_path / "gun.blend").read_bytes()
    assert (
        command("validate", tmp_path / "gun.blend", "--fix", "-o", tmp_path / "fixed.blend").returncode == 0
    )
    assert (tmp_path / "gun.blend").read_bytes() == before
    assert command("validate", tmp_path / "fixed.blend", "--strict").returncode == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fixed.blend", "gun.blend"]


@pytest.mark.slow
def test_conform_bake_and_export_pass_a_shared_profile_along(tmp_path):
    guns.empty_scene()
    guns.key_reload(guns.skinned_gun())
    api.save_file(tmp_path / "步枪 1.blend")
    (tmp_path / "studio.yaml").write_text("extends: smg\nfire: {rpm: 777}\n")
    picture = ("--up", "-Z", "--picture", "work/步枪.png")
    for line in (
        ("conform", "步枪 1.blend", "-o", "work/gun.blend", "--forward=-Y", "--length", "90cm", *picture),
        ("bake", "work/gun.blend", "-o", "work/gun.blend", "--profile", "studio.yaml", "--seed", "7"),
    ):
        assert command(*line, cwd=tmp_path).returncode == 0
    assert (tmp_path / "work/步枪.png").read_bytes().startswith(b"\x89PNG")
    moved = shutil.move(tmp_path, tmp_path.with_name(tmp_path.name + " moved"))
    assert command("export", moved / "work", "-o", moved / "out").returncode == 0
    manifest = json.loads((moved / "out/gun.gunfeel.json").read_text("utf-8"))
    assert (manifest["profile"]["fire"]["rpm"], manifest["rig"]["seed"]) == (777, 7)
    assert Gltf(moved / "out/gun.glb").worlds()["HP_Camera_Iron"].diagonal()[1:3] == pytest.approx(
        -1, abs=1e-3
    )
    take = SAMPLES.parent / "presets/takes/burst.yaml"
    done = command("simulate", "--profile", "smg", "--take", take, "--rig", moved / "out/gun.gunfeel.json")
    assert done.returncode == 0


@pytest.mark.slow
def test_two_runs_give_the_same_bytes(tmp_path):
    for seed in ("1", "2"):
        command(
            "export",
            SAMPLES / "rifle_arms.blend",
            "-o",
            tmp_path / seed,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / n).glob("rifle*")} for n in "12")
    assert first == second and {"rifle_arms.glb", "rifle_arms.gunfeel.json", "rifle_arms.events.csv"} == set(
        first
    )


@pytest.mark.slow
def test_unreadable_files_are_each_named_and_the_rest_go_on(tmp_path):
    guns.empty_scene()
    guns.spec_gun()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "good.blend"), compress=False)
    whole = (tmp_path / "good.blend").read_bytes()
    api.export(api.find_rig(), tmp_path / "first", "gun")
    contents = {
        "empty.blend": (b"", "empty"),
        "cut.blend": (whole[: len(whole) // 2], "cut short"),
        "cut_compressed.blend": (RIFLE.read_bytes()[:9000], "cut short"),
        "new.blend": (gzip.compress(b"BLENDER17-01v0903" + whole[17:]), "Blender 9.3"),
        "text.blend": (b"hello", "not a Blender file"),
        "lfs.glb": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        "cut.glb": ((tmp_path / "first/gun.glb").read_bytes()[:3000], "cut short"),
        "odd.gltf": (b'{"asset": {"version": "2.0"}, "nodes": [{"mesh": 3}]}', "cannot read"),
        "junk.fbx": (b"Kaydara FBX Binary  \0\x1a\0" + b"\xff" * 99, "cannot read"),
    }
    for name, (content, _) in contents.items():
        (tmp_path / name).write_bytes(content)
    done = command("export", tmp_path, tmp_path / "missing.blend", "-o", tmp_path / "out")
    errors = [line for line in done.stderr.splitlines() if line.startswith("error: ")]
    assert done.returncode == 2 and len(errors) == len(contents) + 1 and "Traceback" not in done.stderr
    for name, (_, words) in (contents | {"missing.blend": (b"", "No such file")}).items():
        assert any(f"{name}: " in line and words in line for line in errors), (name, errors)
    assert {path.name.split(".")[0] for path in (tmp_path / "out").glob("[!.]*")} == {"good"}


@pytest.mark.slow
def test_no_gun_and_two_guns_exit_1_and_write_nothing(tmp_path):
    guns.empty_scene()
    api.save_file(tmp_path / "none.blend")
    guns.skinned_gun(name="A")
    guns.skinned_gun(name="B").location.x = 3
    api.save_file(tmp_path / "two.blend")
    out = tmp_path / "out/gun.blend"
    assert_refused(command("conform", tmp_path / "none.blend", "-o", out), 1, "none.blend", "no gun")
    assert_refused(command("conform", tmp_path / "two.blend", "-o", out), 1, "two.blend", "'A' and 'B'")
    assert not out.parent.exists()
    assert command("conform", tmp_path / "two.blend", "-o", out, "--object", "B").returncode == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (("export", RIFLE, "-o", "out", "--profile", "key.yaml"), ("key.yaml, line 2", "'sway'")),
        (("bake", RIFLE, "-o", "out.blend", "--profile", "nan.yaml"), ("nan.yaml, line 1", "peek.angle")),
        (("bake", RIFLE, "-o", "out.blend", "--profile", "rifel"), ("'rifle'",)),
        (("bake", RIFLE, "-o", "out.blend", "--over", "reload"), ("--take",)),
        (("export", RIFLE, "-o", "key.yaml/out"), ("key.yaml is a file",)),
        (("export", RIFLE, "-o", "out", "--without", "arm"), ("'arms'",)),
        (("conform", RIFLE, "-o", "out.glb"), (".blend",)),
        (("conform", RIFLE, "-o", "key.yaml/out.blend"), ("cannot write",)),
        (("conform", RIFLE, "-o", "out.blend", "--forward", "up"), ("+X",)),
        (("conform", RIFLE, "-o", "out.blend", "--forward", "-Y", "--up", "-Y"), ("across the barrel",)),
        (("conform", RIFLE, "-o", "out.blend", "--picture", "out.blend"), (".png",)),
        (("conform", RIFLE, "-o", "out.blend", "--length", "nan"), ("--length",)),
        (("validate", RIFLE, "--fix"), ("-o",)),
    ],
)
def test_wrong_usage_exits_2_with_one_message_and_no_output(line, words, tmp_path):
    (tmp_path / "key.yaml").write_text("extends: rifle\nswya: {weight: 1}\n")
    (tmp_path / "nan.yaml").write_text("peek: {angle: .nan}\n")
    assert_refused(command(*line, cwd=tmp_path), 2, *words)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.slow
def test_an_export_never_overwrites_its_input(tmp_path):
    api.export(open_rig(SAMPLES / "swordsman.blend"), tmp_path, "hero")
    before = (tmp_path / "hero.glb").read_bytes()
    done = command("export", tmp_path / "hero.glb", "-o", tmp_path)
    assert done.returncode == 2 and "overwrite" in done.stderr
    assert (tmp_path / "hero.glb").read_bytes() == before


@pytest.mark.slow
def test_the_demo_says_what_to_open_and_it_is_there(tmp_path):
    done = command("demo", cwd=tmp_path)
    named = [line.strip() for line in done.stdout.splitlines() if line.startswith("  gunfeel-demo")]
    assert (
        done.returncode == 0 and len(named) >= 4 and all((tmp_path / path).stat().st_size for path in named)
    )
    assert open_rig(tmp_path / "gunfeel-demo/burst.blend").main.animation_data.action.name == "feel_burst"


@pytest.mark.parametrize(("version", "words"), [((3, 12), "Python 3.11"), ((3, 11), "pip install")])
def test_without_bpy_the_command_says_what_to_install(version, words):
    script = (
        "import sys, numpy.typing; from gunfeel.cli import blender, main; import importlib.util as util;"
        f"util.find_spec = lambda name: None; sys.version_info = {version};"
        "sys.exit(main.main(['demo']))"
    )
    assert_refused(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True), 2, words)


@pytest.mark.skipif(bpy.app.version < (4, 5), reason="bpy 4.2 can crash as Python exits")
def test_a_script_that_fails_ends_with_status_1():
    script = f"from gunfeel import api; api.open_file({str(RIFLE)!r}); api.find_rig().clip('nothing')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "There is no clip" in done.stderr


@pytest.mark.slow
def test_validate_and_export_report_a_difference_that_only_a_thorough_check_sees(tmp_path):
    gun = setups.gun_with_clips()
    array = setups.prop("Belt", gun).modifiers.new("Array", "ARRAY")
    setups.drive(array, "count", -1, "2 if 3.2 < frame < 3.6 else 1")
    api.save_file(source := tmp_path / "gun.blend")
    assert command("validate", source, "--strict").returncode == 0
    for line in (("validate",), ("export", "-o", tmp_path / "out")):
        done = command(*line, source, "--strict", "--thorough")
        assert done.returncode == 1 and "[export-differs] Belt" in done.stdout
