"""Drawing and holstering: the pose that takes a gun out of view where it has no clip for that."""

from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from ..maths.vectors import Vec3
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import add_offset


@dataclass(frozen=True)
class EquipParams(LayerParams):
    in_time: float = param(
        0.45, "How long drawing the gun takes, without an equip clip", "s", 0, 10, label="Draw Time"
    )
    out_time: float = param(
        0.3, "How long putting it away takes, without a holster clip", "s", 0, 10, label="Holster Time"
    )
    curve: Curve = param(Curve("ease_in_out"), "How it comes up and goes down")
    offset: Vec3 = param(
        (0.03, -0.05, -0.28),
        "The holstered pose: right, forward, up",
        "m",
        -10,
        10,
        label="Holstered Position",
    )
    rotation: Vec3 = param(
        (-15.0, -45.0, -10.0),
        "The holstered pose: yaw, pitch, roll",
        "°",
        -89,
        89,
        label="Holstered Rotation",
    )


class Equip(Layer[EquipParams]):
    def is_idle(self, time: float) -> bool:
        return self.player.stowed.stays_at_zero(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if amount := self.player.stowed(time) * gain:
            add_offset(motion, (*self.params.offset, *self.params.rotation), amount)
