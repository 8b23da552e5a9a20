import pytest
from gunfeel.core.data.file_kinds import Kind
from gunfeel.core.errors import InputError

TAKE = Kind("a take", keys=("duration", "input"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_replaces_its_own_kind_even_if_broken_and_no_other(encoding, tmp_path):
    path = tmp_path / "f.yaml"
    path.write_text("duration: [1 # 步枪\n" + "# 步枪\n" * 40_000, encoding)
    TAKE.check(path)
    path.write_text("extends: smg\n", encoding)
    with pytest.raises(InputError, match="is not a take"):
        TAKE.check(path)


def test_yaml_never_replaces_what_it_cannot_read_as_text(tmp_path):
    (tmp_path / "f.yaml").write_text("extends: smg # 5°\n", "cp1252")
    with pytest.raises(InputError, match="would be lost"):
        TAKE.check(tmp_path / "f.yaml")
