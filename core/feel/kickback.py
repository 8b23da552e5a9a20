"""Kickback: the gun jolts back along the line of sight, and the aim stays as it was."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..data.params import param
from ..maths.curves import Curve
from ..maths.vectors import minus
from .blend import LINEAR, MOMENT, Blend, progress
from .layer import Firing, Layer, LayerParams
from .motion import Motion
from .pose import from_angles, rotate
from .tables import Tables, add_offset, tilted

# A share of `distance` and `tilt`, then the offset that tables give.
Kick = Sequence[float]
REST: Kick = (0.0,) * 7


@dataclass(frozen=True)
class KickbackParams(LayerParams):
    distance: float = param(
        0.02, "How far a shot drives the gun back, where its curve is 1", "m", 0, 1, label="Kick Distance"
    )
    tilt: float = param(
        0.0,
        "How far the gun tips up with that; in the sights, about the aim point",
        "°",
        -45,
        45,
        label="Muzzle Rise",
    )
    first_curve: Curve = param(
        Curve(points=((0, 0), (0.25, 1), (0.9, 0.42), (1, 0.4))),
        "The first shot, stretched to the interval; the other curves start where it ends",
        label="First Shot",
    )
    repeat_curve: Curve = param(
        Curve(points=((0, 0.4), (0.27, 1), (1, 0.4))),
        "Each later shot, stretched to the interval",
        label="Later Shots",
    )
    recovery: float = param(
        0.16, "How long the gun takes to return after the last shot", "s", 0.01, 5, label="Return Time"
    )
    recovery_curve: Curve = param(Curve("ease_in_out"), "How it returns", label="Return Curve")
    build_up: float = param(
        0.003, "How much further back each shot of a burst leaves the gun", "m", 0, 1, label="Creep per Shot"
    )
    max_offset: float = param(0.015, "The cap on that offset", "m", 0, 1, label="Max Creep")
    drain: float = param(
        0.3, "How long the offset takes to go after a burst", "s", 0, 5, label="Creep Return"
    )
    drain_curve: Curve = param(Curve("ease_in_out"), "How the offset goes", label="Creep Curve")
    with_own_clip: Literal["add", "off"] = param(
        "add",
        "Whether kickback adds to an animator's own fire clip, or is switched off under it",
        label="With Fire Clip",
    )


class KickShape:
    """The three parts of a shot's kick, each from its table, or else from its curve."""

    def __init__(self, params: KickbackParams, tables: Tables, interval: float) -> None:
        self.params, self.interval, self.tables = params, interval, tables
        self._ends = {
            part: (self._at(part, 0.0), self._at(part, 1.0)) for part in ("first", "repeat", "last")
        }
        self.held = self._ends["first"][1]  # where every shot leaves the gun

    def shot(self, elapsed: float, repeats: bool = False, origin: Kick = REST) -> Kick:
        """The kick that long after a shot which found the gun at `origin`, with the recovery that follows."""
        if elapsed < self.interval:
            return self._pinned("repeat" if repeats else "first", elapsed / self.interval, origin, self.held)
        share = (elapsed - self.interval) / self.params.recovery
        return self._pinned("last", share, self.held, REST) if share < 1 else REST

    def _pinned(self, part: str, share: float, start: Kick, end: Kick) -> Kick:
        ends, value = self._ends[part], self._at(part, share)
        return value if ends == (start, end) else tilted(value, share, *ends, start, end)

    def _at(self, part: str, share: float) -> Kick:
        params = self.params
        if table := self.tables.get(f"kick_{part}"):
            return 0.0, *table.at(share)
        if table := self.tables.get("kick"):  # one whole shot, which is cut where its interval ends
            cut = self.interval / (self.interval + params.recovery)
            return 0.0, *table.at(cut + share * (1 - cut) if part == "last" else share * cut)
        if part == "last":
            fallen = progress(params.recovery_curve, share * params.recovery, params.recovery)
            return params.first_curve.ends[1] * (1 - fallen), *REST[1:]
        return params.first_curve(share) if part == "first" else params.repeat_curve.looped(share), *REST[1:]


def add_kick(motion: Motion, params: KickbackParams, kick: Kick, gain: float) -> None:
    motion.kick += params.distance * kick[0] * gain
    motion.tilt += params.tilt * kick[0] * gain
    add_offset(motion, kick[1:], gain)


def add_build_up(motion: Motion, params: KickbackParams, tables: Tables, metres: float, gain: float) -> None:
    if table := tables.get("kick_offset"):
        add_offset(motion, table.at(metres / params.max_offset if params.max_offset else 0.0), gain)
    else:
        motion.kick += metres * gain


class Kickback(Layer[KickbackParams]):
    def reset(self) -> None:
        self._offset = Blend()
        self._start, self._origin, self._repeats = -math.inf, REST, False
        # A shot in progress keeps its curves when the profile changes.
        self._shape = KickShape(self.params, self.tables, 1.0)

    def on_shot(self, firing: Firing, gain: float) -> None:
        params, time = self.params, firing.time
        self._origin = self._per_shot(time)
        self._repeats = time <= self._start + self._shape.interval + MOMENT
        self._start = time
        shape = self._shape
        if shape.params is not params or shape.tables is not self.tables or shape.interval != firing.interval:
            self._shape = KickShape(params, self.tables, firing.interval)
        offset = min(self._offset(time) + params.build_up, params.max_offset)
        self._offset.to(offset, time, firing.interval, LINEAR)
        self._offset.then(0.0, time + firing.interval, params.drain, params.drain_curve)

    def apply(self, motion: Motion, time: float, gain: float) -> None:
        if (kick := self._per_shot(time)) is not REST:
            add_kick(motion, self.params, kick, gain)
            if any(
                kick[4:]
            ):  # a table is keyed for the first sight, and moves any aim point as it moves that
                way, turn = (
                    self.sights.to_first_aim(time),
                    from_angles(kick[4] * gain, kick[5] * gain, kick[6] * gain),
                )
                add_offset(motion, (*minus(rotate(turn, way), way), 0.0, 0.0, 0.0), self.player.aiming(time))
        add_build_up(motion, self.params, self.tables, self._offset(time), gain)

    def _per_shot(self, time: float) -> Kick:
        return self._shape.shot(time - self._start, self._repeats, self._origin)
