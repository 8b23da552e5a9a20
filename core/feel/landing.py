"""Landing: the gun and the camera dip as the feet touch down."""

import math
from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .layer import Layer, LayerParams
from .motion import Motion


@dataclass(frozen=True)
class LandingParams(LayerParams):
    depth: float = param(0.02, "How far the gun dips", "m", 0, 1)
    pitch: float = param(2.0, "How far the muzzle nods", "°", -45, 45)
    camera_depth: float = param(0.05, "How far the camera dips, taking the gun with it", "m", 0, 1)
    time: float = param(0.45, "How long the dip lasts", "s", 0.02, 5)
    curve: Curve = param(
        Curve(points=((0, 0), (0.2, 1), (0.7, -0.1), (1, 0))), "The dip over time, from 0 back to 0"
    )


class Landing(Layer[LandingParams]):
    def reset(self) -> None:
        self._was_airborne = False
        self._start, self._origin = -math.inf, 0.0
        self._shape = self.params

    def on_input(self, time: float) -> None:
        if self._was_airborne and not self.player.airborne:
            self._start, self._origin, self._shape = time, self._dip(time), self.params
        self._was_airborne = self.player.airborne

    def is_idle(self, time: float) -> bool:
        return time >= self._start + self._shape.time

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        dip = self._dip(time) * gain
        motion.z -= self.params.depth * dip
        motion.pitch -= self.params.pitch * dip
        motion.camera_z -= self.params.camera_depth * dip

    def _dip(self, time: float) -> float:
        share = (time - self._start) / self._shape.time
        return 0.0 if share >= 1 else self._shape.curve.pinned(share, self._origin, 0.0)
