"""Which of the animator's own clips a gun plays under the feel, and when."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..feel.take import Input
from ..maths.transforms import Array
from .figure import Play

_FADE = 0.12  # seconds, into a reload and out of it


@dataclass
class Hands:
    """The gun's hand-keyed clips, and when it reloads. A clip that it lacks has an empty name."""

    times: Mapping[str, list[float]] = field(default_factory=dict)  # where each clip was sampled
    idle: str = ""
    reload: str = ""
    bolt: str = ""
    fire: str = ""
    reload_spans: tuple[Input, ...] = ()
    reloads: tuple[float, ...] = ()  # when each began

    def length(self, clip: str) -> float:
        return self.times[clip][-1] if clip else 0.0

    def is_reloading(self, time: float) -> bool:
        return bool(self.reloads) and time < self.reloads[-1] + self.length(self.reload)

    def start_reload(self, time: float) -> bool:
        if starts := self.length(self.reload) > 0 and not self.is_reloading(time):
            self.reloads += (time,)
        return starts

    def reload_time(self, time: float) -> float | None:
        since = time - next((start for start in reversed(self.reloads) if start <= time), -math.inf)
        return since if since < self.length(self.reload) else None

    def plays(self, time: float) -> list[Play]:
        plays = [Play(self.idle, time % (self.length(self.idle) or 1.0))] if self.idle else []
        if (since := self.reload_time(time)) is not None:
            plays.append(
                Play(self.reload, since, min(since / _FADE, (self.length(self.reload) - since) / _FADE, 1.0))
            )
        return plays

    def key_times(self, duration: float) -> Array:
        """Every time at which `plays` does not move in a straight line."""
        found = [np.array([0.0, duration])]
        if self.length(self.idle):
            found += [
                start + np.array(self.times[self.idle])
                for start in np.arange(0, duration, self.length(self.idle))
            ]
        fade = np.linspace(0, _FADE, 49)
        for start in self.reloads:
            found += [
                start + np.array(self.times[self.reload]),
                start + fade,
                start + self.length(self.reload) - fade,
            ]
        return np.unique(np.concatenate(found).clip(0, duration).round(6))
