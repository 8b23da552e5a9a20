"""`gunfeel simulate`: runs the feel solver on a take, without Blender."""

import argparse
import json

from ..core.feel.geometry import SAMPLE_RIFLE
from ..core.feel.manifest import load_geometry
from ..core.feel.output import simulation_data, tidy
from ..core.feel.presets import preset_names
from ..core.feel.profile import load_profile
from ..core.feel.solver import Simulation, simulate
from ..core.feel.take import load_take
from .inputs import add_seed

_LISTED_SHOTS = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    presets = ", ".join(preset_names())
    parser.add_argument("--profile", required=True, metavar="P", help=f"a YAML file, or a preset: {presets}")
    parser.add_argument("--take", required=True, metavar="T", help="a YAML file of timed input")
    parser.add_argument(
        "--rig", metavar="MANIFEST", help="an export's .gunfeel.json (default: the sample rifle)"
    )
    parser.add_argument("--fps", type=float, default=60.0, metavar="N", help="frames a second (default: 60)")
    add_seed(parser, 0, "0")
    parser.add_argument("--json", action="store_true", help="print every frame and shot as one JSON document")


def run(args: argparse.Namespace) -> int:
    geometry = SAMPLE_RIFLE if args.rig is None else load_geometry(args.rig)
    result = simulate(load_profile(args.profile), load_take(args.take), geometry, args.fps, args.seed)
    print(json.dumps(simulation_data(result), allow_nan=False) if args.json else _summary(result, args.fps))
    return 0


def _summary(result: Simulation, fps: float) -> str:
    frames, shots = result
    lines = [f"Frames: {len(frames)} at {fps:g} fps. Shots: {len(shots)}."]
    if shots:
        lines.append(f"{'shot':>4} {'time':>9} {'yaw':>9} {'pitch':>9}")
    for shot in shots[:_LISTED_SHOTS]:
        yaw, pitch = tidy(shot.yaw, 3), tidy(shot.pitch, 3)
        lines.append(f"{shot.number + 1:4} {shot.time:7.3f} s {yaw:8.3f}° {pitch:8.3f}°")
    if len(shots) > _LISTED_SHOTS:
        lines.append(f"and {len(shots) - _LISTED_SHOTS} more")
    peak, last = (tidy(pitch, 3) for pitch in (max(f.camera.pitch for f in frames), frames[-1].camera.pitch))
    lines.append(f"The camera's pitch peaks at {peak:g}° on these frames, and ends at {last:g}°.")
    return "\n".join([*lines, "Add --json for every frame."])
