"""Crashes, hangs, signals and a full disk. tests/core/test_files.py has a kill between any two renames."""

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from gunfeel.cli.pool import run_tasks
from gunfeel.cli.worker import Task
from gunfeel.core.errors import GunfeelError
from support import faults
from support.blender import SAMPLES, command

pytestmark = [
    pytest.mark.skipif(not importlib.util.find_spec("bpy"), reason="bpy is not installed"),
    pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and Linux's signals"),
]


@pytest.mark.slow
def test_a_crash_a_hang_and_a_bug_each_fail_alone(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(faults.__file__).parents[1]), prepend=os.pathsep)
    names = ("crash", "a", "hang", "bug", "b", "c")
    done = {o.path.name: o for o in run_tasks([Task(Path(name), faults.as_named) for name in names], 2, 2)}
    failures = {name: (o.findings[0].rule, str(o.failure)) for name, o in done.items() if o.status()}
    assert done.keys() == set(names) and failures.keys() == {"crash", "hang", "bug"}
    assert failures["crash"][0] == "crashed" and "Segmentation fault" in failures["crash"][1]
    assert failures["hang"] == (
        "timed-out",
        "hang: it was stopped after 2 s. If it needs longer, raise --timeout.",
    )
    assert "KeyError: 'lost'" in failures["bug"][1]
    assert not any(is_running(done[name].notes[0]) for name in "abc")


def test_a_blender_that_cannot_start_stops_the_batch_and_blames_no_file(monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(GunfeelError, match=r"Blender did not start \(exit status 1\)"):
        list(run_tasks([Task(Path("a"), faults.as_named)], 1, 60))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def opened_by_a_reader(pipe):
    try:
        return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return None


@pytest.mark.mostly_slow
@pytest.mark.parametrize("how", ["Ctrl-C", "cancel", "kill"])
def test_no_worker_outlives_its_batch(how, tmp_path):
    os.mkfifo(tmp_path / "slow.blend")  # reading it lasts until this test closes it
    (tmp_path / "scratch").mkdir()
    batch = subprocess.Popen(
        [
            sys.executable,
            "-m",
            "gunfeel",
            "export",
            "slow.blend",
            SAMPLES / "pistol.blend",
            "-o",
            "out",
            "-j1",
        ],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    with os.fdopen(wait_for(lambda: opened_by_a_reader(tmp_path / "slow.blend")), "wb"):
        (worker,) = Path(f"/proc/{batch.pid}/task/{batch.pid}/children").read_text().split()
        if how == "Ctrl-C":
            os.killpg(batch.pid, signal.SIGINT)
        else:
            batch.send_signal(signal.SIGTERM if how == "cancel" else signal.SIGKILL)
        said = batch.communicate(timeout=60)[1]
        if how != "kill":
            assert (batch.returncode, said) == (130, b"Stopped.\n") and not is_running(worker)
            assert not list((tmp_path / "scratch").iterdir())
    wait_for(lambda: not is_running(worker))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("line", ["bake", "validate --fix"])
def test_a_short_write_leaves_the_blend_whole(line, tmp_path):
    gun = Path(shutil.copy(SAMPLES / "pistol.blend", tmp_path))
    script = f"""ulimit -f 100; trap '' XFSZ; "$0" -B -m gunfeel {line} "$1" -o "$1" """
    done = subprocess.run(["sh", "-c", script, sys.executable, gun], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "pistol.blend: cannot write it" in done.stderr
    assert gun.read_bytes() == (SAMPLES / "pistol.blend").read_bytes() and list(tmp_path.iterdir()) == [gun]


@pytest.mark.slow
def test_a_full_disk_leaves_the_last_export_whole(tmp_path):
    """On a real file system of 1 MB, which only this test's processes can see."""
    mount = "mount -t tmpfs -o size=1m none out"
    (tmp_path / "out").mkdir()
    if (
        not shutil.which("unshare")
        or subprocess.run(["unshare", "-rm", *mount.split()], cwd=tmp_path).returncode
    ):
        pytest.skip("this system does not let a user mount a file system")
    assert command("export", SAMPLES / "pistol.blend", "-o", tmp_path / "before").returncode == 0
    script = f"""{mount} && cp -r before/. out && head -c 60000 /dev/zero >out/room
        cat /dev/zero >out/ballast 2>/dev/null; rm out/room
        "$0" -m gunfeel export "$1" -o out --seed 5; status=$?
        rm out/ballast; diff -r before out && exit $status"""
    line = ["unshare", "-rm", "sh", "-c", script, sys.executable, SAMPLES / "pistol.blend"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "pistol.glb: cannot write it (No space left on device)" in done.stderr
