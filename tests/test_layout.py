"""The rules of the tree: who may import whom, and that a wheel holds every package."""

import ast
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
    "operators": {"core", "devices", "exporters", "addon", "panels"},
    "panels": {"core", "devices", "exporters", "addon"},
    "cli": {"core", "devices", "exporters", "addon", "api"},
}


def imports(path):
    """Each import's top-level name, and whether it is one of ours."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name.split(".")[0], False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else ()
            for alias in node.names:
                yield (
                    [*above, *(node.module.split(".") if node.module else ()), alias.name][0],
                    node.level > 0,
                )


@pytest.mark.parametrize("layer", BELOW)
def test_nothing_points_back(layer):
    paths = list((ROOT / layer).rglob("*.py"))
    assert paths
    for path in paths:
        for name, is_ours in imports(path):
            if is_ours:
                assert name in {layer, *BELOW[layer]}, f"{path} imports {name}"
            else:
                assert name != "gunfeel", f"{path}: imports inside the package are relative"
                assert name not in BLENDER or layer not in ("core", "devices", "exporters"), path
                assert not name.startswith("sdl2") or layer == "devices", path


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
