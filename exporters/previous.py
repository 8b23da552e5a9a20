"""What already lies under an export's name: which files an export wrote, and which are someone else's."""

import contextlib
import hashlib
import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ..core.control.manifest import read_manifest
from ..core.control.move_table_edits import table_edits
from ..core.control.moveset import Moveset
from ..core.errors import GunfeelError, InputError
from ..core.export.options import FORMATS
from ..core.files import existing
from .engine_files import Destination
from .moves_csv import moves_csv

_MODEL = re.compile(rb"glTF|Kaydara FBX|; FBX")
_OUR_MODEL = re.compile(rb'\AKaydara FBX.{0,1000}gunfeel \d|"generator":"gunfeel \d', re.S)
_SKIPS = ("fbx.import", "events.csv.import", "combos.csv.import", "moves.csv.import")
# The files that only some exports have, and how each begins. Godot rewrites an .import file that it has used.
_SIDE_FILES = {
    "combos.csv": rb"\xef\xbb\xbfweapon,from,to,command,input,kind,",
    "moves.csv": rb"\xef\xbb\xbfweapon,command,after,",
    "datatable.csv": rb"\xef\xbb\xbfName,Weapon,FromClip,ToClip,Command,",
    "unity.json": rb'\{\s+"format": \d+,\s+"(root|clips)": ',
    "unreal.json": rb'\{\s+"format": \d+,\s+"asset": ',
    "three.html": rb'<!doctype html>.*import\("\./gunfeel/viewer\.js"\)',
    "glb.import": rb'\[remap\][^[]*"PackedScene"\s+\[params\].*/gunfeel/import\.gd"\s*\Z',
    **dict.fromkeys(_SKIPS, rb'\[remap\]\s+importer="skip"\s*\Z'),
}


def check_models(to: Destination, formats: Collection[str], sources: Collection[str]) -> None:
    """Raises if a new model would replace another program's, or one that the rig was imported from.

    `sources` are the digests of those. A model that the manifest lists is the export's own, even if it was
    damaged or compressed since.
    """
    for suffix in formats:
        path = to.file(suffix)
        if (content := existing(path)) is None:
            continue
        if _digest(content) in sources:
            raise InputError(
                f"{path}: the rig was imported from this model, and the export would overwrite it. "
                "Export to another folder, or move the file."
            )
        if _MODEL.match(content) and not _OUR_MODEL.search(content) and suffix not in _listed(to):
            raise InputError(
                f"{path}: gunfeel did not write this model, and the export would overwrite it. "
                "Export to another folder, or move the file."
            )


def left_over(to: Destination, written: Collection[Path], sources: Collection[str]) -> list[Path]:
    """The files of an earlier export that this one lacks. A model counts only if it is unchanged since."""
    listed = _listed(to)
    found = []
    for suffix in (*FORMATS, *_SIDE_FILES):
        path = to.file(suffix)
        if path in written or (content := existing(path)) is None:
            continue
        if suffix in FORMATS:
            is_ours = listed.get(suffix) == _digest(content) and listed[suffix] not in sources
        else:
            is_ours = bool(re.match(_SIDE_FILES[suffix], content, re.S))
        if is_ours:
            found.append(path)
    if to.file("glb.import") in found:
        return found
    # Godot writes the same bytes when a user skips a file, so then these go only with their file.
    skips = [to.file(suffix) for suffix in _SKIPS]
    return [path for path in found if path not in skips or path.with_suffix("") in found]


def is_table_edited(to: Destination, manifest: Mapping[str, Any], moveset: Moveset | None) -> bool:
    """Whether the table of moves holds work that a new export, with this manifest, would lose.

    That is an edit that has not been applied, or a column of the user's own. `moveset` is the manifest's,
    if it has one.
    """
    content = existing(path := to.file("moves.csv"))
    if not content:
        return False
    with contextlib.suppress(GunfeelError):
        edits = table_edits(moveset or read_manifest(manifest), content, str(path))
        if not (edits.changes or edits.ignored):
            return False
    try:
        return content != moves_csv(read_manifest(json.loads(to.file("gunfeel.json").read_bytes())))
    except (GunfeelError, OSError, AttributeError, ValueError, RecursionError):
        return True


def stale_notes(to: Destination, formats: Collection[str], sources: Collection[str]) -> list[str]:
    """Names each earlier model that is still there after an export, since it may have been worked on."""
    others = [to.file(suffix) for suffix in FORMATS if suffix not in formats]
    return [
        f"{path} is from an earlier export and does not fit the manifest. Delete it, unless you changed it."
        for path in others
        if (content := existing(path)) and _OUR_MODEL.search(content) and _digest(content) not in sources
    ]


def _listed(to: Destination) -> dict[str, str]:
    """The models' digests by suffix, from the manifest that is there."""
    try:
        # Not by `load_manifest`, which would count the file among the export's inputs.
        # A take's camera has a million numbers, which need not be kept.
        return dict(json.loads(to.file("gunfeel.json").read_bytes(), parse_float=lambda _: 0)["sha256"])
    except (OSError, KeyError, TypeError, ValueError, RecursionError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
