"""Recoil: the camera's kick, and the pattern that it draws."""

import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve
from ..maths.random import Stream
from .blend import MOMENT, progress
from .layer import Firing, Layer, LayerParams
from .motion import Motion

MAX_PATTERN = 1000

Angles = tuple[float, float]


@dataclass(frozen=True)
class RecoilParams(LayerParams):
    mode: Literal["pull_down", "pattern", "hip_only"] = param(
        "pull_down",
        "Upward with a random side, a fixed kick for each shot, or a pattern that leaves the crosshair",
    )
    pitch: float = param(0.9, "A random shot's upward kick", "°", -45, 45)
    pitch_variation: float = param(0.15, "The share by which that kick varies either way", "", 0, 1)
    yaw: float = param(0.35, "A random shot's greatest kick to either side", "°", 0, 45)
    yaw_bias: float = param(0.05, "What each random shot adds to the right", "°", -45, 45)
    pattern: tuple[tuple[float, float], ...] = param(
        ((0.0, 0.9),), "The kick of each shot of a burst, as [yaw, pitch]", "°", -45, 45
    )
    pattern_end: Literal["repeat", "loop", "random"] = param(
        "repeat", "When the pattern runs out: repeat its last entry, start again, or kick at random"
    )
    reset: float = param(0.25, "The pause in firing after which a shot starts a new burst", "s", 0, 10)
    rise: float = param(0.04, "How long the camera takes to rise by a shot's kick", "s", 0, 5)
    hold: float = param(0.01, "How long it stays up", "s", 0, 5)
    fall: float = param(0.16, "How long it takes to fall back", "s", 0, 5)
    keep: float = param(0.45, "The share of the kick that is left after the fall", "", 0, 1)
    shape: Curve = param(Curve("half_life"), "How it rises and falls: linear, half_life or any curve")
    recentre: bool = param(True, "Return to the aim after a burst, less what the player has pulled down")
    recentre_delay: float = param(0.0, "The wait between the end of the fall and that return", "s", 0, 5)
    recentre_time: float = param(0.4, "How long the return takes", "s", 0, 10)
    recentre_curve: Curve = param(Curve("ease_in_out"), "How the camera returns")
    ceiling: float = param(80.0, "Recoil lifts the view no higher than this above level", "°", 1, 89)
    camera_share: float = param(
        0.3, "In hip_only mode, the share of the kick that the camera shows", "", 0, 1
    )
    accurate_shots: int = param(2, "In hip_only mode, how many shots stay on the crosshair", "", 1, 100)

    def __post_init__(self) -> None:
        if not 1 <= len(self.pattern) <= MAX_PATTERN:
            raise ValueError(f"the pattern has {len(self.pattern)} entries. Give it from 1 to {MAX_PATTERN}.")


class Recoil(Layer[RecoilParams]):
    """Kicks the camera at each shot. Multipliers scale the kick then, so aiming never moves the view."""

    def reset(self) -> None:
        self.return_time = math.inf  # the solver calls `start_return` then
        self._stream = Stream(self.seed, "recoil")
        self._shape = self.params
        self._start = self._burst_ends = -math.inf
        self._index = 0
        self._origin = self._kick = self._home = self._heading = (0.0, 0.0)
        self._share = 0.0
        self._return_start = math.inf
        self._stray_origin = (0.0, 0.0)

    def index_at(self, time: float) -> int:
        """The place in its burst that a shot would have now."""
        return self._index + 1 if time <= self._burst_ends + MOMENT else 0

    def is_accurate(self, time: float) -> bool:
        return self.params.mode == "hip_only" and self.index_at(time) < self.params.accurate_shots

    def stray(self, time: float) -> Angles:
        """How far from the crosshair a shot would leave now: the part of the kick that the camera hides."""
        if self.params.mode != "hip_only" or self.is_accurate(time):
            return 0.0, 0.0
        return _along(self._stray_origin, self._kick, self._profile(time) * (1 - self._share))

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._origin, self._stray_origin = self._offset(time), self.stray(time)
        heading = self.player.heading(time)
        if self.return_time == math.inf:
            self._heading = heading
        self._index = self.index_at(time)
        yaw, pitch = self._amplitude(self._index, firing.number)
        self._share = params.camera_share if params.mode == "hip_only" else 1.0
        headroom = max(0.0, params.ceiling - heading[1] - self._origin[1] - self._stray_origin[1])
        self._kick = yaw * gain, min(pitch * gain, headroom)
        self._start, self._shape, self._return_start = time, params, math.inf
        self._burst_ends = time + firing.interval + params.reset
        settled = params.rise + params.hold + params.fall + params.recentre_delay
        # Never before the next shot of a burst is due, so that the pattern does not depend on recentring.
        self.return_time = time + max(settled, firing.interval) + 4 * MOMENT

    def start_return(self) -> None:
        time, self.return_time = self.return_time, math.inf
        settled = self._offset(time)
        if self._shape.recentre:
            heading = self.player.heading(time)
            yaw, pitch = (
                # What the player turned against the kick is already made up for.
                _between(self._home[i] - (heading[i] - self._heading[i]), self._home[i], settled[i])
                for i in (0, 1)
            )
            self._home, self._return_start = (yaw, pitch), time
        else:
            self._home = settled

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        yaw, pitch = self._offset(time)
        motion.camera_yaw += yaw
        motion.camera_pitch += pitch

    def _amplitude(self, index: int, number: int) -> Angles:
        params, length = self.params, len(self.params.pattern)
        if params.mode != "pull_down" and (index < length or params.pattern_end != "random"):
            return params.pattern[index % length if params.pattern_end == "loop" else min(index, length - 1)]
        side, lift = (2 * self._stream.at(2 * number + i) - 1 for i in (0, 1))
        return params.yaw_bias + params.yaw * side, params.pitch * (1 + params.pitch_variation * lift)

    def _profile(self, time: float) -> float:
        """The share of the last shot's kick that shows."""
        shape, elapsed = self._shape, time - self._start
        fallen = progress(shape.shape, elapsed - shape.rise - shape.hold, shape.fall)
        return progress(shape.shape, elapsed, shape.rise) - (1 - shape.keep) * fallen

    def _offset(self, time: float) -> Angles:
        yaw, pitch = _along(self._origin, self._kick, self._profile(time) * self._share)
        back = progress(self._shape.recentre_curve, time - self._return_start, self._shape.recentre_time)
        return _along((yaw, pitch), (self._home[0] - yaw, self._home[1] - pitch), back)


def _along(origin: Angles, step: Angles, share: float) -> Angles:
    return origin[0] + step[0] * share, origin[1] + step[1] * share


def _between(value: float, one_end: float, other_end: float) -> float:
    return sorted((value, one_end, other_end))[1]
