"""Renders preview.gif, and weapon.png beside it, by playing the samples: `python tools/render_preview.py`.

It needs gunfeel[bpy] with Blender 5.2, the first that draws without a window, and Pillow.
"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import bpy  # noqa: F401 (gpu and mathutils need it first)
import numpy as np
from gunfeel.addon.files.opening import open_file
from gunfeel.addon.preview.render import Renderer
from gunfeel.addon.preview.session import Session
from gunfeel.addon.preview.video.offscreen import photograph, start_drawing
from gunfeel.addon.rig.rig import find_rig
from gunfeel.core.preview.picture import Picture
from PIL import Image  # type: ignore[import-not-found, unused-ignore]

ROOT = Path(__file__).resolve().parent.parent
SIZE, FPS, TICKS_A_FRAME = (640, 360), 12.5, 5
COLOURS = 255

Beat = tuple[float, str, tuple[float, float]]  # seconds, the keys that are held, and degrees turned meanwhile

SHOOTING: Sequence[Beat] = (
    (0.08, "f", (0, 0)),
    (0.56, "leftmouse", (0, -2.5)),
    (0.32, "", (-17.5, -1)),
    (0.48, "rightmouse", (0, 0)),
    (0.48, "rightmouse leftmouse", (0, -4)),
    (0.24, "", (0, 0)),
    (0.56, "r", (0, 0)),
)
# Each ends in one picture of the sheet.
HANDLING: Sequence[Sequence[Beat]] = (
    ((2.88, "leftmouse", (0, -10)), (0.64, "r", (0, 0))),
    ((2.56, "", (0, 0)), (1.04, "i", (0, 0))),
    ((0.8, "w left_shift", (0, 0)),),
    ((4.0, "w", (0, 0)),),
)
FIGHTING: Sequence[Beat] = (
    *((0.08, "j", (0, 0)), (0.24, "", (0, 0)), (0.08, "j", (0, 0)), (0.4, "", (0, 0))),
    *((0.08, "j", (0, 0)), (0.96, "", (0, 0))),
)


def play(session: Session, beats: Sequence[Beat]) -> Iterator[Picture]:
    held: set[str] = set()
    for seconds, keys, turn in beats:
        before, held = held, set(keys.split())
        for key in sorted(before ^ held):
            session.controls.key(key, key in held)
        ticks = round(seconds * FPS) * TICKS_A_FRAME
        for tick in range(1, ticks + 1):
            session.controls.mouse(*(degrees / session.handling.mouse_speed / ticks for degrees in turn))
            session.tick(1 / FPS / TICKS_A_FRAME)
            if tick % TICKS_A_FRAME == 0:
                yield session.picture(SIZE[0] / SIZE[1])


def film(renderer: Renderer, sample: str, beats: Sequence[Beat]) -> list[Image.Image]:
    """Plays a sample into frames of one palette, so that what stands still does not flicker."""
    open_file(ROOT / "sample_rigs" / f"{sample}.blend")
    session = Session(find_rig())
    session.shows_help = False
    frames = [photograph(renderer, picture, SIZE) for picture in play(session, beats)]
    session.close()
    palette = Image.fromarray(np.vstack(frames)[::3, ::3]).quantize(
        COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=50
    )
    return [Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def sheet(renderer: Renderer, sample: str, scenes: Sequence[Sequence[Beat]]) -> Image.Image:
    """Four moments of play, two to a row."""
    open_file(ROOT / "sample_rigs" / f"{sample}.blend")
    session, pictures = Session(find_rig()), []
    session.shows_help = False
    for beats in scenes:
        *_, last = play(session, beats)
        pictures.append(photograph(renderer, last, SIZE))
        session.controls.release_keys()
    session.close()
    return Image.fromarray(np.vstack([np.hstack(pictures[:2]), np.hstack(pictures[2:])]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs" / "images" / "preview.gif")
    output = parser.parse_args().output
    start_drawing()
    renderer = Renderer()
    first, *rest = film(renderer, "rifle_arms", SHOOTING) + film(renderer, "swordsman", FIGHTING)
    first.save(output, save_all=True, append_images=rest, duration=1000 / FPS, loop=0, optimize=True)
    stills = sheet(renderer, "rifle_arms", HANDLING).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=50)
    stills.save(output.with_name("weapon.png"), optimize=True)
    print(f"Wrote {output}, {output.stat().st_size / 1e6:.2f} MB.")
    sys.stdout.flush()
    os._exit(0)  # bpy can crash or hang at interpreter exit
