"""The parser stops where a file passes a limit of docs/ci.md, and reads every file within them."""

import pytest
from gunfeel.core.control import take as control
from gunfeel.core.data.document import parse_document, read_document
from gunfeel.core.data.node import MAX_DEPTH, from_data
from gunfeel.core.errors import InputError
from gunfeel.core.feel import take as feel

PADDING = "# room\n" * 2000
LINES = "input:\n" + "  - {at: 1}\n" * 20_000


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
        (feel.load_take, LINES + "  - at: 2", "line 20002: .* the take has over 20,000 inputs"),
        (
            feel.load_take,
            LINES + "Duration: 11 min # long",
            "line 20002: Duration: 660 is too high",
        ),
        (
            control.load_take,
            PADDING + "input: [{press: X, at: 601}]",
            "line 2001: .*at: 601 is too high",
        ),
    ],
    ids=["values", "aliases", "nesting", "inputs", "duration", "a late input"],
)
@pytest.mark.slow
def test_the_parser_stops_at_a_limit(load, text, message, tmp_path):
    never_reached = "\n# a syntax error follows\n---\n]"
    (tmp_path / "f.yaml").write_text(text + never_reached, "utf-16" if len(text) < 99_999 else "utf-8")
    with pytest.raises(InputError, match=f"f.yaml, {message}"):
        load(tmp_path / "f.yaml")


def test_a_large_file_at_a_limit_is_read(tmp_path):
    assert parse_document(PADDING + "- " * MAX_DEPTH + "x", "f").value
    text = f"{PADDING}# {{at: 900}}\nduration: 10 min\ninput: [{{at: 900 ms}}, {{at: 600}}]"
    (tmp_path / "f.yaml").write_text(text)
    assert [line.at for line in feel.load_take(tmp_path / "f.yaml").input] == [0.9, 600]


@pytest.mark.parametrize("load", [feel.load_take, control.load_take])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_do_not_count_toward_a_takes_length(load, encoding, tmp_path):
    comments = "# duration: 900, {at: 700}\n" * 500
    assert len(comments) > 12_000
    (tmp_path / "f.yaml").write_text(f"{comments}duration: 2\ninput: [{{at: 1}}] #, at: 800", encoding)
    take = load(tmp_path / "f.yaml")
    assert (take.duration, [line.at for line in take.input]) == (2, [1])


def test_a_name_or_a_text_is_not_taken_for_a_time(tmp_path):
    lines = "- {at: 1, resources: {at: 900, duration: 900}}\n- {at: 2, command: 'wait, at: 700, go'}"
    (tmp_path / "f.yaml").write_text(f"{PADDING}input:\n{lines}")
    assert [line.at for line in control.load_take(tmp_path / "f.yaml").input] == [1, 2]


def test_json_nests_no_deeper_than_yaml():
    data = []
    for _ in range(900):
        data = [data]
    with pytest.raises(InputError, match="nest over 32"):
        from_data(data, "f.json")
