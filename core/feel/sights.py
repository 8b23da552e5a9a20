"""The choice among a rig's sights, and the glide from one to another."""

from dataclasses import replace

from ..errors import InputError, suggest
from ..maths.vectors import Vec3, minus, mix_points
from .blend import SMOOTH, progress
from .geometry import Geometry, Sight
from .pose import UNTURNED, inverse, mix_rotations, rotate


def normalised(sight: Sight) -> Sight:
    return replace(sight, rotation=mix_rotations(UNTURNED, sight.rotation, 1.0))


class Sights:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._by_name = {sight.name.lower(): normalised(sight) for sight in geometry.sights}
        self._old = self._new = normalised(geometry.sights[0])
        self._start = self._duration = 0.0
        self._old_shares = {self._old.name: 1.0}

    def named(self, name: str) -> Sight:
        if (sight := self._by_name.get(name.strip().lower())) is None:
            raise InputError(
                f"The take's sight '{name[:60]}' is not on this rig. {suggest(name, self._by_name)}"
            )
        return sight

    def choose(self, name: str, time: float, duration: float) -> None:
        sight = self.named(name)
        if sight != self._new:
            self._old, self._old_shares, self._new = self.at(time), self.shares(time), sight
            self._start, self._duration = time, duration

    def start_with(self, name: str) -> None:
        self._old = self._new = self.named(name)
        self._old_shares = {self._old.name: 1.0}

    def shares(self, time: float) -> dict[str, float]:
        """How much of the view is each sight's, by name. They add up to 1."""
        share, name = progress(SMOOTH, time - self._start, self._duration), self._new.name
        if share == 1:
            return {name: 1.0}
        shares = {old: part * (1 - share) for old, part in self._old_shares.items()}
        return shares | {name: shares.get(name, 0.0) + share}

    def to_first_aim(self, time: float) -> Vec3:
        """The way from the present aim point to the first sight's, as each sight has its own before it."""
        sight, (first, *_), pivot = self.at(time), self._geometry.sights, self._geometry.pivot
        return minus(minus(first.aim, pivot), rotate(inverse(sight.rotation), minus(sight.aim, pivot)))

    def at(self, time: float) -> Sight:
        old, new = self._old, self._new
        share = progress(SMOOTH, time - self._start, self._duration)
        if share == 1 or old is new:
            return new
        return Sight(
            new.name,
            mix_points(old.camera, new.camera, share),
            mix_points(old.aim, new.aim, share),
            mix_rotations(old.rotation, new.rotation, share),
            old.magnification * (new.magnification / old.magnification) ** share,
        )
