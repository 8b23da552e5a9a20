"""What Blender's OBJ importer passes over in silence: missing .mtl files, and byte order marks."""

import codecs
import os
import re
from pathlib import Path

from ...core.files import existing

_LIBRARY = re.compile(rb'^[ \t]*mtllib[ \t]+"?([^\r\n\0]*?)"?[ \t\r]*$', re.M)


def material_files(source: Path) -> list[Path]:
    """The .mtl files that Blender looks for: those that an .obj names, and last the one of its own name."""
    if source.suffix.lower() != ".obj":
        return []
    source = source.resolve()
    names = [name.decode(errors="replace") for name in _LIBRARY.findall(source.read_bytes())]
    return [*(source.parent / name for name in dict.fromkeys(names) if name), source.with_suffix(".mtl")]


def material_notes(source: Path) -> list[str]:
    """Says which of an .obj's materials did not arrive. It opens all the same, since its shape is whole."""
    files = material_files(source)
    found = {path: existing(path) for path in files if os.path.isfile(path)}  # noqa: PTH113 (Path raises on a name that is too long)
    missing = [
        f"The material file {path} is missing, so its materials are plain grey. Put the file there."
        for path in files[:-1]
        if path not in found and files[-1] not in found
    ]
    return missing + [
        f"{path.name} starts with a byte order mark, so Blender skips its first material. "
        "Save it from a text editor as UTF-8 without BOM."
        for path, content in found.items()
        if content and loses_first_line(content)
    ]


def loses_first_line(content: bytes) -> bool:
    """Whether a byte order mark hides a first line that matters. Blender takes the mark for part of it."""
    return bool(re.match(codecs.BOM_UTF8 + rb"[ \t]*[^#\s]", content))
