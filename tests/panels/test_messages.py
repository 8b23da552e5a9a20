"""No message that a panel or an operator shows names a flag or a command, and the command line's still do."""

import ast
import re
from pathlib import Path

import pytest
from gunfeel.core.errors import without_flags

ROOT = Path(__file__).resolve().parents[2]
FLAG = re.compile(r"(?<![\w-])--[a-z]{2}|`gunfeel [a-z]")
# Their double dashes are CSS variables, and Blender's own arguments.
NO_MESSAGES = ("exporters/report/", "addon/preview/video/offscreen.py")


def trees(pattern, *folders):
    """The source files that hold the pattern at all, parsed."""
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        name, source = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
        if re.search(pattern, source) and not name.startswith(NO_MESSAGES):
            yield name, ast.parse(source)


def texts(node):
    """Each string but the docstrings. An f-string counts whole."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


def test_every_flag_in_the_source_is_written_so_that_a_panel_drops_it():
    folders = ("core", "devices", "exporters", "addon", "operators", "panels")
    flagged = [
        (name, text)
        for name, tree in trees("--|`gunfeel ", *folders)
        for text in texts(tree)
        if FLAG.search(text)
    ]
    assert len(flagged) > 10
    assert [(name, text) for name, text in flagged if FLAG.search(without_flags(text))] == []


def test_every_report_of_an_operator_passes_through_rpt():
    calls = [
        (name, ast.unparse(node.args[1]))
        for name, tree in trees("report", "operators")
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(".report")
    ]
    assert len(calls) > 10
    assert [(name, text) for name, text in calls if not text.startswith("rpt(")] == []


def test_other_brackets_stay():
    text = "'Gun (old)' is 2 m (6 ft) long. Set Length (--length), or press Roll (--forward, --up)."
    assert without_flags(text) == "'Gun (old)' is 2 m (6 ft) long. Set Length, or press Roll."


def test_an_operator_names_the_field_where_a_script_is_told_the_flag_too(addon):
    import bpy
    from gunfeel import api
    from support import guns

    guns.empty_scene()
    bpy.ops.mesh.primitive_uv_sphere_add()
    with pytest.raises(api.AssetError, match=r"set Barrel .*--forward"):
        api.conform(api.find_rig())
    with pytest.raises(RuntimeError, match=r"set Barrel to the way that it points\.$"):
        bpy.ops.gunfeel.conform()
