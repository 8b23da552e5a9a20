"""Conform against an export of the gun that it makes.

Run `python benchmarks/conform.py [--bones 500] [--clips 200]`. The gun is turned and has to be resized, so
Conform changes its bones and its keys.
"""

import argparse
import math
import tempfile

import bpy
import scenes
from gunfeel import api
from measure import finish, report, seconds


def downloaded_gun(bones: int, clips: int) -> api.Rig:
    """A tube of 6 m without the spec's bones. Each clip turns every bone."""
    armature = scenes.character(bones=bones, clips=1).main
    for number in range(1, clips):
        copy = bpy.data.actions["clip_0"].copy()  # far quicker than keying it
        copy.name, copy.use_fake_user = f"clip_{number}", True
    armature.name, armature.scale, armature.rotation_euler = "Gun", (10, 10, 10), (0, 0, math.pi / 2)
    return api.find_rig()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bones", type=int, default=500)
    parser.add_argument("--clips", type=int, default=200)
    args = parser.parse_args()
    downloaded_gun(args.bones, args.clips)
    conform = seconds(lambda: api.conform(api.find_rig(), length=0.9))
    with tempfile.TemporaryDirectory() as folder:
        export = seconds(lambda: api.export(api.find_rig(), folder, "gun"))
    print(f"{args.bones} bones and {args.clips} clips, Blender {bpy.app.version_string}")
    report("Conform", conform, export, slower=1)
    finish()


if __name__ == "__main__":
    main()
