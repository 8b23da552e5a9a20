"""Gun jitter: while firing, the gun wanders slightly across the screen."""

import functools
import math
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve
from ..maths.random import Stream
from .blend import Blend
from .layer import Firing, Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, looped, three_pose

_CHANNELS = 5  # yaw, pitch, x, z, roll
_NOISE_LENGTH = 65_536


@dataclass(frozen=True)
class JitterParams(LayerParams):
    way: Literal["clip", "poses", "direct"] = param(
        "direct",
        "A random stretch of the long clip, the three-pose clips, or the rule straight on the gun",
        label="Played As",
    )
    rule: Literal["noise", "curves"] = param(
        "noise", "What drives it: seeded noise, or the two curves", label="Driven By"
    )
    frequency: float = param(
        16.0, "New directions a second for noise; repeats a second for curves", "Hz", 0.2, 60
    )
    x_curve: Curve = param(
        Curve("eight_x"), "The rule's sideways motion over one repeat, from -1 to 1", label="Side Curve"
    )
    y_curve: Curve = param(
        Curve("eight_y"), "The rule's upward motion over one repeat, from -1 to 1", label="Up Curve"
    )
    yaw: float = param(0.25, "The gun's greatest turn to the side", "°", 0, 20, label="Sideways Turn")
    pitch: float = param(0.2, "The gun's greatest turn up or down", "°", 0, 20, label="Vertical Turn")
    roll: float = param(0.8, "The gun's greatest roll", "°", 0, 20)
    shift: float = param(0.0008, "The gun's greatest slide across the screen", "m", 0, 0.5, label="Slide")
    fade_in: float = param(0.12, "How long jitter takes to ramp up", "s", 0.01, 5)
    fade_out: float = param(0.15, "How long it takes to go after the last shot", "s", 0.01, 5)
    clip_length: float = param(
        3.0, "The long clip's length, rounded to whole beats of the rule", "s", 0.5, 30
    )

    @property
    def clip_beats(self) -> int:
        return max(4, round(self.clip_length * self.frequency))


def add_jitter_x(motion: Motion, params: JitterParams, tables: Tables, right: float, gain: float) -> None:
    if table := tables.get("jitter_x"):
        add_offset(motion, three_pose(table, right), gain)
    else:
        _add(motion, params, [right, 0.0, right, 0.0, right], gain)


def add_jitter_y(motion: Motion, params: JitterParams, tables: Tables, up: float, gain: float) -> None:
    if table := tables.get("jitter_y"):
        add_offset(motion, three_pose(table, up), gain)
    else:
        _add(motion, params, [0.0, up, 0.0, up, 0.0], gain)


def add_jitter_clip(
    motion: Motion, params: JitterParams, tables: Tables, noise: Stream, beat: float, gain: float
) -> None:
    if table := tables.get("jitter"):
        add_offset(motion, looped(table, beat / params.clip_beats), gain)
    else:
        _add(motion, params, _rule(params, noise, beat, params.clip_beats), gain)


def way_of(params: JitterParams, tables: Tables) -> str:
    """The way in use. The animator's own clips choose theirs, and `way` decides only between both kinds."""
    if "jitter_x" in tables or "jitter_y" in tables:
        return "clip" if "jitter" in tables and params.way == "clip" else "poses"
    return "clip" if "jitter" in tables else params.way


class Jitter(Layer[JitterParams]):
    def reset(self) -> None:
        self._noise = Stream(self.seed, "jitter")
        self._starts = Stream(self.seed, "jitter_start")
        self._weight = Blend()
        self._beat = self._since = 0.0

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        # A burst that starts while the last one fades carries on from there.
        if self._weight(time) == 0:
            is_clip = way_of(params, self.tables) == "clip"
            beats = params.clip_beats if is_clip else _NOISE_LENGTH * (params.rule == "noise")
            self._beat, self._since = self._starts.at(firing.number) * beats, time
        self._weight.to(1.0, time, params.fade_in)
        self._weight.then(0.0, time + firing.interval, params.fade_out)

    def retune(self, params: JitterParams, time: float) -> None:
        self._beat, self._since, self.params = self._beat_at(time), time, params

    def is_idle(self, time: float) -> bool:
        return self._weight.stays_at_zero(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        params, gain, beat = self.params, gain * self._weight(time), self._beat_at(time)
        if not gain:
            return
        if (way := way_of(params, self.tables)) == "clip":
            add_jitter_clip(motion, params, self.tables, self._noise, beat, gain)
            return
        values = _rule(params, self._noise, beat, _NOISE_LENGTH)
        if way == "poses":
            add_jitter_x(motion, params, self.tables, values[0], gain)
            add_jitter_y(motion, params, self.tables, values[1], gain)
        else:
            _add(motion, params, values, gain)

    def _beat_at(self, time: float) -> float:
        return self._beat + (time - self._since) * self.params.frequency


def _rule(params: JitterParams, noise: Stream, beat: float, beats: int) -> list[float]:
    """A value from -1 to 1 for each channel. It repeats after `beats`."""
    if params.rule == "curves":
        x, y = params.x_curve.looped(beat), params.y_curve.looped(beat)
        return [x, y, x, y, x]
    # A quadratic B-spline through random knots: smooth, and never beyond them.
    first = math.floor(beat)
    u = beat - first
    early, middle, late = (1 - u) ** 2 / 2, 0.5 + u * (1 - u), u * u / 2
    knots = [_knot(noise, (first + step) % beats) for step in range(3)]
    return [early * a + middle * b + late * c for a, b, c in zip(*knots, strict=True)]


@functools.lru_cache(maxsize=8)
def _knot(noise: Stream, index: int) -> tuple[float, ...]:
    """The noise's random values at one beat. The first two are 0, so the long clip starts at rest."""
    return tuple(2 * noise.at(index * _CHANNELS + i) - 1 if index > 1 else 0.0 for i in range(_CHANNELS))


def _add(motion: Motion, params: JitterParams, values: list[float], gain: float) -> None:
    yaw, pitch, x, z, roll = values
    motion.yaw += params.yaw * yaw * gain
    motion.pitch += params.pitch * pitch * gain
    motion.x += params.shift * x * gain
    motion.z += params.shift * z * gain
    motion.roll += params.roll * roll * gain
