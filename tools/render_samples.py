"""Renders docs/images/samples.png from the sample files: `python tools/render_samples.py [-o FILE]`.

It needs gunfeel[bpy] and Pillow, and takes about a minute on two cores.
"""

import argparse
import math
import os
import sys
import tempfile
from pathlib import Path

import bpy
from mathutils import Matrix, Vector
from PIL import Image, ImageDraw, ImageFont  # type: ignore[import-not-found, unused-ignore]

ROOT = Path(__file__).resolve().parent.parent
SIZE = (1440, 780)
PAGE, CARD, INK = "#f4f5f7", "#dfe4ea", "#3a4350"
Box = tuple[int, int, int, int]  # left, top, width, height
Triple = tuple[float, float, float]


def load(name: str, clips: dict[str, str] | None = None, frame: int = 0) -> None:
    """Opens a sample, lights it, and poses each named object from a clip."""
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "sample_rigs" / f"{name}.blend"))
    scene = bpy.context.scene
    for rig, clip in (clips or {}).items():
        scene.objects[rig].animation_data.action = bpy.data.actions[clip]
    scene.frame_set(frame)
    scene.render.engine = "CYCLES"
    scene.render.dither_intensity = 0  # noise compresses badly
    scene.render.film_transparent = True
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.filter_width = 24, 3, 1.2
    scene.view_settings.view_transform = "Standard"
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.5, 0.53, 0.6)
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.clip_start = 0.005
    scene.collection.objects.link(scene.camera)


def look(place: Matrix, degrees: float) -> None:
    """Places the camera, with a key light over its left shoulder and a rim light ahead of it."""
    scene = bpy.context.scene
    scene.camera.matrix_world, scene.camera.data.angle = place, math.radians(degrees)
    for source, energy in (((-0.5, 1, 0.75), 3.6), ((0.7, 0.8, -0.7), 3.0)):
        sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
        sun.data.energy, sun.data.angle = energy, math.radians(20)
        sun.rotation_euler = (place.to_quaternion() @ Vector(source)).to_track_quat("Z", "Y").to_euler()
        scene.collection.objects.link(sun)


def look_at(centre: Triple, side: Triple, span: float, distance: float = 3) -> None:
    """Frames `span` metres along the picture's longer edge, from `distance` spans away."""
    away = Vector(side).normalized() * span * distance
    place = Matrix.LocRotScale(Vector(centre) + away, away.to_track_quat("Z", "Y"), None)
    look(place, math.degrees(2 * math.atan(0.5 / distance)))


def look_through(bone: str, degrees: float) -> None:
    rig = bpy.context.view_layer.objects.active
    look(rig.pose.bones[bone].matrix @ Matrix.Rotation(math.pi / 2, 4, "X"), degrees)


def add_card(page: Image.Image, box: Box, caption: str, ink: str = INK) -> None:
    left, top, width, height = box
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y = width, height
    card = Image.new("RGBA", (width, height), CARD)
    with tempfile.TemporaryDirectory() as folder:
        render.filepath = str(Path(folder) / "card.png")
        bpy.ops.render.render(write_still=True)
        with Image.open(render.filepath) as picture:
            card.alpha_composite(picture)
    ImageDraw.Draw(card).text((14, 10), caption, ink, ImageFont.load_default(18))
    page.paste(card, (left, top))


def draw() -> Image.Image:
    page = Image.new("RGB", SIZE, PAGE)
    load("rifle")
    look_at((0, 0.165, 0.05), (1, 0.3, 0.16), 0.97)
    add_card(page, (0, 0, 856, 412), "Rifle")
    load("rifle_arms", {"Rifle": "reload", "Arms": "reload_arms"}, 42)
    look_at((0.02, 0.215, 0.06), (-1, -0.7, 0.32), 0.76, distance=0.75)
    add_card(page, (864, 0, 576, 412), "Linked arms")
    load("sniper")
    look_at((0, 0.31, 0.05), (1, 0.3, 0.16), 1.22)
    add_card(page, (0, 420, 600, 192), "Sniper")
    load("shotgun")
    look_at((0, 0.235, 0.005), (1, 0.3, 0.16), 1.22)
    add_card(page, (0, 620, 600, 160), "Shotgun")
    load("pistol")
    look_at((0, 0.062, 0.012), (1, 0.4, 0.16), 0.33)
    add_card(page, (608, 420, 248, 360), "Pistol")
    load("rifle")
    look_through("HP_Camera_Optical", 13.8)
    add_card(page, (864, 420, 284, 360), "Scope", PAGE)
    load("swordsman", {"Swordsman": "slash_3"}, 20)
    look_at((0, -0.66, 1.0), (-1, -0.55, 0.12), 2.9)
    add_card(page, (1156, 420, 284, 360), "Swordsman")
    return page


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs" / "images" / "samples.png")
    output = parser.parse_args().output
    draw().save(output, optimize=True)
    sys.stdout.flush()
    os._exit(0)  # bpy 4.2 can crash, and 4.5 hang, at interpreter exit
