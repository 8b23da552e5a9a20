"""Renders blender-and-godot.png and godot.png from one take: `xvfb-run python tools/render_godot.py`.

It needs what render_preview.py does, Godot on the PATH, and a screen for Godot's window.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy  # noqa: F401 (gpu needs it first)
import gpu
from gunfeel import api
from gunfeel.addon.preview.render import Renderer
from gunfeel.addon.preview.session import Session
from gunfeel.addon.rig.rig import Rig
from gunfeel.core.feel.take import parse_take
from PIL import Image, ImageDraw, ImageFont  # type: ignore[import-not-found, unused-ignore]
from render_preview import COLOURS, ROOT, photograph  # type: ignore[import-not-found, unused-ignore]

SIZE, SMALL, GAP, TITLE = (1152, 648), (512, 288), 4, 30
TICKS = (45, 130, 205)  # at 60 a second: a burst from the hip, a lean in the scope, and a reload
TAKE = json.dumps(
    {
        "duration": 4,
        "input": [
            {"at": 0.28, "fire": True},
            {"at": 0.8, "fire": False},
            {"at": 1.5, "aim": True, "sight": "optical", "peek": 1},
            {"at": 2.3, "aim": False, "peek": 0, "reload": True},
        ],
    }
)


def in_blender(rig: Rig) -> list[Image.Image]:
    session, renderer, pictures = Session(rig, looping=parse_take(TAKE, "the take")), Renderer(), []
    session.shows_help = False
    for tick in range(1, TICKS[-1] + 1):
        session.tick(1 / 60)
        if tick in TICKS:
            pixels = photograph(renderer, session.picture(SIZE[0] / SIZE[1]), SIZE)
            pictures.append(Image.fromarray(pixels))
    session.close()
    return pictures


def in_godot(rig: Rig) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        project, script = Path(folder), Path(__file__).resolve().with_suffix(".gd")
        api.export(rig, project, "rifle_arms", api.ExportOptions(engine="godot"))
        (project / "take.json").write_text(TAKE)
        (project / script.name).write_bytes(script.read_bytes())
        playing = ["--audio-driver", "Dummy", "--fixed-fps", "60", "-s", script.name, "--", *map(str, TICKS)]
        for options in (["--headless", "--import"], playing):
            subprocess.run(["godot", "--quiet", "--path", folder, *options], check=True, timeout=300)
        return [Image.open(project / f"{tick}.png").convert("RGB") for tick in TICKS]


def side_by_side(columns: dict[str, list[Image.Image]]) -> Image.Image:
    width, height = (length + GAP for length in SMALL)
    sheet = Image.new("RGB", (width * len(columns) - GAP, TITLE + height * len(TICKS) - GAP), "#202226")
    for column, (title, pictures) in enumerate(columns.items()):
        middle = (column + 0.5) * width, TITLE / 2
        ImageDraw.Draw(sheet).text(middle, title, "white", ImageFont.load_default(18), "mm")
        for row, picture in enumerate(pictures):
            sheet.paste(
                picture.resize(SMALL, Image.Resampling.LANCZOS), (column * width, TITLE + row * height)
            )
    return sheet


if __name__ == "__main__":
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"  # see render_preview.py
    gpu.init()  # type: ignore[attr-defined, unused-ignore]
    api.open_file(ROOT / "sample_rigs" / "rifle_arms.blend")
    both = {"Blender": in_blender(api.find_rig()), "Godot": in_godot(api.find_rig())}
    for name, image in (("blender-and-godot", side_by_side(both)), ("godot", both["Godot"][0])):
        path = ROOT / "docs" / "images" / f"{name}.png"
        image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=50).save(path, optimize=True)
        print(f"Wrote {path}, {path.stat().st_size / 1e3:.0f} kB.")
    sys.stdout.flush()
    os._exit(0)  # bpy can crash or hang at interpreter exit
