"""A take for the controller: timed input, and the training dummies that it is played against."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..data.document import Node, dump_yaml, read_document
from ..data.formats import FORMAT, without_format
from ..data.params import param, read
from ..data.take_limits import MAX_DURATION as MAX_DURATION
from ..data.take_limits import MAX_INPUTS, TOO_MANY, check_take_length
from ..errors import suggest
from ..maths.random import MAX_SEED
from .fighters import Stats
from .moveset import Moveset
from .moveset_yaml import without_defaults

MAX_TARGETS = 32
TAIL = 2.0  # seconds that a take without a duration runs on after its last input


@dataclass(frozen=True)
class Input:
    """One line of a take. Where it holds several changes, they apply in the order of these fields."""

    at: float = param(0.0, "When it happens", "s", 0, MAX_DURATION)
    pause: bool | None = param(None, "Pauses the game, or resumes it")
    weapon: str = param("", "Changes to this weapon's movelist")
    resources: dict[str, float] = param({}, "Sets these resources", "", 0, 1e12)
    facing: Literal["right", "left"] | None = param(None, "Facing left mirrors the directions of sequences")
    stick: tuple[float, float] | None = param(None, "The stick, as [right, up]", "", -1, 1)
    pointer: tuple[float, float] | None = param(None, "Where the pointer is", "px", -1e6, 1e6)
    trigger: dict[str, float] = param({}, "How far each trigger is pulled, as {RT: 0.8}", "", 0, 1)
    press: str = param("", "A button that goes down, or several as A+B")
    release: str = param("", "A button that comes up, or several as A+B")
    command: str = param("", "A command given directly, as by an AI")
    stage: int = param(0, "The charge stage of that command", "", 0, 16)
    let_go: str = param("", "Ends a held or looping command that was given directly")
    hit_by: str = param("", "The nearest target hits the player with this hit data")

    def unknown_name(self, moveset: Moveset) -> str:
        """What it names that the moveset lacks, with the mend; empty if nothing."""
        for kind, names, known in (
            ("command", (self.command, self.let_go), moveset.commands),
            ("weapon", (self.weapon,), moveset.weapons),
            ("hit", (self.hit_by,), moveset.hits),
            ("resource", tuple(self.resources), moveset.resources),
        ):
            for name in names:
                if name and name not in known:
                    return f"the moveset has no {kind} '{name[:60]}'. {suggest(name, known)}"
        return ""


@dataclass(frozen=True)
class Take:
    duration: float | None = param(
        None, "How long it runs; 2 s past its last input, unless set", "s", 0, MAX_DURATION
    )
    seed: int = param(0, "Seeds the noise of camera shakes", "", 0, MAX_SEED)
    player: Stats = param(Stats(), "The character that the input drives")
    targets: dict[str, Stats] = param({}, "Training dummies, by name")
    input: tuple[Input, ...] = param((), "What happens, and when")

    def __post_init__(self) -> None:
        if len(self.targets) > MAX_TARGETS:
            raise ValueError(f"there are {len(self.targets)} targets. Use at most {MAX_TARGETS}.")
        if "player" in self.targets:
            raise ValueError("a target is named 'player'. Give it another name.")

    @property
    def end(self) -> float:
        return max((i.at for i in self.input), default=0.0) + TAIL if self.duration is None else self.duration


def load_take(path: Path | str, moveset: Moveset | None = None) -> Take:
    return read_take(read_document(path, check_take_length), moveset)


def read_take(node: Node, moveset: Moveset | None = None) -> Take:
    """With a moveset, the names in the take are checked against it."""
    fields = without_format(node).fields()
    lines = fields.pop("input", None)
    take = read(Take, replace(node, value=fields))
    items = lines.items("a list of lines such as `- {at: 0, press: X}`") if lines and lines.value else []
    if len(items) > MAX_INPUTS:
        raise items[MAX_INPUTS].error(TOO_MANY)
    return replace(take, input=tuple(_read_input(item, moveset) for item in items))


def dump_take(take: Take) -> str:
    data = {"format": FORMAT} | without_defaults(take)
    return dump_yaml(data | {"input": [{"at": 0} | line for line in data.get("input", [])]})


def _read_input(node: Node, moveset: Moveset | None) -> Input:
    fields = node.fields()
    for key in ("press", "release"):
        if key in fields and isinstance(fields[key].value, list):
            fields[key] = replace(fields[key], value="+".join(item.text() for item in fields[key].items()))
    line = read(Input, replace(node, value=fields))
    if "at" not in fields:
        raise node.error("'at' is missing. Add the time in seconds, as in {at: 0.5, press: X}.")
    if moveset and (problem := line.unknown_name(moveset)):
        raise node.error(problem)
    return line
