"""A moveset: commands, each weapon's movelist and hit data, with the timelines of the clips that they use."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from ..data.params import REQUIRED, param
from ..data.ready import ready
from .conditions import TOLERANCE, Conditions
from .event_types import EventType
from .gestures import Gesture, InputSettings, parse_alternatives
from .hits import AttackType, BuffType, Hit, Spawn
from .timeline import JumpTable, Timeline, jump_table, length_in_frames


@dataclass(frozen=True)
class Command:
    NOT_READY = ("input", "held", "within")

    input: str = param(
        "", "Its gesture, such as X, hold Y or 236X, or several as X | Y. Without one, only a script gives it"
    )
    priority: int = param(
        0, "A higher priority interrupts a lower, and replaces it in the buffer", "", -1e6, 1e6
    )
    whitelist: tuple[str, ...] | None = param(
        None, "The commands that may be buffered during it; all, unless set", label="Can Queue"
    )
    held: bool = param(
        False,
        "Offer it again until it runs, while its input is kept up. A stick always is",
        label="Repeat While Held",
    )
    keeps_combo: bool = param(
        False, "A combo with a late command_reset lasts through it", label="Keeps the Combo Going"
    )
    layers: dict[str, str] = param({}, "Additive clips that it plays, by layer", label="Additive Clips")
    within: float = param(
        0.0, "The time for the whole of its sequence; 0 for no limit", "s", 0, 60, label="Time Limit"
    )

    def __post_init__(self) -> None:
        has_sequence = any(len(gesture.steps) > 1 for gesture in self.alternatives)
        if self.within and not has_sequence:
            raise ValueError("'within' times a sequence, such as 236X. Give it one, or set 'within' to 0.")

    @property
    def alternatives(self) -> tuple[Gesture, ...]:
        """Each gesture that gives it."""
        return parse_alternatives(self.input) if self.input else ()

    @property
    def gesture(self) -> Gesture | None:
        """The first of its alternatives."""
        return next(iter(self.alternatives), None)

    @ready
    def is_stick(self) -> bool:
        return any(gesture.kind == "stick" for gesture in self.alternatives)

    @ready
    def is_held(self) -> bool:
        return self.held or self.is_stick


@dataclass(frozen=True)
class Move:
    command: str = param(REQUIRED, "the command that starts it")
    clip: str = param(REQUIRED, "the clip that it plays")
    after: str = param("", "The clip that it follows. Without one it is an opener", label="Follows Clip")
    delayed: bool = param(
        False, "It follows after a pause: from latest_exit to command_reset", label="After a Pause"
    )
    delay: float = param(
        0.0, "How long after latest_exit this stage of a delayed branch opens", "s", 0, 60, label="Pause"
    )
    charge: int = param(0, "The lowest charge stage that starts it", "", 0, 16, label="Charge Stage")
    when: Conditions = param(
        Conditions(), "What must hold, such as hit, not airborne or stamina >= 10", label="Only When"
    )

    def __post_init__(self) -> None:
        if self.delayed and not self.after:
            raise ValueError("a delayed branch follows a clip. Add 'after', or remove 'delayed'.")
        if self.delay and not self.delayed:
            raise ValueError("only a delayed branch has a delay. Add 'delayed: true', or remove 'delay'.")


@dataclass(frozen=True)
class Movelist:
    """One weapon's moves, as the controller looks them up."""

    moves: dict[str, tuple[Move, ...]]  # by command
    sustained: frozenset[str]  # the commands that go on while they are held, such as movement


_NO_MOVES = Movelist({}, frozenset())


@dataclass(frozen=True)
class Regen:
    rate: float = param(20.0, "How much comes back each second", "/s", 0, 1e9, label="Refill Rate")
    delay: float = param(0.0, "How long after the last cost it starts", "s", 0, 600, label="Start Delay")


@dataclass(frozen=True)
class Overlap:
    NOT_READY = ("marks_past_end",)

    marks_past_end: bool = param(
        True, "Marks past a clip's end count. If off, they act at the end", label="Marks Past the End Count"
    )
    blend_timeline: Literal["incoming", "outgoing"] = param(
        "incoming",
        "Whose jump timeline rules while one clip blends into the next",
        label="Blend Uses Marks Of",
    )


