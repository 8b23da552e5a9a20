"""Writing files so that a failure loses nothing, under names that are safe on every platform."""

import contextlib
import hashlib
import os
import re
import shutil
import stat
import time
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from .errors import InputError

MODEL_SUFFIXES = (".blend", ".glb", ".gltf", ".fbx", ".obj", ".dae")

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
TEMPORARY_PREFIX = ".gunfeel-"
_ABANDONED_AFTER = 3600  # seconds; a younger temporary file may be another run's
_TRIES = 5


def safe_file_name(name: str) -> str:
    """A user's text as one file name: no folders, nothing that Windows refuses, and only UTF-8."""
    safe = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", name).strip(" .") or "unnamed"
    return f"_{safe}" if _RESERVED_ON_WINDOWS.fullmatch(safe) else safe


def check_blend_output(path: Path | str) -> None:
    if Path(path).suffix.lower() != ".blend":
        raise InputError(f"{path}: the output is a Blender file. End its name with .blend.")
    check_replaceable(Path(path))


def check_replaceable(path: Path) -> None:
    """Raises if what lies at `path` must not be replaced. A rename would replace it unasked."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return  # nothing is there, or writing will say what is wrong
    target = real_path(path)
    if stat.S_ISDIR(mode):
        raise InputError(f"{path}: cannot write it, because it is a folder. Choose another name.")
    if not stat.S_ISREG(mode):
        raise InputError(f"{path}: cannot write it, because it is a device or a pipe. Name a file.")
    if target.suffix.lower() in set(MODEL_SUFFIXES) - {path.suffix.lower()}:
        raise InputError(f"{path}: it is a link to {target}, which would be lost. Remove the link.")
    # The system lets an administrator write to anything, so the mode counts too.
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(
            f"{path}: cannot write it, because it is read-only. "
            "Check it out or make it writable, or choose another name."
        )


def check_folder(folder: Path) -> None:
    """Raises, before any work is done, if the folder could not be made or written to."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    if not nearest.is_dir():
        raise InputError(f"{folder}: cannot write there, because {nearest} is a file. Choose another folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{folder}: cannot write there (permission denied). Choose another folder.")


def real_path(path: Path | str) -> Path:
    """The path with its links followed. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def existing(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path, whose file takes the place of `path` if the block succeeds.

    The file keeps its mode, and a symbolic link keeps leading to it.
    """
    check_replaceable(path)
    target = real_path(path)
    with _writing(path), _beside(target) as temporary:
        temporary.touch()
        yield temporary
        _settle(temporary, target)
        temporary.replace(target)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Writes every file under a temporary name, and only then renames them all."""
    with contextlib.ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write_bytes(content)


def write_shared(contents: Mapping[Path, bytes]) -> None:
    """Writes files that other processes may read or write too. One that is right is not touched."""
    for tries_left in reversed(range(_TRIES)):
        try:
            return write_files({path: data for path, data in contents.items() if existing(path) != data})
        except InputError as error:
            # Windows refuses to replace a file while another process has it open.
            if not (tries_left and isinstance(error.__cause__, PermissionError)):
                raise
            time.sleep(0.05)
    return None


def write_together(contents: Mapping[Path, bytes | None], models: Collection[Path]) -> None:
    """Replaces files that must agree with each other. None removes one. A failure puts all of them back.

    No system renames several files at once. So the models leave first and arrive last: whenever the
    process is killed, a model that is there has the rest of its own export beside it.
    """
    # Writing goes through a link. Removing takes only the link.
    targets = {path: path if content is None else real_path(path) for path, content in contents.items()}
    with contextlib.ExitStack() as temporaries, contextlib.ExitStack() as undo:
        new, old = {}, {}
        for path, content in contents.items():
            check_replaceable(path)
            with _writing(path):
                if content is not None:
                    new[path] = temporaries.enter_context(_beside(targets[path]))
                    new[path].write_bytes(content)
                    _settle(new[path], targets[path])
                if path.exists():
                    old[path] = temporaries.enter_context(_beside(targets[path]))
                    if path not in models:
                        shutil.copy2(targets[path], old[path], follow_symlinks=False)
        for path in (path for path in models if path in old):
            undo.callback(_put_back, old[path], targets[path])
            with _writing(path):
                targets[path].replace(old[path])
        for path in sorted(contents, key=lambda path: path in models):
            undo.callback(_put_back, None if path in models else old.get(path), targets[path])
            with _writing(path):
                if path in new:
                    new[path].replace(targets[path])
                else:
                    path.unlink(missing_ok=True)
        undo.pop_all()


def remove_abandoned(folder: Path) -> None:
    """Clears away the temporary files of processes that were killed."""
    for path in folder.glob(f"{TEMPORARY_PREFIX}????????-*"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_ctime > _ABANDONED_AFTER:
                path.unlink()


def _settle(temporary: Path, target: Path) -> None:
    """Flushes a new file, and gives it the old one's mode. A network drive may only now report a failure."""
    with temporary.open("r+b") as file:
        os.fsync(file.fileno())
    with contextlib.suppress(OSError):  # there is no old file, or its file system has no modes
        shutil.copymode(target, temporary)


@contextlib.contextmanager
def _beside(path: Path) -> Iterator[Path]:
    """A free name in the file's folder. It is random, since containers that share a folder share pids."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{TEMPORARY_PREFIX}{os.urandom(4).hex()}-{path.name[-50:]}")
    try:
        yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
        cause = "a file stands where its folder should be" if in_the_way else error.strerror
        is_locked = isinstance(error, PermissionError)
        mend = "Close any program that has it open, or choose" if is_locked else "Choose"
        raise InputError(
            f"{path}: cannot write it ({cause}). {mend} a folder that you can write to and that has room."
        ) from error


def _put_back(kept: Path | None, path: Path) -> None:
    with contextlib.suppress(OSError):  # the step that this undoes may be the one that failed
        if kept:
            kept.replace(path)
        else:
            path.unlink()
