"""What the controller reports. Times are real seconds from its start."""

from dataclasses import dataclass
from typing import Any, Literal

Phase = Literal["instant", "open", "close", "remove"]

DROP_REASONS = {
    "guard": "it came before buffer_guard, and it is the command that started the clip",
    "too_early": "it came too early to be buffered",
    "not_whitelisted": "the command that is running does not let it be buffered",
    "too_late": "it came after latest_exit, and no delayed branch was open",
    "cooldown": "its cooldown has not run out",
    "cost": "the move costs more than the character has",
    "no_move": "this weapon has no move for it here",
    "conditions": "the conditions of its move do not hold",
    "dead": "the character is dead",
    "outranked": "a command of higher priority was in the buffer",
    "replaced": "another command took its place in the buffer",
    "overtaken": "the clip or the weapon changed while it was buffered",
    "released": "it was let go before it could run",
    "unbound": "no command uses this button",
    "paused": "the game was paused",
    "take_ended": "the take ended first",
    "full": "the gun is full",
    "no_reserve": "there are no rounds left to load",
    "reloading": "the gun is being reloaded",
    "sprinting": "the player is sprinting",
    "holstered": "the gun is holstered",
    "no_clip": "the gun has no ticked clip with that role",
}


@dataclass(frozen=True)
class ClipStarted:
    time: float
    clip: str
    command: str | None  # none for idle and reactions
    layer: str = ""  # empty for the base layer
    stage: int = 0
    value: tuple[float, ...] = ()


@dataclass(frozen=True)
class EventFired:
    """An event happened, opened or closed. `remove` takes away an effect whose clip was interrupted."""

    time: float
    clip: str
    type: str
    phase: Phase
    params: dict[str, Any]
    serial: int  # the same for a span's open and its close
    interrupted: bool = False


@dataclass(frozen=True)
class Dropped:
    time: float
    command: str  # or the button, if it became no command
    reason: str

    @property
    def message(self) -> str:
        return DROP_REASONS[self.reason]


@dataclass(frozen=True)
class BuffGiven:
    name: str
    phase: str
    target: str


@dataclass(frozen=True)
class HitResolved:
    time: float
    hit: str
    attacker: str
    victim: str
    outcome: Literal["hit", "evaded", "parried", "blocked"]
    damage: float = 0.0
    reaction: str = "none"
    side: str = "front"  # of the victim
    paired: str = "none"
    statuses: tuple[str, ...] = ()  # whose build-up reached its threshold
    buffs: tuple[BuffGiven, ...] = ()
    hit_stop: float = 0.0
    effect: str = ""
    sound: str = ""
    direction: str = "forward"  # of the blow
    hurtbox: str = ""  # the one that an attack shape reached
    healed: float = 0.0  # the health that the attacker's buffs returned to it


Record = ClipStarted | EventFired | Dropped | HitResolved
