"""The rules of the tree: who may import whom, and that a wheel holds every package."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BLENDER = {"bpy", "bpy_extras", "mathutils", "bmesh", "gpu", "gpu_extras", "blf"}
BELOW = {
    "core": set(),
    "devices": {"core"},
    "exporters": {"core"},
    "addon": {"core", "devices", "exporters"},
    "operators": {"core", "devices", "exporters", "addon"},
    "panels": {"core", "devices", "exporters", "addon"},
    "cli": {"core", "devices", "exporters", "addon", "api"},
}
# Each may import only those before it.
ADDON = [
    "blender", "properties", "markers", "rig", "markup", "tuning", "hitboxes",
    "moveset_files", "feel_report", "files", "checks", "edits", "conform", "bake", "export", "ui", "preview",
    "player_view",
]  # fmt: skip
AUTHORING = {"checks", "timeline_checks", "problems", "charts", "bands", "arena", "preview", "document"}


def imports(path):
    """Each import's dotted name as a tuple, from the root if it is one of ours, and whether it is."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((tuple(alias.name.split(".")), False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else ()
            module = (*above, *(node.module.split(".") if node.module else ()))
            yield from (((*module, alias.name), node.level > 0) for alias in node.names)


def file_of(name):
    """The module that a dotted name is, or is in."""
    module = ROOT.joinpath(*name).with_suffix(".py")
    return module if module.exists() else file_of(name[:-1])


@pytest.mark.parametrize("layer", BELOW)
def test_nothing_points_back(layer):
    paths = list((ROOT / layer).rglob("*.py"))
    assert paths
    for path in paths:
        for (name, *_), is_ours in imports(path):
            if is_ours:
                assert name in {layer, *BELOW[layer]}, f"{path} imports {name}"
            else:
                assert name != "gunfeel", f"{path}: imports inside the package are relative"
                assert name not in BLENDER or layer not in ("core", "devices", "exporters"), path
                assert not name.startswith("sdl2") or layer == "devices", path


def test_the_addon_has_the_listed_entries_and_the_docs_give_their_order():
    entries = {path.relative_to(ROOT / "addon").parts[0] for path in (ROOT / "addon").rglob("*.py")}
    assert {entry.removesuffix(".py") for entry in entries} == {*ADDON, "__init__"}
    assert len(entries) < 20
    table = (ROOT / "docs/development.md").read_text("utf-8").split("| in `addon/` |")[1].split("\n\n")[0]
    first_column = " ".join(re.findall(r"^\| (.*?) \|", table, re.M))
    assert re.findall(r"`(\w+)", first_column) == ADDON


@pytest.mark.parametrize("entry", ADDON)
def test_nothing_points_back_inside_the_addon(entry):
    allowed = ADDON[: ADDON.index(entry) + 1]
    for path in list((ROOT / "addon" / entry).rglob("*.py")) or [ROOT / "addon" / f"{entry}.py"]:
        for name, is_ours in imports(path):
            if is_ours and name[0] == "addon":
                assert name[1] in allowed, f"{path} imports {name[1]}"


def test_the_runtime_imports_only_the_standard_library_and_nothing_of_authoring():
    reached, waiting = set(), [ROOT / "runtime.py"]
    while waiting:
        reached.add(path := waiting.pop())
        for name, is_ours in imports(path):
            if name == ("core", "weapon", "manifest"):  # `load_weapon` imports it when it is called
                continue
            if is_ours:
                assert name[0] == "core" and not AUTHORING & set(name[:3]), f"{path} imports {name}"
                waiting += {file_of(name)} - reached
            else:
                assert name[0] in sys.stdlib_module_names, f"{path} imports {name}"
    assert {ROOT / "core/feel/solver.py", ROOT / "core/control/move_controller.py"} <= reached


def test_only_registration_adds_handlers():
    for layer in ("addon", "operators", "panels"):
        for path in (ROOT / layer).rglob("*.py"):
            # The glTF import adds one for the length of its call.
            assert "app.handlers" not in path.read_text("utf-8") or path.name == "importing.py", path


def test_the_package_and_its_command_load_without_blender():
    script = "import sys, gunfeel.cli.main as main; main.main(['--version']); sys.exit('bpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_the_wheel_lists_every_package_and_has_the_extensions_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    found = {
        ".".join(("gunfeel", *path.parent.relative_to(ROOT).parts))
        for layer in BELOW
        for path in (ROOT / layer).rglob("*.py")
    }
    assert found <= set(project["tool"]["setuptools"]["packages"])
    assert (
        project["project"]["version"]
        == tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))["version"]
    )
