"""What is true of the character now, which its conditions ask about."""

from collections.abc import Mapping

from .conditions import OUTCOMES, Conditions
from .fighters import Fighter
from .playback import Playback
from .resources import Resources


class Facts:
    def __init__(self, player: Fighter, resources: Resources) -> None:
        self.flags: set[str] = set()
        self.is_tilted = False  # the stick is out of its dead zone
        self._player = player
        self._resources = resources

    @property
    def is_dead(self) -> bool:
        return self._player.is_dead

    def set_flags(self, flags: Mapping[str, bool]) -> None:
        self.flags = (self.flags - flags.keys()) | {name for name, is_set in flags.items() if is_set}

    def hold(self, when: Conditions, playback: Playback | None) -> bool:
        """Whether conditions hold, where `hit`, `blocked` and `parried` ask about this clip."""
        facts = (
            self.flags | (playback.outcomes if playback else set()) | ({"stick"} if self.is_tilted else set())
        )
        return when.hold(facts, self._resources.amounts)

    def last(self, when: Conditions) -> bool:
        """Whether the conditions that a clip started on still hold. What the last clip did is settled."""
        return self.hold(Conditions(tuple(c for c in when if c.comparison or c.name not in OUTCOMES)), None)
