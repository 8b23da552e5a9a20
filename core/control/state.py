"""What the controller is doing at one moment, for a preview to pose and draw."""

from dataclasses import dataclass

from .sequences import Entry
from .timeline import Event


@dataclass(frozen=True)
class ClipState:
    clip: str
    command: str | None
    time: float  # where to sample the clip
    position: float  # the playhead of its jump timeline, which runs on past the end


@dataclass(frozen=True)
class State:
    time: float
    rate: float  # of the game: 0 in a pause or a full hit-stop
    weapon: str
    base: ClipState | None  # none between clips, if the moveset has no idle
    previous: ClipState | None  # what the base layer blends from, or holds when there is no base
    blend: float  # the weight of `base` against `previous`
    layers: dict[str, ClipState]
    ruling: ClipState | None  # the clip whose jump timeline judges a new command
    buffered: str | None
    held: tuple[str, ...]
    charges: dict[str, int]  # the stage of each charge under way
    cooldowns: dict[str, float]  # seconds left
    open_events: tuple[Event, ...]
    resources: dict[str, float]
    stick: tuple[float, float]
    history: tuple[Entry, ...]  # the latest presses and directions, oldest first
    camera: dict[str, float]
    camera_clip: tuple[str, float] | None  # and the time in it
    flags: frozenset[str] = frozenset()
