"""What lives on an action: its length, marks and events. Times are frames from the clip's start."""

import math
import typing
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..data.node import Node, from_data
from ..data.params import REQUIRED, param, read
from ..data.ready import ready
from ..errors import InputError
from .clock import reached
from .conditions import Conditions
from .event_types import EventType
from .motion import Motion

MAX_FRAME = 1e7
ATTACKS = ("hitbox", "projectile", "fire")  # the events whose frames are active
MarkName = Literal["buffer_guard", "early_cancel", "earliest_exit", "latest_exit", "command_reset"]
MARKS: tuple[MarkName, ...] = typing.get_args(MarkName)
MARK_HELP = {
    "buffer_guard": "Before this, the command that started the clip is dropped",
    "early_cancel": "Before this, a command cancels the clip at once",
    "earliest_exit": "From here a command runs at once; shortly before, it is buffered",
    "latest_exit": "From here a follow-up is too late, and a delayed branch opens",
    "command_reset": "From here the combo is over",
}


@dataclass(frozen=True)
class Mark:
    mark: MarkName = param(REQUIRED, f"one of {', '.join(MARKS)}")
    frame: float = param(REQUIRED, "frames from the clip's start", "frames", -MAX_FRAME, MAX_FRAME)
    commands: tuple[str, ...] = param((), "The commands that it is for; none means all", label="For Commands")


@dataclass(frozen=True)
class Event:
    type: str
    frame: float
    end: float | None = None  # of a span
    params: dict[str, Any] = field(default_factory=dict)  # plain data, as in the manifest

    def with_defaults(self, types: Mapping[str, EventType]) -> "Event":
        return replace(self, params=types[self.type].defaults() | self.params) if self.type in types else self

    def conformed(self, types: Mapping[str, EventType]) -> tuple["Event", list[str]]:
        """The event fitted to its type's present declaration, and a complaint for each value dropped."""
        if self.type not in types:
            return self, []
        declared, complaints = types[self.type], []
        params = declared.defaults()
        for key, value in self.params.items():
            if key not in declared.params:
                complaints.append(f"it has no parameter '{key}'.")
            elif key not in params or value != params[key]:
                try:
                    params[key] = declared.params[key].read(from_data(value, key))
                except InputError as error:
                    complaints.append(str(error))
        end = self.end if declared.kind == "span" else None
        return replace(self, end=end, params=declared.stated(params)), complaints


@dataclass(frozen=True)
class Next:
    """A clip that follows another by itself."""

    STANDS_ALONE = True

    clip: str = param(REQUIRED, "the clip that follows")
    when: Conditions = param(Conditions(), "What must hold for it to follow")

    @classmethod
    def from_node(cls, node: Node) -> "Next":
        return cls(node.value) if isinstance(node.value, str) else read(cls, node)

    def to_data(self) -> dict[str, Any]:
        return {"clip": self.clip} | ({"when": self.when.to_data()} if self.when else {})

    @staticmethod
    def json_schema() -> dict[str, Any]:
        properties = {"clip": {"type": "string"}, "when": Conditions.json_schema()}
        return {"type": "object", "properties": properties, "required": ["clip"]}


class Cue(NamedTuple):
    """When an event happens, opens or closes, in seconds."""

    time: float
    event: int  # its index
    phase: Literal["instant", "open", "close"]


