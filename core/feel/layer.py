"""What the layers have in common.

A layer's state changes only at an input or a shot. Between those its motion is a formula of time,
which is why the frame rate cannot matter.
"""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from ..data.params import param
from .motion import Motion
from .player import Player
from .sights import Sights
from .tables import Tables


@dataclass(frozen=True)
class LayerParams:
    enabled: bool = param(True, "Use this layer")
    weight: float = param(1.0, "The strength of the whole layer", "×", 0, 10, label="Strength")
    hip: float = param(1.0, "Its strength from the hip", "×", 0, 10, label="From the Hip")
    ads: float = param(1.0, "Its strength while aiming down the sights", "×", 0, 10, label="While Aiming")
    crouch: float = param(
        1.0, "Its strength while crouching, against standing", "×", 0, 10, label="Crouching"
    )
    prone: float = param(1.0, "Its strength while prone, against standing", "×", 0, 10)

    @property
    def strength(self) -> float:
        return self.weight if self.enabled else 0.0

    def gain(self, aiming: float, crouching: float, lying: float) -> float:
        stance = max(0.0, 1 + (self.crouch - 1) * crouching + (self.prone - 1) * lying)
        return self.strength * (self.hip + (self.ads - self.hip) * aiming) * stance


class Firing(NamedTuple):
    time: float
    number: int  # of shots before this one
    interval: float  # the length of its firing state


P = TypeVar("P", bound=LayerParams)


class Layer(Generic[P]):
    def __init__(self, params: P, player: Player, seed: int, sights: Sights, tables: Tables) -> None:
        self.params = params
        self.player = player
        self.seed = seed
        self.sights = sights
        self.tables = tables
        self.reset()

    def reset(self) -> None:
        """Sets up the state at time 0."""

    def on_input(self, time: float) -> None:
        """Called after the player's controls have changed."""

    def on_shot(self, firing: Firing, gain: float) -> None:
        """Called once the shot has left."""

    def retune(self, params: P, time: float) -> None:
        self.params = params

    def is_idle(self, time: float) -> bool:
        """Whether it adds nothing from `time` until the next event, so that a bake can skip it."""
        return False

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        """Adds the layer's part at any time since the last event, and changes no state."""
        raise NotImplementedError
