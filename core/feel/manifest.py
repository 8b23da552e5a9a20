"""A rig's geometry and its profile, from the manifest of an export."""

from pathlib import Path
from typing import Any, TypeVar

from ..data.manifest_file import load_manifest
from ..data.node import from_data
from ..data.params import read
from ..errors import InputError
from .geometry import Geometry
from .params import Profile

T = TypeVar("T")


def load_geometry(path: Path | str) -> Geometry:
    return required_geometry(load_manifest(path), str(path))


def required_geometry(manifest: dict[str, Any], source: str) -> Geometry:
    geometry = geometry_in(manifest, source)
    if geometry is None:
        raise InputError(f"{source}: it has no rig.geometry. Pass the .gunfeel.json of an exported gun.")
    return geometry


def geometry_in(manifest: dict[str, Any], source: str) -> Geometry | None:
    """The gun's geometry in a manifest, or None for a character's export."""
    rig = manifest.get("rig")
    return _part(Geometry, rig.get("geometry") if isinstance(rig, dict) else None, source, "rig.geometry")


def profile_in(manifest: dict[str, Any], source: str) -> Profile | None:
    return _part(Profile, manifest.get("profile"), source, "profile")


def _part(declaration: type[T], data: Any, source: str, path: str) -> T | None:
    return read(declaration, from_data(data, source, path)) if data else None
