"""What the player is doing, as every layer sees it."""

import math

from .blend import Blend
from .inputs import Input, Stance, View

_HELD = ("aim", "look", "move", "peek", "stance", "airborne", "hold_breath", "view")


class Player:
    def __init__(self) -> None:
        self.aim = False
        self.look = (0.0, 0.0)
        self.move = (0.0, 0.0)
        self.peek = 0.0
        self.stance: Stance = "stand"
        self.airborne = False
        self.hold_breath = False
        self.view: View | None = None
        self.wall = math.inf
        self.overlap = 0.0  # how much nearer than the muzzle the wall is
        # The weapon drives these: the blends say how much of the profile's pose stands in for a clip.
        self.sprinting = False
        self.running = Blend()
        self.stowed = Blend()
        # How far into each posture the body is. The ADS layer drives these.
        self.aiming = Blend()
        self.crouching = Blend()
        self.lying = Blend()
        self._heading = (0.0, 0.0)
        self._since = 0.0

    @property
    def speed(self) -> float:
        return min(1.0, math.hypot(*self.move))

    def heading(self, time: float) -> tuple[float, float]:
        """The yaw and pitch that the player has turned by, never wrapped."""
        elapsed = time - self._since
        return self._heading[0] + self.look[0] * elapsed, self._heading[1] + self.look[1] * elapsed

    def take_in(self, change: Input) -> None:
        self._heading, self._since = self.heading(change.at), change.at
        for name in _HELD:
            if (value := getattr(change, name)) is not None:
                setattr(self, name, value)
        if change.wall is not None:
            self.wall = math.inf if change.wall == "none" else float(change.wall)
