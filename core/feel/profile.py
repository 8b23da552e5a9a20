"""Profiles as files. A file names only what differs from the one it extends."""

import json
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..data.document import dump_yaml
from ..data.extending import chain_of
from ..data.formats import FORMAT
from ..data.node import Node, from_data, keyword
from ..data.params import Param, is_group, params_of, read, read_value, to_data
from ..errors import InputError, suggest
from .params import Profile as Profile
from .presets import PRESETS, preset_names


def load_profile(name_or_path: str | Path) -> Profile:
    profile = Profile()
    for _, document in reversed(_chain(name_or_path)):
        profile = read(Profile, document, profile)
    return profile


def profile_files(name_or_path: str | Path) -> list[Path]:
    """The profile's own file, then each one that it extends."""
    return [path for path, _ in _chain(name_or_path)]


def with_overrides(profile: Profile, overrides: Mapping[str, Any], source: str) -> Profile:
    """The profile with nested plain data laid over it, which is checked as a file would be."""
    return read(Profile, from_data(overrides, source), profile)


def differences(base: Any, profile: Any) -> dict[str, Any]:
    """The overrides that turn `base` into `profile`."""
    overrides = {}
    for name, declared in params_of(base.__class__).items():
        old, new = getattr(base, name), getattr(profile, name)
        if old != new:
            overrides[name] = differences(old, new) if is_group(declared.type) else to_data(new)
    return overrides


def profile_yaml(extends: str, overrides: Mapping[str, Any]) -> str:
    # JSON's quoting is valid YAML, and keeps any path as it is.
    header = f"format: {FORMAT}\nextends: {json.dumps(extends, ensure_ascii=False)}\n"
    return header + (dump_yaml(to_data(dict(overrides))) if overrides else "")


def with_multipliers(profile: Profile, multipliers: Mapping[str, Any], source: str) -> Profile:
    """The profile with an attachment's factors applied, such as {"recoil.weight": 0.8}. Lists scale too."""
    for path, factor in multipliers.items():
        node = from_data(factor, source, path)
        names = [keyword(name) for name in path.split(".")]
        value: Any = profile
        for name in names:
            known = params_of(value.__class__) if is_group(type(value)) else {}
            if name not in known:
                raise node.error(f"'{name[:60]}' is not a parameter here. {suggest(name, known)}")
            value = getattr(value, name)
        is_words = isinstance(value, tuple) and (not value or isinstance(value[0], str))
        if is_words or isinstance(value, bool) or not isinstance(value, int | float | tuple):
            raise node.error(
                "this is not a number, so it cannot be multiplied. Name one such as recoil.weight."
            )
        override = _scaled(value, read_value(Param(path, float, 1.0, unit="×", low=0), node))
        for name in reversed(names):
            override = {name: override}
        profile = with_overrides(profile, override, f"{source}, after multiplying")
    return profile


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return [_scaled(item, factor) for item in value]
    product = value * factor
    # A count must not round to 0, at which a magazine never runs out.
    return (
        max(round(product), int(product > 0))
        if isinstance(value, int) and math.isfinite(product)
        else product
    )


def _chain(name_or_path: str | Path) -> list[tuple[Path, Node]]:
    chain, first = [], _locate(name_or_path, Path(), None)
    for path, document in chain_of(first, _locate, "profiles", "a preset's name or a file's path"):
        for key, node in document.fields().items():
            if key not in params_of(Profile):
                raise node.error(f"unknown key. {suggest(key, ['extends', *params_of(Profile)])}")
        chain.append((path.resolve(), document))
    return chain


def _locate(name_or_path: str | Path, folder: Path, asked_by: Node | None) -> Path:
    """Finds a profile's file. A preset's name wins over a file, so `rifle.yaml` can extend `rifle`."""
    name = str(name_or_path)
    if keyword(name) in preset_names():
        return PRESETS / f"{keyword(name)}.yaml"
    path = folder / name
    if name.strip() and os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return path
    if path.suffix or len(Path(name).parts) > 1:
        message = f"there is no profile at {path}. Check the path."
    else:
        message = f"'{name[:60]}' is neither a preset nor a file. {suggest(name, preset_names())}"
    raise asked_by.error(message) if asked_by else InputError(message[0].upper() + message[1:])
