"""The jump timeline: what a command does at each moment of a clip."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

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
    # The follow-ups that it could lead to, whatever holds now: a buffered command picks again when it runs.
    moves: tuple[Move, ...] = field(default=(), compare=False, repr=False)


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


def buffer_opens(moveset: Moveset, timeline: Timeline, times: MarkTimes) -> float:
    """From when a command that waits for `earliest_exit` is kept."""
    # A command kept through the whole of a cooldown would hold up every other.
    if timeline.buffer == "guard" and reached(timeline.duration, times.earliest_exit):
        return times.buffer_guard
    return times.earliest_exit - (
        timeline.buffer if isinstance(timeline.buffer, int | float) else moveset.buffer
    )


def command_windows(
    moveset: Moveset,
    weapon: str,
    clip: str,
    started_by: str | None,
    command: str,
    stage: int = 0,
    unfit: Collection[Move] = (),
) -> list[Window]:
    """What `command`, charged to `stage`, does at each moment of a clip that `started_by` started.

    The `unfit` moves, whose conditions do not hold, count as absent. No priority interrupts a clip that no
    command started, such as a reaction.
    """
    timeline, owner = moveset.clips[clip], moveset.commands.get(started_by or "", Command())
    times = mark_times(timeline, command, command == started_by, moveset.overlap.marks_past_end)
    listed = [move for move in moveset.weapons.get(weapon, ()) if move.command == command]
    prompt = tuple(move for move in listed if move.after == clip and not move.delayed)
    moves = [move for move in listed if move not in unfit]
    branches = [move for move in moves if move.after == clip and move.charge <= stage]
    follow_up = pick([move for move in branches if not move.delayed], stage)
    is_named = any(command in mark.commands for mark in timeline.marks)
    outranks = started_by is not None and moveset.commands[command].priority > owner.priority and not is_named
    # An early cancel abandons the clip, so it takes the opener where there is one.
    has_opener = pick([move for move in moves if not move.after], stage)
    may_buffer = owner.whitelist is None or command in owner.whitelist
    exit_at = times.earliest_exit
    cancel = Window("cancel", 0, times.early_cancel)
    windows = [cancel if has_opener else replace(cancel, clip=follow_up, moves=prompt)]
    if outranks:
        windows.append(Window("interrupt", 0, exit_at, None, follow_up, prompt))
    windows += [
        Window("guard", 0, times.buffer_guard if command == started_by else 0),
        Window("too_early", 0, min(buffer_opens(moveset, timeline, times), exit_at)),
        Window("buffer", 0, exit_at, exit_at, follow_up, prompt)
        if may_buffer
        else Window("not_whitelisted", 0, exit_at),
    ]
    if branches:
        windows.append(
            Window("combo" if follow_up else "opener", 0, times.latest_exit, None, follow_up, prompt)
        )
        missed = Window("wait", 0, 0, times.command_reset)
        if outranks or timeline.late_input == "drop":
            missed = Window("interrupt" if outranks else "too_late", 0, 0)
        windows += _late_windows([move for move in branches if move.delayed], stage, times, missed)
    return in_turn([*windows, Window("opener", 0, math.inf)])


def window_at(windows: Sequence[Window], time: float) -> Window:
    return next(window for window in windows if not reached(time, window.end))


def best_move(moves: Iterable[Move], stage: int) -> Move | None:
    """The move with the most conditions, then for the highest charge stage reached, then the first."""
    charged = (move for move in moves if move.charge <= stage)
    return max(charged, key=lambda move: (len(move.when), move.charge), default=None)


def pick(moves: Iterable[Move], stage: int) -> str:
    """The clip of the best move, or nothing."""
    best = best_move(moves, stage)
    return best.clip if best else ""


def _late_windows(delayed: list[Move], stage: int, times: MarkTimes, missed: Window) -> list[Window]:
    delays = sorted({move.delay for move in delayed})
    ends = [min(times.latest_exit + delay, times.command_reset) for delay in delays] + [times.command_reset]
    stages = [tuple(move for move in delayed if move.delay == delay) for delay in delays]
    return [replace(missed, end=ends[0])] + [
        Window("delayed", 0, end, None, pick(moves, stage), moves)
        for moves, end in zip(stages, ends[1:], strict=True)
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
