"""A gun's rounds, which are resources of its controller."""

from ..control.playback import Playback
from ..control.timeline import Event
from ..control.world import EmptyArena
from .params import AmmoParams


class Rounds(EmptyArena):
    """Moves the rounds at an `ammo` event. As an arena it hears that before the next clip is chosen."""

    def __init__(self, params: AmmoParams) -> None:
        super().__init__()
        self.params = params
        # `room` is what the reload under way may still put in. A gun that never runs out keeps one round.
        ammo, reserve = (params.magazine, params.reserve) if params.magazine else (1, 1)
        self.amounts: dict[str, float] = {"ammo": ammo, "reserve": reserve, "room": 0}

    @property
    def room(self) -> float:
        """How many rounds a reload that starts now could put in."""
        params, ammo = self.params, self.amounts["ammo"]
        return params.magazine + (params.chamber and ammo > 0) - ammo if params.magazine else 1

    def spend(self) -> None:
        self.amounts["ammo"] -= bool(self.params.magazine)

    def act(self, event: Event, playback: Playback) -> None:
        if event.type != "ammo" or playback.command != "reload":
            return
        amounts = self.amounts
        moved = min(amounts["room"], amounts["reserve"])
        moved = moved if playback.clip in ("reload", "reload_empty") else min(moved, 1)
        amounts["room"] -= moved
        if self.params.magazine:
            amounts["ammo"] += moved
            amounts["reserve"] -= moved
