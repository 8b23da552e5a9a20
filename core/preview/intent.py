"""What the player asked for during one tick, whatever the device."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Intent:
    changes: tuple[tuple[str, bool], ...] = ()  # each action that went down or came up, in order
    held: frozenset[str] = frozenset()
    move: tuple[float, float] = (0.0, 0.0)  # right and forward, at most 1 long
    tilt: tuple[float, float] = (0.0, 0.0)  # the same before the dead zone, since a moveset has its own
    turn: tuple[float, float] = (0.0, 0.0)  # degrees right and up
    triggers: dict[str, float] = field(default_factory=dict)  # the actions on a trigger that moved
    pointer: tuple[float, float] = (0.0, 0.0)  # pixels that the mouse has travelled in all

    @property
    def presses(self) -> list[str]:
        return [action for action, is_down in self.changes if is_down]