@dataclass(frozen=True)
class Timeline:
    NOT_READY = ("length", "marks", "buffer")

    length: float | None = param(
        None, "How long the clip is; the action's, unless set", "frames", 0, MAX_FRAME
    )
    fps: float = param(60.0, "The frame rate that this clip's frames count in", "fps", 0.001, 10_000)
    loop: bool = param(False, "Whether it repeats until something ends it")
    additive: bool = param(False, "Whether it adds to other clips")
    late_input: Literal["drop", "opener"] = param(
        "drop", "A follow-up that comes after latest_exit is dropped, or runs its opener at command_reset"
    )
    marks: tuple[Mark, ...] = param((), "The marks of its jump timeline")
    events: tuple[Event, ...] = param((), "Its frame events")
    buffer: float | Literal["guard"] | None = param(
        None,
        "How long before earliest_exit a command is kept, or guard for all from buffer_guard",
        "s",
        0,
        60,
        label="Input Buffer",
    )
    next: tuple[Next, ...] = param((), "The clips that may follow it by themselves", label="Next Clips")
    in_place: bool = param(False, "It plays on the spot: its root bone's travel and turn are left out")
    motion: Motion = field(default_factory=Motion, compare=False, repr=False)  # sampled, so not in the YAML

    @ready
    def duration(self) -> float:
        return (self.length or 0.0) / self.fps

    @ready
    def cues(self) -> tuple[Cue, ...]:
        """The starts and ends of its events, in the order in which they are reported."""
        # At one time, a span closes before the next opens, but never before it has opened itself.
        ranked: list[tuple[int, Cue]] = []
        for index, event in enumerate(self.events):
            start = event.frame / self.fps
            if not reached(start, 0.0) or not reached(self.duration, start):
                continue
            start = min(max(start, 0.0), self.duration)
            ranked.append((1, Cue(start, index, "instant" if event.end is None else "open")))
            if event.end is not None:
                end = min(event.end / self.fps, self.duration)
                rank, end = (2, start) if reached(start, end) else (0, end)
                ranked.append((rank, Cue(end, index, "close")))
        # Rounding keeps the events of one frame in order after a change of frame rate.
        ranked.sort(key=lambda each: (round(each[1].time, 9), each[0], each[1].event))
        return tuple(cue for _, cue in ranked)

    @ready
    def needs(self) -> dict[str, float]:
        return self.costs()

    @ready
    def attacks(self) -> bool:
        return any(event.type in ATTACKS for event in self.events)

    def active_frames(self) -> list[tuple[float, float]]:
        """When it can hit: its hitboxes, joined where they overlap, and the frames of its shots."""
        spans: list[tuple[float, float]] = []
        attacks = (event for event in self.events if event.type in ATTACKS)
        for start, end in sorted((e.frame, e.frame if e.end is None else e.end) for e in attacks):
            if spans and start <= spans[-1][1]:
                start, end = spans[-1][0], max(spans.pop()[1], end)
            spans.append((start, end))
        return spans

    def costs(self) -> dict[str, float]:
        """How much of each resource the clip needs at its start: the peak of its running total of costs."""
        spent: dict[str, float] = {}
        needed: dict[str, float] = {}
        for event in sorted((e for e in self.events if e.type == "cost"), key=lambda e: e.frame):
            resource = event.params.get("resource", "")
            spent[resource] = spent.get(resource, 0.0) + event.params.get("amount", 0.0)
            needed[resource] = max(needed.get(resource, 0.0), spent[resource])
        return needed

    def retimed(self, factor: float) -> "Timeline":
        """The timeline with every frame number multiplied, for a clip that was stretched."""

        def scaled(frame: float | None) -> float | None:
            return None if frame is None else frame * factor

        return replace(
            self,
            length=scaled(self.length),
            marks=tuple(replace(mark, frame=mark.frame * factor) for mark in self.marks),
            events=tuple(replace(e, frame=e.frame * factor, end=scaled(e.end)) for e in self.events),
        )

    def at_fps(self, fps: float) -> "Timeline":
        """The timeline with the same times, counted at another frame rate."""
        return replace(self.retimed(fps / self.fps), fps=fps)


@dataclass(frozen=True)
class MarkTimes:
    """The five marks in seconds, for one command, with the absent ones filled in."""

    buffer_guard: float
    early_cancel: float
    earliest_exit: float
    latest_exit: float
    command_reset: float


@dataclass(frozen=True)
class JumpTimes(MarkTimes):
    buffer_opens: float  # from when a command that waits for `earliest_exit` is kept


@dataclass(frozen=True)
class JumpTable:
    """A clip's jump timeline, for each command that a mark names, and under "" for the rest."""

    own: dict[str, JumpTimes]  # if that command started the clip
    other: dict[str, JumpTimes]

    def times(self, command: str, is_own: bool) -> JumpTimes:
        rows = self.own if is_own else self.other
        return rows.get(command) or rows[""]


def jump_table(timeline: Timeline, buffer: float, past_end: bool) -> JumpTable:
    """The clip's jump table: when each command is buffered and taken.

    `buffer` is the moveset's, for a clip without its own.
    """
    kept_for = timeline.buffer if isinstance(timeline.buffer, int | float) else buffer

    def row(command: str, is_own: bool) -> JumpTimes:
        times = mark_times(timeline, command, is_own, past_end)
        # A command kept through the whole of a cooldown would hold up every other.
        keeps_all = timeline.buffer == "guard" and reached(timeline.duration, times.earliest_exit)
        opens = times.buffer_guard if keeps_all else times.earliest_exit - kept_for
        return JumpTimes(**vars(times), buffer_opens=opens)

    commands = ["", *(command for mark in timeline.marks for command in mark.commands)]
    return JumpTable(*({command: row(command, is_own) for command in commands} for is_own in (True, False)))


def mark_times(timeline: Timeline, command: str | None, is_own: bool, past_end: bool = True) -> MarkTimes:
    """The times of a clip's marks for one command. `is_own` says that this command started the clip."""
    end, limit = timeline.duration, math.inf if past_end else timeline.duration
    general = {m.mark: min(m.frame / timeline.fps, limit) for m in timeline.marks if not m.commands}
    named = {m.mark: min(m.frame / timeline.fps, limit) for m in timeline.marks if command in m.commands}
    if is_own:
        general.pop("early_cancel", None)
    # A loop has no end to wait for, nor one at which its combo could lapse.
    reset = max([math.inf if timeline.loop else end, *(general | named).values()])
    if not is_own and not reached(end, general.get("earliest_exit", end)):
        del general["earliest_exit"]  # a cooldown
    times = general | named
    reset = times.get("command_reset", reset)
    latest = times.get("latest_exit", reset)
    earliest = times.get("earliest_exit", 0.0 if timeline.loop else min(end, latest, reset))
    return MarkTimes(times.get("buffer_guard", 0.0), times.get("early_cancel", 0.0), earliest, latest, reset)


def length_in_frames(seconds: float, fps: float) -> float:
    """Seconds as frames, snapped to a near whole frame, since Blender keeps single precision."""
    frames = seconds * fps
    return float(round(frames)) if abs(frames - round(frames)) < 1e-5 * fps else frames
