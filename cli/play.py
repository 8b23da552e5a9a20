"""`gunfeel play`: runs a take against a moveset, an exported manifest or a .blend."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.control.checks import require_playable
from ..core.control.manifest import load_playable
from ..core.control.moveset import Moveset
from ..core.control.run import play
from ..core.control.take import load_take
from ..core.errors import AssetError, InputError, suggest
from ..core.files import MODEL_SUFFIXES
from . import inputs
from .blender import say

_KINDS = "Pass a moveset's YAML, the .gunfeel.json of an export, or a .blend."
_ACTIONS = "Add --rig FILE to take them from the character's actions, or play the .blend that `apply` writes."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "moveset", metavar="MOVESET", type=Path, help="a moveset's YAML, an exported manifest, or a .blend"
    )
    parser.add_argument("--take", metavar="T", type=Path, required=True, help="the timed input, as YAML")
    parser.add_argument(
        "--fps",
        metavar="N",
        type=float,
        default=60.0,
        help="ticks a second (default 60); all give one result",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--rig",
        metavar="FILE",
        type=Path,
        help=f"for YAML: the character, whose actions give lengths and motion; {inputs.FILE_HELP}",
    )
    parser.add_argument(
        "--object", default="", metavar="NAME", help="any object of the character, where a file holds several"
    )


def run(args: argparse.Namespace) -> int:
    moveset = _moveset(args.moveset, args.rig, args.object)
    for warning in require_playable(moveset, str(args.moveset)):
        print(f"{args.moveset}: {warning}", file=sys.stderr)
    result = play(moveset, load_take(args.take, moveset), args.fps)
    say(json.dumps(result, indent=2) if args.json else _as_text(result, moveset.fps))
    return 0


def _moveset(path: Path, rig: Path | None, chosen: str) -> Moveset:
    suffix = path.suffix.lower()
    if suffix == ".blend" and not rig:
        return _in_blender(path, chosen)
    if suffix in MODEL_SUFFIXES:
        raise InputError(
            f"{path}: this is a model, not a moveset. {_KINDS} With YAML, name the model after --rig."
        )
    if suffix in (".csv", ".tsv"):
        raise InputError(f"{path}: a table holds only a part of a moveset. {_KINDS}")
    moveset = load_playable(path)
    if rig:
        return _in_blender(rig, chosen, moveset, str(path))
    if suffix != ".json":
        _require_lengths(moveset, path)
    return moveset


def _require_lengths(moveset: Moveset, path: Path) -> None:
    """Raises if YAML leaves its clips' lengths to the actions, as it may for `apply`."""
    played = dict.fromkeys(clip for clip, _ in moveset.clip_uses())
    lacking = [clip for clip in played if clip not in moveset.clips or moveset.clips[clip].length is None]
    if not lacking:
        return
    # One that is not listed may be a listed one, misspelt.
    spare = [clip for clip in moveset.clips if clip not in played]
    hints = (suggest(clip, spare) for clip in lacking if clip not in moveset.clips)
    hint = next((f" {hint}" for hint in hints if hint.startswith("Did")), "")
    names = ", ".join(lacking[:8]) + (f" and {len(lacking) - 8} more" if lacking[8:] else "")
    raise AssetError(
        f"{path} cannot be played by itself:\nerror [no-length] It gives no lengths for {names}.{hint} "
        f"{_ACTIONS} Or give each its 'length' in frames, under 'clips'."
    )


def _in_blender(path: Path, chosen: str, applied: Moveset | None = None, source: str = "") -> Moveset:
    """The moveset of a file, or the one that `apply` would leave in it, with each clip's motion."""
    with inputs.opened(path, chosen) as rig:
        from ..addon.markup import moveset_of
        from ..addon.moveset_files import apply_moveset
        from ..addon.rig.motion import with_motion
        from ..addon.rig.sounds import with_file_names

        for warning in apply_moveset(rig, applied, source) if applied else ():
            print(f"{source}: {warning}", file=sys.stderr)
        moveset = moveset_of(rig)
        if not moveset.commands:
            raise AssetError(
                f"'{rig.main.name}' has no moveset with a command. Add one in the Moveset panel or with "
                "`gunfeel apply`, or pass its YAML, with this file after --rig."
            )
        clips = {name: with_file_names(rig, clip) for name, clip in moveset.clips.items()}
        return with_motion(rig, replace(moveset, clips=clips))


def _as_text(result: dict[str, Any], fps: float) -> str:
    rows = [
        (c["time"], "clip", c["clip"] + (f" ({c['command']})" if c["command"] else ""))
        for c in result["clips"]
    ]
    rows += [(c["time"], "layer", f"{c['clip']} on {c['layer']}") for c in result["layers"]]
    rows += [(event["time"], "event", _event_text(event)) for event in result["events"]]
    rows += [(hit["time"], "hit", _hit_text(hit)) for hit in result["hits"]]
    rows += [(drop["time"], "dropped", f"{drop['command']}: {drop['message']}") for drop in result["dropped"]]
    rows.sort(key=lambda row: row[0])
    lines = [f"{time:8.3f} {time * fps:8.1f}  {kind:8}{text}" for time, kind, text in rows]
    heading = f" seconds    frame  (at {fps:g} fps)"
    lines = [heading, *lines] if lines else ["Nothing happened: no input gave a command."]
    return "\n".join(lines + [f"{name} left: {amount:g}" for name, amount in result["resources"].items()])


def _event_text(event: dict[str, Any]) -> str:
    names = [event["params"].get(key) for key in ("name", "hit", "resource", "weapon")]
    text = " ".join([f"{event['clip']}: {event['type']}", *(str(name) for name in names if name)])
    if event["end"] is None:
        return text
    return f"{text}, {'cut short at' if event['interrupted'] else 'until'} {event['end']:.3f} s"


def _hit_text(hit: dict[str, Any]) -> str:
    effect = f"{hit['damage']:g} damage, reaction {hit['reaction']} ({hit['side']})"
    return (
        f"{hit['hit'] or 'a hit'} on {hit['victim']}: {effect if hit['outcome'] == 'hit' else hit['outcome']}"
    )
