"""A value that travels to its target along a curve, and can be interrupted without a jump."""

from dataclasses import dataclass

from ..maths.curves import Curve

# Times this close are one instant, however they were rounded.
MOMENT = 1e-9

LINEAR = Curve("linear")
SMOOTH = Curve("ease_in_out")


def progress(curve: Curve, elapsed: float, duration: float) -> float:
    """How far a change has come along its curve, from 0 to 1. Even an instant one is 0 at its start."""
    if elapsed <= MOMENT:
        return 0.0
    return 1.0 if elapsed >= duration else curve.pinned(elapsed / duration)


@dataclass(slots=True)
class _Leg:
    origin: float
    target: float
    start: float
    duration: float
    curve: Curve

    def at(self, time: float) -> float:
        share = progress(self.curve, time - self.start, self.duration)
        return self.target if share == 1 else self.origin + (self.target - self.origin) * share


class Blend:
    """A value on its way to a target. Call it with any time since its last change to read it."""

    def __init__(self, value: float = 0.0) -> None:
        self._leg = _Leg(value, value, -1.0, 0.0, LINEAR)
        self._next: _Leg | None = None
        self._settle()

    def __call__(self, time: float) -> float:
        if time > self._settled:
            return self._final
        return (self._leg_at(time) if self._next else self._leg).at(time)

    def is_at_rest(self, time: float) -> bool:
        """Whether it holds still from then until its next change."""
        return time > self._settled

    def stays_at_zero(self, time: float) -> bool:
        return self.is_at_rest(time) and not self._final

    @property
    def arrival(self) -> float:
        """When it comes to rest."""
        leg = self._next or self._leg
        return leg.start + (0.0 if leg.curve.name == "instant" else leg.duration)

    def to(self, target: float, time: float, duration: float, curve: Curve = SMOOTH) -> None:
        """Starts toward a target from the present value, unless it has that target. Cancels `then`."""
        self._leg, self._next = self._leg_at(time), None
        if target != self._leg.target:
            self._leg = _Leg(self._leg.at(time), target, time, duration, curve)
        self._settle()

    def then(self, target: float, time: float, duration: float, curve: Curve = SMOOTH) -> None:
        """Plans a change for a later time. It follows a call of `to`."""
        self._next = _Leg(self._leg.at(time), target, time, duration, curve)
        self._settle()

    def _settle(self) -> None:
        """Caches the final value and its time, since a bake reads a resting blend thousands of times."""
        last = self._next or self._leg
        self._final, self._settled = last.target, last.start + last.duration + 2 * MOMENT

    def _leg_at(self, time: float) -> _Leg:
        return self._next if self._next and time > self._next.start + MOMENT else self._leg
