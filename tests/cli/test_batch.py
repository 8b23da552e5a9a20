"""Batches through real worker processes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel import api
from gunfeel.addon.blender.state import refresh_context
from gunfeel.addon.files.dependencies import files_used
from gunfeel.cli import blender
from gunfeel.cli.records import Records
from gunfeel.core.export.outcome import Outcome
from support import guns
from support.blender import SAMPLES, command, real_rig
from support.gltf import Gltf
from support.window import installed


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def skipped(done):
    files = json.loads(done.stdout.splitlines()[-1])["files"]  # Blender may warn before it runs a command
    return {Path(file["path"]).as_posix() for file in files if file["unchanged"]}


def save_gun(path, profile="rifle", texture=None, library=None):
    guns.empty_scene()
    gun = guns.spec_gun(Function_Muzzle=None)
    gun.gunfeel.profile = str(profile)
    if texture:
        bpy.data.images.load(str(texture)).use_fake_user = True
    if library:
        with bpy.data.libraries.load(str(library), link=True) as (_, linked):
            linked.meshes = ["Prop"]
        bpy.context.scene["prop"] = linked.meshes[0]
    api.save_file(path)


def save_library(path, texture):
    guns.empty_scene()
    mesh = bpy.data.meshes.new("Prop")
    mesh["image"], mesh.use_fake_user = bpy.data.images.load(str(texture)), True
    api.save_file(path)


@pytest.mark.slow
def test_a_project_exports_again_only_what_has_changed(tmp_path):
    def export(*options):
        return command("export", "--json", *options, cwd=tmp_path)

    (tmp_path / "gunfeel.yaml").write_text(
        "files: '**'\nexclude: props.blend\noutput: out\nengine: three\nclips: feel_peek\n"
    )
    (tmp_path / "studio.yaml").write_text("extends: smg\n")
    (tmp_path / "light.yaml").write_text("extends: studio.yaml\n")
    for name in ("wood.png", "steel.png"):
        shutil.copy(SAMPLES.parent / "docs/images/recoil-pattern.png", tmp_path / name)
    save_library(tmp_path / "props.blend", tmp_path / "steel.png")
    save_gun(tmp_path / "guns/a/gun.blend", profile=tmp_path / "light.yaml")
    save_gun(tmp_path / "guns/b/gun.blend", texture=tmp_path / "wood.png")
    save_gun(tmp_path / "guns/linked.blend", library=tmp_path / "props.blend")
    markup = "_script_" if os.name == "nt" else "<script>"  # Windows has no such name
    for name in ("=1+1", markup, "步枪"):
        save_gun(tmp_path / f"guns/{name}.blend")
    first = export("--jobs", "2")
    assert first.returncode == 0 and "6 files in" in first.stderr and "6 exported." in first.stderr
    before = contents(tmp_path / "out")
    models = {name.removesuffix(".glb") for name in before if name.endswith(".glb")}
    assert models == {"a_gun", "b_gun", "linked", "=1+1", "_script_", "步枪"}

    # A checkout renews every date. A warning is remembered, and Blender is not there to be loaded.
    for path in tmp_path.rglob("*"):
        os.utime(path)
    no_blender = "import sys, subprocess; subprocess.Popen = None; from gunfeel.cli.main import main; "
    no_blender += "print(main(['export', '--strict']), 'bpy' in sys.modules)"
    again = subprocess.run([sys.executable, "-c", no_blender], cwd=tmp_path, capture_output=True, text=True)
    assert again.stdout.count("unchanged, 1 warning") == 6 and again.stdout.endswith("1 False\n")

    (tmp_path / "studio.yaml").write_text("extends: smg\nfire: {rpm: 777}\n")
    for name in ("wood.png", "steel.png", "out/步枪.glb"):
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes() + b"\0")
    (tmp_path / "out/=1+1.events.csv").unlink()
    assert skipped(export("--jobs", "1")) == {f"guns/{markup}.blend"}
    after = contents(tmp_path / "out")
    assert json.loads(after["a_gun.gunfeel.json"])["profile"]["fire"]["rpm"] == 777
    assert {name for name in before if before[name] != after[name]} <= {"a_gun.gunfeel.json", "a_gun.glb"}

    assert skipped(export("--exclude", "guns/*.blend", "--exclude", "guns/a")) == {"guns/b/gun.blend"}
    assert skipped(export("--shard", "3/6")) == {"guns/a/gun.blend"}
    for option in ("--force", "--seed=3"):
        (file,) = json.loads(export("guns/b/gun.blend", option).stdout)["files"]
        assert Path(file["written"][0]).name == "b_gun.glb"


@pytest.mark.parametrize(
    "change",
    ["nothing", "source", "library", "arrival", "importer", "record", "blender", "gunfeel", "in work"],
)
def test_what_makes_a_record_stale(change, tmp_path, monkeypatch):
    source, library, missing, model, importer, code = (
        tmp_path / name for name in ("a.blend", "b.blend", "c.png", "a.glb", "import.gd", "core/feel.py")
    )
    code.parent.mkdir()
    for path in (source, library, model, importer, code):
        path.write_text("1")
    monkeypatch.setattr("gunfeel.cli.records._PACKAGE", tmp_path)
    outcome = Outcome(
        source,
        written=[model],
        shared=[importer],
        read={source, library, missing},
        seconds=9 * (change == "in work"),
    )
    Records(tmp_path, "options").keep(outcome, "a")
    edited = {"source": source, "library": library, "arrival": missing, "importer": importer, "gunfeel": code}
    if path := (edited | {"record": tmp_path / ".gunfeel/a.record"}).get(change):
        path.write_text("2")
    if change == "blender":
        monkeypatch.setattr("importlib.metadata.version", lambda name: "9.0.0")
    assert bool(Records(tmp_path, "options").recall(source, "a")) == (change == "nothing")


def test_blenders_version_is_known_without_asking_it():
    assert blender.version().startswith(".".join(map(str, bpy.app.version)))


def test_a_gltfs_buffers_and_every_tile_of_a_texture_count(tmp_path):
    guns.empty_scene()
    guns.skinned_gun()
    refresh_context()
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "步枪 1.gltf"), export_format="GLTF_SEPARATE")
    api.open_file(tmp_path / "步枪 1.gltf")
    image = bpy.data.images.new("skin", 1, 1, tiled=True)
    image.filepath_raw = str(tmp_path / "skin.<UDIM>.png")
    (tmp_path / "skin.1002.png").touch()
    assert {"步枪 1.bin", "skin.1002.png"} <= {path.name for path in files_used(tmp_path / "步枪 1.gltf")}


@pytest.mark.slow
def test_a_terminal_gets_a_bar_and_ci_gets_annotations_and_a_summary(tmp_path):
    pty = pytest.importorskip("pty")
    save_gun(tmp_path / "good.blend")
    (tmp_path / "50%,\n::a<b>.blend").write_text("junk")
    ours, theirs = pty.openpty()
    line = [sys.executable, "-m", "gunfeel", "validate", ".", "-j1", "--github", "--junit", "r.xml"]
    environment = os.environ | {"TERM": "xterm", "GITHUB_WORKSPACE": str(tmp_path)}
    done = subprocess.run(
        line, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=theirs, text=True
    )
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours), os.close(theirs)
    assert "[##########----------] 1/2" in shown and shown.endswith(" \r") and "#" not in done.stdout
    error, warning = (line for line in done.stdout.splitlines() if line.lstrip().startswith("::"))
    assert error.startswith("::error file=50%25%2C%0A%3A%3Aa<b>.blend,title=gunfeel%3A unreadable-file::")
    assert warning.startswith("::warning file=good.blend,title=gunfeel%3A no-muzzle::")
    assert done.stdout.endswith(": 1 passed, 1 failed:\n  50%,\\n::a<b>.blend: unreadable-file\n")
    case = ElementTree.parse(tmp_path / "r.xml").find(".//error/..")
    assert done.returncode == 2 and case.get("name") == "50%,\n::a<b>.blend" and float(case.get("time")) >= 0


@pytest.mark.window
def test_workers_under_blender_dash_c(tmp_path):
    for name in "ab":
        save_gun(tmp_path / f"{name}.blend")
    os.mkfifo(tmp_path / "hangs.blend")
    line = ["blender", "-c", "gunfeel", "export", ".", "-o", "out", "-j2", "--timeout", "20", "--json"]
    first = subprocess.run(line, cwd=tmp_path, env=installed(), capture_output=True, text=True)
    assert first.returncode == 2 and "2 exported, 1 failed:\n  hangs.blend: timed-out" in first.stderr
    (tmp_path / "hangs.blend").unlink()
    again = subprocess.run(line, cwd=tmp_path, env=installed(), capture_output=True, text=True)
    assert again.returncode == 0 and skipped(again) == {"a.blend", "b.blend"}


@pytest.mark.slow
@pytest.mark.real_rigs
def test_an_arsenal_with_one_corrupt_file_exports_the_rest_and_names_it(tmp_path):
    real_guns = (
        *("quaternius_pistol.blend", "quaternius_rifle.blend", "quaternius_shotgun.fbx"),
        *("jtoastie_akm_arms.glb", "dojo_sniper_objects.gltf"),
    )
    for path in map(real_rig, real_guns):
        api.open_file(path)
        api.conform(api.find_rig(), length=0.8)
        api.save_file(tmp_path / f"{path.stem}.blend")
    sound = [SAMPLES / f"{name}.blend" for name in ("rifle", "pistol", "sniper", "rifle_arms", "swordsman")]
    others = [real_rig("kaykit_knight.glb"), *sound]
    wanted = {path.stem for path in (*tmp_path.iterdir(), *others)}
    (tmp_path / "nailgun.blend").write_bytes(sound[0].read_bytes()[:20_000])
    done = command("export", ".", *others, "-o", "out", "--jobs", "2", cwd=tmp_path)
    assert done.returncode == 2 and done.stderr.startswith("error: nailgun.blend: ")
    assert done.stdout.endswith(": 11 exported, 1 failed:\n  nailgun.blend: unreadable-file\n")
    assert {path.stem for path in (tmp_path / "out").glob("*.glb")} == wanted
    for name in wanted:
        clips = json.loads((tmp_path / f"out/{name}.gunfeel.json").read_bytes())["clips"]
        assert clips and {clip["name"] for clip in clips} == set(
            Gltf(tmp_path / f"out/{name}.glb").animations
        )
