"""The jump timeline: what a command does at each moment of a clip."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .clock import EPSILON, reached
from .moveset import Command, Move, Moveset
from .timeline import Timeline

DROPS = ("guard", "too_early", "not_whitelisted", "too_late")


@dataclass(frozen=True)
class Window:
    """A stretch of a clip in which a command fares one way, in seconds. It excludes its `end`."""

    kind: str
    start: float
    end: float  # infinite for the last
    runs_at: float | None = None  # for `buffer` and `wait`
    clip: str = ""  # the follow-up that it leads to; an opener if empty


@dataclass(frozen=True)
class MarkTimes:
    """The five marks in seconds, for one command, with the absent ones filled in."""

    buffer_guard: float
    early_cancel: float
    earliest_exit: float
    latest_exit: float
    command_reset: float


def mark_times(timeline: Timeline, command: str | None, is_own: bool, past_end: bool = True) -> MarkTimes:
    """The times of a clip's marks for one command. `is_own` says that this command started the clip."""
    end, limit = timeline.duration, math.inf if past_end else timeline.duration
    general = {m.mark: min(m.frame / timeline.fps, limit) for m in timeline.marks if not m.commands}
    named = {m.mark: min(m.frame / timeline.fps, limit) for m in timeline.marks if command in m.commands}
    if is_own:
        general.pop("early_cancel", None)
    # A loop has no end to wait for, nor one at which its combo could lapse.
    reset = max([math.inf if timeline.loop else end, *(general | named).values()])
    if not is_own and not reached(end, general.get("earliest_exit", end)):
        del general["earliest_exit"]  # a cooldown
    times = general | named
    reset = times.get("command_reset", reset)
    latest = times.get("latest_exit", reset)
    earliest = times.get("earliest_exit", 0.0 if timeline.loop else min(end, latest, reset))
    return MarkTimes(times.get("buffer_guard", 0.0), times.get("early_cancel", 0.0), earliest, latest, reset)


def command_windows(
    moveset: Moveset, weapon: str, clip: str, started_by: str | None, command: str, stage: int = 0
) -> list[Window]:
    """What `command`, charged to `stage`, does at each moment of a clip that `started_by` started.

    No priority interrupts a clip that no command started, such as a reaction.
    """
    timeline, owner = moveset.clips[clip], moveset.commands.get(started_by or "", Command())
    times = mark_times(timeline, command, command == started_by, moveset.overlap.marks_past_end)
    moves = [move for move in moveset.weapons.get(weapon, ()) if move.command == command]
    branches = [move for move in moves if move.after == clip and move.charge <= stage]
    follow_up = pick([move for move in branches if not move.delayed], stage)
    is_named = any(command in mark.commands for mark in timeline.marks)
    outranks = started_by is not None and moveset.commands[command].priority > owner.priority and not is_named
    # An early cancel abandons the clip, so it takes the opener where there is one.
    cancel_to = "" if pick([move for move in moves if not move.after], stage) else follow_up
    may_buffer = owner.whitelist is None or command in owner.whitelist
    exit_at = times.earliest_exit
    windows = [Window("cancel", 0, times.early_cancel, clip=cancel_to)]
    if outranks:
        windows.append(Window("interrupt", 0, exit_at, clip=follow_up))
    windows += [
        Window("guard", 0, times.buffer_guard if command == started_by else 0),
        Window("too_early", 0, exit_at - moveset.buffer),
        Window("buffer", 0, exit_at, exit_at, follow_up)
        if may_buffer
        else Window("not_whitelisted", 0, exit_at),
    ]
    if branches:
        windows.append(Window("combo" if follow_up else "opener", 0, times.latest_exit, clip=follow_up))
        missed = Window("wait", 0, 0, times.command_reset)
        if outranks or timeline.late_input == "drop":
            missed = Window("interrupt" if outranks else "too_late", 0, 0)
        windows += _late_windows([move for move in branches if move.delayed], stage, times, missed)
    return in_turn([*windows, Window("opener", 0, math.inf)])


def window_at(windows: Sequence[Window], time: float) -> Window:
    return next(window for window in windows if not reached(time, window.end))


def pick(moves: Iterable[Move], stage: int) -> str:
    """The clip of the move for the highest charge stage reached, or nothing."""
    best = max((move for move in moves if move.charge <= stage), key=lambda move: move.charge, default=None)
    return best.clip if best else ""


def _late_windows(delayed: list[Move], stage: int, times: MarkTimes, missed: Window) -> list[Window]:
    delays = sorted({move.delay for move in delayed})
    ends = [min(times.latest_exit + delay, times.command_reset) for delay in delays] + [times.command_reset]
    return [replace(missed, end=ends[0])] + [
        Window("delayed", 0, end, clip=pick([move for move in delayed if move.delay == delay], stage))
        for delay, end in zip(delays, ends[1:], strict=True)
    ]


def in_turn(windows: Iterable[Window]) -> list[Window]:
    """Lays windows end to end. Empty ones go, and equal neighbours join."""
    laid: list[Window] = []
    for window in windows:
        start = laid[-1].end if laid else 0.0
        if window.end > start + EPSILON:
            if laid and (laid[-1].kind, laid[-1].clip) == (window.kind, window.clip):
                start = laid.pop().start
            laid.append(replace(window, start=start))
    return laid
