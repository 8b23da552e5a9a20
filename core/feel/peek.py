"""Peek: the camera slides sideways, and the gun rolls about the line of sight."""

from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .blend import Blend
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, three_pose


@dataclass(frozen=True)
class PeekParams(LayerParams):
    offset: float = param(0.25, "How far the camera slides to the side", "m", 0, 5, label="Camera Slide")
    angle: float = param(8.0, "How far the gun rolls about the line of sight", "°", 0, 60, label="Gun Roll")
    camera_roll: float = param(0.0, "How far the camera rolls, taking the gun with it", "°", 0, 60)
    time: float = param(0.22, "How long a lean takes", "s", 0, 5, label="Lean Time")
    curve: Curve = param(Curve("ease_out"), "How idle, left and right blend into each other")


def add_lean(
    motion: Motion, params: PeekParams, tables: Tables, sight: str, side: float, gain: float
) -> None:
    if table := tables.get(f"peek_{sight}") or tables.get("peek"):
        add_offset(motion, three_pose(table, side), gain)
    else:
        motion.lean += params.angle * side * gain


class Peek(Layer[PeekParams]):
    def reset(self) -> None:
        self._side = Blend()

    def on_input(self, time: float) -> None:
        self._side.to(self.player.peek, time, self.params.time, self.params.curve)

    def is_idle(self, time: float) -> bool:
        return self._side.stays_at_zero(time) and not self.tables

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        params, side = self.params, self._side(time)
        if side or self.tables:
            motion.camera_x += params.offset * side * gain
            motion.camera_roll += params.camera_roll * side * gain
            for sight, share in self.sights.shares(time).items():
                add_lean(motion, params, self.tables, sight, side, gain * share)
