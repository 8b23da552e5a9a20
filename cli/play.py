"""`gunfeel play`: runs a take against a moveset or an exported manifest."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from ..core.control.checks import require_playable
from ..core.control.manifest import load_playable
from ..core.control.run import play
from ..core.control.take import load_take


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "moveset", metavar="MOVESET", type=Path, help="a moveset's YAML, or an exported manifest"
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


def run(args: argparse.Namespace) -> int:
    moveset = load_playable(args.moveset)
    for warning in require_playable(moveset, str(args.moveset)):
        print(f"{args.moveset}: {warning}", file=sys.stderr)
    result = play(moveset, load_take(args.take, moveset), args.fps)
    print(json.dumps(result, indent=2) if args.json else _as_text(result, moveset.fps))
    return 0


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
    lines = [" seconds    frame", *lines] if lines else ["Nothing happened: no input gave a command."]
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
