"""Sway: the gun trails behind a turn."""

import cmath
import functools
import math
from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, three_pose


@dataclass(frozen=True)
class SwayParams(LayerParams):
    half_life: float = param(
        0.07, "How long the gun takes to make up half of its lag", "s", 0.005, 5, label="Catch-Up Time"
    )
    overshoot: float = param(
        0.0, "How much of each swing comes back the other way, as on a spring", "", 0, 0.9
    )
    max_lag: float = param(
        20.0, "The lag at which sway reaches its cap", "°", 0.1, 720, label="Lag for Full Sway"
    )
    curve: Curve = param(Curve("ease_out"), "From lag to sway, each as a share of its cap", label="Response")
    yaw: float = param(3.0, "The gun's greatest turn to the side", "°", 0, 45, label="Sideways Turn")
    pitch: float = param(2.2, "The gun's greatest turn up or down", "°", 0, 45, label="Vertical Turn")
    roll: float = param(2.5, "How far the gun rolls as it turns to the side", "°", -45, 45)
    shift: float = param(0.006, "How far the gun slides the way that it turns", "m", -1, 1, label="Slide")
    lead: bool = param(False, "Point the gun into the turn instead of trailing it", label="Lead the Turn")


def add_sway_yaw(motion: Motion, params: SwayParams, tables: Tables, right: float, gain: float) -> None:
    if table := tables.get("sway_yaw"):
        add_offset(motion, three_pose(table, right), gain)
    elif right:
        add_offset(motion, (params.shift, 0.0, 0.0, params.yaw, 0.0, params.roll), right * gain)


def add_sway_pitch(motion: Motion, params: SwayParams, tables: Tables, up: float, gain: float) -> None:
    if table := tables.get("sway_pitch"):
        add_offset(motion, three_pose(table, up), gain)
    elif up:
        add_offset(motion, (0.0, 0.0, params.shift, 0.0, params.pitch, 0.0), up * gain)


class Sway(Layer[SwayParams]):
    """Lags the gun by the real part of z, where z' = turn rate − k·z. A complex k makes a spring."""

    def reset(self) -> None:
        self._lags = (0j, 0j)
        self._rates = (0.0, 0.0)
        self._since = 0.0

    def on_input(self, time: float) -> None:
        self._lags, self._rates, self._since = self._solve(time), self.player.look, time

    def retune(self, params: SwayParams, time: float) -> None:
        self.on_input(time)
        self.params = params

    def lag(self, time: float) -> tuple[float, float]:
        """The camera's yaw and pitch, less those of the copy that follows it."""
        yaw, pitch = self._solve(time)
        return yaw.real, pitch.real

    def is_idle(self, time: float) -> bool:
        return not (any(self._rates) or self.tables) and max(map(abs, self._solve(time))) < 1e-9

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        params = self.params
        way, (yaw, pitch) = 1 if params.lead else -1, self.lag(time)
        add_sway_yaw(motion, params, self.tables, way * self._share(yaw), gain)
        add_sway_pitch(motion, params, self.tables, way * self._share(pitch), gain)

    def _share(self, lag: float) -> float:
        if not lag:
            return 0.0
        share = self.params.curve.pinned(abs(lag) / self.params.max_lag)
        return share if lag > 0 else -share

    def _solve(self, time: float) -> tuple[complex, complex]:
        k = _stiffness(self.params.half_life, self.params.overshoot)
        left = cmath.exp(-k * (time - self._since))
        (yaw, pitch), (yaw_rate, pitch_rate) = self._lags, self._rates
        return yaw * left + yaw_rate / k * (1 - left), pitch * left + pitch_rate / k * (1 - left)


@functools.lru_cache(maxsize=4)
def _stiffness(half_life: float, overshoot: float) -> complex:
    decay = math.log(2) / half_life
    return complex(decay, decay * math.pi / math.log(overshoot) if overshoot else 0.0)
