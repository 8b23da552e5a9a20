"""The arguments and files that the Blender commands share."""

import argparse
import glob
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import GunfeelError, InputError
from ..core.feel.profile import preset_names
from ..core.files import MODEL_SUFFIXES
from . import blender

if TYPE_CHECKING:
    from ..addon.rig import Rig

MAX_SEED = 2**31 - 1  # the most that Blender stores
FILE_HELP = "a .blend, .glb, .gltf or .fbx file"


def rig_parser(subparsers: Any, name: str, summary: str, several: bool = False) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(name, help=summary, description=summary)
    if several:
        parser.add_argument("files", nargs="+", metavar="FILE", help=f"{FILE_HELP}, a folder or a glob")
    else:
        parser.add_argument("file", type=Path, metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--object", default="", metavar="NAME", help="any object of the gun, where a file holds several"
    )
    return parser


def add_feel_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        metavar="P",
        help=f"a YAML file, or a preset: {', '.join(preset_names())} (default: the gun's own, or rifle)",
    )
    parser.add_argument(
        "--seed", type=_seed, metavar="N", help="decides all that is random (default: the gun's own, or 0)"
    )


def apply_feel_arguments(rig: "Rig", profile: str | None, seed: int | None) -> None:
    from ..addon.profile import set_base

    if profile and rig.armature:
        set_base(rig.armature, profile)
    if seed is not None and rig.armature:
        rig.armature.gunfeel.seed = seed  # type: ignore[attr-defined]


def _seed(text: str) -> int:
    if not (text.isdecimal() and int(text) <= MAX_SEED):
        raise argparse.ArgumentTypeError(f"use a whole number from 0 to {MAX_SEED}, not '{text}'")
    return int(text)


def expand(arguments: Sequence[str]) -> list[Path]:
    """Each file once. Globs are matched here too, since Windows shells leave them alone."""
    found: dict[Path, Path] = {}
    for argument in arguments:
        is_glob = not Path(argument).exists() and any(sign in argument for sign in "*?[")
        if is_glob or Path(argument).is_dir():
            listed = glob.glob(argument, recursive=True) if is_glob else Path(argument).iterdir()  # noqa: PTH207
            paths = sorted(path for path in map(Path, listed) if _is_model(path))
            if not paths:
                raise InputError(f"{argument}: it holds no {', '.join(MODEL_SUFFIXES)} file. Check the path.")
        else:
            paths = [Path(argument)]
        for path in paths:
            found.setdefault(path.resolve(), path)
    return list(found.values())


@contextmanager
def opened(path: Path, chosen: str = "") -> Iterator["Rig"]:
    """The file's rig. Errors in the block name the file."""
    blender.start()
    from ..addon.files import open_file
    from ..addon.rig import find_rig

    with redirect_stderr(sys.stdout):  # an importer prints its own traceback
        open_file(path)
    try:
        yield find_rig(chosen)
    except GunfeelError as error:
        error.args = (f"{path}: {error}",)
        raise


def _is_model(path: Path) -> bool:
    return path.suffix.lower() in MODEL_SUFFIXES and not path.name.startswith(".") and path.is_file()
