"""What is, and is not, another input under an export's name."""

import shutil
from pathlib import Path

import pytest
from gunfeel.core.export.sources import note_source, other_source


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


@pytest.fixture(autouse=True)
def exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("game/out/gun.gunfeel.json", "{}")
    note_source(Path("game/out"), "gun", put("game/smg/gun.blend", "smg"))


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_project_that_was_moved_or_copied_and_then_edited(carry):
    carry("game", "new")
    assert other_source(Path("new/out"), "gun", put("new/smg/gun.blend", "edited")) is None
    assert other_source(Path("new/out"), "gun", put("new/gun.fbx", "rifle")).samefile("new/smg/gun.blend")


def test_a_folder_of_exports_that_was_moved_alone():
    shutil.move("game/out", "out")
    assert other_source(Path("out"), "gun", put("game/smg/gun.blend", "edited")) is None
    assert other_source(Path("out"), "gun", put("gun.blend", "rifle")).samefile("game/smg/gun.blend")


def test_a_second_clone_exports_to_the_same_folder():
    assert other_source(Path("game/out"), "gun", put("clone/smg/gun.blend", "smg")) is None


@pytest.mark.parametrize("gone", ["game/smg/gun.blend", "game/out/gun.gunfeel.json"])
def test_the_name_is_free_once_the_input_or_its_export_is_gone(gone):
    Path(gone).unlink()
    assert other_source(Path("game/out"), "gun", put("gun.blend", "rifle")) is None


@pytest.mark.parametrize("text", ["", "[]", '{"places": [1]}', '{"places": ["\\u0000"]}'])
def test_a_damaged_note_stops_nothing(text):
    put("game/out/.gunfeel/gun.source", text)
    assert other_source(Path("game/out"), "gun", put("gun.blend", "rifle")) is None
