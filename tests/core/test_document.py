import contextlib

import pytest
import yaml
from gunfeel.core.data import document
from gunfeel.core.data.document import MAX_BYTES, dump_yaml, parse_document, read_document
from gunfeel.core.data.node import MAX_DEPTH, from_data
from gunfeel.core.errors import InputError
from hypothesis import given, settings
from hypothesis import strategies as st

BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 4}]\n" for i in range(40))
PIECES = [
    *"[]{}:,-?|>'\"\\#&*!%@\t\n\r\0 a1",
    ": ",
    "- ",
    "\n  ",
    "<<",
    "&a ",
    "*a",
    "---\n",
    "\\U",
    "\ud800",
]


@pytest.fixture(autouse=True, scope="module", params=["SafeLoader", "CSafeLoader"])
def loader(request):
    """PyYAML can be built without LibYAML."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "_LOADER", getattr(yaml, request.param, yaml.SafeLoader))
        yield


def plain(node):
    if isinstance(node.value, dict):
        return {key: plain(child) for key, child in node.value.items()}
    return [plain(child) for child in node.value] if isinstance(node.value, list) else node.value


def test_scalars_stay_text_and_only_an_unquoted_null_is_empty():
    root = parse_document("a: [no, 236, 1e-3, ~, 'null', '']\nb:", "f")
    assert plain(root) == {"a": ["no", "236", "1e-3", None, "null", ""], "b": None}


def test_an_error_names_the_file_the_line_and_the_path():
    node = parse_document("a:\n  b:\n  - 1\n  - c: 2", "f.yaml").entries()["a"].entries()["b"].items()[1]
    assert str(node.entries()["c"].error("Mend it.")) == "f.yaml, line 4: a.b[1].c: Mend it."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "步枪.yaml").write_bytes("---\r\nname: 步枪 # 5°\r\n...\r\n".encode(encoding))
    assert plain(read_document(tmp_path / "步枪.yaml")) == {"name": "步枪"}


def test_aliases_and_merges():
    root = parse_document("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: *a", "f")
    assert plain(root) == {"a": {"x": "1", "y": "2"}, "b": {"x": "1", "y": "3"}, "c": {"x": "1", "y": "2"}}


def test_keys_as_keywords():
    assert list(parse_document("Half-Life: 1\nmax lag: 2", "f").fields()) == ["half_life", "max_lag"]
    with pytest.raises(InputError, match="twice"):
        parse_document("rpm: 1\nRPM: 2", "f").fields()


REFUSED = {
    "empty": ("# nothing\n", "is empty"),
    "repeated key": ("a: 1\na: 2", "line 2: 'a' is given twice, first on line 1"),
    "tab": ("a:\n\tb: 1", "line 2.*not tabs"),
    "no-break space": ("a:\xa01\nb: 2", "Line 1 has a no-break space"),
    "no-break space in UTF-16": ("a:\xa01\nb: 2".encode("utf-16"), "Line 1 has a no-break space"),
    "open bracket": ("a: [1, 2", "not valid YAML"),
    "two documents": ("a: 1\n---\nb: 2", "second document"),
    "code": ("a: !!python/name:print", "tag .* is not supported"),
    "alias to itself": ("a: &a [*a]", "no finished anchor"),
    "list as a key": ("[a]: 1", "Write a key"),
    "another encoding": ("a: 步枪".encode("gbk"), "UTF-8"),
    "escape": ('a: "\\UFFFFFFFF"', "escape"),
    "half a character": ('a: "\\ud800"', "escape"),
    "size": ("a: " + "x" * MAX_BYTES, "limit of 2 MB"),
    "nesting": ("- " * 100_000, f"over {MAX_DEPTH} deep"),
    "aliases": (BOMB, "aliases expanded"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_refused(case):
    content, message = REFUSED[case]
    with pytest.raises(InputError, match=f"^f.yaml.*{message}"):
        parse_document(content, "f.yaml")


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "none.yaml", tmp_path):
        with pytest.raises(InputError, match="cannot read it"):
            read_document(path)


@settings(max_examples=150)
@given(st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_content_gives_a_tree_or_a_message(content):
    with contextlib.suppress(InputError):
        assert parse_document(content, "f").value is not None


@given(
    st.recursive(
        st.text("ab: #-1步'~\n"), lambda inner: st.lists(inner) | st.dictionaries(st.text("ab 1"), inner)
    )
)
def test_what_is_written_reads_back(data):
    assert (
        plain(parse_document(dump_yaml({"a": data}), "f"))
        == plain(from_data({"a": data}, "f"))
        == {"a": data}
    )
