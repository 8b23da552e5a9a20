"""The trigger: when shots leave."""

import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from .blend import MOMENT
from .layer import Firing

FireState = Literal["ready", "firing", "waiting", "bolt"]


@dataclass(frozen=True)
class FireParams:
    mode: Literal["semi", "auto", "burst", "bolt"] = param(
        "auto", "One shot a pull, shots while held, a few shots a pull, or a bolt or pump after each"
    )
    rpm: float = param(650.0, "Rounds a minute; a shot's firing state lasts 60 s over this", "rpm", 10, 6000)
    burst_count: int = param(3, "Shots in one pull of burst fire", "", 1, 100)
    burst_pause: float = param(0.15, "How much longer the trigger is refused after a burst", "s", 0, 5)
    bolt_time: float = param(0.9, "How long working the bolt takes", "s", 0.02, 10)
    bolt_blend: float = param(
        0.1, "How long the animator's bolt clip takes to blend in and out", "s", 0.01, 5
    )
    pellets: int = param(1, "Bullets in one shot", "", 1, 64)
    pellet_spread: float = param(2.0, "The radius of the pellets' cone, in the sights too", "°", 0, 45)

    @property
    def interval(self) -> float:
        return 60 / self.rpm


class Trigger:
    def __init__(self, params: FireParams) -> None:
        self.params = params
        self.bolt_start = -math.inf
        self._bolt_time = self._bolt_blend = 1.0
        self._is_held = self._bolt_waits = False
        self._shots = self._left_in_burst = 0
        self._firing_until = self._ready_at = -math.inf
        # Times count from the first shot of a run, so that rounding never adds up.
        self._run_start = self._run_interval = 0.0
        self._run_length = 0

    @property
    def next_shot(self) -> float:
        """When a shot leaves if no input comes first."""
        repeats = self._is_held and self.params.mode == "auto" and not self._bolt_waits
        return self._ready_at if repeats or self._left_in_burst else math.inf

    def retune(self, params: FireParams, time: float) -> None:
        self.params = params
        if params.mode != "burst":
            self._left_in_burst = 0
        self._ready_at = max(self._ready_at, time)

    def hold(self, is_held: bool, time: float) -> bool:
        """Pulls or releases the trigger, and says whether that fires at once."""
        is_pull, self._is_held = is_held and not self._is_held, is_held
        if self._bolt_waits and not is_held:
            self._bolt_waits = False
            self.bolt_start = max(time, self._firing_until)
            self._bolt_time = self.params.bolt_time
            self._bolt_blend = min(self.params.bolt_blend, self._bolt_time / 2)
            self._ready_at = self.bolt_start + self._bolt_time
        return is_pull and time >= self._ready_at - MOMENT

    def fire(self, time: float) -> Firing:
        params = self.params
        if abs(time - self._firing_until) > MOMENT or params.interval != self._run_interval:
            self._run_start, self._run_interval, self._run_length = time, params.interval, 0
        self._run_length += 1
        self._firing_until = self._ready_at = self._run_start + self._run_length * params.interval
        if params.mode == "burst":
            self._left_in_burst = (self._left_in_burst or params.burst_count) - 1
            self._ready_at += 0.0 if self._left_in_burst else params.burst_pause
        self._bolt_waits = params.mode == "bolt"
        self._shots += 1
        return Firing(time, self._shots - 1, params.interval)

    def state(self, time: float) -> FireState:
        if time <= self._firing_until + MOMENT:
            return "firing"
        if self._bolt_waits:
            return "waiting"
        return "bolt" if time <= self.bolt_start + self._bolt_time + MOMENT else "ready"

    def bolt(self, time: float) -> tuple[float, float]:
        """How far through the animator's bolt clip it is, and that clip's weight, both from 0 to 1."""
        elapsed = time - self.bolt_start
        if not MOMENT < elapsed <= self._bolt_time + MOMENT:
            return 0.0, 0.0
        edge = max(0.0, min(elapsed, self._bolt_time - elapsed))
        return min(1.0, elapsed / self._bolt_time), min(1.0, edge / self._bolt_blend)
