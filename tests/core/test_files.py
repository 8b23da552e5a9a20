import contextlib
import itertools
import time
from pathlib import Path

import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.files import (
    remove_abandoned,
    replacing,
    safe_file_name,
    write_files,
    write_shared,
    write_together,
)


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("a/b\\c:d", "a_b_c_d"),
        ("..", "unnamed"),
        ("a\udcb2", "a_"),
        ("NUL.txt", "_NUL.txt"),
        ("步枪. ", "步枪"),
    ],
)
def test_a_name_becomes_one_safe_file_name(name, safe):
    assert safe_file_name(name) == safe


def test_files_are_written_with_their_folders(tmp_path):
    write_files({tmp_path / "new" / "a": b"1", tmp_path / "new" / "b": b"2"})
    assert {path.name: path.read_bytes() for path in (tmp_path / "new").iterdir()} == {"a": b"1", "b": b"2"}


@pytest.mark.parametrize(("second", "message"), [("old/inside", "a file stands"), ("", "is a folder")])
def test_if_one_file_cannot_be_written_none_is(tmp_path, second, message):
    (tmp_path / "old").write_bytes(b"kept")
    with pytest.raises(InputError, match=message):
        write_files({tmp_path / "old": b"lost", tmp_path / second: b""})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"kept"}


def test_a_failure_while_writing_leaves_the_old_file(tmp_path):
    (tmp_path / "old").write_bytes(b"kept")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "old") as temporary:
        temporary.write_bytes(b"half")
        raise KeyboardInterrupt
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"kept"}


OLD = {"a.glb": b"old", "a.fbx": b"old", "a.json": b"old", "a.stale": b"old"}
NEW = {"a.glb": b"new", "a.fbx": b"new", "a.json": b"new", "a.csv": b"new"}
STEPS = 7  # two models leave, and five files change


def held(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


def replace_the_export(folder, monkeypatch, after_each_step):
    """`after_each_step` gets the number of every rename and removal that has been done."""
    write_files({folder / name: content for name, content in OLD.items()})
    steps = itertools.count(1)

    def watched(real):
        def step(path, *arguments, **options):
            real(path, *arguments, **options)
            after_each_step(next(steps))

        return step

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))
    write_together({folder / name: NEW.get(name) for name in OLD | NEW}, [folder / "a.glb", folder / "a.fbx"])


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), PermissionError(13, "in use")])
@pytest.mark.parametrize("failing", range(1, STEPS + 2))
def test_a_model_never_stands_beside_another_exports_files(tmp_path, monkeypatch, failing, fault):
    """What is on the disk after a step is what a kill at that moment would leave, in the undoing too."""
    moments = []

    def look(step):
        moments.append(held(tmp_path, "a.*"))
        if step == failing <= STEPS:
            raise fault

    with contextlib.suppress(KeyboardInterrupt, InputError):
        replace_the_export(tmp_path, monkeypatch, look)
    assert held(tmp_path) == (OLD if failing <= STEPS else NEW)
    for files in moments:
        for model in files.keys() & {"a.glb", "a.fbx"}:
            whole = OLD if files[model] == b"old" else NEW
            assert whole | files == whole and whole.keys() - files.keys() <= {"a.glb", "a.fbx"}


def test_only_temporary_files_that_are_long_abandoned_are_removed(tmp_path, monkeypatch):
    write_files({tmp_path / ".gunfeel-0123abcd-a.glb": b"", tmp_path / ".gunfeel-notes": b""})
    remove_abandoned(tmp_path)
    assert len(held(tmp_path)) == 2
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    remove_abandoned(tmp_path)
    assert list(held(tmp_path)) == [".gunfeel-notes"]


def test_a_shared_file_is_tried_again_while_another_process_has_it_open(tmp_path, monkeypatch):
    refusals, real = [PermissionError(13, "in use")] * 2, Path.replace

    def as_on_windows(path, target):
        if refusals:
            raise refusals.pop()
        real(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_shared({tmp_path / "import.gd": b"new"})
    assert held(tmp_path) == {"import.gd": b"new"}


def test_a_name_as_long_as_the_system_allows(tmp_path):
    write_files({tmp_path / ("枪" * 85): b"1"})
    assert held(tmp_path) == {"枪" * 85: b"1"}
