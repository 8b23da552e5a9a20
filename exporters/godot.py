"""Godot's add-on, and the .import files that make Godot use it."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..core.files import existing
from .engine_files import Destination, EngineFiles, shipped, template

_SCRIPT_KEY = "import_script/path"
_SCRIPT = '"res://addons/gunfeel/import.gd"'
_NEEDED = {
    # The script makes the clips, since Godot's own import resamples, thins and renames them.
    "animation/import": "false",
    # Otherwise a part called `Barrel_col` or `Magazine-rigid` would turn into physics.
    "nodes/use_name_suffixes": "false",
    "nodes/use_node_type_suffixes": "false",
    # The script's tracks fit only these.
    "nodes/apply_root_scale": "false",
    "nodes/import_as_skeleton_bones": "false",
    "gltf/naming_version": "2",
    _SCRIPT_KEY: _SCRIPT,
}
_NEW = '[remap]\n\nimporter="scene"\nimporter_version=1\ntype="PackedScene"\n\n[params]\n\n'
_SKIPPED = b'[remap]\n\nimporter="skip"\n'


def godot_files(to: Destination, suffixes: Iterable[str]) -> EngineFiles:
    """The files that Godot needs beside an export. `suffixes` are those of the export's other files."""
    project = next((folder for folder in to.ancestors() if (folder / "project.godot").is_file()), None)
    addon = (project or to.folder) / "addons" / "gunfeel"
    shared, notes = shipped("godot", addon), [f"Godot's add-on is in {addon}."]
    if project is None:
        shared[to.folder / "project.godot"] = template("godot", "project.godot").encode()
        notes.append(f"{to.folder} is now a Godot project. Open it in Godot, and press F5 to play.")
    settings = to.file("glb.import")
    own = {settings: _with_settings(settings, notes)}
    # Godot would take a CSV for a translation, and an FBX for a second scene.
    for path in (to.file(f"{suffix}.import") for suffix in suffixes if suffix.endswith(("csv", "fbx"))):
        own[path] = existing(path) or _SKIPPED
    return EngineFiles(own, shared, notes)


def _with_settings(path: Path, notes: list[str]) -> bytes:
    """An .import file with our settings. It keeps the user's, and the uid by which scenes find it."""
    text = (existing(path) or b"").decode(errors="replace")
    if 'importer="scene"' not in text or "[params]" not in text:
        text = _NEW
    for key, value in _NEEDED.items():
        found = re.search(rf"^{key}=(.*?)\r?$", text, re.MULTILINE)
        if found is None:
            text += "\n" * (not text.endswith("\n")) + f"{key}={value}\n"
        elif key == _SCRIPT_KEY and found[1] not in ('""', value):
            notes.append(f"{path} keeps the import script {found[1]}, which must be or extend {_SCRIPT}.")
        else:
            text = text[: found.start(1)] + value + text[found.end(1) :]
    return text.encode()
