"""The trigger: when shots leave."""

import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from .blend import MOMENT
from .inputs import FireMode
from .layer import Firing

FireState = Literal["ready", "firing", "waiting", "bolt"]


@dataclass(frozen=True)
class FireParams:
    mode: FireMode = param(
        "auto",
        "One shot a pull, shots while held, a few shots a pull, or a bolt or pump after each",
        label="Fire Mode",
    )
    rpm: float = param(
        650.0,
        "Rounds a minute; a shot's firing state lasts 60 s over this",
        "rpm",
        10,
        6000,
        label="Fire Rate",
    )
    burst_count: int = param(3, "Shots in one pull of burst fire", "", 1, 100, label="Shots per Burst")
    burst_pause: float = param(0.15, "How much longer the trigger is refused after a burst", "s", 0, 5)
    bolt_time: float = param(0.9, "How long working the bolt takes", "s", 0.02, 10)
    bolt_blend: float = param(
        0.1,
        "How long the animator's bolt clip takes to blend in and out",
        "s",
        0.01,
        5,
        label="Bolt Clip Blend",
    )
    pellets: int = param(1, "Bullets in one shot", "", 1, 64)
    pellet_spread: float = param(2.0, "The radius of the pellets' cone, in the sights too", "°", 0, 45)
    modes: tuple[FireMode, ...] = param(
        (), "What the selector can choose besides the mode above", label="On the selector"
    )
    buffer: float = param(
        0.0, "A pull this long before the gun is ready fires when it is", "s", 0, 2, label="Input Buffer"
    )

    @property
    def interval(self) -> float:
        return 60 / self.rpm

    @property
    def choices(self) -> tuple[FireMode, ...]:
        """The selector's positions, the starting one first."""
        return tuple(dict.fromkeys((self.mode, *self.modes)))


class Trigger:
    def __init__(self, params: FireParams) -> None:
        self.params = params
        self.is_held = False
        self.bolt_start = -math.inf
        self.opens_at = -math.inf  # when the last refusal ends
        self.bolt_time = self.bolt_blend = 1.0
        self._selected: FireMode | None = None
        self._refusals: dict[str, float] = {}
        self._bolt_waits = False
        self._is_owed = False  # it was refused, so it fires if it is held when that ends
        self._has_clicked = False  # on an empty gun, which one pull does once
        self._shots = self._left_in_burst = 0
        self._firing_until = self._ready_at = self._pulled_at = -math.inf
        # Times count from the first shot of a run, so that rounding never adds up.
        self._run_start = self._run_interval = 0.0
        self._run_length = 0

    @property
    def mode(self) -> FireMode:
        return self._selected if self._selected and self._selected in self.params.modes else self.params.mode

    @property
    def next_shot(self) -> float:
        """When a shot leaves if no input comes first."""
        if self._bolt_waits:
            return math.inf
        ready = max(self._ready_at, self.opens_at)
        repeats = self.is_held and (self._is_owed or (self.mode == "auto" and not self._has_clicked))
        is_buffered = self._pulled_at + self.params.buffer + MOMENT >= ready > -math.inf
        return ready if repeats or self._left_in_burst or is_buffered else math.inf

    def retune(self, params: FireParams, time: float) -> None:
        self.params = params
        self.select(self._selected, time)

    def select(self, mode: FireMode | None, time: float) -> None:
        self._selected = mode
        if self.mode != "burst":
            self._left_in_burst = 0
        self._ready_at = max(self._ready_at, time)

    def refuse(self, reason: str, until: float, time: float) -> None:
        """Refuses the trigger up to a time, in place of the last refusal for that reason."""
        if until <= time and self._refusals.get(reason, time) <= time:
            return
        self._refusals[reason] = max(until, time)
        self.opens_at = max(self._refusals.values())
        if until > time:
            self._left_in_burst, self._is_owed = 0, True
            self._work_bolt(time)

    def hold(self, is_held: bool, time: float) -> bool:
        """Pulls or releases the trigger, and says whether that fires at once."""
        is_pull, self.is_held = is_held and not self.is_held, is_held
        if is_pull:
            self._pulled_at, self._has_clicked = time, False
        if not is_held:
            self._work_bolt(time)
        return is_pull and time >= max(self._ready_at, self.opens_at) - MOMENT

    def keep_pull(self) -> None:
        """Has the latest pull fire when the gun is ready, however long that takes."""
        self._pulled_at = max(self._pulled_at, self._ready_at, self.opens_at)

    def click(self) -> None:
        """Spends the pull on an empty gun."""
        self._left_in_burst, self._pulled_at, self._is_owed, self._has_clicked = 0, -math.inf, False, True

    def fire(self, time: float) -> Firing:
        params = self.params
        if abs(time - self._firing_until) > MOMENT or params.interval != self._run_interval:
            self._run_start, self._run_interval, self._run_length = time, params.interval, 0
        self._run_length += 1
        self._firing_until = self._ready_at = self._run_start + self._run_length * params.interval
        if self.mode == "burst":
            self._left_in_burst = (self._left_in_burst or params.burst_count) - 1
            self._ready_at += 0.0 if self._left_in_burst else params.burst_pause
        self._bolt_waits = self.mode == "bolt"
        if not self.is_held:
            self._work_bolt(time)
        self._pulled_at, self._is_owed, self._has_clicked = -math.inf, False, False
        self._shots += 1
        return Firing(time, self._shots - 1, params.interval)

    def state(self, time: float) -> FireState:
        if time <= self._firing_until + MOMENT:
            return "firing"
        if self._bolt_waits:
            return "waiting"
        return "bolt" if time <= self.bolt_start + self.bolt_time + MOMENT else "ready"

    def bolt(self, time: float) -> tuple[float, float]:
        """How far through the animator's bolt clip it is, and that clip's weight, both from 0 to 1."""
        elapsed = time - self.bolt_start
        if not MOMENT < elapsed <= self.bolt_time + MOMENT:
            return 0.0, 0.0
        edge = max(0.0, min(elapsed, self.bolt_time - elapsed))
        return min(1.0, elapsed / self.bolt_time), min(1.0, edge / self.bolt_blend)

    def _work_bolt(self, time: float) -> None:
        if self._bolt_waits:
            self._bolt_waits = False
            self.bolt_start = max(time, self._firing_until)
            self.bolt_time = self.params.bolt_time
            self.bolt_blend = min(self.params.bolt_blend, self.bolt_time / 2)
            self._ready_at = self.bolt_start + self.bolt_time
