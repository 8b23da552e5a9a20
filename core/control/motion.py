"""Where a clip takes its fighter, its attack shapes and its sockets, so that a game needs no skeleton.

Points are [right, forward, up] in metres, from where the fighter stands as the clip starts. A yaw is in
degrees, and a positive one turns right. Times are seconds from the clip's start.
"""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..maths.vectors import Vec3
from .fighters import yawed

Key = tuple[float, ...]  # a time, then the values at that time


@dataclass(frozen=True)
class Path:
    """Values through time: straight lines between the keys, which are in order, and level beyond them."""

    keys: tuple[Key, ...]

    def at(self, time: float) -> tuple[float, ...]:
        index = bisect.bisect_right(self.keys, time, key=lambda key: key[0])
        if index in (0, len(self.keys)):
            return self.keys[max(index - 1, 0)][1:]
        before, after = self.keys[index - 1], self.keys[index]
        share = (time - before[0]) / (after[0] - before[0])
        return tuple(a + (b - a) * share for a, b in zip(before[1:], after[1:], strict=True))

    def corners(self, start: float, end: float) -> list[tuple[float, ...]]:
        """The values at both times and at each key between them: all that a sweep has to join."""
        between = [key[1:] for key in self.keys if start < key[0] < end]
        return [self.at(start), *between, self.at(end)]


@dataclass(frozen=True)
class Motion:
    """One clip's paths, as sampled from its action. Those of shapes and sockets include the root's."""

    root: Path | None = None  # right, forward, up and yaw, all 0 at the start; None stays in place
    shapes: dict[str, Path] = field(default_factory=dict)  # one end, the other end, and the radius
    sockets: dict[str, Path] = field(default_factory=dict)  # a point

    def ground(self, time: float) -> tuple[Vec3, float]:
        """Where the root has taken the fighter over the ground, and its yaw. A rise stays in the pose."""
        right, forward, _, yaw = self.root.at(time) if self.root else (0.0, 0.0, 0.0, 0.0)
        return (right, forward, 0.0), yaw

    def from_feet(self, point: Sequence[float], time: float) -> Vec3:
        """A point of the clip, as seen from where the fighter stands at that time."""
        (right, forward, _), yaw = self.ground(time)
        return yawed((point[0] - right, point[1] - forward, point[2]), -yaw)
