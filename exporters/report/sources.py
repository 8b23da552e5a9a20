"""What a report is about, from a preset's name or a file of any kind that can be plotted."""

import os
from pathlib import Path

from ...core.control.manifest import read_manifest
from ...core.control.moveset_yaml import FILE_KEYS, load_moveset
from ...core.data.document import read_document
from ...core.data.manifest_file import load_manifest
from ...core.data.node import keyword
from ...core.data.params import params_of
from ...core.errors import InputError
from ...core.feel.manifest import geometry_in, profile_in
from ...core.feel.presets import preset_names
from ...core.feel.profile import Profile, load_profile
from ...core.files import MODEL_SUFFIXES
from ...core.tuning.spray_file import SUFFIXES, load_spray
from .page import Subject

_KINDS = "Pass a preset's name, a profile's or a moveset's YAML, a spray's CSV, or an export's .gunfeel.json."


def load_subject(source: str | Path) -> Subject:
    path = Path(source)
    if keyword(str(source)) in preset_names() or not os.path.exists(path):  # noqa: PTH110 (as in profile.py)
        if path.suffix:
            raise InputError(f"{path}: there is no such file. Check the path.")
        return Subject(str(source), load_profile(source))
    if path.is_dir() or path.suffix.lower() in MODEL_SUFFIXES:
        raise InputError(f"{path}: a {'folder' if path.is_dir() else 'model'} cannot be plotted. {_KINDS}")
    if path.suffix.lower() == ".json":
        return _export(path)
    if path.suffix.lower() in SUFFIXES:
        return Subject(path.name, spray=load_spray(path))
    keys = read_document(path).fields().keys()
    if "duration" in keys:
        raise InputError(f"{path}: this is a take, which `gunfeel simulate` or `play` runs. {_KINDS}")
    if len(keys & set(FILE_KEYS)) > len(keys & {"extends", *params_of(Profile)}):
        return Subject(path.stem, moveset=load_moveset(path))
    return Subject(path.stem, load_profile(path))


def _export(path: Path) -> Subject:
    manifest, source = load_manifest(path), str(path)
    if "format" not in manifest:
        raise InputError(f"{path}: it is not the manifest of an export. {_KINDS}")
    moveset = read_manifest(manifest | {"clips": manifest.get("clips") or []}, source)
    name = path.stem.removesuffix(".gunfeel")
    return Subject(name, profile_in(manifest, source), geometry_in(manifest, source), moveset)