@dataclass(frozen=True)
class Moveset:
    """A character's commands, moves and hits. `clips` belongs to its actions, and can be swapped alone."""

    NOT_READY = ("fps", "buffer", "weapon", "weapons", "event_types", "projectiles")

    fps: float = param(
        60.0,
        "The frame rate that frames count in, unless a clip has its own",
        "fps",
        0.001,
        10_000,
        label="Frame Rate",
    )
    buffer: float = param(
        0.2, "How long before earliest_exit a command is kept", "s", 0, 60, label="Input Buffer"
    )
    blend: float = param(
        0.1, "How long one clip takes to blend into the next", "s", 0, 60, label="Blend Time"
    )
    idle: str = param("", "The clip that plays when no other does", label="Idle Clip")
    weapon: str = param("", "The weapon in hand at the start; the first, unless set", label="First Weapon")
    overlap: Overlap = param(Overlap(), "What happens where two timelines overlap")
    input: InputSettings = param(InputSettings(), "The times and thresholds of gestures")
    resources: dict[str, float] = param({}, "What the character starts with, such as stamina", "", 0, 1e12)
    limits: dict[str, float] = param(
        {}, "The most that gains can bring each resource to", "", 0, 1e12, label="Resource Limits"
    )
    commands: dict[str, Command] = param({}, "Commands, by name")
    weapons: dict[str, tuple[Move, ...]] = param({}, "Each weapon's movelist")
    hits: dict[str, Hit] = param({}, "Hit data, by name")
    attack_types: dict[str, AttackType] = param({}, "The effect and sound of each attack type")
    reactions: dict[str, str] = param({}, "The clip for each reaction, such as hit, or hit_left for one side")
    event_types: dict[str, EventType] = param({}, "The project's own event types")
    clips: dict[str, Timeline] = param({}, "Each clip's length, marks and events")
    flags: tuple[str, ...] = param(
        (), "The names that the game sets for conditions, such as airborne", label="Game Flags"
    )
    regen: dict[str, Regen] = param(
        {}, "How each resource comes back, up to its limit or its starting amount"
    )
    buffs: dict[str, BuffType] = param({}, "What each buff does. Any other is only counted")
    projectiles: dict[str, Spawn] = param({}, "What a projectile may spawn when it hits or ends, by name")

    @ready
    def alternatives(self) -> dict[str, tuple[Gesture, ...]]:
        """Each command's gestures, with its `within` and the times of `input` filled in."""
        return {
            name: tuple(replace(g.resolved(self.input), within=command.within) for g in command.alternatives)
            for name, command in self.commands.items()
        }

    @functools.cached_property
    def gestures(self) -> dict[str, Gesture]:
        """The first gesture of each command that has one."""
        return {name: gestures[0] for name, gestures in self.alternatives.items() if gestures}

    @ready
    def first_weapon(self) -> str:
        return self.weapon or next(iter(self.weapons), "")

    @ready
    def movelists(self) -> dict[str, Movelist]:
        movelists = {}
        for weapon, moves in self.weapons.items():
            by_command: dict[str, tuple[Move, ...]] = {}
            for move in moves:
                by_command[move.command] = (*by_command.get(move.command, ()), move)
            movelists[weapon] = Movelist(by_command, frozenset(m.command for m in moves if self._goes_on(m)))
        return movelists

    @ready
    def layers_only(self) -> frozenset[str]:
        """The commands that play additive clips and nothing else, with any weapon."""
        with_moves = {move.command for moves in self.weapons.values() for move in moves}
        return frozenset(name for name, command in self.commands.items() if command.layers) - with_moves

    @ready
    def jumps(self) -> dict[str, JumpTable]:
        past_end = self.overlap.marks_past_end
        return {name: jump_table(timeline, self.buffer, past_end) for name, timeline in self.clips.items()}

    @ready
    def telling_levels(self) -> dict[str, tuple[float, ...]]:
        """The amounts, in order, at which a resource that regenerates pays a cost or changes a condition."""
        return {resource: self._telling_levels(resource) for resource in self.regen}

    @ready
    def own_event_types(self) -> frozenset[str]:
        return frozenset(self.event_types)

    def movelist(self, weapon: str) -> Movelist:
        return self.movelists.get(weapon, _NO_MOVES)

    def with_lengths(self, durations: Mapping[str, float]) -> "Moveset":
        """The moveset with each clip as long as its action, in seconds. A new action gets a timeline."""
        clips = {name: Timeline(fps=self.fps) for name in durations} | self.clips
        for name, seconds in durations.items():
            clips[name] = replace(clips[name], length=length_in_frames(seconds, clips[name].fps))
        return replace(self, clips=clips)

    def clip_uses(self) -> list[tuple[str, str]]:
        """Each clip that the moveset names, and what names it."""
        uses = [(self.idle, "'idle'")] if self.idle else []
        uses += [(clip, f"The reaction '{reaction}'") for reaction, clip in self.reactions.items()]
        for name, command in self.commands.items():
            uses += [(clip, f"A layer of '{name}'") for clip in command.layers.values()]
        for weapon, moves in self.weapons.items():
            clips = [move.clip for move in moves] + [move.after for move in moves if move.after]
            uses += [(clip, f"A move of '{weapon}'") for clip in clips]
        for name, timeline in self.clips.items():
            uses += [(following.clip, f"The 'next' of '{name}'") for following in timeline.next]
        return uses

    def conditions(self) -> list[tuple[Conditions, str]]:
        """Each `when` of a move or a `next`, and the clip that it leads to."""
        moves = [(move.when, move.clip) for moves in self.weapons.values() for move in moves]
        return moves + [(each.when, each.clip) for clip in self.clips.values() for each in clip.next]

    def is_layers_only(self, command: str) -> bool:
        """Whether a command plays additive clips and nothing else, with any weapon."""
        return command in self.layers_only

    def _goes_on(self, move: Move) -> bool:
        """Whether a stick gives a move, or its clip or one that follows is a loop."""
        # Charts and exports also come here with a moveset that names what it lacks.
        timeline, command = self.clips.get(move.clip, Timeline()), self.commands.get(move.command, Command())
        following = (self.clips[each.clip] for each in timeline.next if each.clip in self.clips)
        return command.is_stick or timeline.loop or any(each.loop for each in following)

    def _telling_levels(self, resource: str) -> tuple[float, ...]:
        costs = {name: clip.needs.get(resource, 0.0) for name, clip in self.clips.items()}
        levels = set(costs.values())
        for move in (move for moves in self.weapons.values() for move in moves):
            layers = self.commands.get(move.command, Command()).layers.values()
            levels.add(sum(costs.get(clip, 0.0) for clip in (move.clip, *layers)))
        for condition in (condition for when, _ in self.conditions() for condition in when):
            if condition.comparison and condition.name == resource:
                levels |= {condition.amount, condition.amount + 1000 * TOLERANCE}  # the second is for `>`
        return tuple(sorted(levels))
