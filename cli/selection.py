"""Which files a batch holds, and what their exports are called."""

import glob
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.export.options import FORMATS
from ..core.files import MODEL_SUFFIXES, real_path, safe_file_name

# A download often holds its model in these formats too, with less of its rig and clips or none.
_LESSER_SUFFIXES = (".obj", ".dae")


def expand(arguments: Iterable[str], exclude: Iterable[str] = (), output: str | None = None) -> list[Path]:
    """The files that the arguments name, each once.

    Folders and globs skip exclusions, old exports, and an .obj or .dae with the name of a better file.
    """
    excluded = {real_path(path) for pattern in exclude for path in _listed(pattern) or [Path(pattern)]}

    def is_wanted(path: Path) -> bool:
        is_export = output and real_path(path.parent) == real_path(output) and path.suffix[1:] in FORMATS
        is_export = is_export and path.with_suffix(".gunfeel.json").exists()
        return not is_export and not excluded & {real_path(path), *real_path(path).parents}

    found: dict[Path, Path] = {}
    named: set[Path] = set()
    for argument in arguments:
        listed = _listed(argument)
        if listed is None:
            named.add(real_path(argument))
        paths = [Path(argument)] if listed is None else [p for p in listed if _is_model(p) and is_wanted(p)]
        if not paths:
            raise InputError(
                f"{argument}: it holds no {', '.join(MODEL_SUFFIXES)} file. Check the path. "
                "For the folders inside a folder, write 'FOLDER/**'."
            )
        for path in paths:
            found.setdefault(real_path(path), path)
    better = {_folded(path.stem) for path in found.values() if not _is_lesser(path)}
    spare = {real for real, path in found.items() if _is_lesser(path) and _folded(path.stem) in better}
    return [path for real, path in found.items() if real in named or real not in spare]


def shard(paths: Sequence[Path], number: int, count: int) -> list[Path]:
    """One of `count` even shares of the files, dealt in an order that every system agrees on."""
    mine = set(sorted(paths, key=Path.as_posix)[number - 1 :: count])
    return [path for path in paths if path in mine]


def export_names(paths: Sequence[Path], among: Sequence[Path] = ()) -> dict[Path, str]:
    """The name of each file's export: its own, with its suffix or folders if it has a namesake.

    All go into one folder, since an engine's importer is written beside them once.
    """
    groups: dict[str, list[Path]] = {}
    for path in sorted({real_path(path): Path(os.path.abspath(path)) for path in (*among, *paths)}.values()):  # noqa: PTH100
        groups.setdefault(_folded(path.stem), []).append(path)
    names, taken = {}, set()
    # A name that is a file's own is never given to another.
    wishes = [pair for group in groups.values() for pair in zip(group, _told_apart(group), strict=True)]
    for path, wanted in sorted(wishes, key=lambda pair: pair[1] != pair[0].stem):
        name, number = wanted, 1
        while _folded(name) in taken:
            number += 1
            name = f"{wanted}_{number}"
        taken.add(_folded(name))
        names[real_path(path)] = safe_file_name(name)
    return {path: names[real_path(path)] for path in paths}


def _told_apart(namesakes: list[Path]) -> list[str]:
    folders = [path.parent.parts for path in namesakes]
    common = len(os.path.commonprefix(folders))
    crowded = {folder for folder, count in Counter(folders).items() if count > 1}
    return [
        "_".join((*folder[common:], path.stem, *([path.suffix[1:].lower()] if folder in crowded else [])))
        for path, folder in zip(namesakes, folders, strict=True)
    ]


def _folded(name: str) -> str:
    """A name in the form in which the file systems of Windows and macOS compare it."""
    return unicodedata.normalize("NFC", safe_file_name(name)).casefold()


def _listed(argument: str) -> list[Path] | None:
    """The paths in a folder or a glob, or None for a plain file. Windows shells leave globs alone."""
    if os.path.isdir(argument):  # noqa: PTH112 (Path raises on a name that is too long)
        return [Path(argument), *sorted(Path(argument).iterdir(), key=_order)]
    if glob.escape(argument) != argument and not os.path.exists(argument):  # noqa: PTH110
        return sorted(map(Path, glob.glob(argument, recursive=True)), key=_order)  # noqa: PTH207
    return None


def _order(path: Path) -> tuple[str, ...]:
    """A sort key for paths that heeds letter case, which Windows would not."""
    return path.parts


def _is_lesser(path: Path) -> bool:
    return path.suffix.lower() in _LESSER_SUFFIXES


def _is_model(path: Path) -> bool:
    """Whether a path names a model. A broken link does, so that it fails the batch."""
    return path.suffix.lower() in MODEL_SUFFIXES and not path.name.startswith(".") and not path.is_dir()
