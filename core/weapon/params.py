"""The groups of a profile that the weapon reads, and the solver alone does not."""

from dataclasses import dataclass

from ..data.params import param


@dataclass(frozen=True)
class AmmoParams:
    magazine: int = param(
        0, "Rounds in a full magazine; 0 never runs out", "", 0, 10_000, label="Magazine Size"
    )
    reserve: int = param(90, "Rounds carried besides, at the start", "", 0, 1_000_000, label="Spare Rounds")
    chamber: bool = param(
        False, "A gun that was not empty reloads to one round more", label="Extra Round in Chamber"
    )
    reload_time: float = param(2.0, "How long a reload takes on a gun that has no reload clip", "s", 0.05, 60)


@dataclass(frozen=True)
class HandlingParams:
    weight: float = param(
        1.0,
        "A heavier gun is slower to aim and draw, sways more and is kicked less",
        "×",
        0.1,
        10,
        label="Gun Weight",
    )
    blend: float = param(
        0.12,
        "How long a reload or another clip takes to blend in and out",
        "s",
        0.01,
        2,
        label="Clip Blend Time",
    )
