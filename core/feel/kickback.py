"""Kickback: the gun jolts back along the line of sight, and the aim stays as it was."""

import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve
from .blend import LINEAR, MOMENT, Blend, progress
from .layer import Firing, Layer, LayerParams
from .motion import Motion


@dataclass(frozen=True)
class KickbackParams(LayerParams):
    distance: float = param(0.02, "How far a shot drives the gun back, where its curve is 1", "m", 0, 1)
    tilt: float = param(
        0.0, "How far the gun tips up with that; in the sights, about the aim point", "°", -45, 45
    )
    first_curve: Curve = param(
        Curve(points=((0, 0), (0.25, 1), (0.9, 0.42), (1, 0.4))),
        "The first shot, stretched to the interval; the other curves start where it ends",
    )
    repeat_curve: Curve = param(
        Curve(points=((0, 0.4), (0.27, 1), (1, 0.4))), "Each later shot, stretched to the interval"
    )
    recovery: float = param(0.16, "How long the gun takes to return after the last shot", "s", 0.01, 5)
    recovery_curve: Curve = param(Curve("ease_in_out"), "How it returns")
    build_up: float = param(0.003, "How much further back each shot of a burst leaves the gun", "m", 0, 1)
    max_offset: float = param(0.015, "The cap on that offset", "m", 0, 1)
    drain: float = param(0.3, "How long the offset takes to go after a burst", "s", 0, 5)
    drain_curve: Curve = param(Curve("ease_in_out"), "How the offset goes")
    with_own_clip: Literal["add", "off"] = param(
        "add", "Whether kickback adds to an animator's own fire clip, or is switched off under it"
    )


def first_kick(params: KickbackParams, share: float, origin: float = 0.0) -> float:
    return params.first_curve.pinned(share, origin, params.first_curve.ends[1])


def repeat_kick(params: KickbackParams, share: float) -> float:
    return params.repeat_curve.looped(share) - params.repeat_curve.ends[0] + params.first_curve.ends[1]


def last_kick(params: KickbackParams, elapsed: float) -> float:
    return params.first_curve.ends[1] * (1 - progress(params.recovery_curve, elapsed, params.recovery))


def add_kick(motion: Motion, params: KickbackParams, amount: float) -> None:
    motion.kick += params.distance * amount
    motion.tilt += params.tilt * amount


class Kickback(Layer[KickbackParams]):
    def reset(self) -> None:
        self._offset = Blend()
        self._start, self._interval = -math.inf, 1.0
        self._origin, self._repeats = 0.0, False
        self._shape = self.params  # a shot in progress keeps its curves when the profile changes

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._origin = self._per_shot(time)
        follows_on = time <= self._start + self._interval + MOMENT
        self._repeats = follows_on and params.first_curve.ends == self._shape.first_curve.ends
        self._start, self._interval, self._shape = time, firing.interval, params
        offset = min(self._offset(time) + params.build_up, params.max_offset)
        self._offset.to(offset, time, firing.interval, LINEAR)
        self._offset.then(0.0, time + firing.interval, params.drain, params.drain_curve)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        add_kick(motion, self.params, self._per_shot(time) * gain)
        motion.kick += self._offset(time) * gain

    def _per_shot(self, time: float) -> float:
        elapsed = time - self._start
        if elapsed >= self._interval:
            return last_kick(self._shape, elapsed - self._interval)
        if self._repeats:
            return repeat_kick(self._shape, elapsed / self._interval)
        return first_kick(self._shape, elapsed / self._interval, self._origin)
