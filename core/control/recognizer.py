"""The input stage: buttons, triggers, the stick and the pointer become commands."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .clock import reached
from .gestures import Gesture, InputSettings
from .sequences import NEUTRAL, Entry, charged_by, facing, found_before, released, snap

HISTORY = 64


@dataclass(frozen=True)
class Request:
    """A command as it reaches the controller."""

    command: str
    stage: int = 0  # of a charge, from 1
    value: tuple[float, ...] = ()  # a trigger's pull, or a stick's or drag's two values


class Rank(NamedTuple):
    usable: bool  # it has a move here, so a special of another weapon never swallows a plain press
    priority: int
    continues_combo: bool
    conditions: int = 0


class _Match(NamedTuple):
    gesture: Gesture
    request: Request


@dataclass
class _Press:
    start: float
    pointer: tuple[float, float]
    dragged: bool = False
    spent: bool = False  # it became part of a chord
    holds_done: set[float] = field(default_factory=set)


@dataclass
class _Waiting:
    """A press that may yet become a precise chord, and what it means if it does not."""

    button: str
    start: float
    until: float
    alone: list[list[_Match]]


class Recognizer:
    def __init__(
        self,
        alternatives: Mapping[str, tuple[Gesture, ...]],
        settings: InputSettings,
        rank: Callable[[str], Rank],
    ) -> None:
        """Takes each command's resolved gestures. `rank` orders the commands that one input completes."""
        self.gestures = [(name, gesture) for name in sorted(alternatives) for gesture in alternatives[name]]
        self.settings = settings
        self.history: deque[Entry] = deque(maxlen=HISTORY)
        self.stick = (0.0, 0.0)
        self.direction = NEUTRAL
        self.triggers: dict[str, float] = {}
        self.pointer = (0.0, 0.0)
        self.mirrored = False
        self.down: dict[str, _Press] = {}
        steps = [step for _, gesture in self.gestures for step in gesture.steps]
        self.buttons = {button for step in steps for button in step.buttons}
        self._noted_releases = {button for step in steps if step.released for button in step.buttons}
        self._rank = rank
        self._clock = 0.0  # stops in a pause
        self._sequence_clock = 0.0  # stops in hit-stop too
        self._serial = 0
        self._heading = Entry(0, 0.0, 0.0, direction=NEUTRAL)
        self._charge_starts: dict[int, float] = {}
        self._used_up_to: dict[str, int] = {}  # so that one motion makes one command
        self._last_sequence = 0  # a release may not use the motion that its press has used
        self._given_by: dict[str, Gesture] = {}  # the alternative that last gave each command
        self._waiting: list[_Waiting] = []

    def press(self, button: str, time: float, also: tuple[_Match, ...] = ()) -> list[Request]:
        if button in self.down:  # a keyboard's auto-repeat
            return self._best(list(also))
        self.down[button] = _Press(self._clock, self.pointer)
        entry = self._record(time, button=button)
        matches = [
            _Match(gesture, Request(name))
            for name, gesture in self.gestures
            if button in gesture.buttons and self._completes(name, gesture, entry)
        ] + list(also)
        winner = max(matches, key=self._order, default=None)
        chord = winner.gesture.buttons if winner else frozenset()
        if winner and len(chord) > 1 and self._rank(winner.request.command).usable:
            self._waiting = [waiting for waiting in self._waiting if waiting.button not in chord]
            for name in chord & self.down.keys():
                self.down[name].spent = True
            return self._best(matches)
        waits = [
            gesture.numbers[0]
            for name, gesture in self.gestures
            if gesture.is_precise_chord and button in gesture.buttons and self._rank(name).usable
        ]
        if not waits:
            return self._best(matches)
        self._waiting.append(_Waiting(button, self._clock, self._clock + max(waits), [matches]))
        return []

    def release(self, button: str, time: float) -> list[Request]:
        press = self.down.pop(button, None)
        if press is None or press.spent:
            return []
        held, matches = self._clock - press.start, []
        entry = self._record(time, button=released(button)) if button in self._noted_releases else None
        for name, gesture in self.gestures:
            if button not in gesture.buttons:
                continue
            if gesture.kind == "tap" and reached(gesture.numbers[0], held):
                matches.append(_Match(gesture, Request(name)))
            elif gesture.kind == "charge" and (stage := _stage(gesture, held)):
                matches.append(_Match(gesture, Request(name, stage)))
            elif gesture.kind == "drag" and press.dragged:
                moved = tuple(now - then for now, then in zip(self.pointer, press.pointer, strict=True))
                matches.append(_Match(gesture, Request(name, value=moved)))
            elif entry and gesture.steps[-1].released and self._follows(name, gesture, entry):
                matches.append(_Match(gesture, Request(name)))
        for waiting in reversed(self._waiting):
            if waiting.button == button:
                waiting.alone.append(matches)
                return []
        return self._best(matches)

    def pull(self, trigger: str, value: float, time: float) -> list[Request]:
        before, self.triggers[trigger] = self.triggers.get(trigger, 0.0), value
        crossed = [
            _Match(gesture, Request(name, value=(value,)))
            for name, gesture in self.gestures
            if gesture.kind == "trigger"
            and trigger in gesture.buttons
            and before <= gesture.numbers[0] < value
        ]
        if value > self.settings.trigger_threshold:
            return self.press(trigger, time, tuple(crossed))
        return self.release(trigger, time) + self._best(crossed)

    def tilt(self, stick: tuple[float, float], time: float) -> list[Request]:
        before = self.direction
        self.stick, self.direction = snap(stick, self.settings)
        if self.direction == before:
            return []
        self._note_charges()
        self._heading.end = self._sequence_clock
        self._heading = self._record(time, direction=self.direction)
        self._charge_starts = {d: self._charge_starts.get(d, self._clock) for d in charged_by(self.direction)}
        matches = []
        for name, gesture in self.gestures:
            wanted = gesture.steps[-1].direction
            if gesture.kind == "stick":
                if self._is_kept_up(gesture) and (wanted or before == NEUTRAL):
                    matches.append(_Match(gesture, Request(name, value=self.stick)))
            elif wanted and self._is_kept_up(gesture) and self._follows(name, gesture, self._heading):
                matches.append(_Match(gesture, Request(name)))
        return self._best(matches)

    def point(self, pointer: tuple[float, float]) -> None:
        self.pointer = pointer
        for press in self.down.values():
            press.dragged |= math.dist(pointer, press.pointer) > self.settings.drag_distance

    def is_held(self, command: str) -> bool:
        """Whether a command's input is still kept up. The end of a sequence that it skipped is not."""
        return any(
            self._is_kept_up(gesture)
            for name, gesture in self.gestures
            if name == command and (len(gesture.steps) == 1 or gesture == self._given_by.get(name))
        )

    def held_sticks(self) -> list[Request]:
        """The stick's commands that its direction now gives."""
        sticks = (name for name, g in self.gestures if g.kind == "stick" and self._is_kept_up(g))
        return [Request(name, value=self.stick) for name in sticks]

    def charge_stages(self, ahead: float = 0.0) -> dict[str, int]:
        """The stage that each charge under way has reached, `ahead` seconds from the last update."""
        stages: dict[str, int] = {}
        for name, gesture in self.gestures:
            for button in gesture.buttons & self.down.keys() if gesture.kind == "charge" else ():
                stage = _stage(gesture, self._clock + ahead - self.down[button].start)
                stages[name] = max(stage, stages.get(name, 0))
        return stages

    def elapse(self, seconds: float, in_hit_stop: bool) -> None:
        self._clock += seconds
        self._sequence_clock += 0.0 if in_hit_stop else seconds

    def next_hold(self) -> float:
        return min((due for due, _, _ in self._pending_holds()), default=math.inf) - self._clock

    def finished_holds(self) -> list[Request]:
        by_button: dict[str, list[_Match]] = {}
        for due, button, match in self._pending_holds():
            if reached(self._clock, due):
                self.down[button].holds_done.add(match.gesture.numbers[0])
                by_button.setdefault(button, []).append(match)
        return [winner for matches in by_button.values() for winner in self._best(matches)]

    def next_chord_timeout(self) -> float:
        return min((waiting.until for waiting in self._waiting), default=math.inf) - self._clock

    def timed_out_chords(self) -> list[Request]:
        over = [waiting for waiting in self._waiting if reached(self._clock, waiting.until)]
        self._waiting = [waiting for waiting in self._waiting if not reached(self._clock, waiting.until)]
        return [winner for waiting in over for matches in waiting.alone for winner in self._best(matches)]

    def _is_kept_up(self, gesture: Gesture) -> bool:
        direction = gesture.steps[-1].direction
        if gesture.kind == "stick":
            return self.direction == direction if direction else self.direction != NEUTRAL
        if gesture.kind == "trigger":
            return all(
                self.triggers.get(name, name in self.down) > gesture.numbers[0] for name in gesture.buttons
            )
        if direction:
            return facing(direction, self.mirrored) == self.direction
        return gesture.buttons <= self.down.keys() and not gesture.steps[-1].released

    def _pending_holds(self) -> list[tuple[float, str, _Match]]:
        return [
            (press.start + gesture.numbers[0], button, _Match(gesture, Request(name)))
            for button, press in self.down.items()
            for name, gesture in self.gestures
            if gesture.kind == "hold" and button in gesture.buttons
            if not press.spent and gesture.numbers[0] not in press.holds_done
        ]

    def _completes(self, name: str, gesture: Gesture, entry: Entry) -> bool:
        if gesture.kind == "chord":
            return gesture.buttons <= self.down.keys()
        if gesture.kind == "trigger":  # a key stands in for a trigger pulled all the way
            return entry.button not in self.triggers
        if gesture.kind != "sequence" or gesture.steps[-1].released:
            return False
        if gesture.is_precise_chord:
            recent = {w.button for w in self._waiting if reached(w.start + gesture.numbers[0], self._clock)}
            if not gesture.buttons <= recent | {entry.button}:
                return False
        return self._follows(name, gesture, entry)

    def _follows(self, name: str, gesture: Gesture, entry: Entry) -> bool:
        steps = gesture.steps
        if len(steps) == 1:
            return True
        self._note_charges()
        used = max(self._used_up_to.get(name, 0), self._last_sequence if steps[-1].released else 0)
        fresh = [earlier for earlier in self.history if earlier.serial > used]
        if len(steps) == 2 and steps[1].buttons and self._heading not in fresh:
            # A direction that is still held serves any number of presses, but its charge is spent.
            fresh.insert(0, replace(self._heading, charges={}))
        return found_before(gesture, entry, fresh, self.settings, self.mirrored)

    def _note_charges(self) -> None:
        self._heading.charges = {way: self._clock - start for way, start in self._charge_starts.items()}

    def _record(self, time: float, button: str = "", direction: int = 0) -> Entry:
        self._serial += 1
        self.history.append(Entry(self._serial, time, self._sequence_clock, button, direction))
        return self.history[-1]

    def _order(self, match: _Match) -> tuple[bool, int, tuple[float, ...], bool, int, bool]:
        """A sort key: the highest wins. The last part makes 6236X a 623X, not a 236X."""
        rank, gesture = self._rank(match.request.command), match.gesture
        return (
            rank.usable,
            rank.priority,
            gesture.length,
            rank.continues_combo,
            rank.conditions,
            gesture.doubles_back,
        )

    def _best(self, matches: list[_Match]) -> list[Request]:
        if not matches:
            return []
        gesture, winner = max(matches, key=self._order)
        self._used_up_to[winner.command], self._given_by[winner.command] = self._serial, gesture
        if len(gesture.steps) > 1:
            self._last_sequence = self._serial
        return [winner]


def _stage(gesture: Gesture, held: float) -> int:
    return sum(reached(held, time) for time in gesture.numbers)
