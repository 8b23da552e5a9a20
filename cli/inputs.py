"""The arguments and files that the Blender commands share."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.data.node import from_data
from ..core.data.params import Param, read_value
from ..core.errors import GunfeelError
from ..core.export.project import MAX_SEED
from ..core.feel.presets import preset_names
from . import blender

if TYPE_CHECKING:
    from ..addon.rig.rig import Rig

FILE_HELP = "a .blend, .glb, .gltf, .fbx, .obj or .dae file"


def add_rig_arguments(parser: argparse.ArgumentParser, several: bool = False) -> None:
    if several:
        parser.add_argument("files", nargs="*", metavar="FILE", help=f"{FILE_HELP}, a folder or a glob")
    else:
        parser.add_argument("file", type=Path, metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--object",
        default=None if several else "",
        metavar="NAME",
        help="any object of the gun, where a file holds several",
    )


def add_feel_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        metavar="P",
        help=f"a YAML file, or a preset: {', '.join(preset_names())} (default: the gun's own, or rifle)",
    )
    add_seed(parser, None, "the gun's own, or 0")


def add_seed(parser: argparse.ArgumentParser, default: int | None, said: str) -> None:
    seed = number(Param("seed", int, 0, low=0, high=MAX_SEED))
    meaning = f"decides all that is random (default: {said})"
    parser.add_argument("--seed", type=seed, default=default, metavar="N", help=meaning)


def check_profile(profile: str | None) -> None:
    """Fails on a bad profile before the wait for Blender. Without one, the solver need not be loaded."""
    if profile:
        from ..core.feel.profile import load_profile

        load_profile(profile)


def apply_feel_arguments(rig: "Rig", profile: str | None, seed: int | None) -> None:
    from ..addon.properties.access import settings_of
    from ..addon.rig.profile import set_base

    if profile and rig.armature:
        set_base(rig.armature, profile)
    if seed is not None and rig.armature:
        settings_of(rig.armature).seed = seed


def number(declared: Param) -> Callable[[str], Any]:
    """An option's `type`, which reads a number with its unit and range as a file's is read."""
    return lambda text: read_value(declared, from_data(text, f"--{declared.name}"))


@contextmanager
def opened(path: Path, chosen: str = "") -> Iterator["Rig"]:
    """Starts Blender, opens a file and yields its rig. Errors in the block name the file."""
    blender.start()
    from ..addon.files.obj_text import material_notes
    from ..addon.files.opening import open_file
    from ..addon.rig.rig import find_rig

    with redirect_stderr(sys.stdout):  # an importer prints its own traceback
        open_file(path)
    for note in material_notes(path):
        print(f"{path}: {note}", file=sys.stderr)
    try:
        yield find_rig(chosen)
    except GunfeelError as error:
        error.args = (f"{path}: {error}",)
        raise
