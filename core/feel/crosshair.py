"""The crosshair's radius, which is also the spread of shots."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from ..control.conditions import Conditions
from ..data.node import keyword
from ..data.params import param
from ..errors import suggest
from ..maths.curves import Curve
from .blend import LINEAR, Blend
from .layer import Firing, Layer, LayerParams
from .motion import Motion

SCREEN_HEIGHT = 1080
FACTS = ("aiming", "moving", "crouching", "prone", "airborne", "sprinting", "peeking", "holding_breath")
MAX_STATES = 32

_BLOOM_TIME = 0.04
_WIDEST = 80.0  # degrees


@dataclass(frozen=True)
class CrosshairState:
    radius: float = param(20.0, "The radius on a screen 1080 pixels high", "px", 0, 540)
    time: float = param(0.2, "How long the change to this state takes", "s", 0, 5, label="Blend Time")
    curve: Curve = param(Curve("ease_out"), "How the radius changes to this state's")
    angle: float = param(1.2, "The radius, where spread is in degrees", "°", 0, 45, label="Cone Angle")


@dataclass(frozen=True)
class AddedState(CrosshairState):
    when: Conditions = param(
        Conditions(),
        "What must hold, such as crouching, not moving or speed > 0.5. Without any, the state is off",
    )

    def __post_init__(self) -> None:
        lowered = tuple(replace(condition, name=keyword(condition.name)) for condition in self.when)
        object.__setattr__(self, "when", Conditions(lowered))
        for condition in lowered:
            known = ("speed",) if condition.comparison else FACTS
            if (name := condition.name) not in known:
                kind = "a number to compare" if condition.comparison else "a fact about the player"
                raise ValueError(f"'{name[:60]}' is not {kind}. {suggest(name, known)}")

    @property
    def is_aimed(self) -> bool:
        return any(condition.name == "aiming" and not condition.negated for condition in self.when)


@dataclass(frozen=True)
class CrosshairParams(LayerParams):
    ads: float = param(
        0.0, "Its strength while aiming down the sights; 0 is no spread", "×", 0, 10, label="While Aiming"
    )
    standing: CrosshairState = param(CrosshairState(22.0, angle=1.35), "Standing still")
    moving: CrosshairState = param(CrosshairState(42.0, angle=2.6), "Walking, in any stance")
    crouching: CrosshairState = param(CrosshairState(16.0, angle=1.0), "Crouching still")
    lying: CrosshairState = param(CrosshairState(11.0, 0.35, angle=0.7), "Prone and still", label="Prone")
    jumping: CrosshairState = param(CrosshairState(80.0, 0.12, angle=4.9), "In the air")
    firing: CrosshairState = param(
        CrosshairState(30.0, 0.06, angle=1.85), "During a shot, unless another state is wider"
    )
    bloom: float = param(3.0, "How much each shot adds to the radius", "px", 0, 540, label="Growth per Shot")
    max_bloom: float = param(30.0, "The most that shots add", "px", 0, 540, label="Max Growth")
    cooling: float = param(
        70.0, "How fast what they added goes again", "px/s", 1, 10_000, label="Shrink Speed"
    )
    unit: Literal["pixels", "degrees"] = param(
        "pixels",
        "What spread is given in; in degrees, the field of view does not change accuracy",
        label="Spread In",
    )
    bloom_angle: float = param(
        0.18, "How much each shot adds, where spread is in degrees", "°", 0, 45, label="Angle per Shot"
    )
    max_bloom_angle: float = param(
        1.8, "The most that shots add, where spread is in degrees", "°", 0, 45, label="Max Added Angle"
    )
    cooling_angle: float = param(
        4.3, "How fast that goes, where spread is in degrees", "°/s", 0.05, 1000, label="Shrink Rate"
    )
    follows_speed: bool = param(
        False, "Widen from the stance's radius to the moving one with the speed", label="Widen with Speed"
    )
    states: dict[str, AddedState] = param({}, "Further states, which go before those above")

    def __post_init__(self) -> None:
        if len(self.states) > MAX_STATES:
            raise ValueError(f"there are over {MAX_STATES} crosshair states. Use fewer.")

    def size(self, state: CrosshairState) -> float:
        return state.angle if self.unit == "degrees" else state.radius


class Crosshair(Layer[CrosshairParams]):
    """Blends between the states' sizes, in the profile's unit."""

    def reset(self) -> None:
        self._radius = Blend(self._state()[0])
        self._aimed = Blend()  # of a state that asks for aiming, which `ads` must not scale away
        self._bloom = Blend()
        self._firing_until = -math.inf

    def on_input(self, time: float) -> None:
        params, (size, state), firing = self.params, self._state(), self.params.firing
        if time < self._firing_until and params.size(firing) > size:
            self._radius.to(params.size(firing), time, firing.time, firing.curve)
            self._radius.then(size, self._firing_until, state.time, state.curve)
        else:
            self._radius.to(size, time, state.time, state.curve)
        aimed = self._added(is_aimed=True)
        self._aimed.to(
            params.size(aimed) if aimed else 0.0, time, (aimed or state).time, (aimed or state).curve
        )

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._firing_until = time + firing.interval
        self.on_input(time)
        step, most, cooling = (
            (params.bloom_angle, params.max_bloom_angle, params.cooling_angle)
            if params.unit == "degrees"
            else (params.bloom, params.max_bloom, params.cooling)
        )
        bloom = min(self._bloom(time) + step, most)
        self._bloom.to(bloom, time, min(_BLOOM_TIME, firing.interval), LINEAR)
        self._bloom.then(0.0, self._firing_until, max(bloom / cooling, _BLOOM_TIME), LINEAR)

    def retune(self, params: CrosshairParams, time: float) -> None:
        is_new_unit, self.params = params.unit != self.params.unit, params
        if is_new_unit:
            self.reset()

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        size = max(0.0, self._radius(time) + self._bloom(time)) * gain
        size += max(0.0, self._aimed(time)) * self.params.strength
        if self.params.unit == "degrees":
            on_screen = math.tan(math.radians(min(size, _WIDEST))) / math.tan(math.radians(motion.fov) / 2)
            size = SCREEN_HEIGHT / 2 * on_screen
        motion.crosshair += size

    def _state(self) -> tuple[float, CrosshairState]:
        """The size that the player's state asks for, and the state whose time and curve lead there."""
        params, player = self.params, self.player
        still = {"stand": params.standing, "crouch": params.crouching, "prone": params.lying}[player.stance]
        speed = 1.0 if player.sprinting else player.speed
        state = self._added(is_aimed=False) or (params.jumping if player.airborne else None)
        if state is None and speed and params.follows_speed:
            return params.size(still) + (
                params.size(params.moving) - params.size(still)
            ) * speed, params.moving
        state = state or (params.moving if speed else still)
        return params.size(state), state

    def _added(self, is_aimed: bool) -> CrosshairState | None:
        """Of the designer's states that hold, the one with the most conditions, and then the first."""
        p = self.player
        if not self.params.states or (is_aimed and not p.aim):
            return None
        truths = (
            p.aim,
            p.speed or p.sprinting,
            p.stance == "crouch",
            p.stance == "prone",
            p.airborne,
            p.sprinting,
            p.peek,
            p.hold_breath,
        )
        facts = {fact for fact, is_true in zip(FACTS, truths, strict=True) if is_true}
        states = (state for state in self.params.states.values() if state.when and state.is_aimed == is_aimed)
        fitting = (state for state in states if state.when.hold(facts, {"speed": p.speed}))
        return max(fitting, key=lambda state: len(state.when), default=None)
