"""events.csv: a row for each frame event of an export."""

import json
from collections.abc import Mapping
from typing import Any

from .spreadsheet import csv_bytes

HEADER = ("clip", "type", "frame", "end_frame", "time", "end", "params")
WITH_MOVESET = ("moveset_fps", "moveset_frame", "moveset_end_frame")


def events_csv(manifest: Mapping[str, Any]) -> bytes:
    fps = (manifest.get("moveset") or {}).get("fps")
    rows = []
    for clip in manifest["clips"]:
        for event in clip["events"]:
            start, end = event["time"], event["end"]
            params = json.dumps(event["params"], ensure_ascii=False, sort_keys=True)
            frames = (event["frame"], None if end is None else end * clip["fps"])
            in_moveset = (fps, start * fps, None if end is None else end * fps) if fps else ()
            rows.append((clip["name"], event["type"], *frames, start, end, params, *in_moveset))
    return csv_bytes(HEADER + (WITH_MOVESET if fps else ()), rows)
