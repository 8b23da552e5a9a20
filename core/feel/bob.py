"""Bob: walking rocks the gun from side to side, and dips it at each step."""

from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .blend import Blend
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, looped


@dataclass(frozen=True)
class BobParams(LayerParams):
    period: float = param(0.9, "How long two steps take at full speed", "s", 0.1, 10, label="Cycle Length")
    width: float = param(0.008, "How far the gun moves to each side", "m", 0, 1, label="Sideways Move")
    height: float = param(0.004, "How far the gun moves up and down", "m", 0, 1, label="Vertical Move")
    roll: float = param(0.7, "How far the gun rolls to each side", "°", -45, 45)
    side_curve: Curve = param(Curve("eight_x"), "The sideways motion over two steps, from -1 to 1")
    up_curve: Curve = param(Curve("eight_y"), "The upward motion over two steps, from -1 to 1")
    fade: float = param(
        0.25, "How long the bob takes to follow a change of speed", "s", 0.01, 5, label="Fade Time"
    )


_SLOWEST_PACE = 0.6  # slow walking mostly shortens the steps
_FOLLOW = Curve("ease_out")  # sets off at once, so that a stick which never holds still is followed too


def add_bob(motion: Motion, params: BobParams, tables: Tables, phase: float, gain: float) -> None:
    if table := tables.get("bob"):
        add_offset(motion, looped(table, phase), gain)
        return
    side = params.side_curve.looped(phase) * gain
    motion.x += params.width * side
    motion.roll += params.roll * side
    motion.z += params.height * params.up_curve.looped(phase) * gain


class Bob(Layer[BobParams]):
    def reset(self) -> None:
        self._amount = Blend()
        self._phase = self._pace = self._since = 0.0

    def on_input(self, time: float) -> None:
        speed = 0.0 if self.player.airborne or self.player.sprinting else self.player.speed
        self._amount.to(speed, time, self.params.fade, _FOLLOW)
        self._phase, self._since = self._phase_at(time), time
        if speed:
            self._pace = (_SLOWEST_PACE + (1 - _SLOWEST_PACE) * speed) / self.params.period

    def is_idle(self, time: float) -> bool:
        return self._amount.stays_at_zero(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if amount := self._amount(time) * gain:
            add_bob(motion, self.params, self.tables, self._phase_at(time), amount)

    def _phase_at(self, time: float) -> float:
        return self._phase + self._pace * (time - self._since)
