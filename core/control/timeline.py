"""What lives on an action: its length, marks and events. Times are frames from the clip's start."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..data.node import Node, from_data
from ..data.params import REQUIRED, param, read
from ..errors import InputError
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
    commands: tuple[str, ...] = param((), "The commands that it is for; none means all")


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
            if key not in params:
                complaints.append(f"it has no parameter '{key}'.")
            elif value != params[key]:
                try:
                    params[key] = declared.params[key].read(from_data(value, key))
                except InputError as error:
                    complaints.append(str(error))
        return replace(self, end=self.end if declared.kind == "span" else None, params=params), complaints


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


@dataclass(frozen=True)
class Timeline:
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
    )
    next: tuple[Next, ...] = param((), "The clips that may follow it by themselves")
    in_place: bool = param(False, "It plays on the spot: its root bone's travel and turn are left out")
    motion: Motion = field(default_factory=Motion, compare=False, repr=False)  # sampled, so not in the YAML

    @property
    def duration(self) -> float:
        return (self.length or 0.0) / self.fps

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


def length_in_frames(seconds: float, fps: float) -> float:
    """Seconds as frames, snapped to a near whole frame, since Blender keeps single precision."""
    frames = seconds * fps
    return float(round(frames)) if abs(frames - round(frames)) < 1e-5 * fps else frames
