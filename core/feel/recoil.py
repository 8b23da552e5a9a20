"""Recoil: the camera's kick, and the pattern that it draws."""

import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve
from ..maths.random import Stream
from .blend import LINEAR, MOMENT, progress
from .layer import Firing, Layer, LayerParams
from .motion import Motion

MAX_PATTERN = 1000

Angles = tuple[float, float]


@dataclass(frozen=True)
class Scatter:
    size: float = param(
        0.0,
        "The most that chance adds to a burst's first kick, either way",
        "°",
        0,
        45,
        label="On the First Shot",
    )
    growth: float = param(0.0, "How much that grows with each later shot", "°", 0, 5, label="Growth per Shot")
    carry: float = param(
        1.0,
        "The share of a shot's error that the next inherits; at 1 the errors add up",
        "",
        0,
        1,
        label="Carried to Next Shot",
    )


@dataclass(frozen=True)
class RecoilParams(LayerParams):
    mode: Literal["pull_down", "pattern", "hip_only"] = param(
        "pull_down",
        "Upward with a random side, a fixed kick for each shot, or a pattern that leaves the crosshair",
    )
    pitch: float = param(0.9, "A random shot's upward kick", "°", -45, 45, label="Upward Kick")
    pitch_variation: float = param(
        0.15, "The share by which that kick varies either way", "", 0, 1, label="Kick Variation"
    )
    yaw: float = param(
        0.35, "A random shot's greatest kick to either side", "°", 0, 45, label="Sideways Kick"
    )
    yaw_bias: float = param(
        0.05, "What each random shot adds to the right", "°", -45, 45, label="Pull to the Right"
    )
    pattern: tuple[tuple[float, float], ...] = param(
        ((0.0, 0.9),), "The kick of each shot of a burst, as [yaw, pitch]", "°", -45, 45
    )
    pattern_end: Literal["repeat", "loop", "random"] = param(
        "repeat",
        "When the pattern runs out: repeat its last entry, start again, or kick at random",
        label="After Pattern",
    )
    reset: float = param(
        0.25, "The pause in firing after which a shot starts a new burst", "s", 0, 10, label="New Burst After"
    )
    rise: float = param(
        0.04, "How long the camera takes to rise by a shot's kick", "s", 0, 5, label="Rise Time"
    )
    hold: float = param(0.01, "How long it stays up", "s", 0, 5, label="Time at Peak")
    fall: float = param(0.16, "How long it takes to fall back", "s", 0, 5, label="Fall Time")
    keep: float = param(
        0.45, "The share of the kick that is left after the fall", "", 0, 1, label="Kick That Stays"
    )
    shape: Curve = param(
        Curve("half_life"), "How it rises and falls: linear, half_life or any curve", label="Kick Curve"
    )
    recentre: bool = param(
        True, "Return to the aim after a burst, less what the player has pulled down", label="Return to Aim"
    )
    recentre_delay: float = param(
        0.0, "The wait between the end of the fall and that return", "s", 0, 5, label="Return Delay"
    )
    recentre_time: float = param(0.4, "How long the return takes", "s", 0, 10, label="Return Time")
    recentre_curve: Curve = param(Curve("ease_in_out"), "How the camera returns", label="Return Curve")
    ceiling: float = param(
        80.0, "Recoil lifts the view no higher than this above level", "°", 1, 89, label="Highest Climb"
    )
    camera_share: float = param(
        0.3,
        "In hip_only mode, the share of the kick that the camera shows",
        "",
        0,
        1,
        label="Share on Camera",
    )
    accurate_shots: int = param(2, "In hip_only mode, how many shots stay on the crosshair", "", 1, 100)
    cool_time: float = param(
        0.0,
        "How long the place in the pattern takes to cool to the start, after the reset pause",
        "s",
        0,
        10,
        label="Pattern Rewind",
    )
    loop_from: int = param(
        1, "The shot from which a pattern that loops starts again", "", 1, MAX_PATTERN, label="Loop from Shot"
    )
    scatter_yaw: Scatter = param(
        Scatter(), "How shots scatter to the side of the pattern", label="Sideways Scatter"
    )
    scatter_pitch: Scatter = param(
        Scatter(), "How shots scatter above and below the pattern", label="Vertical Scatter"
    )

    def __post_init__(self) -> None:
        if not 1 <= len(self.pattern) <= MAX_PATTERN:
            raise ValueError(f"the pattern has {len(self.pattern)} entries. Give it from 1 to {MAX_PATTERN}.")


