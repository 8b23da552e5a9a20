"""combos.csv: a row for each transition of a moveset, with its window in frames and in seconds."""

from collections.abc import Mapping
from typing import Any

from ..core.control.charts import root_distance, transitions
from ..core.control.moveset import Moveset
from .spreadsheet import Cell, csv_bytes

HEADER = (
    *("weapon", "from", "to", "command", "input", "kind", "charge", "started_by"),
    *("buffer_frame", "open_frame", "close_frame", "buffer_time", "open_time", "close_time"),
    *("moveset_fps", "buffer_moveset_frame", "open_moveset_frame", "close_moveset_frame"),
    *("when", "root_distance"),
)


def combos_csv(manifest: Mapping[str, Any], moveset: Moveset) -> bytes:
    """The table of the manifest's `moveset`. Its plain frames are counted at each exported clip's rate."""
    rates = {clip["name"]: clip["fps"] for clip in manifest["clips"]}
    rows: list[list[Cell]] = []
    for way in transitions(moveset):
        times = (way.buffer_from, way.opens, way.closes)
        exported = [None if time is None else time * rates[way.source] for time in times]
        frames = [None if time is None else time * moveset.fps for time in times]
        gesture = moveset.commands[way.command].input if way.command else ""
        names = (way.weapon, way.source, way.target, way.command, gesture, way.kind)
        rows.append([*names, way.charge, ", ".join(way.started_by), *exported, *times])
        rows[-1] += [moveset.fps, *frames, way.when, root_distance(moveset.clips[way.target])]
    return csv_bytes(HEADER, rows)
