"""Camera shake: a damped oscillation after each shot, mostly in roll."""

import math
from dataclasses import dataclass

from ..data.params import param
from ..maths.random import Stream
from .blend import SMOOTH, progress
from .layer import Firing, Layer, LayerParams
from .motion import Motion

# Steps of this size spread any number of variants evenly round the circle.
_GOLDEN_ANGLE = math.radians(137.5)


@dataclass(frozen=True)
class ShakeParams(LayerParams):
    yaw: float = param(
        0.05, "The strongest variant's amplitude to the side", "°", 0, 20, label="Sideways Turn"
    )
    pitch: float = param(
        0.07, "The strongest variant's amplitude up and down", "°", 0, 20, label="Vertical Turn"
    )
    roll: float = param(0.6, "The strongest variant's amplitude in roll", "°", 0, 20)
    frequency: float = param(14.0, "Swings a second", "Hz", 0.5, 60)
    half_life: float = param(
        0.055, "How long the shake takes to lose half its size", "s", 0.005, 2, label="Fade to Half In"
    )
    variants: int = param(
        4,
        "How many pairs of amplitude and phase a shot picks from, on each axis",
        "",
        1,
        32,
        label="Different Shakes",
    )
    variation: float = param(
        0.4, "How much weaker the weakest variant is than the strongest", "", 0, 1, label="Size Variation"
    )


def variant(params: ShakeParams, index: int) -> tuple[float, float]:
    """One of the shake's variants: its share of the amplitude, and its phase in radians."""
    return 1 - params.variation * index / max(params.variants - 1, 1), index * _GOLDEN_ANGLE


class Shake(Layer[ShakeParams]):
    def reset(self) -> None:
        self._stream = Stream(self.seed, "shake")
        self._shape = self.params
        self._start = 0.0
        # For each axis: amplitude, phase, and the gap between the old shake and the start of the new.
        self._waves = [(0.0, 0.0, 0.0)] * 3

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, reached = self.params, self._angles(firing.time)
        self._start, self._shape, self._waves = firing.time, params, []
        for axis, amplitude in enumerate((params.yaw, params.pitch, params.roll)):
            share, phase = variant(params, int(self._stream.at(3 * firing.number + axis) * params.variants))
            self._waves.append(
                (amplitude * share, phase, reached[axis] - amplitude * share * math.sin(phase))
            )

    def is_idle(self, time: float) -> bool:
        return time - self._start > 30 * self._shape.half_life or not any(map(any, self._waves))

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        yaw, pitch, roll = self._angles(time)
        motion.camera_yaw += yaw * gain
        motion.camera_pitch += pitch * gain
        motion.camera_roll += roll * gain

    def _angles(self, time: float) -> list[float]:
        shape, elapsed = self._shape, max(0.0, time - self._start)
        left, turned = 0.5 ** (elapsed / shape.half_life), math.tau * shape.frequency * elapsed
        gap_left = 1 - progress(SMOOTH, elapsed, 0.25 / shape.frequency)
        return [left * (size * math.sin(turned + phase) + gap * gap_left) for size, phase, gap in self._waves]
