"""Landing: the gun and the camera dip as the feet touch down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import Tables, add_offset, tilted

# The camera's dip as a share of its depth, then the gun's offset if a table gives it.
_Dip = Sequence[float]
LEVEL: _Dip = (0.0,) * 7


@dataclass(frozen=True)
class LandingParams(LayerParams):
    depth: float = param(0.02, "How far the gun dips", "m", 0, 1, label="Gun Dip")
    pitch: float = param(2.0, "How far the muzzle nods", "°", -45, 45, label="Muzzle Nod")
    camera_depth: float = param(
        0.05, "How far the camera dips, taking the gun with it", "m", 0, 1, label="Camera Dip"
    )
    time: float = param(0.45, "How long the dip lasts", "s", 0.02, 5, label="Duration")
    curve: Curve = param(
        Curve(points=((0, 0), (0.2, 1), (0.7, -0.1), (1, 0))), "The dip over time, from 0 back to 0"
    )


def dip_at(params: LandingParams, tables: Tables, share: float, origin: _Dip = LEVEL) -> _Dip:
    """The dip at a share of its time, where the last one had got to `origin` as this began."""
    if share >= 1:
        return LEVEL
    table, offset = tables.get("landing"), LEVEL[1:]
    if table:
        offset = tilted(table.at(share), share, table.at(0.0), table.at(1.0), origin[1:], LEVEL[1:])
    return params.curve.pinned(share, origin[0], 0.0), *offset


def add_dip(motion: Motion, params: LandingParams, tables: Tables, dip: _Dip, gain: float) -> None:
    if "landing" in tables:
        add_offset(motion, dip[1:], gain)
    else:
        add_offset(motion, (0.0, 0.0, -params.depth, 0.0, -params.pitch, 0.0), dip[0] * gain)
    motion.camera_z -= params.camera_depth * dip[0] * gain


class Landing(Layer[LandingParams]):
    def reset(self) -> None:
        self._was_airborne = False
        self._start, self._origin = -math.inf, LEVEL
        self._shape = self.params

    def on_input(self, time: float) -> None:
        if self._was_airborne and not self.player.airborne:
            self._start, self._origin, self._shape = time, self._dip(time), self.params
        self._was_airborne = self.player.airborne

    def is_idle(self, time: float) -> bool:
        return time >= self._start + self._shape.time

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if not self.is_idle(time):
            add_dip(motion, self.params, self.tables, self._dip(time), gain)

    def _dip(self, time: float) -> _Dip:
        return dip_at(self._shape, self.tables, (time - self._start) / self._shape.time, self._origin)
