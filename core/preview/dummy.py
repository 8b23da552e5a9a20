"""How a training dummy shows a hit: by the moveset's reaction clip, or else by rocking."""

import math

from ..control.fighters import Fighter
from ..control.log import HitResolved
from ..control.moveset import Moveset
from ..feel.pose import about, from_angles, multiply
from ..maths.transforms import Array
from .figure import Figure, Play
from .picture import Drawable, placed

_AWAY_FROM = {
    "front": (1.0, 0.0, 0.0),
    "back": (-1.0, 0.0, 0.0),
    "left": (0.0, 1.0, 0.0),
    "right": (0.0, -1.0, 0.0),
}
_ROCKING = {
    "flinch": (5, 0.25),
    "hit": (12, 0.45),
    "knock_back": (22, 0.6),
    "knock_down": (82, 1.6),
    "launch": (60, 1.0),
}
_FADE = 0.1


class Dummy:
    """Poses a dummy with the player's own figure, on the game's time, so hit-stop freezes it too."""

    def __init__(self, fighter: Fighter, figure: Figure, moveset: Moveset) -> None:
        self.fighter, self._figure, self._moveset = fighter, figure, moveset
        self._hit: HitResolved | None = None
        self._clip, self._since = "", 0.0

    def react(self, hit: HitResolved, time: float) -> None:
        wanted = (hit.paired, *hit.statuses, f"{hit.reaction}_{hit.side}", hit.reaction)
        self._clip = next(filter(None, map(self._moveset.reactions.get, wanted)), "")
        self._hit, self._since = hit, time

    def drawable(self, time: float, real_time: float) -> Drawable:
        figure, idle, hit, age = self._figure, self._moveset.idle, self._hit, time - self._since
        plays = [Play(idle, (time + 0.7) % (figure.reels[idle].duration or 1.0))] if idle else []
        if hit and self._clip and (left := figure.reels[self._clip].duration - age) > 0:
            plays.append(Play(self._clip, age, min(left / _FADE, 1.0), hit.reaction == "flinch"))
        worlds = figure.worlds(figure.pose(plays), self._place(age))
        is_fresh = hit is not None and real_time - hit.time < max(hit.hit_stop, 0.05)
        tint = (1.0, 0.5, 0.3, 0.85) if is_fresh else (0.5, 0.3, 0.12, 0.8)
        return Drawable(figure.mesh, figure.skin(worlds), tint=tint)

    def _place(self, age: float) -> Array:
        turn, hit = from_angles(self.fighter.yaw, 0, 0), self._hit
        # A clip that also stands in for plain hits cannot be one that falls over.
        is_generic = self._clip in ("", self._moveset.reactions.get("hit"))
        if hit and hit.reaction in _ROCKING and is_generic and (hit.reaction != "hit" or not self._clip):
            degrees, seconds = _ROCKING[hit.reaction]
            share = min(age / seconds, 1.0)
            lean = min(share / 0.18, 1.0, math.sin(min((1 - share) / 0.45, 1.0) * math.pi / 2) ** 2)
            turn = multiply(turn, about(_AWAY_FROM[hit.side], degrees * lean))
        return placed(self.fighter.position, turn)
