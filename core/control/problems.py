"""What the checks of a moveset report."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from ..errors import suggest

RULES: dict[str, str] = {
    "marks-out-of-order": "A mark lies after one that should follow it, or before the clip's start",
    "duplicate-mark": "A clip has one mark twice for the same command",
    "event-outside-clip": "An event starts or ends outside its clip",
    "span-reversed": "A span ends before it starts, or has no end",
    "unknown-bone": "An event or an attack shape names a bone that the rig lacks",
    "unknown-shape": "An event's box names none of the rig's attack shapes",
    "unknown-clip": "A move, layer, reaction or event names a clip that does not exist",
    "unknown-command": "A move, mark or whitelist names a command that does not exist",
    "unknown-hit": "An event names hit data that does not exist",
    "unknown-resource": "A cost, a block, a condition or `regen` names a resource that does not exist",
    "unknown-weapon": "The starting weapon has no movelist",
    "unknown-reaction": "A reaction clip is for a reaction that never happens",
    "unknown-event-type": "An event's type is not declared",
    "no-length": "A clip is played, but nothing says how long it is",
    "length-differs": "A clip's length in the moveset is not its action's",
    "loop-differs": "An action loops, and the moveset that is applied to it does not say so",
    "unknown-layer": "A feel_weight span names a feel layer that does not exist",
    "marker-lost-data": "A marker looks like an event or a mark, but has no data",
    "markers-left-behind": "A clip's keys were scaled or moved, and its events and marks were not",
    "missing-sound": "A sound event's file is missing, or the sounds folder has none of its name",
    "unreadable-sound": "An event's sound file cannot be read",
    "stale-parameter": "An event holds a value that its type no longer allows",
    "ignored-markers": "Events or marks are on an action that does not lead its clip",
    "damaged-moveset": "The moveset in the file cannot be read",
    "unreachable-move": "No input can start a move",
    "ambiguous-move": "The same input would start two moves",
    "unknown-flag": "A condition names neither a built-in fact nor one of `flags`",
    "reserved-flag": "A flag has the name of a built-in fact, or cannot be written in a condition",
    "unknown-projectile": "A projectile spawns one that is not among `projectiles`",
    "unknown-buff": "A buff's name looks like a slip for one of `buffs`, or its attack type is unknown",
    "movement-eats-combo": "Holding the stick cancels an attack, or ends its combo",
}


class Problem(NamedTuple):
    rule: str
    severity: Literal["error", "warning"]
    clip: str | None
    message: str
    fix: str

    def __str__(self) -> str:
        place = "" if self.clip is None else f"{self.clip}: "
        return f"{self.severity} [{self.rule}] {place}{self.message} {self.fix}"


def unknown(
    kind: str, name: str, known: Collection[str], user: str, clip: str | None = None
) -> Iterator[Problem]:
    if name not in known:
        message = f"{user} names the {kind} '{name}', which does not exist."
        yield Problem(
            f"unknown-{kind}", "error", clip, message, f"Add it, or correct the name. {suggest(name, known)}"
        )
