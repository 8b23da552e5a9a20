"""A take is timed input, typed or recorded."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from ..data.document import Node, parse_document, read_document
from ..data.formats import FORMAT, without_format
from ..data.params import REQUIRED, param, read, to_data
from ..data.take_limits import MAX_DURATION as MAX_DURATION
from ..data.take_limits import MAX_INPUTS as MAX_INPUTS
from ..data.take_limits import TOO_MANY, check_take_length

Stance = Literal["stand", "crouch", "prone"]
View = Literal["first_person", "third_person"]
LayerName = Literal["sway", "peek", "breathing", "bob", "landing", "kickback", "recoil", "shake", "jitter"]


@dataclass(frozen=True)
class WeightSpan:
    duration: float = param(REQUIRED, "How long until the layers start to come back", "s", 0, MAX_DURATION)
    layers: tuple[LayerName, ...] = param(("sway", "breathing", "bob"), "The layers that fade")
    weight: float = param(0.0, "What they fade to", "", 0, 1)
    fade: float = param(0.15, "How long they take to fade, and to come back", "s", 0, 10)


@dataclass(frozen=True)
class Input:
    """What changes at one instant. None leaves a control as it was."""

    at: float = param(REQUIRED, "When it happens, from the take's start", "s", 0, MAX_DURATION)
    aim: bool | None = param(None, "Aim down the sights")
    fire: bool | None = param(None, "Hold the trigger")
    look: tuple[float, float] | None = param(None, "Turn at this rate: right, up", "°/s", -100_000, 100_000)
    move: tuple[float, float] | None = param(None, "Walk: right, forward, with 1 for full speed", "", -1, 1)
    peek: float | None = param(None, "Lean: -1 left, 0 idle, 1 right", "", -1, 1)
    stance: Stance | None = param(None, "Stand, crouch or lie prone")
    airborne: bool | None = param(None, "Be in the air; turning it off is a landing")
    hold_breath: bool | None = param(None, "Hold the breath")
    sight: str | None = param(None, "Use this sight of the rig: iron, optical or another")
    view: View | None = param(None, "Where the camera is while not aiming, in place of `ads.view`")
    feel_weight: WeightSpan | None = param(None, "Start a span in which some layers fade")
    end_feel_weight: bool | None = param(None, "End every open span now, as when a reload is cancelled")
    reload: bool | None = param(
        None, "Start the gun's reload clip, in a preview or a bake; the solver ignores it"
    )


@dataclass(frozen=True)
class Take:
    duration: float = param(REQUIRED, "How long the take lasts", "s", 0.001, MAX_DURATION)
    input: tuple[Input, ...] = param((), "What the player does; a value holds until it is changed")

    def __post_init__(self) -> None:
        if len(self.input) > MAX_INPUTS:
            raise ValueError(TOO_MANY)
        object.__setattr__(self, "input", tuple(sorted(self.input, key=lambda entry: entry.at)))

    @property
    def reloads(self) -> bool:
        return any(entry.reload for entry in self.input)


def turn_rate(before: tuple[float, float], after: tuple[float, float], seconds: float) -> tuple[float, float]:
    """The `look` that joins two camera headings the short way: from 359° to 1° is a turn of 2°."""
    return ((after[0] - before[0] + 180) % 360 - 180) / seconds, (after[1] - before[1]) / seconds


def load_take(path: Path | str) -> Take:
    return read_take(read_document(path, check_take_length))


def parse_take(text: str | bytes, source: str) -> Take:
    return read_take(parse_document(text, source, check_take_length))


def take_yaml(take: Take) -> str:
    lines = [
        f"format: {FORMAT}",
        f"duration: {float(take.duration)!r}",
        "input:" if take.input else "input: []",
    ]
    for entry in take.input:
        flow = yaml.safe_dump(_changes(entry), default_flow_style=True, sort_keys=False, width=math.inf)
        lines.append(f"  - {flow.strip()}")
    return "\n".join(lines) + "\n"


def _changes(entry: Input) -> dict[str, Any]:
    return {key: value for key, value in to_data(entry).items() if value is not None}


def read_take(document: Node) -> Take:
    take = read(Take, without_format(document))
    if take.input and take.input[-1].at > take.duration:
        late = next(
            node for node in document.fields()["input"].items() if read(Input, node).at > take.duration
        )
        raise late.error(
            f"this comes after the take's end at {take.duration:g} s. Make it earlier, or raise `duration`."
        )
    return take
