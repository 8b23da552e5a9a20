"""The references, and the pages on movesets and events, say what the code does."""

import re
import runpy
from pathlib import Path

import pytest
from gunfeel.core.control.checks import check_moveset
from gunfeel.core.control.gestures import parse_gesture
from gunfeel.core.control.moveset_yaml import load_moveset
from gunfeel.core.control.run import play
from gunfeel.core.control.take import load_take

ROOT = Path(__file__).parents[2]
PAGES = {name: (ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in ("events", "movesets")}


def python_in(page):
    return re.search(r"```python\n(.*?)```", PAGES[page], re.DOTALL)[1]


@pytest.fixture
def examples(tmp_path, monkeypatch):
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", "".join(PAGES.values()), re.DOTALL):
        (tmp_path / name).write_text(text + "event_types: types.yaml" * (name == "moves.yaml"), "utf-8")
    monkeypatch.chdir(tmp_path)


def test_the_references_are_current():
    pages = runpy.run_path(str(ROOT / "tools" / "write_references.py"))["pages"]()
    for path, content in pages.items():
        assert path.read_text("utf-8") == content.decode(), "Run python tools/write_references.py"
    assert b"| `rpm` | `650` | from 10 to 6000 rpm |" in pages[ROOT / "docs/parameters.md"]


def test_the_reference_gives_an_added_states_keys_and_facts():
    pages = runpy.run_path(str(ROOT / "tools" / "write_references.py"))["pages"]()
    section = pages[ROOT / "docs/parameters.md"].decode().split("## crosshair")[1].split("## ")[0]
    assert re.findall(r"`states\.NAME\.(\w+)`", section) == ["radius", "time", "curve", "angle", "when"]
    assert "`holding_breath`" in section


def test_the_example_files_play(examples):
    moveset = load_moveset("moves.yaml")
    assert (check_moveset(moveset), list(moveset.event_types)) == ([], ["footstep"])
    result = play(moveset, load_take("take.yaml", moveset))
    assert [clip["clip"] for clip in result["clips"]] == ["slash_1", "slash_2"]
    assert ([hit["damage"] for hit in result["hits"]], len(result["dropped"])) == ([12], 1)


def test_each_listed_gesture_is_one():
    table = PAGES["movesets"].split("## Gestures")[1].split("\n\n")[2].splitlines()[2:]
    kinds = {parse_gesture(text).kind for row in table for text in re.findall("`(.*?)`", row.split("|")[1])}
    assert kinds == {"sequence", "tap", "hold", "charge", "trigger", "stick", "chord", "drag"}


def test_the_controller_example(examples, capsys):
    exec(python_in("movesets"), {})
    assert "clip='slash_1', command='light', time=0.25" in capsys.readouterr().out


def test_the_markers_example(addon, capsys):
    from support.blender import open_sample

    open_sample("rifle")
    exec(python_in("events"), {})
    assert capsys.readouterr().out.endswith("frame=41.0, end=None, params={'name': 'bolt_open'})) []\n")
