import pytest
from gunfeel.core.errors import InputError
from gunfeel.core.files import replacing, safe_file_name, write_files


@pytest.mark.parametrize(
    ("name", "safe"),
    [("a/b\\c:d", "a_b_c_d"), ("..", "unnamed"), ("NUL.txt", "_NUL.txt"), ("步枪. ", "步枪")],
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
