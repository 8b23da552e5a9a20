"""An export against Blender's glTF exporter with its defaults, on the same scene at 30 fps.

Run `python benchmarks/export.py [FILE]`. Without a file it makes a character. Each export is the first of a
process of its own, which gives the whole-process ratio too.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
import scenes
from gunfeel import api
from gunfeel.addon.state import refresh_context
from measure import finish, report, seconds


def export_once(exporter: str, source: Path, folder: Path) -> None:
    if source.suffix.lower() in (".glb", ".gltf"):
        # The importer turns seconds into frames, so the rate has to be set first.
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        refresh_context()
        bpy.context.scene.render.fps = 30
        bpy.ops.import_scene.gltf(filepath=str(source))
    else:
        api.open_file(source)
    if exporter == "gunfeel":
        taken = seconds(lambda: api.export(api.find_rig(), folder, "gunfeel"))
    else:
        taken = seconds(lambda: bpy.ops.export_scene.gltf(filepath=str(folder / "stock.glb")))
    (folder / "seconds").write_text(repr(taken))


def timed(exporter: str, source: Path, folder: Path) -> tuple[float, float]:
    """Of the export, and of its process."""
    command = [sys.executable, __file__, str(source), "--once", exporter, str(folder)]
    whole = seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
    return float((folder / "seconds").read_text()), whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.once:
        export_once(args.once[0], args.file.resolve(), Path(args.once[1]))
        os._exit(0)
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), args.file
        if source is None:
            scenes.character(clips=60)
            api.save_file(source := folder / "character.blend")
        runs: dict[str, list[tuple[float, float]]] = {"gunfeel": [], "stock": []}
        for exporter in ("gunfeel", "stock", "gunfeel") * 2:
            runs[exporter].append(timed(exporter, source, folder))
    # Other work on the machine only ever adds time, so each side's best run counts.
    stock, ours = np.min(runs["stock"], axis=0), np.min(runs["gunfeel"], axis=0)
    print(f"{source.name}, Blender {bpy.app.version_string}")
    report("The export", ours[0], stock[0], faster=10)
    report("The whole process, with start-up and loading", ours[1], stock[1])
    finish()


if __name__ == "__main__":
    main()
