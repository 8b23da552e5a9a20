"""Writing a profile that extends another."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..data.file_kinds import Kind
from ..data.params import params_of
from ..errors import InputError
from ..feel.presets import PRESETS
from ..feel.profile import Profile, profile_yaml

_PROFILE = Kind("a profile", keys=("extends", *params_of(Profile)))


def check_profile_output(path: Path) -> None:
    if path.resolve().parent == PRESETS.resolve():
        raise InputError(f"{path}: this folder holds gunfeel's own presets. Save in your project's folder.")
    _PROFILE.check(path)


def write_profile(path: Path, parent: Path, overrides: Mapping[str, Any]) -> None:
    """Writes a file that extends the preset or profile whose file is `parent`."""
    check_profile_output(path)
    _PROFILE.write(path, profile_yaml(_reference(parent, path.resolve().parent), overrides).encode())


def _reference(file: Path, folder: Path) -> str:
    """What a profile in `folder` writes after `extends`."""
    if file.parent == PRESETS.resolve():
        return file.stem
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # another drive
        return file.as_posix()
