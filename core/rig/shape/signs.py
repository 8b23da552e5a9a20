"""Which way a gun points and which side is up, by weighing every sign of each way that it could lie."""

from dataclasses import dataclass, field

import numpy as np

from ...maths.transforms import Array, unit
from .bore import Muzzle, find_muzzle
from .grip import Grip, find_grips
from .lines import barrel_lines, cross_direction, lopsidedness
from .view import SIDE, View

# What each sign is worth, as the logarithm of the odds that it gives.
WEIGHTS = {
    "grip": 2.0,
    "slim tip": 1.0,
    "slim front": 1.5,
    "bore": 1.5,
    "round tip": 2.0,
    "hangs below": 2.5,
    "dropped stock": 1.5,
    "mirrored": 4.5,
    "long": 5.0,
    "upright": 4.0,
    "clues": 1.0,
}
_SURE_MARGIN = 2.0
_OFF_A_GIVEN_AXIS = np.cos(np.radians(46))


@dataclass(frozen=True)
class Clues:
    """Directions that the rest of the file suggests. Each one's length is what it is worth."""

    forward: list[Array] = field(default_factory=list)
    up: list[Array] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """One way in which the gun could lie. `side`, `muzzle` and `grips` are along its own axes."""

    axes: Array  # columns: right, forward, up
    side: View
    muzzle: Muzzle
    grips: list[Grip]
    signs: dict[str, float]

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.signs.items())

    def is_rivalled_by(self, other: "Reading") -> bool:
        """Whether the other reading scores nearly as well, or loses only by the file's own up axis."""
        upright = WEIGHTS["upright"] * (self.signs["upright"] - other.signs["upright"])
        return self.score - other.score < max(_SURE_MARGIN, upright)


def frames_for(triangles: Array, forward: Array | None, up: Array | None) -> list[tuple[Array, Array]]:
    """The barrel's possible lines, each with a direction across it. If none suits `forward`, that is one."""
    lines = barrel_lines(triangles)
    if forward is not None:
        lines = [line for line in lines if abs(line @ forward) > _OFF_A_GIVEN_AXIS] or [forward]
    elif up is not None:
        lines = [line for line in lines if abs(line @ up) < _OFF_A_GIVEN_AXIS] or [
            cross_direction(triangles, up)
        ]
    return [(line, cross_direction(triangles, line)) for line in lines]


def readings(
    triangles: Array, frames: list[tuple[Array, Array]], clues: Clues, forward: Array | None, up: Array | None
) -> list[Reading]:
    """Each way that the gun could lie and that agrees with what is given, the likeliest first."""
    found = []
    for line, across in frames:
        ups = [across, np.cross(line, across), -across, -np.cross(line, across)]
        for ahead in (line, -line) if forward is None else (line * np.sign(line @ forward),):
            for above in ups if up is None else [max(ups, key=lambda way: float(way @ up))]:
                found.append(_read(triangles, np.column_stack([np.cross(ahead, above), ahead, above]), clues))
    return sorted(found, key=lambda reading: -reading.score)


def _read(triangles: Array, axes: Array, clues: Clues) -> Reading:
    local = triangles @ axes
    _, length, height = np.maximum(np.ptp(local.reshape(-1, 3), axis=0), 1e-6)
    side = View.of(local, SIDE, max(length / 400, height / 200, 0.0012))
    muzzle = find_muzzle(local)
    grips = find_grips(side, muzzle.point[2])
    mask = side.mask[:, 2:-2]
    heights, count = mask.sum(axis=0) + 1.0, mask.shape[1]
    above_bore = (side.corner[0] + (np.arange(len(mask)) + 0.5) * side.pixel - muzzle.point[2]) / height
    butt = mask[:, : count // 8 + 1].sum(axis=1)

    def slimmer(share: float) -> float:
        ends = round(share * count) + 1
        return float(np.tanh(np.log(heights[:ends].mean() / heights[-ends:].mean())))

    signs = {
        "grip": max(grips[0].score, 0) if grips else 0,
        "slim tip": slimmer(0.03),
        "slim front": slimmer(0.3),
        "bore": muzzle.is_hollow,
        "round tip": muzzle.is_round,
        "hangs below": -(above_bore[0] + above_bore[-1]) / 2,
        "dropped stock": np.tanh(-8 * (above_bore @ butt) / max(butt.sum(), 1)),
        "mirrored": -lopsidedness(side),
        "long": np.log(length),
        "upright": max(axes[2, 2], 0) ** 8,
        "clues": sum(_along(clue, axes[:, 1]) for clue in clues.forward)
        + sum(_along(clue, axes[:, 2]) for clue in clues.up),
    }
    return Reading(axes, side, muzzle, grips, {name: float(value) for name, value in signs.items()})


def _along(clue: Array, axis: Array) -> float:
    """A clue's worth for an axis. It counts in full once it leans that way clearly."""
    return float(np.linalg.norm(clue) * np.clip(2 * unit(clue) @ axis, -1, 1))
