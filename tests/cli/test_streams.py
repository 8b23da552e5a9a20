"""Commands whose output goes to a console, a pipe, a pipe that nobody reads, or nowhere."""

import os
import subprocess
import sys

import pytest

bpy = pytest.importorskip("bpy")

from gunfeel.addon.blender.state import refresh_context
from support import guns
from support.blender import SAMPLES, command
from support.gltf import Gltf

GUNFEEL = [sys.executable, "-m", "gunfeel"]
WITH_BLENDER_LOADED = [sys.executable, "-c", "import bpy; from gunfeel.cli.main import run; run()"]
PISTOL, TAKE = SAMPLES / "pistol.blend", SAMPLES.parent / "presets/takes/burst.yaml"


def test_an_fbx_whose_importer_prints_is_conformed_and_named_in_chinese(tmp_path):
    guns.empty_scene()
    guns.skinned_gun()
    refresh_context()
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "步枪.fbx"))
    done = command("conform", "步枪.fbx", "-o", "步枪.blend", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("Wrote 步枪.blend.\n") and "FBX version" not in done.stdout


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    line = [*GUNFEEL, "simulate", "--profile", "smg", "--take", "连发.yaml"]
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "连发.yaml".encode() in subprocess.run(line, cwd=tmp_path, env=western, capture_output=True).stderr


@pytest.mark.parametrize("program", [GUNFEEL, WITH_BLENDER_LOADED], ids=["alone", "as under blender -c"])
@pytest.mark.slow
def test_a_batch_passes_with_its_output_thrown_away(program):
    nowhere = subprocess.DEVNULL
    assert subprocess.run([*program, "validate", PISTOL], stdout=nowhere, stderr=nowhere).returncode == 0


def status_with_no_reader(folder, *arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        return subprocess.run([*GUNFEEL, *arguments], cwd=folder, stdout=pipe, stderr=pipe).returncode


def test_a_reader_that_has_left_is_no_failure(tmp_path):
    assert status_with_no_reader(tmp_path, "simulate", "--profile", "smg", "--take", TAKE, "--json") == 0
    assert status_with_no_reader(tmp_path, "--help") == 0


def test_a_reader_that_has_left_neither_stops_a_batch_nor_hides_its_failure(tmp_path):
    line = ("export", "missing.blend", PISTOL, "-j1", "-o", "out", "--junit", "report.xml")
    assert status_with_no_reader(tmp_path, *line) == 2
    assert Gltf(tmp_path / "out/pistol.glb").animations and (tmp_path / "report.xml").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_that_a_full_disk_refuses_is_a_failure():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        line = [*GUNFEEL, "simulate", "--profile", "smg", "--take", TAKE]
        done = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "the disk has room" in done.stderr
