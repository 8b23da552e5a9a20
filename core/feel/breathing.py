"""Breathing: the aim traces a figure of eight, which holding the breath steadies."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..data.params import param
from ..maths.curves import Curve
from .blend import MOMENT, Blend
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, looped

_CAMERA_SHARES = {"camera": 1.0, "gun": 0.0, "both": 0.5}


@dataclass(frozen=True)
class BreathingParams(LayerParams):
    hip: float = param(
        0.0, "Its strength from the hip, where it has no delay", "×", 0, 10, label="From the Hip"
    )
    yaw: float = param(0.16, "Half the figure's width", "°", 0, 10, label="Sideways Drift")
    pitch: float = param(0.1, "Half the figure's height", "°", 0, 10, label="Vertical Drift")
    period: float = param(4.0, "How long one figure takes", "s", 0.2, 30, label="Cycle Length")
    delay: float = param(
        0.5, "How long the aim is still once the sights are up", "s", 0, 30, label="Start Delay"
    )
    fade: float = param(1.0, "How long breathing takes to fade in and out", "s", 0.01, 10, label="Fade Time")
    yaw_curve: Curve = param(
        Curve("eight_x"), "The sideways motion over one period, from -1 to 1", label="Side Curve"
    )
    pitch_curve: Curve = param(
        Curve("eight_y"), "The upward motion over one period, from -1 to 1", label="Up Curve"
    )
    moves: Literal["camera", "gun", "both"] = param(
        "both", "What moves; with both, each takes half", label="What Moves"
    )
    hold_time: float = param(4.0, "How long the breath can be held", "s", 0, 60, label="Hold Breath For")
    hold_steadiness: float = param(
        0.9, "How much of the motion holding the breath takes away", "", 0, 1, label="Held Steadiness"
    )
    hold_fade: float = param(
        0.4, "How long the aim takes to steady, and to stir again", "s", 0.01, 10, label="Time to Steady"
    )
    hold_recovery: float = param(
        3.0, "The wait after a full hold; less after a shorter one", "s", 0, 60, label="Catch Breath For"
    )


def add_breath(
    motion: Motion,
    params: BreathingParams,
    tables: Tables,
    elapsed: float,
    gain: float,
    on_camera: float = 0.0,
) -> None:
    phase = elapsed / params.period
    if table := tables.get("breath"):
        add_offset(motion, looped(table, phase), gain)
        return
    yaw = params.yaw * params.yaw_curve.looped(phase) * gain
    pitch = params.pitch * params.pitch_curve.looped(phase) * gain
    motion.camera_yaw += yaw * on_camera
    motion.camera_pitch += pitch * on_camera
    motion.orbit_yaw += yaw * (1 - on_camera)
    motion.orbit_pitch += pitch * (1 - on_camera)


class _Breath(NamedTuple):
    start: float
    weight: Blend


class Breathing(Layer[BreathingParams]):
    def reset(self) -> None:
        # Aiming again starts a new figure while the last may still be fading.
        self._breaths: list[_Breath] = []
        self._idle_start = 0.0
        self._was_aiming = self._was_holding = False
        self._held = Blend()
        self._hold_start: float | None = None
        self._can_hold_at = 0.0

    def on_input(self, time: float) -> None:
        if self.player.aim != self._was_aiming:
            self._was_aiming = self.player.aim
            self._change_aim(time)
        if self.player.hold_breath != self._was_holding:
            self._was_holding = self.player.hold_breath
            self._change_hold(time)

    def retune(self, params: BreathingParams, time: float) -> None:
        def rebased(start: float) -> float:
            """Keeps the figure's phase when its period changes."""
            return time - (time - start) * params.period / self.params.period if start < time else start

        self._breaths = [_Breath(rebased(start), weight) for start, weight in self._breaths]
        self._idle_start = rebased(self._idle_start)
        self.params = params

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        params = self.params
        gain *= 1 - params.hold_steadiness * self._held(time)
        on_camera = _CAMERA_SHARES[params.moves]
        parts = [(start, weight(time)) for start, weight in self._breaths]
        if params.hip:
            parts.append((self._idle_start, 1 - self.player.aiming(time)))
        for start, weight in parts:
            if weight * gain:
                add_breath(motion, params, self.tables, time - start, weight * gain, on_camera)

    def _change_aim(self, time: float) -> None:
        if self.player.aim:
            breath = _Breath(max(time, self.player.aiming.arrival) + self.params.delay, Blend())
            breath.weight.then(1.0, breath.start, self.params.fade)
            self._breaths.append(breath)
        else:
            self._breaths[-1].weight.to(0.0, time, self.params.fade)
            self._breaths = [breath for breath in self._breaths if breath.weight(time)]

    def _change_hold(self, time: float) -> None:
        params = self.params
        if self.player.hold_breath and params.hold_time and time >= self._can_hold_at - MOMENT:
            self._hold_start = time
            self._held.to(1.0, time, params.hold_fade)
            self._held.then(0.0, time + params.hold_time, params.hold_fade)
        elif self._hold_start is not None:
            held = min(time - self._hold_start, params.hold_time)
            recovery = params.hold_recovery * held / params.hold_time if held else 0.0
            self._can_hold_at, self._hold_start = self._hold_start + held + recovery, None
            self._held.to(0.0, time, params.hold_fade)
