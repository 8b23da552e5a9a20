"""Paths, open files and worker processes as Windows has them. `.ci/windows` runs these under Wine."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from gunfeel.cli.pool import run_tasks
from gunfeel.cli.worker import Task
from support import faults
from support.blender import SAMPLES, command
from support.gltf import Gltf

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")


@pytest.fixture
def workers_find_faults(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(faults.__file__).parents[1]), prepend=os.pathsep)


def test_a_batch_takes_globs_backslashes_and_another_drive_and_skips_what_has_not_changed(tmp_path):
    (tmp_path / "武器 库").mkdir()
    shutil.copy(SAMPLES / "pistol.blend", tmp_path / "武器 库/手枪.BLEND")
    line = (
        "export",
        r"武器 库\*.blend",
        SAMPLES / "rifle.blend",
        "-o",
        r"导出\new",
        "-j2",
        "--engine",
        "godot",
    )
    first = command(*line, cwd=tmp_path)
    assert (first.returncode, first.stderr) == (0, "") and first.stdout.endswith(": 2 exported.\n")
    assert r"武器 库\手枪.BLEND" in first.stdout
    for name in ("手枪", "rifle"):
        assert "feel_peek" in Gltf(tmp_path / f"导出/new/{name}.glb").animations
    again = json.loads(command(*line, "--json", cwd=tmp_path).stdout)
    assert [file["unchanged"] for file in again["files"]] == [True, True]


def test_a_model_that_another_program_has_open_leaves_the_last_export_whole(tmp_path):
    line = ("export", SAMPLES / "pistol.blend", "-o", tmp_path, "--clips", "feel_jitter*")
    assert command(*line).returncode == 0
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*") if path.is_file()}
    with (tmp_path / "pistol.glb").open("rb"):
        done = command(*line, "--seed", "5")
    assert done.returncode == 2 and "Close any program that has it open" in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*") if path.is_file()} == before


def test_a_crash_and_a_hang_each_fail_alone(workers_find_faults):
    tasks = [Task(Path(name), faults.as_named) for name in ("crash", "hang", "sound")]
    rules = {done.path.name: [finding.rule for finding in done.findings] for done in run_tasks(tasks, 2, 5)}
    assert rules == {"crash": ["crashed"], "hang": ["timed-out"], "sound": []}


def test_a_worker_that_hangs_after_its_batch_was_killed_ends_itself(workers_find_faults):
    request = pickle.dumps((Task(Path("hang"), faults.as_named), 1))
    line = [sys.executable, "-m", "gunfeel", "--worker"]
    done = subprocess.run(line, input=request, capture_output=True, timeout=120)
    assert done.returncode == 1 and done.stdout.count(b"gunfeel reply") == 1
