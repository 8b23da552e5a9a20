"""A gun's roles and tables as an export's manifest holds them, and the way back to a weapon."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..control.manifest import read_manifest, read_path
from ..data.manifest_file import load_manifest
from ..data.node import from_data, keyword
from ..errors import InputError, suggest
from ..feel.manifest import profile_in, required_geometry
from ..feel.params import Profile
from ..feel.tables import TABLES
from .clips import FIRE_ROLES, ROLES, GunClips
from .roles import assign_roles
from .weapon import Weapon


def load_weapon(path: Path | str, profile: Profile | None = None, seed: int = 0) -> Weapon:
    """The weapon that an export holds, with its own profile unless another is given."""
    manifest, source = load_manifest(path), str(path)
    geometry = required_geometry(manifest, source)
    if not (profile := profile or profile_in(manifest, source)):
        raise InputError(f"{source}: it has no profile. Export the gun again, or give one (--profile).")
    return Weapon(profile, geometry, seed, clips_in(manifest, source))


def clips_in(manifest: Mapping[str, Any], source: str) -> GunClips:
    """A gun's clips in a manifest. One of the first release names no roles, so they are guessed."""
    entries = from_data(manifest.get("clips") or [], source, "clips").items()
    chosen: dict[str, str | None] = {}
    aims = {}
    timelines = read_manifest({"format": 1, "clips": []} | dict(manifest), source).clips
    for node in entries:
        name, role = node.entries()["name"].text(), node.entries().get("role")
        chosen[name] = keyword(role.text("a role") if role.value is not None else "") if role else None
        if paths := node.entries().get("aims"):
            aims[name] = {sight: read_path(path, 4) for sight, path in paths.entries().items()}
        if role and chosen[name] not in ("", *ROLES, *TABLES):
            raise role.error(f"'{role.text()[:60]}' is not a role. {suggest(role.text(), ROLES)}")
    roles = {role: name for role, name in assign_roles(chosen).items() if role in ROLES}
    # A guessed fire clip could switch off a kick that the first release gave.
    roles = {role: name for role, name in roles.items() if chosen[name] or role not in FIRE_ROLES}
    tables = from_data(manifest.get("tables"), source, "tables").entries()
    for name, node in tables.items():
        if name not in TABLES and not name.startswith("peek_"):
            raise node.error(f"no layer takes a table of this name. {suggest(name, TABLES)}")
    return GunClips(timelines, roles, {name: read_path(node, 7) for name, node in tables.items()}, aims)
