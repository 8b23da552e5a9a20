"""The other files that Blender reads for an open file."""

import glob
import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import bpy

from ...exporters.glb import GlbReader
from .obj_text import material_files


def files_used(source: Path) -> set[Path]:
    """Lists the file's libraries, textures, caches, glTF buffers and .mtl files, even those missing."""
    stored = set(bpy.utils.blend_paths(absolute=True))
    tiles = {tile for name in stored for tile in _tiles(name)}
    named = {str(source.resolve().parent / name) for name in _gltf_uris(source)}
    named |= {str(path) for path in material_files(source)}
    return {Path(os.path.normpath(name)) for name in stored | tiles | named if name}


def _tiles(name: str) -> list[str]:
    pattern, count = re.subn("<UDIM>|<UVTILE>", "*", glob.escape(name))
    return glob.glob(pattern) if count else []  # noqa: PTH207


def _gltf_uris(source: Path) -> list[str]:
    if source.suffix.lower() not in (".glb", ".gltf"):
        return []
    content = source.read_bytes()
    document = GlbReader(content).json if content.startswith(b"glTF") else json.loads(content)
    uris = (item.get("uri") for kind in ("buffers", "images") for item in document.get(kind) or ())
    return [unquote(uri).replace("\\", "/") for uri in uris if uri and not uri.startswith("data:")]
