"""The version, which blender_manifest.toml holds for the extension and the pip package alike."""

import tomllib
from pathlib import Path


def version() -> str:
    manifest = Path(__file__).parents[1] / "blender_manifest.toml"
    return str(tomllib.loads(manifest.read_text("utf-8"))["version"])
