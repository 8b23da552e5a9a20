"""Takes the manual's screenshots in Blender's window: `python tools/render_manual.py [SET ...]`.

A set is a script in tools/pictures/. It runs as the window's tests do (tests/support/window.py), with the
add-on installed from its zip, and takes its pictures with the tools in `in_window_pictures.py`.
This needs gunfeel[dev], and `blender` and `xvfb-run` on PATH.
"""

import argparse
import json
import runpy
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import-not-found, unused-ignore]

TOOLS = Path(__file__).resolve().parent
SETS = {path.stem: path for path in sorted((TOOLS / "pictures").glob("*.py"))}
TABS, MARGIN = 32, 6  # pixels: the width of the sidebar's tabs, and what is left under its last panel


def trimmed(sidebar: Image.Image) -> Image.Image:
    """A picture of the sidebar without the empty part under its panels."""
    rows = np.asarray(sidebar)[: -3 * MARGIN, MARGIN:-TABS]  # Pose Mode has a shelf's arrow at the foot
    last = int(np.flatnonzero((rows != rows[-1]).any(axis=(1, 2)))[-1])
    return sidebar.crop((0, 0, sidebar.width, last + MARGIN))


def save_small(image: Image.Image, path: Path) -> None:
    """Saves a PNG with a palette, which is about a third of the size."""
    reduced = image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=20)
    reduced.save(path, optimize=True)
    print(f"Wrote {path}, {path.stat().st_size / 1000:.0f} kB.")


def render(script: Path, output: Path, timeout: int) -> None:
    """Runs one set. The pictures that it took before a fault are saved too."""
    run_in_window = runpy.run_path(str(TOOLS.parent / "tests/support/window.py"))["run_in_window"]
    start = f"import sys; sys.path.append({str(TOOLS)!r}); sys.dont_write_bytecode = True\n"
    with tempfile.TemporaryDirectory(prefix="gunfeel-") as name:
        try:
            run_in_window(start + script.read_text("utf-8"), Path(name), timeout)
        finally:
            for note in sorted(Path(name).glob("*.crop.json")):
                crop = json.loads(note.read_text("utf-8"))
                image = Image.open(note.with_name(crop["file"])).convert("RGB").crop(crop["box"])
                save_small(trimmed(image) if crop["trim"] else image, output / crop["file"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"{', '.join(SETS)}; all, if none is named")
    parser.add_argument("-o", "--output", type=Path, default=TOOLS.parent / "docs" / "images")
    parser.add_argument("--timeout", type=int, default=600, help="seconds for each set")
    arguments = parser.parse_args()
    if unknown := set(arguments.sets) - set(SETS):
        sys.exit(f"There is no set called {min(unknown)}. The sets are {', '.join(SETS)}.")
    arguments.output.mkdir(parents=True, exist_ok=True)
    for chosen in arguments.sets or SETS:
        render(SETS[chosen], arguments.output, arguments.timeout)
