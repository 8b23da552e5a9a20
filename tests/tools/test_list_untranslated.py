import ast
import json
import runpy
import string
from pathlib import Path

import pytest

pytest.importorskip("bpy")

from gunfeel.addon.ui.translation import CATALOGUE

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "list_untranslated.py"))
PAIRS = json.loads(CATALOGUE.read_text("utf-8"), object_pairs_hook=list)
MEND = "Run python tools/list_untranslated.py, and see docs/development.md"


def placeholders(text):
    return sorted((name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name is not None)


def untranslatable_in(source):
    """The lines with words in an f-string, or with a label that Blender would look up among its own."""
    for node in TOOL["_nodes"](ast.parse(source)):
        if isinstance(node, ast.JoinedStr) and any(map(TOOL["_prose"], node.values)):
            yield node.lineno
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            given = {keyword.arg: ast.unparse(keyword.value) for keyword in node.keywords}
            # An operator's button has the operator's context.
            has_context = node.func.attr == "operator" or "text_ctxt" in given or "translate" in given
            if given.get("text", "''") != "''" and not has_context:
                yield node.lineno


def test_every_string_has_a_translation(addon):
    wanted = TOOL["wanted"]()
    assert {
        "Conform",
        "Lag for Full Sway",
        "Stops a hit and staggers its attacker",
        "None yet",
        "Wrote {path}",
    } < wanted
    assert wanted - {english for english, chinese in PAIRS if chinese} == set(), MEND


def test_no_translation_is_stale_or_given_twice(addon):
    assert TOOL["stale"](dict(PAIRS) | {"Gone for good.": "没了"}) == {"Gone for good."}, MEND
    assert len(dict(PAIRS)) == len(PAIRS)


def test_placeholders_agree():
    assert [english for english, chinese in PAIRS if placeholders(english) != placeholders(chinese)] == []


def test_no_label_escapes_translation():
    lines = {path: list(untranslatable_in(path.read_text("utf-8"))) for path in TOOL["SOURCES"]}
    assert {path: found for path, found in lines.items() if found} == {}, "See docs/development.md"


@pytest.mark.parametrize(
    ("line", "escapes"),
    [
        ('say(f"Baked {count} clips")', True),
        ('row.label(text="Clip")', True),
        ('row.label(text="Clip", text_ctxt=CONTEXT)', False),
        ("row.label(text=bone.name, translate=False)", False),
        ('row.operator("gunfeel.bake", text="Bake")', False),
    ],
)
def test_what_counts_as_escaping(line, escapes):
    assert bool(list(untranslatable_in(line))) == escapes
