"""The player's screen, as Player View and the framing check take it."""

from typing import Literal

Aspect = Literal["16:9", "16:10", "21:9", "32:9", "4:3"]

ASPECTS = {"16:9": 16 / 9, "16:10": 16 / 10, "21:9": 64 / 27, "32:9": 32 / 9, "4:3": 4 / 3}
NEAREST, FARTHEST = 0.001, 0.5  # near planes, in metres
