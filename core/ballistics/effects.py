"""Which effect a hit shows, and how large."""

import math
from dataclasses import dataclass
from typing import Literal

from ..maths.random import Stream
from .params import HitEffectParams

_SLACK = 1e-9  # so that hits exactly one interval apart are not told apart by rounding


@dataclass(frozen=True)
class HitEffect:
    kind: Literal["single", "big", "small"]
    variant: int
    scale: float


class HitEffects:
    """Picks the effect for each of a gun's hits, given in order of time. `params` may be replaced."""

    def __init__(self, params: HitEffectParams, seed: int) -> None:
        self.params = params
        self._variants = Stream(seed, "hit_effect_variant")
        self._counts = Stream(seed, "hit_effect_size")
        self._last_hit = self._last_shown = -math.inf
        self._last_variant: int | None = None
        self._small_left = 0

    def hit(self, time: float, distance: float, in_burst: bool = False) -> HitEffect | None:
        """The effect for a hit, if one is due. `in_burst` marks a burst's later shot, even after misses."""
        params = self.params
        in_burst = in_burst or time - self._last_hit <= params.burst_gap + _SLACK
        self._last_hit = time
        if not params.enabled or time - self._last_shown < params.least_interval - _SLACK:
            return None
        self._last_shown = time
        kind = self._kind(in_burst)
        size = {"single": params.single_scale, "big": 1.0, "small": params.small_scale}[kind]
        growth = params.distance_curve(min(max(distance / params.far_distance, 0.0), 1.0))
        return HitEffect(kind, self._variant(), size * max(1 + (params.far_scale - 1) * growth, 0.0))

    def _kind(self, in_burst: bool) -> Literal["single", "big", "small"]:
        if in_burst and self._small_left > 0:
            self._small_left -= 1
            return "small"
        self._small_left = self.params.big_every - 1
        if self.params.alternation == "random" and self._small_left:
            # From 1 up, with the same mean as the regular count: two big ones never meet.
            self._small_left = 1 + int(self._counts.uniform() * (2 * self._small_left - 1))
        return "big" if in_burst else "single"

    def _variant(self) -> int:
        count, draw = self.params.variants, self._variants.uniform()
        if self._last_variant is None or self._last_variant >= count:
            self._last_variant = int(draw * count)
        else:
            self._last_variant = (self._last_variant + 1 + int(draw * (count - 1))) % count
        return self._last_variant
