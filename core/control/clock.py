"""How the controller compares times and changes speed."""

import math
from collections.abc import Callable

EPSILON = 1e-9  # seconds: closer times are the same time
STEP = 1 / 240  # seconds between updates of anything that changes smoothly


def reached(time: float, target: float) -> bool:
    return time >= target - EPSILON


def wait(gap: float, rate: float) -> float:
    """Real seconds until a clock that runs at `rate` has covered `gap`."""
    return max(gap, 0.0) / rate if rate > 0 else math.inf


def until_step(now: float) -> float:
    """The wait for the next point of a fixed grid, on which things move whatever the tick rate."""
    return (math.floor((now + 2 * EPSILON) / STEP) + 1) * STEP - now


def rounded(time: float) -> float:
    """A time for output, without the noise of floating point."""
    return round(time, 9) + 0.0


class Speed:
    """A rate that changes in short, even stairs, so that the time of the next event can be solved exactly."""

    def __init__(self) -> None:
        self.value = 1.0
        self.remaining = 0.0  # of the change under way
        self._shape: Callable[[float], float] = lambda _: 1.0
        self._final = 1.0
        self._stair = STEP
        self._stairs = 0
        self._stairs_left = 0

    def follow(self, shape: Callable[[float], float], duration: float, final: float) -> None:
        """Takes the value of `shape` from 0 to 1 over `duration`, then stays at `final`."""
        self._shape, self._final, self.remaining = shape, final, duration
        self._stairs = self._stairs_left = math.ceil((duration - EPSILON) / STEP)
        self._stair = duration / max(self._stairs, 1)
        self._update()

    def ramp(self, target: float, duration: float) -> None:
        start = self.value
        self.follow(lambda part: start + (target - start) * part, duration, target)

    def next_change(self) -> float:
        return self.remaining - (self._stairs_left - 1) * self._stair if self._stairs_left else math.inf

    def elapse(self, seconds: float) -> None:
        if self._stairs_left:
            self.remaining -= seconds
            while self.next_change() <= EPSILON:
                self._stairs_left -= 1
            self._update()

    def _update(self) -> None:
        if self._stairs_left:
            # The middle of a stair makes a straight ramp cover exactly the right time.
            self.value = max(self._shape(1 - (self._stairs_left - 0.5) / self._stairs), 0.0)
        else:
            self.value, self.remaining = self._final, 0.0


class Clock:
    """Real time, and the game's time, which speed events, hit-stop and pauses bend."""

    def __init__(self) -> None:
        self.real = 0.0
        self.game = 0.0
        self.paused = False
        self.speed = Speed()
        self.hit_stop = Speed()

    @property
    def rate(self) -> float:
        return 0.0 if self.paused else self.speed.value * self.hit_stop.value

    def next_change(self) -> float:
        return min(self.speed.next_change(), self.hit_stop.next_change())

    def elapse(self, seconds: float) -> None:
        self.real += seconds
        self.game += seconds * self.rate
        if not self.paused:
            self.speed.elapse(seconds)
            self.hit_stop.elapse(seconds)
