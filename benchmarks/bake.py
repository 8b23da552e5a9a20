"""Baking a take onto 3,600 frames, solver included, against Blender's `bake_action` on the same bone.

Run `python benchmarks/bake.py [FILE]`. Without a file it makes a gun of 100 bones and 50,000 vertices at
60 fps, and then one with ten times the vertices.
A file must hold a conformed gun.
"""

import argparse
import math
from dataclasses import replace
from pathlib import Path

import bpy
import scenes
from bpy_extras import anim_utils
from gunfeel import api
from gunfeel.addon.blender import actions
from gunfeel.core.feel.take import Take, load_take
from gunfeel.core.rig.names import HP_ROOT
from measure import finish, report, seconds

FRAMES = 3600
BURST = Path(api.__file__).parent / "presets/takes/burst.yaml"


def long_take(duration: float) -> Take:
    """Repeats the sample take for this long. It aims, turns, peeks, and fires for a fifth of the time."""
    burst = load_take(BURST)
    starts = [number * burst.duration for number in range(math.ceil(duration / burst.duration))]
    lines = [replace(line, at=line.at + start) for start in starts for line in burst.input]
    return replace(burst, duration=duration, input=tuple(line for line in lines if line.at < duration))


def our_bake(rig: api.Rig) -> float:
    take = long_take(FRAMES / rig.fps)
    return min(seconds(lambda: api.bake_take(api.find_rig(), take)) for _ in range(5))


def stock_bake(rig: api.Rig) -> float:
    baked = bpy.data.actions["feel_take"]
    actions.assign(rig.main, baked, actions.slots(baked)[0])
    for bone in rig.main.pose.bones:
        (bone if hasattr(bone, "select") else bone.bone).select = bone.name == HP_ROOT
    chosen = ("only_selected", "do_pose", "do_visual_keying", "do_location", "do_rotation")
    options = anim_utils.BakeOptions(
        **{name: name in chosen for name in anim_utils.BakeOptions.__annotations__}
    )
    return seconds(
        lambda: anim_utils.bake_action(rig.main, action=None, frames=range(FRAMES), bake_options=options)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    source = parser.parse_args().file
    if source:
        api.open_file(source)
    rig = api.find_rig() if source else scenes.gun(bones=100, vertices=50_000, fps=60)
    # Other work on the machine only ever adds time, so the two take turns, and each one's best run counts.
    ours, stock = map(min, zip(*((our_bake(rig), stock_bake(rig)) for _ in range(2)), strict=True))
    print(f"Blender {bpy.app.version_string}, {rig.fps:g} fps")
    # The baseline is mostly skinning, so a light gun of one's own is promised nothing.
    report("The bake", ours, stock, faster=0 if source else 10)
    if not source:
        rig = scenes.gun(bones=100, vertices=500_000, fps=60)
        heavy = min(our_bake(rig) for _ in range(2))
        report("With ten times the vertices", heavy, ours, slower=1.15)  # the same, within noise
    finish()


if __name__ == "__main__":
    main()
