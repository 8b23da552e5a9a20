"""Sprinting: the gun is carried in a pose of its own, with a bob of its own."""

from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from ..maths.vectors import Vec3
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, looped

_SIDE, _UP = Curve("eight_x"), Curve("eight_y")


@dataclass(frozen=True)
class SprintParams(LayerParams):
    in_time: float = param(
        0.25, "How long the gun takes to go down into a sprint", "s", 0, 5, label="Lower Time"
    )
    out_time: float = param(
        0.2, "How long it takes to come up; the first shot waits for that", "s", 0, 5, label="Raise Time"
    )
    curve: Curve = param(Curve("ease_in_out"), "How it goes down and comes up")
    offset: Vec3 = param(
        (-0.02, 0.02, -0.015), "The sprint's pose: right, forward, up", "m", -10, 10, label="Position"
    )
    rotation: Vec3 = param((-35.0, -12.0, -18.0), "The sprint's pose: yaw, pitch, roll", "°", -89, 89)
    period: float = param(0.62, "How long two steps take", "s", 0.1, 10, label="Cycle Length")
    width: float = param(0.02, "How far the gun swings to each side", "m", 0, 1, label="Sideways Move")
    height: float = param(0.01, "How far it moves up and down", "m", 0, 1, label="Vertical Move")
    yaw: float = param(3.0, "How far it turns to each side", "°", -45, 45, label="Sideways Turn")


def add_sprint(motion: Motion, params: SprintParams, tables: Tables, phase: float, gain: float) -> None:
    if table := tables.get("sprint_pose"):
        add_offset(motion, looped(table, phase), gain)
        return
    side, up = _SIDE(phase % 1.0), _UP(phase % 1.0)
    add_offset(motion, (*params.offset, *params.rotation), gain)
    add_offset(motion, (params.width * side, 0.0, params.height * up, params.yaw * side, 0.0, 0.0), gain)


class Sprint(Layer[SprintParams]):
    def is_idle(self, time: float) -> bool:
        return self.player.running.stays_at_zero(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if amount := self.player.running(time) * gain:
            add_sprint(motion, self.params, self.tables, time / self.params.period, amount)
