"""A clip's `feel_weight` spans, which a bake and Player View both turn into lines of a take."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..control.timeline import Timeline


def weight_spans(timeline: Timeline) -> Iterator[tuple[float, float, Mapping[str, Any]]]:
    """Yields each span's start and end in seconds, cut to the clip, and its parameters, in order."""
    for event in sorted(timeline.events, key=lambda event: event.frame):
        if event.type == "feel_weight" and event.end is not None:
            start, end = event.frame / timeline.fps, event.end / timeline.fps
            yield max(start, 0.0), min(end, timeline.duration), event.params
