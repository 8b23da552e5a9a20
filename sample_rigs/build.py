"""Builds the samples: `python -m gunfeel.sample_rigs.build [-o DIR] [NAME ...]`.

Build the files that ship with Blender 4.2, since an older Blender cannot open a newer one's files.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from . import (
    arms,
    bare_rifle,
    broken,
    pistol,
    plain_swordsman,
    rifle,
    rifle_arms,
    scene,
    settings,
    shotgun,
    sniper,
    swordsman,
)

SAMPLES = ("rifle", "pistol", "sniper", "shotgun", "broken", "arms", "rifle_arms", "swordsman")
GLBS = {"bare_rifle": bare_rifle.write, "plain_swordsman": plain_swordsman.write}  # SAMPLES are .blend files
NAMES = (*SAMPLES, *GLBS)


def build(folder: Path, names: Sequence[str] = NAMES) -> None:
    """Writes the named samples, and any that they link. It replaces the file that is open in Blender."""
    folder = folder.resolve()
    builders: dict[str, Callable[[], Any]] = {
        "rifle": rifle.build,
        "pistol": pistol.build,
        "sniper": sniper.build,
        "shotgun": shotgun.build,
        "broken": broken.build,
        "arms": arms.build,
        "rifle_arms": lambda: rifle_arms.build(folder / "arms.blend"),
        "swordsman": swordsman.build,
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name in SAMPLES:
        if name in names or (name == "arms" and "rifle_arms" in names):
            rig = builders[name]()
            settings.store(name)
            scene.save(folder / f"{name}.blend", rig)
    for name, write in GLBS.items():
        if name in names:
            write(folder / f"{name}.glb")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m gunfeel.sample_rigs.build", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)} (default: all)")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parent, metavar="DIR")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in NAMES:
            parser.error(f"there is no sample called {name!r}. Choose from {', '.join(NAMES)}.")
    build(arguments.output, arguments.names or NAMES)


if __name__ == "__main__":
    main()
    sys.stdout.flush()
    os._exit(0)  # bpy 4.2 can crash, and 4.5 hang, at interpreter exit
