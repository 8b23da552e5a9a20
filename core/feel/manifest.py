"""A rig's geometry and its profile, from the manifest of an export."""

import json
from pathlib import Path
from typing import Any, TypeVar

from ..document import from_data
from ..errors import InputError
from ..params import read
from .formats import without_format
from .geometry import Geometry
from .profile import Profile

MAX_BYTES = 32_000_000

T = TypeVar("T")

_MEND = "Pass the .gunfeel.json that `gunfeel export` wrote."


def load_geometry(path: Path | str) -> Geometry:
    geometry = geometry_in(load_manifest(path), str(path))
    if geometry is None:
        raise InputError(f"{path}: it has no rig.geometry. Pass the .gunfeel.json of an exported gun.")
    return geometry


def load_manifest(path: Path | str) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: it is over the limit of {MAX_BYTES // 10**6} MB. {_MEND}")
        manifest = json.loads(content)
        if not isinstance(manifest, dict):
            raise InputError(f"{path}: it is not a manifest. {_MEND}")
        without_format(from_data({"format": manifest.get("format", 1)}, str(path)))
        return manifest
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). {_MEND}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: it is not a JSON text that can be read. {_MEND}") from error


def geometry_in(manifest: dict[str, Any], source: str) -> Geometry | None:
    """None for a character's export."""
    rig = manifest.get("rig")
    return _part(Geometry, rig.get("geometry") if isinstance(rig, dict) else None, source, "rig.geometry")


def profile_in(manifest: dict[str, Any], source: str) -> Profile | None:
    return _part(Profile, manifest.get("profile"), source, "profile")


def _part(declaration: type[T], data: Any, source: str, path: str) -> T | None:
    try:
        return read(declaration, from_data(data, source, path)) if data else None
    except RecursionError as error:
        raise InputError(f"{source}: {path}: its values nest too deep. Export the file again.") from error
