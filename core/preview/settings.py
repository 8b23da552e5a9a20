"""What an animator can choose about a preview."""

from dataclasses import dataclass
from typing import Literal

from ..data.params import param

MAX_WIND_UP = 3.0  # seconds


@dataclass(frozen=True)
class Options:
    place: Literal["range", "scene"] = param(
        "range", "Shoot on the built-in range, or in this file's own scene"
    )
    speed: float = param(1.0, "How fast time runs", "×", 0.05, 2, label="Game Speed")
    smooth_edges: bool = param(True, "Draw four samples for each pixel. Switch it off if the preview is slow")
    faces: Literal["-Y", "+Y", "-X", "+X"] = param("-Y", "The way that the character faces in this file")
    walk_speed: float = param(
        1.2, "How fast the stick moves a character whose clip stays in place", "m/s", 0, 20
    )
    dodge_speed: float = param(
        4.0, "How fast it moves while invincible, if that clip stays in place", "m/s", 0, 30
    )
    dummy: Literal["plain", "super_armour", "parry", "invincible", "block"] = param(
        "plain", "How the training dummy meets a hit"
    )
    wind_up: float = param(
        0.7, "How long the dummy winds up before it strikes", "s", 0, MAX_WIND_UP, label="Dummy Wind-Up"
    )
