"""A moveset laid out for people: coloured bands, the combo graph's edges, and frame data."""

import math
from dataclasses import dataclass, replace

from .clock import reached
from .moveset import Moveset
from .timeline import MARKS, Timeline
from .windows import Window, command_windows, in_turn, mark_times, pick

# For each kind of window, its label and colour.
WINDOW_STYLES = {
    "cancel": ("Early cancel", "#4aa8e8"),
    "interrupt": ("Interrupts", "#3f7fd0"),
    "guard": ("Guard", "#b0504a"),
    "too_early": ("Too early", "#6b6b6b"),
    "not_whitelisted": ("Not buffered", "#6b6b6b"),
    "buffer": ("Buffered", "#e2b93b"),
    "combo": ("Combo", "#56b562"),
    "delayed": ("Delayed branch", "#a779d9"),
    "too_late": ("Too late", "#8a6a5a"),
    "wait": ("Opener at reset", "#d9893b"),
    "opener": ("Opener", "#7fa6a0"),
}


class StyledWindow(Window):
    """A window with the label and colour that charts give it."""

    @property
    def label(self) -> str:
        return WINDOW_STYLES[self.kind][0]

    @property
    def colour(self) -> str:
        return WINDOW_STYLES[self.kind][1]


@dataclass(frozen=True)
class Transition:
    """One way into a clip. Times are seconds of the source clip.

    The kind is `opener` (from idle), `combo`, `delayed`, `cancel`, `interrupt`, or `exit`: an opener that
    cuts the source's recovery short.
    """

    weapon: str
    source: str  # empty for an opener
    target: str
    command: str
    kind: str
    charge: int = 0
    buffer_from: float | None = None  # from here the command is kept until `opens`
    opens: float | None = None
    closes: float | None = None  # none if it stays open
    started_by: tuple[str, ...] = ()  # the commands that started the source, for which this holds


@dataclass(frozen=True)
class FrameData:
    """A move's start-up, active and recovery frames. One that never hits has no start-up or recovery."""

    weapon: str
    clip: str
    fps: float
    total: float
    startup: float | None
    active: tuple[tuple[float, float], ...]
    recovery: float | None
    invincible: tuple[tuple[float, float], ...]
    costs: dict[str, float]
    cancels: tuple[Transition, ...]  # every way out of it, in seconds


def at_own_rate(moveset: Moveset) -> Moveset:
    """The moveset with every clip's frames counted at the moveset's rate, as all frame data is shown."""
    fps = moveset.fps
    return replace(moveset, clips={n: t if t.fps == fps else t.at_fps(fps) for n, t in moveset.clips.items()})


def timeline_windows(timeline: Timeline, command: str | None = None, buffer: float = 0.2) -> list[Window]:
    """A clip's windows without a moveset: for a named command, or in general, with a follow-up assumed."""
    times = mark_times(timeline, command, is_own=command is None)
    cancel = mark_times(timeline, command, is_own=False).early_cancel
    late = (
        Window("wait", 0, 0, times.command_reset)
        if timeline.late_input == "opener"
        else Window("delayed", 0, 0)
    )
    return in_turn(
        [
            # In general both hold at once, for different commands, so the guard is drawn first.
            Window("guard", 0, times.buffer_guard if command is None else 0),
            Window("cancel", 0, cancel),
            Window("too_early", 0, times.earliest_exit - buffer),
            Window("buffer", 0, times.earliest_exit, times.earliest_exit),
            Window("combo", 0, times.latest_exit),
            replace(late, end=times.command_reset),
            Window("opener", 0, math.inf),
        ]
    )


def clip_windows(moveset: Moveset, clip: str) -> dict[str, list[StyledWindow]]:
    """Rows of bands for a clip: the general one under "", then one for each command that a mark names."""
    timeline = moveset.clips[clip]
    named = dict.fromkeys(command for mark in timeline.marks for command in mark.commands)
    general = timeline_windows(timeline, None, moveset.buffer)
    moves = [move for moves in moveset.weapons.values() for move in moves if move.after == clip]
    if moves and not any(move.delayed for move in moves):
        general = [replace(w, kind="too_late") if w.kind == "delayed" else w for w in general]
    if moveset.weapons and not moves and all(mark.mark in MARKS[:3] for mark in timeline.marks):
        general = [w for w in general if w.kind not in ("combo", "opener")]  # nothing follows this clip
        general.append(Window("opener", general[-1].end if general else 0.0, math.inf))
    rows = {"": general} | {command: timeline_windows(timeline, command, moveset.buffer) for command in named}
    for weapon, movelist in reversed(moveset.weapons.items()):
        starter = next(
            (m.command for m in movelist if m.clip == clip and m.command in moveset.commands), None
        )
        if starter:
            known = [command for command in named if command in moveset.commands]
            rows |= {command: command_windows(moveset, weapon, clip, starter, command) for command in known}
    return {command: [StyledWindow(**vars(w)) for w in windows] for command, windows in rows.items()}


