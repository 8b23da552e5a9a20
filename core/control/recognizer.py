"""The input stage: buttons, triggers, the stick and the pointer become commands."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .clock import reached
from .gestures import Gesture, InputSettings
from .sequences import NEUTRAL, Entry, charged_by, facing, found_before, snap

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
    length: tuple[float, ...]
    continues_combo: bool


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
    alone: list[list[Request]]


class Recognizer:
    def __init__(
        self, gestures: Mapping[str, Gesture], settings: InputSettings, rank: Callable[[str], Rank]
    ) -> None:
        """Takes resolved gestures. `rank` orders the commands that one input completes: the highest wins."""
        self.gestures = dict(sorted(gestures.items()))
        self.settings = settings
        self.history: deque[Entry] = deque(maxlen=HISTORY)
        self.stick = (0.0, 0.0)
        self.direction = NEUTRAL
        self.triggers: dict[str, float] = {}
        self.pointer = (0.0, 0.0)
        self.mirrored = False
        self.down: dict[str, _Press] = {}
        self.buttons = {b for gesture in gestures.values() for step in gesture.steps for b in step.buttons}
        self._rank = rank
        self._clock = 0.0  # stops in a pause
        self._sequence_clock = 0.0  # stops in hit-stop too
        self._serial = 0
        self._heading = Entry(0, 0.0, 0.0, direction=NEUTRAL)
        self._charge_starts: dict[int, float] = {}
        self._used_up_to: dict[str, int] = {}  # so that one motion makes one command
        self._waiting: list[_Waiting] = []

    def press(self, button: str, time: float, also: tuple[Request, ...] = ()) -> list[Request]:
        if button in self.down:  # a keyboard's auto-repeat
            return self._best(list(also))
        self.down[button] = _Press(self._clock, self.pointer)
        entry = self._record(time, button=button)
        matches = [
            Request(name)
            for name, gesture in self.gestures.items()
            if button in gesture.buttons and self._completes(name, gesture, entry)
        ] + list(also)
        winner = max(matches, key=lambda request: self._rank(request.command), default=None)
        chord = self.gestures[winner.command].buttons if winner else frozenset()
        if winner and len(chord) > 1 and self._rank(winner.command).usable:
            self._waiting = [waiting for waiting in self._waiting if waiting.button not in chord]
            for name in chord & self.down.keys():
                self.down[name].spent = True
            return self._best(matches)
        waits = [
            gesture.numbers[0]
            for name, gesture in self.gestures.items()
            if gesture.is_precise_chord and button in gesture.buttons and self._rank(name).usable
        ]
        if not waits:
            return self._best(matches)
        self._waiting.append(_Waiting(button, self._clock, self._clock + max(waits), [matches]))
        return []

    def release(self, button: str) -> list[Request]:
        press = self.down.pop(button, None)
        if press is None or press.spent:
            return []
        held, matches = self._clock - press.start, []
        for name, gesture in self.gestures.items():
            if button not in gesture.buttons:
                continue
            if gesture.kind == "tap" and reached(gesture.numbers[0], held):
                matches.append(Request(name))
            elif gesture.kind == "charge" and (stage := _stage(gesture, held)):
                matches.append(Request(name, stage))
            elif gesture.kind == "drag" and press.dragged:
                moved = tuple(now - then for now, then in zip(self.pointer, press.pointer, strict=True))
                matches.append(Request(name, value=moved))
        for waiting in reversed(self._waiting):
            if waiting.button == button:
                waiting.alone.append(matches)
                return []
        return self._best(matches)

    def pull(self, trigger: str, value: float, time: float) -> list[Request]:
        before, self.triggers[trigger] = self.triggers.get(trigger, 0.0), value
        crossed = [
            Request(name, value=(value,))
            for name, gesture in self.gestures.items()
            if gesture.kind == "trigger"
            and trigger in gesture.buttons
            and before <= gesture.numbers[0] < value
        ]
        if value > self.settings.trigger_threshold:
            return self.press(trigger, time, tuple(crossed))
        return self.release(trigger) + self._best(crossed)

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
        for name, gesture in self.gestures.items():
            wanted = gesture.steps[-1].direction
            if gesture.kind == "stick":
                if self.is_held(name) and (wanted or before == NEUTRAL):
                    matches.append(Request(name, value=self.stick))
            elif facing(wanted, self.mirrored) == self.direction and self._follows(name, self._heading):
                matches.append(Request(name))
        return self._best(matches)

    def point(self, pointer: tuple[float, float]) -> None:
        self.pointer = pointer
        for press in self.down.values():
            press.dragged |= math.dist(pointer, press.pointer) > self.settings.drag_distance

    def is_held(self, command: str) -> bool:
        """Whether the input that completed a command is still kept up."""
        gesture = self.gestures[command]
        direction = gesture.steps[-1].direction
        if gesture.kind == "stick":
            return self.direction == direction if direction else self.direction != NEUTRAL
        if gesture.kind == "trigger":
            return all(
                self.triggers.get(name, name in self.down) > gesture.numbers[0] for name in gesture.buttons
            )
        if direction:
            return facing(direction, self.mirrored) == self.direction
        return gesture.buttons <= self.down.keys()

    def charge_stages(self, ahead: float = 0.0) -> dict[str, int]:
        """The stage that each charge under way has reached, `ahead` seconds from the last update."""
        return {
            name: _stage(gesture, self._clock + ahead - self.down[button].start)
            for name, gesture in self.gestures.items()
            for button in gesture.buttons & self.down.keys()
            if gesture.kind == "charge"
        }

    def elapse(self, seconds: float, in_hit_stop: bool) -> None:
        self._clock += seconds
        self._sequence_clock += 0.0 if in_hit_stop else seconds

    def next_hold(self) -> float:
        return min((due for due, _, _ in self._pending_holds()), default=math.inf) - self._clock

    def finished_holds(self) -> list[Request]:
        by_button: dict[str, list[Request]] = {}
        for due, button, name in self._pending_holds():
            if reached(self._clock, due):
                self.down[button].holds_done.add(self.gestures[name].numbers[0])
                by_button.setdefault(button, []).append(Request(name))
        return [winner for matches in by_button.values() for winner in self._best(matches)]

    def next_chord_timeout(self) -> float:
        return min((waiting.until for waiting in self._waiting), default=math.inf) - self._clock

    def timed_out_chords(self) -> list[Request]:
        over = [waiting for waiting in self._waiting if reached(self._clock, waiting.until)]
        self._waiting = [waiting for waiting in self._waiting if not reached(self._clock, waiting.until)]
        return [winner for waiting in over for matches in waiting.alone for winner in self._best(matches)]

    def _pending_holds(self) -> list[tuple[float, str, str]]:
        return [
            (press.start + gesture.numbers[0], button, name)
            for button, press in self.down.items()
            for name, gesture in self.gestures.items()
            if gesture.kind == "hold" and button in gesture.buttons
            if not press.spent and gesture.numbers[0] not in press.holds_done
        ]

    def _completes(self, name: str, gesture: Gesture, entry: Entry) -> bool:
        if gesture.kind == "chord":
            return gesture.buttons <= self.down.keys()
        if gesture.kind == "trigger":  # a key stands in for a trigger pulled all the way
            return entry.button not in self.triggers
        if gesture.kind != "sequence":
            return False
        if gesture.is_precise_chord:
            recent = {w.button for w in self._waiting if reached(w.start + gesture.numbers[0], self._clock)}
            if not gesture.buttons <= recent | {entry.button}:
                return False
        return self._follows(name, entry)

    def _follows(self, name: str, entry: Entry) -> bool:
        steps = self.gestures[name].steps
        if len(steps) == 1:
            return True
        self._note_charges()
        used = self._used_up_to.get(name, 0)
        fresh = [earlier for earlier in self.history if earlier.serial > used]
        if len(steps) == 2 and steps[1].buttons and self._heading not in fresh:
            # A direction that is still held serves any number of presses, but its charge is spent.
            fresh.insert(0, replace(self._heading, charges={}))
        return found_before(steps, entry, fresh, self.settings, self.mirrored)

    def _note_charges(self) -> None:
        self._heading.charges = {way: self._clock - start for way, start in self._charge_starts.items()}

    def _record(self, time: float, button: str = "", direction: int = 0) -> Entry:
        self._serial += 1
        self.history.append(Entry(self._serial, time, self._sequence_clock, button, direction))
        return self.history[-1]

    def _best(self, matches: list[Request]) -> list[Request]:
        if not matches:
            return []
        winner = max(matches, key=lambda request: self._rank(request.command))
        self._used_up_to[winner.command] = self._serial
        return [winner]


def _stage(gesture: Gesture, held: float) -> int:
    return sum(reached(held, time) for time in gesture.numbers)
