"""Decides what becomes of each command: it runs, waits in the buffer, is offered again, or is dropped."""

import functools
import math
from dataclasses import dataclass

from .animator import Animator
from .clock import Clock, reached
from .log import Dropped, Record
from .moveset import Move, Moveset
from .playback import Playback
from .recognizer import Rank, Request
from .windows import DROPS, Window, command_windows, mark_times, pick, window_at

Gate = tuple[Playback, float]  # opens when that clip's time reaches that value


@dataclass(frozen=True)
class Verdict:
    request: Request
    window: str  # the kind of window that it fell in, or why it is dropped
    clip: str = ""  # empty if it is dropped
    gates: tuple[Gate, ...] = ()


@dataclass
class _Held:
    request: Request
    has_run: bool = False


class Arbiter:
    def __init__(self, moveset: Moveset, animator: Animator, clock: Clock, log: list[Record]) -> None:
        self.moveset = moveset
        self.weapon = moveset.first_weapon
        self.buffered: Verdict | None = None
        self.held: dict[str, _Held] = {}
        self.combo: Playback | None = None  # the clip whose follow-ups outlast a keeps_combo command
        self.cooldowns: dict[str, Gate] = {}
        self._animator = animator
        self._clock = clock
        self._log = log
        self._last_runs: dict[str, float] = {}
        self._windows = functools.cache(functools.partial(command_windows, moveset))

    def rank(self, command: str) -> Rank:
        declared, moves = self.moveset.commands[command], self._moves(command)
        clips = {
            playback.clip
            for playback in (self.ruling(), self.combo)
            if playback and self._lasts(playback, command)
        }
        continues = any(move.after in clips for move in moves)
        usable = continues or any(not move.after for move in moves) or self.moveset.is_layers_only(command)
        return Rank(usable, declared.priority, continues)

    def ruling(self, ahead: float = 0.0) -> Playback | None:
        """The clip whose jump timeline judges a new command."""
        current, previous = self._animator.current, self._animator.previous
        if self.moveset.overlap.blend_timeline == "outgoing" and current and previous and previous.command:
            is_direct = current.command and previous.stopped_at == current.started_at
            if is_direct and self._animator.blend_weight(ahead) < 1:
                return previous
        return current or self._animator.finished

    def windows(self, playback: Playback, request: Request) -> list[Window]:
        return self._windows(self.weapon, playback.clip, playback.command, request.command, request.stage)

    def offer(self, request: Request) -> None:
        name = request.command
        if self.moveset.commands[name].is_held:
            self.held.pop(name, None)
            self.held[name] = _Held(request)
        if self.moveset.is_layers_only(name):
            self._run(Verdict(request, "opener"))
            return
        verdict = self._judge(request, self.ruling())
        if name in self.held and (not verdict.clip or self._must_wait(verdict)):
            return
        if not verdict.clip:
            self.drop(name, verdict.window)
        elif verdict.gates:
            self._buffer(verdict)
        else:
            self._run(verdict)

    def keep_up(self, request: Request) -> None:
        """Notes a held input that lost to another gesture, so that it takes over afterwards."""
        self.held.setdefault(request.command, _Held(request, has_run=True))

    def let_go(self, command: str) -> None:
        held = self.held.pop(command, None)
        if held and not held.has_run and not (self.buffered and self.buffered.request.command == command):
            self._log.append(Dropped(self._clock.real, command, "released"))
        self._animator.stop_loops(command)

    def break_combo(self, reason: str = "overtaken") -> None:
        self.combo = self._animator.finished = None
        self._clear_buffer(reason)

    def drop(self, command: str, reason: str) -> None:
        if command not in self.held:  # a held one is only put off
            self._log.append(Dropped(self._clock.real, command, reason))

    def run_next(self) -> bool:
        """Runs the buffered command, or else a held one, if its time has come."""
        if self.buffered:
            if not all(reached(playback.position, time) for playback, time in self.buffered.gates):
                return False
            verdict, self.buffered = self.buffered, None
            self._run(verdict)
            return True
        newest_first = self._waiting()[::-1]
        for held in sorted(newest_first, key=lambda held: -self._priority(held.request.command)):
            verdict = self._judge(held.request, self._animator.current or self._animator.finished)
            # Input that is merely kept up cuts nothing short, or a held stick would cancel every attack.
            is_open = verdict.clip and not verdict.gates and verdict.window not in ("cancel", "interrupt")
            is_new = self._last_runs.get(held.request.command) != self._clock.real
            if is_open and is_new and not self._must_wait(verdict) and self._can_afford(verdict):
                self._run(verdict)
                return True
        return False

    def next_change(self) -> float:
        gates = list(self.buffered.gates) if self.buffered else []
        for held in self._waiting():
            gates += [gate for name, gate in self.cooldowns.items() if name == held.request.command]
            for playback in filter(None, (self._animator.current or self._animator.finished, self.combo)):
                gates.append(
                    (playback, window_at(self.windows(playback, held.request), playback.position).end)
                )
        return min((p.until(time) for p, time in gates if not reached(p.position, time)), default=math.inf)

    def _judge(self, request: Request, ruling: Playback | None) -> Verdict:
        gates: list[Gate] = []
        if cooldown := self.cooldowns.get(request.command):
            if not reached(cooldown[0].position, cooldown[1] - self.moveset.buffer):
                return Verdict(request, "cooldown")
            gates += [] if reached(cooldown[0].position, cooldown[1]) else [cooldown]
        window = Window("opener", 0, math.inf)
        if ruling:
            window = window_at(self.windows(ruling, request), ruling.position)
            gates += [] if window.runs_at is None else [(ruling, window.runs_at)]
        kind, clip = window.kind, window.clip
        is_lingering = self.combo not in (ruling, self._animator.current)
        if self.combo and is_lingering and not clip and kind not in DROPS:
            carried = self._carried_window(self.combo, request)
            gates += [] if carried.runs_at is None else [(self.combo, carried.runs_at)]
            kind, clip = carried.kind if carried.kind in DROPS else kind, carried.clip
        moves = self._moves(request.command)
        if kind in DROPS and moves:
            return Verdict(request, kind)
        clip = clip or pick([move for move in moves if not move.after], request.stage)
        return Verdict(request, kind, clip, tuple(gates)) if clip else Verdict(request, "no_move")

    def _carried_window(self, combo: Playback, request: Request) -> Window:
        """The window for a follow-up to a combo that another clip cut into: which move, not how soon."""
        is_own, past_end = request.command == combo.command, self.moveset.overlap.marks_past_end
        if reached(
            combo.position, mark_times(combo.timeline, request.command, is_own, past_end).earliest_exit
        ):
            return window_at(self.windows(combo, request), combo.position)
        follow_ups = [
            move for move in self._moves(request.command) if move.after == combo.clip and not move.delayed
        ]
        return Window("combo", 0, math.inf, clip=pick(follow_ups, request.stage))

    def _buffer(self, verdict: Verdict) -> None:
        name = verdict.request.command
        if self.buffered and self._priority(self.buffered.request.command) > self._priority(name):
            self.drop(name, "outranked")
        else:
            self._clear_buffer("replaced")
            self.buffered = verdict

    def _run(self, verdict: Verdict) -> None:
        request, name = verdict.request, verdict.request.command
        if not self._can_afford(verdict):
            self.drop(name, "cost")
            return
        self._last_runs[name] = self._clock.real
        if name in self.held:
            self.held[name].has_run = True
        if verdict.clip:
            self._start_move(verdict)
        for layer, clip in self.moveset.commands[name].layers.items():
            self._animator.start(clip, name, layer, request.stage, request.value)

    def _start_move(self, verdict: Verdict) -> None:
        request, name = verdict.request, verdict.request.command
        self._clear_buffer("overtaken")
        keeps_combo = self.moveset.commands[name].keeps_combo
        if verdict.window == "cancel" and self.combo is self._animator.current:
            self.combo = None
        playback = self._animator.start(verdict.clip, name, stage=request.stage, value=request.value)
        timeline = playback.timeline
        if not keeps_combo:
            self.combo = None if timeline.loop else playback
        exit_at = mark_times(timeline, name, True, self.moveset.overlap.marks_past_end).earliest_exit
        if not reached(timeline.duration, exit_at):
            self.cooldowns[name] = (playback, exit_at)

    def _clear_buffer(self, reason: str) -> None:
        if self.buffered:
            self.drop(self.buffered.request.command, reason)
            self.buffered = None

    def _waiting(self) -> list[_Held]:
        """The held commands that have yet to run, or that take over again once another move is done."""
        current = self._animator.current
        return [
            held
            for name, held in self.held.items()
            if not held.has_run or (self._is_sustained(name) and not (current and current.command == name))
        ]

    def _must_wait(self, verdict: Verdict) -> bool:
        """Whether a sustained command, such as movement, must wait instead of running or being buffered."""
        name, current = verdict.request.command, self._animator.current
        if not self._is_sustained(name):
            return False
        if current and current.command in self.held and self._is_sustained(current.command):
            lead = self._priority(name) - self._priority(current.command)
            if lead < 0 or (lead == 0 and self.held[name].has_run):
                return True
        return bool(verdict.gates)

    def _is_sustained(self, command: str) -> bool:
        is_stick = self.moveset.commands[command].is_stick
        return any(is_stick or self.moveset.clips[move.clip].loop for move in self._moves(command))

    def _lasts(self, playback: Playback, command: str) -> bool:
        times = mark_times(
            playback.timeline, command, command == playback.command, self.moveset.overlap.marks_past_end
        )
        return not reached(playback.position, times.command_reset)

    def _can_afford(self, verdict: Verdict) -> bool:
        clips = [verdict.clip, *self.moveset.commands[verdict.request.command].layers.values()]
        return self._animator.can_afford(filter(None, clips))

    def _moves(self, command: str) -> list[Move]:
        return [move for move in self.moveset.weapons.get(self.weapon, ()) if move.command == command]

    def _priority(self, command: str) -> int:
        return self.moveset.commands[command].priority
