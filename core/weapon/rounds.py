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
        self.amounts: dict[str, float] = {}  # `room` is what the reload under way may still put in
        self._fill()

    def retune(self, params: AmmoParams) -> None:
        """Takes new parameters. Another size of magazine or reserve starts the count afresh."""
        old, self.params = self.params, params
        if (old.magazine, old.reserve) != (params.magazine, params.reserve):
            self._fill()

    def _fill(self) -> None:
        # A gun that never runs out keeps one round.
        ammo, reserve = (self.params.magazine, self.params.reserve) if self.params.magazine else (1, 1)
        self.amounts.update(ammo=ammo, reserve=reserve, room=0)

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