class Recoil(Layer[RecoilParams]):
    """Kicks the camera at each shot. Multipliers scale the kick then, so aiming never moves the view."""

    def reset(self) -> None:
        self.return_time = math.inf  # the solver calls `start_return` then
        self._stream = Stream(self.seed, "recoil")
        self._luck = Stream(self.seed, "recoil_scatter")
        self._shape = self.params
        self._start = self._burst_ends = -math.inf
        self._index = 0
        self._place = 0.0  # the last shot's, in the pattern; between two entries once it has cooled
        self._errors = [0.0, 0.0]  # how far scatter has led the burst from the pattern
        self._origin = self._kick = self._home = self._heading = (0.0, 0.0)
        self._share = 0.0
        self._return_start = math.inf
        self._stray_origin = (0.0, 0.0)

    def index_at(self, time: float) -> int:
        """The place in its burst that a shot would have now."""
        return self._index + 1 if time <= self._burst_ends + MOMENT else 0

    def inaccuracy(self, time: float) -> float:
        """0 for one of `hip_only` mode's accurate shots, 1 for any other, and between as the place cools."""
        if self.params.mode != "hip_only":
            return 1.0
        return _between(self._place_at(time) + 1 - self.params.accurate_shots, 0.0, 1.0)

    def is_accurate(self, time: float) -> bool:
        return not self.inaccuracy(time)

    def stray(self, time: float) -> Angles:
        """How far from the crosshair a shot would leave now: the part of the kick that the camera hides."""
        if self.params.mode != "hip_only" or self.is_accurate(time):
            return 0.0, 0.0
        yaw, pitch = _along(self._stray_origin, self._kick, self._profile(time) * (1 - self._share))
        left = self._heat(time) * self.inaccuracy(time)
        return yaw * left, pitch * left

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._origin, self._stray_origin = self._offset(time), self.stray(time)
        heading = self.player.heading(time)
        if self.return_time == math.inf:
            self._heading = heading
        self._index, self._place = self.index_at(time), self._place_at(time)
        yaw, pitch = _along(self._amplitude(self._place, firing.number), self._scatter(firing), 1.0)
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

    def _heat(self, time: float) -> float:
        """How much of the burst is remembered: 1 until the `reset` pause is over, then cooling to 0."""
        return 1 - progress(LINEAR, time - self._burst_ends, self._shape.cool_time)

    def _place_at(self, time: float) -> float:
        return (self._place + 1) * self._heat(time)

    def _scatter(self, firing: Firing) -> Angles:
        """Draws the next shot's error, and gives what the kick must add to lead there from this one's."""
        before = [error * self._heat(firing.time) for error in self._errors]
        for i, scatter in enumerate((self.params.scatter_yaw, self.params.scatter_pitch)):
            luck = 2 * self._luck.at(2 * firing.number + i) - 1
            self._errors[i] = scatter.carry * before[i] + (scatter.size + scatter.growth * self._place) * luck
        return self._errors[0] - before[0], self._errors[1] - before[1]

    def _amplitude(self, place: float, number: int) -> Angles:
        index = math.floor(place)
        this, following = self._entry(index, number), self._entry(index + 1, number)
        return _along(this, (following[0] - this[0], following[1] - this[1]), place - index)

    def _entry(self, index: int, number: int) -> Angles:
        params, length = self.params, len(self.params.pattern)
        if params.mode != "pull_down" and index < length:
            return params.pattern[index]
        if params.mode != "pull_down" and params.pattern_end != "random":
            first = min(params.loop_from if params.pattern_end == "loop" else length, length) - 1
            return params.pattern[first + (index - first) % (length - first)]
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
