"""Writing files so that a failure loses nothing, under names that are safe on every platform."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from .errors import InputError

MODEL_SUFFIXES = (".blend", ".glb", ".gltf", ".fbx")

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def safe_file_name(name: str) -> str:
    """A user's text as one file name: no folders, and nothing that Windows refuses."""
    safe = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(" .") or "unnamed"
    return f"_{safe}" if _RESERVED_ON_WINDOWS.fullmatch(safe) else safe


def check_blend_output(path: Path | str) -> None:
    if Path(path).suffix.lower() != ".blend":
        raise InputError(f"{path}: the output is a Blender file. End its name with .blend.")


def check_folder(folder: Path) -> None:
    """Fails, before any work is done, where the folder could not be made or written to."""
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    if not existing.is_dir():
        raise InputError(
            f"{folder}: cannot write there, because {existing} is a file. Choose another folder."
        )
    if not os.access(existing, os.W_OK | os.X_OK):
        raise InputError(f"{folder}: cannot write there (permission denied). Choose another folder.")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path beside `path`, which takes its place if the block succeeds."""
    temporary = path.with_name(f".gunfeel-{os.getpid()}-{path.name}")
    try:
        if path.is_dir():
            raise InputError(f"{path}: cannot write it, because it is a folder. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch()
        yield temporary
        temporary.replace(path)
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
        cause = "a file stands where its folder should be" if in_the_way else error.strerror
        raise InputError(
            f"{path}: cannot write it ({cause}). Choose a folder that you can write to and that has room."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Writes every file under a temporary name, and only then renames them all."""
    with contextlib.ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write_bytes(content)
