"""The swordsman as a download would bring him: a .glb with a few clips and none of gunfeel's data.

docs/tutorial-combo.md starts from it.
"""

from pathlib import Path

import bpy

from . import swordsman

CLIPS = ("idle", "walk", "slash_1", "slash_2", "slash_3", "roll")


def write(path: Path) -> None:
    swordsman.build(sword_apart=True)
    for action in bpy.data.actions[:]:
        if action.name not in CLIPS:
            bpy.data.actions.remove(action)
    bpy.ops.export_scene.gltf(filepath=str(path), export_copyright="CC0-1.0")
