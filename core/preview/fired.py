"""The events that a preview's game has fired, in one form for guns and characters."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..control.log import EventFired, HitResolved, Record
from ..feel.shots import Shot

_SAME_TIME = 1e-6  # seconds


class Fired(NamedTuple):
    time: float  # seconds on the game's clock; exact, and not that of the tick that found it
    type: str
    params: dict[str, Any]


def fired_in(records: Iterable[Record], shots: Iterable[Shot] = ()) -> list[Fired]:
    """One step's events in order of time. A span counts as it opens.

    A shot is a `fire` event, unless a clip has one for it. A hit's sound is a `sound` event.
    """
    found = []
    for record in records:
        if isinstance(record, EventFired) and record.phase in ("instant", "open"):
            found.append(Fired(record.time, record.type, record.params))
        elif isinstance(record, HitResolved) and record.sound:
            found.append(Fired(record.time, "sound", {"name": record.sound}))
    marked = [event.time for event in found if event.type == "fire"]
    unmarked = (shot for shot in shots if all(abs(shot.time - time) > _SAME_TIME for time in marked))
    return sorted([*(Fired(shot.time, "fire", {}) for shot in unmarked), *found], key=lambda e: e.time)
