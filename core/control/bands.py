"""A clip's windows and events as rows of coloured, labelled bands. Times are frames from its start."""

from collections.abc import Callable
from dataclasses import dataclass

from .charts import NEXT_STYLE, clip_windows
from .event_library import all_event_types
from .markers import describe
from .moveset import Moveset

MAX_EVENT_ROWS = 6

_UNKNOWN = "#808080"
_TAIL = 0.15  # how much of the timeline's length is added to show the window that never ends


@dataclass(frozen=True)
class Band:
    start: float
    end: float | None  # none for an instant
    label: str
    colour: str
    when: str = ""  # the conditions that it needs

    @property
    def text(self) -> str:
        return f"{self.label} ({self.when})" if self.when else self.label


def window_rows(moveset: Moveset, clip: str) -> list[list[Band]]:
    """The jump timeline: a row for all commands, then one for each that a mark names."""
    timeline = moveset.clips[clip]
    if not timeline.marks:
        return []
    last = max(timeline.length or 0.0, *(mark.frame for mark in timeline.marks)) * (1 + _TAIL)
    return [
        [
            Band(
                window.start * timeline.fps,
                min(window.end * timeline.fps, last),
                f"{command}: {window.label}" if command else window.label,
                window.colour,
                window.when,
            )
            for window in windows
        ]
        for command, windows in clip_windows(moveset, clip).items()
    ]


def event_rows(moveset: Moveset, clip: str, label_frames: Callable[[str], float]) -> list[list[Band]]:
    """Lays a clip's events and its `next` out in rows, each in the first with room for it and its text."""
    types, timeline = all_event_types(moveset), moveset.clips[clip]
    bands = [
        Band(
            event.frame,
            event.end,
            describe(event),
            types[event.type].colour if event.type in types else _UNKNOWN,
        )
        for event in timeline.events
    ]
    end = timeline.length or 0.0
    for each in timeline.next:
        start, until = (0.0, end) if timeline.loop else (end, None)
        bands.append(Band(start, until, f"next: {each.clip}", NEXT_STYLE[1], str(each.when)))
    rows: list[list[Band]] = []
    free_from: list[float] = []
    for band in sorted(bands, key=lambda band: band.start):
        row = next((row for row, frame in enumerate(free_from) if frame <= band.start), len(rows))
        if row == MAX_EVENT_ROWS:
            rows[-1].append(Band(band.start, band.end, "", band.colour))
            continue
        if row == len(rows):
            rows.append([])
            free_from.append(0.0)
        rows[row].append(band)
        free_from[row] = max(band.start + label_frames(band.text), band.end or band.start)
    return rows
