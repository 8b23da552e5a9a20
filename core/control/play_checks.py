"""Checks of how a moveset plays: its conditions, and what the stick does to its combos."""

import itertools
from collections.abc import Iterator

from ..errors import suggest
from .clock import reached
from .conditions import FACTS, Condition, Conditions, parse_condition
from .moveset import Moveset
from .problems import Problem, unknown
from .windows import command_windows, mark_times


def check_conditions(moveset: Moveset) -> Iterator[Problem]:
    for flag in moveset.flags:
        if flag in FACTS or not _reads_as_itself(flag):
            message = f"A condition cannot name the flag '{flag}'."
            yield Problem(
                "reserved-flag", "error", None, message, "Give it a plain name of its own, such as airborne."
            )
    for when, clip in moveset.conditions():
        for condition in when:
            user = f"The condition '{condition}'"
            if condition.comparison:
                yield from unknown("resource", condition.name, moveset.resources, user, clip)
            elif condition.name not in (known := (*FACTS, *moveset.flags)):
                fix = f"List it under 'flags', or correct the name. {suggest(condition.name, known)}"
                if condition.name in moveset.resources:
                    fix = f"Compare that resource with a number, as in '{condition.name} >= 10'."
                yield Problem("unknown-flag", "error", clip, f"{user} names no flag of the moveset.", fix)
        if not can_both_hold(when, when):
            message = f"It can never start: '{when}' cannot all hold at once."
            yield Problem("unreachable-move", "warning", clip, message, "Remove or correct one of them.")


def can_both_hold(one: Conditions, other: Conditions) -> bool:
    """Whether some state meets both. A name's conditions change only at the amounts that they name."""
    conditions = [*one, *other]
    for name in {condition.name for condition in conditions}:
        own = [condition for condition in conditions if condition.name == name]
        amounts = [condition.amount + nudge for condition in own for nudge in (-1e-6, 0.0, 1e-6)]
        states = itertools.product((set(), {name}), amounts)
        if not any(all(c.holds(facts, {name: amount}) for c in own) for facts, amount in states):
            return False
    return True


def check_movement(moveset: Moveset, weapon: str) -> Iterator[Problem]:
    """Warns where a stick that is touched or held cuts an attack short, or ends its combo."""
    timed = {name for name, clip in moveset.clips.items() if clip.length is not None}
    moves = [m for m in moveset.weapons[weapon] if m.command in moveset.commands and m.clip in timed]
    sticks = {move.command for move in moves if not move.after and moveset.commands[move.command].is_stick}
    for stick, attack in itertools.product(sorted(sticks), (m for m in moves if m.command not in sticks)):
        timeline, past_end = moveset.clips[attack.clip], moveset.overlap.marks_past_end
        follow_ups = [
            move.command for move in moves if move.after == attack.clip and move.command not in sticks
        ]
        windows = command_windows(moveset, weapon, attack.clip, attack.command, stick)
        kinds, is_named = (
            {window.kind for window in windows},
            any(stick in m.commands for m in timeline.marks),
        )
        leaves = mark_times(timeline, stick, False, past_end).earliest_exit
        resets = (mark_times(timeline, name, name == attack.command, past_end) for name in follow_ups)
        is_attack = follow_ups or timeline.active_frames()
        if is_attack and "interrupt" in kinds:
            cause = f"'{stick}' has the higher priority, so touching the stick interrupts it."
            fix = f"Give '{stick}' a priority no higher than that of '{attack.command}'."
        elif is_attack and "cancel" in kinds and not is_named:
            cause = "Its early_cancel names no command, so touching the stick cancels it."
            fix = "Name the commands that may cancel it, such as a dodge."
        elif not moveset.commands[stick].keeps_combo and any(
            not reached(leaves, min(times.command_reset, timeline.duration)) for times in resets
        ):
            cause = f"A held stick starts '{stick}' while its combo is open, which ends the combo."
            fix = (
                f"Turn on keeps_combo for '{stick}', or give it an earliest_exit of its own at command_reset."
            )
        else:
            continue
        yield Problem("movement-eats-combo", "warning", attack.clip, cause, fix)


def _reads_as_itself(flag: str) -> bool:
    try:
        return parse_condition(flag) == Condition(flag)
    except ValueError:
        return False