def transitions(moveset: Moveset) -> list[Transition]:
    """Every transition that a player can reach, weapon by weapon, openers first."""
    return [transition for weapon in moveset.weapons for transition in weapon_transitions(moveset, weapon)]


def weapon_transitions(moveset: Moveset, weapon: str) -> list[Transition]:
    moves = [m for m in moveset.weapons[weapon] if m.command in moveset.commands and m.clip in moveset.clips]
    openers = {
        (move.command, move.charge): pick(
            [m for m in moves if m.command == move.command and not m.after], move.charge
        )
        for move in moves
    }
    starters: dict[Transition, tuple[str, ...]] = {
        Transition(weapon, "", move.clip, move.command, "opener", move.charge): ()
        for move in moves
        if not move.after
    }
    sources: dict[tuple[str, str | None], None] = dict.fromkeys((t.target, t.command) for t in starters)
    sources |= {
        (clip, None): None for clip in moveset.reactions.values() if any(m.after == clip for m in moves)
    }
    queue = [source for source in sources if source[0] in moveset.clips]
    for clip, starter in queue:
        found: set[Transition] = set()
        for (command, charge), opener in sorted(openers.items(), key=lambda item: item[0][1]):
            windows = command_windows(moveset, weapon, clip, starter, command, charge)
            blank = Transition(weapon, clip, opener, command, "")
            for way in _ways_out(blank, windows, moveset.clips[clip].duration):
                if way in found or way.target not in moveset.clips:  # a lower charge does the same
                    continue
                found.add(way)
                way = replace(way, charge=charge)
                starters[way] = starters.get(way, ()) + ((starter,) if starter else ())
                if (way.target, command) not in sources:
                    sources[way.target, command] = None
                    queue.append((way.target, command))
    return [replace(transition, started_by=commands) for transition, commands in starters.items()]


def frame_data(moveset: Moveset) -> list[FrameData]:
    """The frame data of each clip that each weapon can reach."""
    entries = []
    for weapon in moveset.weapons:
        ways = weapon_transitions(moveset, weapon)
        for clip in dict.fromkeys(way.target for way in ways):
            timeline = moveset.clips[clip]
            total, active = timeline.length or 0.0, tuple(timeline.active_frames())
            entries.append(
                FrameData(
                    weapon=weapon,
                    clip=clip,
                    fps=timeline.fps,
                    total=total,
                    startup=active[0][0] if active else None,
                    active=active,
                    recovery=total - active[-1][1] if active else None,
                    invincible=tuple(
                        (e.frame, e.end or 0.0) for e in timeline.events if e.type == "invincible"
                    ),
                    costs=timeline.costs(),
                    cancels=tuple(way for way in ways if way.source == clip),
                )
            )
    return entries


def _ways_out(blank: Transition, windows: list[Window], duration: float) -> list[Transition]:
    ways: list[Transition] = []
    for window in windows:
        target, closes = window.clip or blank.target, None if math.isinf(window.end) else window.end
        if window.runs_at is not None:
            kind = "combo" if window.clip else "exit"
            at = window.runs_at
            ways.append(
                replace(blank, target=target, kind=kind, buffer_from=window.start, opens=at, closes=at)
            )
        elif window.kind in ("cancel", "interrupt", "combo", "delayed", "opener"):
            kind = "exit" if window.kind == "opener" else window.kind
            if ways and (ways[-1].kind, ways[-1].target, ways[-1].closes) == (kind, target, window.start):
                ways[-1] = replace(ways[-1], closes=closes)
            else:
                ways.append(replace(blank, target=target, kind=kind, opens=window.start, closes=closes))
    # Starting afresh once a clip is over is no transition.
    return [
        way for way in ways if way.target and not (way.kind == "exit" and reached(way.opens or 0.0, duration))
    ]
