"""An animator's own feel clips, as tables that take a layer's place.

The layer decides where in the clip to be, and the table gives the pose. A key is a share of the clip from
0 to 1, then the gun's offset about its pivot: x, y, z, yaw, pitch and roll.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from ..control.motion import Path
from .motion import Motion

Tables = Mapping[str, Path]  # by the names in `TABLES`; one sight's peek is `peek_` and the sight's name

NO_TABLES: Tables = MappingProxyType({})

# Each table's layer, and the baked clip that has its shape.
TABLES = {
    "sway_yaw": ("sway", "feel_sway_yaw"),
    "sway_pitch": ("sway", "feel_sway_pitch"),
    "peek": ("peek", "feel_peek"),
    "breath": ("breathing", "feel_breath"),
    "bob": ("bob", "feel_bob"),
    "landing": ("landing", "feel_landing"),
    "sprint_pose": ("sprint", "feel_sprint"),
    "kick": ("kickback", "feel_fire_single"),
    "kick_first": ("kickback", "feel_fire_first"),
    "kick_repeat": ("kickback", "feel_fire_repeat"),
    "kick_last": ("kickback", "feel_fire_last"),
    "kick_offset": ("kickback", "feel_kick_offset"),
    "jitter": ("jitter", "feel_jitter"),
    "jitter_x": ("jitter", "feel_jitter_x"),
    "jitter_y": ("jitter", "feel_jitter_y"),
}


def add_offset(motion: Motion, offset: Sequence[float], gain: float) -> None:
    """Moves the gun by x, y, z, yaw, pitch and roll, about its pivot."""
    x, y, z, yaw, pitch, roll = offset
    motion.x += x * gain
    motion.y += y * gain
    motion.z += z * gain
    motion.yaw += yaw * gain
    motion.pitch += pitch * gain
    motion.roll += roll * gain


def three_pose(table: Path, side: float) -> Sequence[float]:
    """The pose for a side from -1 to 1. The clip's middle is 0."""
    return table.at((side + 1) / 2)


def looped(table: Path, phase: float) -> Sequence[float]:
    """The pose of a clip that repeats for ever, tilted to end as it starts."""
    share = phase % 1.0
    return tilted(table.at(share), share, table.at(0.0), table.at(1.0), table.at(0.0), table.at(0.0))


def tilted(
    value: Sequence[float],
    share: float,
    first: Sequence[float],
    last: Sequence[float],
    start: Sequence[float],
    end: Sequence[float],
) -> Sequence[float]:
    """A value of a motion from `first` to `last`, made to run from `start` to `end` so that nothing jumps."""
    return [
        v + (s - f) * (1 - share) + (e - z) * share
        for v, f, z, s, e in zip(value, first, last, start, end, strict=True)
    ]
