"""A wall: where it is nearer than the muzzle, the gun draws back and tips."""

from dataclasses import dataclass

from ..data.params import param
from ..maths.curves import Curve
from ..maths.vectors import Vec3
from .blend import Blend
from .layer import Layer, LayerParams
from .motion import Motion
from .tables import add_offset

_FOLLOW = Curve("ease_out")  # sets off at once, so that a distance which never holds still is followed too


@dataclass(frozen=True)
class WallParams(LayerParams):
    depth: float = param(
        0.3,
        "How far past the muzzle the wall is when the pose is full",
        "m",
        0.01,
        5,
        label="Full Pose Depth",
    )
    offset: Vec3 = param(
        (0.16, -0.17, -0.11), "The full pose: right, forward, up", "m", -10, 10, label="Position"
    )
    rotation: Vec3 = param((-34.0, 28.0, 18.0), "The full pose: yaw, pitch, roll", "°", -89, 89)
    time: float = param(0.12, "How long the gun takes to follow the wall", "s", 0, 5, label="Blend Time")
    refuses: bool = param(
        False, "The gun refuses to fire while it is pushed aside", label="Wall Blocks Firing"
    )
    refuse_at: float = param(
        0.5, "The share of the pose from which it refuses", "", 0.01, 1, label="Blocks Firing From"
    )

    def share(self, overlap: float) -> float:
        """How much of the pose a wall that far past the muzzle asks for."""
        return min(max(overlap / self.depth, 0.0), 1.0)

    def blocks(self, overlap: float) -> bool:
        return bool(self.strength) and self.refuses and self.share(overlap) >= self.refuse_at


class Wall(Layer[WallParams]):
    def reset(self) -> None:
        self._share = Blend()

    def on_input(self, time: float) -> None:
        self._share.to(self.params.share(self.player.overlap), time, self.params.time, _FOLLOW)

    def is_idle(self, time: float) -> bool:
        return self._share.stays_at_zero(time)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if share := self._share(time):
            # It draws back before it tips, since a small turn gains almost no room.
            add_offset(motion, (*self.params.offset, 0.0, 0.0, 0.0), _FOLLOW(share) * gain)
            add_offset(motion, (0.0, 0.0, 0.0, *self.params.rotation), share * gain)
