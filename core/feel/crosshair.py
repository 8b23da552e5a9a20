"""The crosshair's radius, which is also the spread of shots."""

import math
from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .blend import LINEAR, Blend
from .layer import Firing, Layer, LayerParams
from .motion import Motion

SCREEN_HEIGHT = 1080
_BLOOM_TIME = 0.04


@dataclass(frozen=True)
class CrosshairState:
    radius: float = param(20.0, "The radius on a screen 1080 pixels high", "px", 0, 540)
    time: float = param(0.2, "How long the change to this state takes", "s", 0, 5)
    curve: Curve = param(Curve("ease_out"), "How the radius changes to this state's")


@dataclass(frozen=True)
class CrosshairParams(LayerParams):
    ads: float = param(0.0, "Its strength while aiming down the sights; 0 is no spread", "×", 0, 10)
    standing: CrosshairState = param(CrosshairState(22.0), "Standing still")
    moving: CrosshairState = param(CrosshairState(42.0), "Walking, in any stance")
    crouching: CrosshairState = param(CrosshairState(16.0), "Crouching still")
    lying: CrosshairState = param(CrosshairState(11.0, 0.35), "Prone and still")
    jumping: CrosshairState = param(CrosshairState(80.0, 0.12), "In the air")
    firing: CrosshairState = param(CrosshairState(30.0, 0.06), "During a shot, unless another state is wider")
    bloom: float = param(3.0, "How much each shot adds to the radius", "px", 0, 540)
    max_bloom: float = param(30.0, "The most that shots add", "px", 0, 540)
    cooling: float = param(70.0, "How fast what they added goes again", "px/s", 1, 10_000)


class Crosshair(Layer[CrosshairParams]):
    def reset(self) -> None:
        self._radius = Blend(self.params.standing.radius)
        self._bloom = Blend()
        self._firing_until = -math.inf

    def on_input(self, time: float) -> None:
        state, firing = self._state(), self.params.firing
        if time < self._firing_until and firing.radius > state.radius:
            self._radius.to(firing.radius, time, firing.time, firing.curve)
            self._radius.then(state.radius, self._firing_until, state.time, state.curve)
        else:
            self._radius.to(state.radius, time, state.time, state.curve)

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._firing_until = time + firing.interval
        self.on_input(time)
        bloom = min(self._bloom(time) + params.bloom, params.max_bloom)
        self._bloom.to(bloom, time, min(_BLOOM_TIME, firing.interval), LINEAR)
        self._bloom.then(0.0, self._firing_until, max(bloom / params.cooling, _BLOOM_TIME), LINEAR)

    def retune(self, params: CrosshairParams, time: float) -> None:
        self.params = params
        self.on_input(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        motion.crosshair += max(0.0, self._radius(time) + self._bloom(time)) * gain

    def _state(self) -> CrosshairState:
        params, player = self.params, self.player
        if player.airborne:
            return params.jumping
        if player.speed:
            return params.moving
        return {"stand": params.standing, "crouch": params.crouching, "prone": params.lying}[player.stance]
