"""events.csv: a row for each frame event of an export."""

import json
from collections.abc import Mapping
from typing import Any

from .spreadsheet import csv_bytes

HEADER = ("clip", "type", "frame", "end_frame", "time", "end", "params")


def events_csv(manifest: Mapping[str, Any]) -> bytes:
    rows = [
        (
            clip["name"],
            event["type"],
            event["frame"],
            None if event["end"] is None else event["end"] * clip["fps"],
            event["time"],
            event["end"],
            json.dumps(event["params"], ensure_ascii=False, sort_keys=True),
        )
        for clip in manifest["clips"]
        for event in clip["events"]
    ]
    return csv_bytes(HEADER, rows)
