"""What a command refuses to write over."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from gunfeel.cli.main import main
from support.blender import SAMPLES, command


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def held():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("validate --junit a.blend B.BLEND", "a.blend: this is a model's name"),
        ("export --junit B.BLEND a.blend -o out", "B.BLEND: this is a model's name"),
        ("validate a.blend --fix -o new.blend --junit new.blend", "new.blend: this is a model's name"),
        ("validate a.blend --junit a.blend1", "a.blend1: this file is not a JUnit report"),
        ("validate a.blend --junit feel.yaml", "feel.yaml: this file is not a JUnit report"),
        ("report smg -o a.blend", "a.blend: this is a model's name"),
        ("report feel.yaml -o feel.yaml", "feel.yaml: this file is not an HTML page"),
        ("report smg -o NOTES", "NOTES: this file is not an HTML page"),
        ("demo -o mine", "rifle.blend: the demo would overwrite"),
        ("demo -o .", "burst.blend: the demo would overwrite"),
    ],
)
def test_an_output_over_another_file_is_refused_before_any_work(line, words, capsys):
    for name in ("a.blend", "B.BLEND", "a.blend1", "NOTES", "burst.blend", "mine/samples/rifle.blend"):
        write(name, "a week's work")
    write("feel.yaml", "extends: smg\n")
    before = held()
    assert main(line.split()) == 2 and words in capsys.readouterr().err
    assert held() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links and pipes")
def test_a_link_to_another_kind_and_a_pipe_stay():
    write("feel.yaml", "extends: smg\n")
    Path("link.html").symlink_to("feel.yaml")
    os.mkfifo("pipe.html")
    assert [main(["report", "smg", "-o", name]) for name in ("link.html", "pipe.html")] == [2, 2]
    assert Path("link.html").read_text() == "extends: smg\n" and Path("pipe.html").is_fifo()


@pytest.mark.slow
def test_two_inputs_of_one_name_are_noticed_across_runs():
    pytest.importorskip("bpy")

    def export(folder, *arguments):
        done = command("export", *arguments, "-o", "out", "--clips", "feel_peek", "--json", cwd=folder)
        (file,) = json.loads(done.stdout)["files"]
        return done.returncode, [finding["rule"] for finding in file["findings"]]

    for name in ("pistol", "sniper"):
        Path("first", name).mkdir(parents=True)
        shutil.copy(SAMPLES / f"{name}.blend", f"first/{name}/gun.blend")
    assert export("first", "pistol/gun.blend") == (0, [])
    shutil.copytree("first", "copy")
    before = held()
    assert export("first", "sniper/gun.blend") == export("copy", "sniper/gun.blend") == (2, ["name-taken"])
    assert held() == before
    assert export("copy", "sniper/gun.blend", "--force") == (0, [])
    assert export("copy", "sniper/gun.blend") == (0, [])
