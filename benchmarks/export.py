"""`gunfeel export`, with its check, against Blender's glTF exporter with its defaults.

Run `python benchmarks/export.py [FILE]`. Without a file it makes a character. A model is first saved as a
.blend at 30 fps. Each side is a whole process, less the time that plain bpy takes to start and open the file.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import scenes
from gunfeel.addon.blender.state import refresh_context
from measure import finish, report, seconds

_OPEN = "import bpy, os, sys; bpy.ops.wm.open_mainfile(filepath=sys.argv[1]); "
_STOCK = "bpy.ops.export_scene.gltf(filepath=sys.argv[2]); "
_LEAVE = "os._exit(0)"


def as_blend(source: Path | None, folder: Path) -> Path:
    if source and source.suffix.lower() == ".blend":
        return source.resolve()
    if source:
        # The importer turns seconds into frames, so the rate has to be set first.
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        refresh_context()
        bpy.context.scene.render.fps = 30
        bpy.ops.import_scene.gltf(filepath=str(source))
    else:
        scenes.character(clips=60)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "character.blend"))
    return folder / "character.blend"


def process_seconds(*arguments: object) -> float:
    line = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    source = parser.parse_args().file
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        blend = as_blend(source, folder)
        lines = {
            "open": ("-c", _OPEN + _LEAVE, blend),
            "gunfeel": ("-m", "gunfeel", "export", blend, "-o", folder / "export", "--force"),
            "stock": ("-c", _OPEN + _STOCK + _LEAVE, blend, folder / "stock.glb"),
        }
        # Other work on the machine only ever adds time, so each side's best run counts.
        best = dict.fromkeys(lines, float("inf"))
        for side in ("open", "gunfeel", "open", "gunfeel", "stock") * 2:
            best[side] = min(best[side], process_seconds(*lines[side]))
    print(f"{(source or blend).name}, Blender {bpy.app.version_string}")
    report("The export", best["gunfeel"] - best["open"], best["stock"] - best["open"], faster=10)
    report("With start-up and loading", best["gunfeel"], best["stock"])
    finish()


if __name__ == "__main__":
    main()
