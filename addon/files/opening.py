"""Opening and saving the files that the command line works on."""

import gzip
import importlib
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from ...core.errors import GunfeelError, InputError
from ...core.files import MODEL_SUFFIXES, check_blend_output, replacing
from .. import properties
from ..blender.journal import Journal
from ..blender.state import refresh_context
from ..rig.renames import follow_renames
from .importing import import_model
from .path_remapping import remap

_ZSTD = b"\x28\xb5\x2f\xfd"
_ZSTD_TABLE = b"\xb1\xea\x92\x8f"


def open_file(path: Path | str) -> None:
    """Opens a .blend or a model in place of what is open in Blender. Scripts in the file are never run."""
    path = Path(path)
    with reading(path) as head:
        properties.register()
        if path.suffix.lower() == ".blend":
            # A file opened without its workspaces is saved without them. A window keeps its layout.
            load_ui = bpy.app.background
            bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), load_ui=load_ui, use_scripts=False)
        else:
            import_model(path, head)
    refresh_context()  # for the script that goes on from here
    follow_renames()


@contextmanager
def reading(path: Path) -> Iterator[bytes]:
    """Checks a file and yields how it begins. Blender's failure to read it becomes an `InputError`."""
    head = _head(path)
    if path.suffix.lower() == ".blend":
        _check_version(path, head)
    try:
        yield head
    except (RuntimeError, OSError) as error:
        cause = re.sub(r"^Error: ", "", cause_of(error)).replace(str(path.resolve()), path.name)
        raise InputError(
            f"{path}: Blender cannot read it ({cause}). It may be cut short or damaged: "
            "copy or export it again."
        ) from error


def save_file(path: Path | str) -> None:
    """Saves a copy of the open file. What was at `path` stays, unless the copy is whole."""
    check_blend_output(path)
    if any(
        Path(bpy.path.abspath(used.filepath)).resolve() == Path(path).resolve() for used in bpy.data.libraries
    ):
        raise InputError(
            f"{path}: the open file links to this library, which would be lost. Choose another name."
        )
    follow_renames()
    with replacing(Path(path)) as temporary, Journal() as journal:
        remap(temporary, journal)
        temporary.unlink()  # or Blender keeps it as a backup
        try:
            bpy.ops.wm.save_as_mainfile(filepath=str(temporary), copy=True, compress=True)
        except RuntimeError as error:
            raise GunfeelError(
                f"{path}: cannot write it ({cause_of(error)}). Choose a folder that has room."
            ) from error
        if not _is_whole(temporary.read_bytes()):
            raise GunfeelError(
                f"{path}: cannot write it (only a part reached the disk). Choose a folder that has room."
            )


def _is_whole(blend: bytes) -> bool:
    """Whether a compressed .blend has every byte, since Blender reports no failure to write one.

    It ends with zstd's seek table: an 8-byte head, 8 bytes of sizes for each block, and a 9-byte foot.
    """
    if not blend.endswith(_ZSTD_TABLE):
        return False
    table = 8 * int.from_bytes(blend[-9:-5], "little")
    blocks = sum(size for size, _ in struct.iter_unpack("<II", blend[-9 - table : -9]))
    return bool(len(blend) == blocks + 8 + table + 9)


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(1 << 20)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from error
    if path.suffix.lower() not in MODEL_SUFFIXES:
        raise InputError(
            f"{path}: this kind of file is not supported. Use one of {', '.join(MODEL_SUFFIXES)}."
        )
    if not head:
        raise InputError(f"{path}: it is empty. Copy or export it again.")
    if head.startswith(b"version https://git-lfs"):
        raise InputError(f"{path}: it is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    return head


def _check_version(path: Path, head: bytes) -> None:
    match = re.match(rb"BLENDER(?:[-_][vV]|\d\d-\d\d[vV])(\d{3,4})", _decompressed(path, head))
    if not match:
        raise InputError(f"{path}: it is not a Blender file, or its start is damaged. Copy it again.")
    saved_by = divmod(int(match[1]), 100)
    # An older Blender opens a newer file of its own series, but drops what it does not know, such as slots.
    if saved_by > bpy.app.version[:2] and not (saved_by[0] == 5 and bpy.app.version >= (5, 2)):
        raise InputError(
            f"{path}: it was saved by Blender {saved_by[0]}.{saved_by[1]}, and this is "
            f"{bpy.app.version_string}. Run gunfeel with Blender {saved_by[0]}.{saved_by[1]} or newer"
            f"{' (the bpy package of Python 3.13)' if saved_by[0] == 5 else ''}."
        )


def _decompressed(path: Path, head: bytes) -> bytes:
    try:
        if head.startswith(_ZSTD):
            # Blender comes with zstandard, except on a Python that has its own.
            module = importlib.import_module(
                "compression.zstd" if sys.version_info >= (3, 14) else "zstandard"
            )
            with module.open(path, "rb") as stream:
                return bytes(stream.read(32))
        if head.startswith(b"\x1f\x8b"):
            with gzip.open(path) as file:
                return file.read(32)
    except ImportError:  # Blender itself will judge the file
        return b"BLENDER-v%d%02d" % bpy.app.version[:2]
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(f"{path}: it is cut short or damaged ({error}). Copy it again.") from error
    return head


def cause_of(error: Exception) -> str:
    """The last line of an operator's failure, which may follow a whole traceback."""
    lines = [line for line in str(error).strip().splitlines() if line and not line.startswith("Location:")]
    return lines[-1].strip().rstrip(".") if lines else "no reason given"
