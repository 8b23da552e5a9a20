"""Large files are refused before they are parsed, and only those that the parser would refuse too."""

from pathlib import Path

import pytest
import yaml
from gunfeel.core.control import take as control
from gunfeel.core.data import outline
from gunfeel.core.data.document import MAX_DEPTH, from_data, parse_document, read_document
from gunfeel.core.errors import InputError
from gunfeel.core.feel import take as feel
from hypothesis import given, settings
from hypothesis import strategies as st

ROOT = Path(__file__).resolve().parents[2]
PADDING = "# room\n" * 2000
LINES = "input:\n" + "  - {at: 1}\n" * 20_000
TEXTS = st.lists(st.sampled_from([*"ab [],{}#&*'\"\n步", ": ", "- "]), max_size=30).map("".join)
DATA = st.recursive(
    TEXTS | st.none(),
    lambda inner: st.lists(inner)
    | st.dictionaries(st.text("ab #'", min_size=1), inner)
    | inner.map(lambda shared: [shared, shared]),  # which is written as an alias
)


def true_size(node):
    """The count and the depth, from PyYAML's own tree."""
    if isinstance(node, yaml.ScalarNode):
        return 1, 0
    children = [child for pair in node.value for child in pair] if node.id == "mapping" else node.value
    found = [true_size(child) for child in children]
    return 1 + sum(count for count, _ in found), max((depth + 1 for _, depth in found), default=0)


def glanced_size(text):
    found = [(0, 1, 0), *outline.sizes(text)]
    return found[-1][1], max(depth for _, _, depth in found)


@settings(max_examples=100)
@given(DATA, st.sampled_from([True, False, None]), st.sampled_from([None, '"', "|", ">"]), st.integers(2, 5))
def test_the_glance_counts_what_the_parser_does(data, flow, style, indent):
    text = yaml.dump(
        {"a": data}, default_flow_style=flow, default_style=style, indent=indent, width=20, allow_unicode=True
    )
    for saved in (text, "\ufeff---\r\n" + text.replace("\n", "\r\n")):
        (count, depth), (true_count, true_depth) = glanced_size(saved), true_size(yaml.compose(saved))
        assert count == true_count and (depth == true_depth or ("*id" in text and depth < true_depth))


def test_and_on_files_that_people_typed():
    for path in (*ROOT.glob("presets/**/*.yaml"), *ROOT.glob("sample_rigs/*.yaml")):
        text = path.read_text("utf-8")
        assert glanced_size(text) == true_size(yaml.compose(text)), path


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (read_document, "- [x, x, x, x]\n" * 50_000, "line 50000: there are over 250,000"),
        (
            read_document,
            f"{PADDING}a: &a [{'x, ' * 999}]\nb:\n" + "- *a\n" * 250,
            "line 2251: there are over",
        ),
        (read_document, PADDING + "- " * 33 + "x", "line 2001: values nest over 32"),
        (feel.load_take, LINES + "  - at: 2", "line 20002: at: the take has over 20,000 inputs"),
        (feel.load_take, LINES + "Duration: 11 min # long", "line 20002: Duration: 11 min is too long"),
        (control.load_take, PADDING + "input: [{press: X, at: 601}]", "line 2001: at: 601 is too long"),
    ],
    ids=["values", "aliases", "nesting", "inputs", "duration", "a late input"],
)
def test_a_large_file_past_a_limit_never_reaches_the_parser(load, text, message, tmp_path, monkeypatch):
    (tmp_path / "f.yaml").write_text(text, "utf-16" if len(text) < 99_999 else "utf-8")
    monkeypatch.delattr(yaml, "parse")
    with pytest.raises(InputError, match=f"f.yaml, {message}"):
        load(tmp_path / "f.yaml")


def test_a_large_file_at_a_limit_is_read(tmp_path):
    assert parse_document(PADDING + "- " * MAX_DEPTH + "x", "f").value
    text = f"{PADDING}# {{at: 900}}\nduration: 10 min\ninput: [{{at: 900 ms}}, {{at: 600}}]"
    (tmp_path / "f.yaml").write_text(text)
    assert [line.at for line in feel.load_take(tmp_path / "f.yaml").input] == [0.9, 600]


def test_json_nests_no_deeper_than_yaml():
    data = []
    for _ in range(900):
        data = [data]
    with pytest.raises(InputError, match="nest over 32"):
        from_data(data, "f.json")
