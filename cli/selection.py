"""Which files a batch holds, and what their exports are called."""

import glob
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.files import MODEL_SUFFIXES, real_path, safe_file_name


def expand(arguments: Iterable[str], exclude: Iterable[str] = (), output: str | None = None) -> list[Path]:
    """Each file once. A folder or a glob leaves out what is excluded, and earlier exports in `output`."""
    excluded = {real_path(path) for pattern in exclude for path in _listed(pattern) or [Path(pattern)]}

    def is_wanted(path: Path) -> bool:
        is_export = output and real_path(path.parent) == real_path(output) and path.suffix != ".blend"
        is_export = is_export and path.with_suffix(".gunfeel.json").exists()
        return not is_export and not excluded & {real_path(path), *real_path(path).parents}

    found: dict[Path, Path] = {}
    for argument in arguments:
        listed = _listed(argument)
        paths = [Path(argument)] if listed is None else [p for p in listed if _is_model(p) and is_wanted(p)]
        if not paths:
            raise InputError(
                f"{argument}: it holds no {', '.join(MODEL_SUFFIXES)} file. Check the path. "
                "For the folders inside a folder, write 'FOLDER/**'."
            )
        for path in paths:
            found.setdefault(real_path(path), path)
    return list(found.values())


def shard(paths: Sequence[Path], number: int, count: int) -> list[Path]:
    """Dealt like cards, in an order that every system agrees on."""
    mine = set(sorted(paths, key=Path.as_posix)[number - 1 :: count])
    return [path for path in paths if path in mine]


def export_names(paths: Sequence[Path], among: Sequence[Path] = ()) -> dict[Path, str]:
    """A file's own name. Namesakes, here or `among` others, take on their suffixes or folders.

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
    """As the file systems of Windows and macOS compare names."""
    return unicodedata.normalize("NFC", safe_file_name(name)).casefold()


def _listed(argument: str) -> list[Path] | None:
    """None for a plain file. Globs are matched here, since Windows shells leave them alone."""
    if os.path.isdir(argument):  # noqa: PTH112 (Path raises on a name that is too long)
        return [Path(argument), *sorted(Path(argument).iterdir(), key=_order)]
    if glob.escape(argument) != argument and not os.path.exists(argument):  # noqa: PTH110
        return sorted(map(Path, glob.glob(argument, recursive=True)), key=_order)  # noqa: PTH207
    return None


def _order(path: Path) -> tuple[str, ...]:
    """Windows would sort paths without regard to case."""
    return path.parts


def _is_model(path: Path) -> bool:
    """A broken link counts, so that it fails the batch and is not passed over."""
    return path.suffix.lower() in MODEL_SUFFIXES and not path.name.startswith(".") and not path.is_dir()
