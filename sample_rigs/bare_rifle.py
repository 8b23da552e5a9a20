"""The rifle as a downloaded model might come: two meshes, with no bones or clips, and ten times too big."""

from pathlib import Path

import bpy

from . import gun, rifle, scene
from .modelling import Modeller

OVERSIZE = 10


def write(path: Path) -> None:
    scene.start(gun.FPS)
    whole = gun.model(rifle.parts())
    for name, is_magazine in (("Rifle", False), ("Magazine", True)):
        part = bpy.data.objects.new(name, _piece(whole, is_magazine).mesh(name, rifle.LAYOUT.grip))
        part.scale = (OVERSIZE,) * 3
        bpy.context.scene.collection.objects.link(part)
    bpy.ops.export_scene.gltf(filepath=str(path), export_copyright="CC0-1.0")


def _piece(whole: Modeller, is_magazine: bool) -> Modeller:
    """The magazine's faces, or all the others. The exporter leaves out the points that have no face."""
    piece = Modeller(whole.points)
    for face, paint in zip(whole.faces, whole.paints, strict=True):
        if ("Magazine" in whole.weights[face[0]]) == is_magazine:
            piece.faces.append(face)
            piece.paints.append(paint)
    return piece
