"""The notation for what a player does: `X`, `hold Y`, `A+B`, `236X`, `[2]8K`, `]X[`, `360X`, `X | Y`."""

import functools
import re
import unicodedata
from dataclasses import dataclass, replace

from ..data.params import param
from ..data.ready import ready
from ..data.units import parse_number
from ..errors import suggest

MAX_STEPS = 16
MAX_ALTERNATIVES = 8
STICK_DIRECTIONS = {"forward": 8, "back": 2, "left": 4, "right": 6}
WITH_DIAGONALS = {2: (1, 2, 3), 4: (1, 4, 7), 6: (3, 6, 9), 8: (7, 8, 9)}

_CIRCLES = ((2, 4, 8, 6), (2, 6, 8, 4))
_WORDS = ("press", "tap", "hold", "charge", "trigger", "stick", "chord", "precise", "drag", "double")
_BUTTON = r"[^\W\d]\w*"
_DIRECTIONS = dict(zip("123456789↙↓↘←→↖↑↗⬇⬅➡⬆", map(int, "123456789123467892468"), strict=True))
_DIRECTION = f"[{''.join(_DIRECTIONS)}]"
_STEP = re.compile(
    rf"[\s,]*(?:(?P<circle>360|720)°?|\[(?P<charged>{_DIRECTION})\]|(?P<direction>{_DIRECTION})"
    rf"|\+?\s*(?:\]\s*(?P<released>{_BUTTON})\s*\[|(?P<pressed>{_BUTTON}(?:\+{_BUTTON})*)))[\s,]*"
)
_NUMBER = re.compile(r"[\d.]+(?:,\d+)?\s*[a-z%]*|[^\s,]+")
_EXAMPLES = "Write a gesture such as X, hold Y, A+B, 236X, ]X[ or stick forward, or several as X | Y."


@dataclass(frozen=True)
class InputSettings:
    NOT_READY = ("tap_time", "hold_time", "chord_time")

    tap_time: float = param(
        0.2, "A button that comes up within this time was tapped", "s", 0, 60, label="Longest Tap"
    )
    hold_time: float = param(
        0.3, "A button that is down this long is held, or charged", "s", 0, 60, label="Shortest Hold"
    )
    chord_time: float = param(
        0.05, "The longest gap between the presses of a precise chord", "s", 0, 60, label="Chord Window"
    )
    sequence_time: float = param(
        0.25, "The longest gap between two steps of a sequence", "s", 0, 60, label="Sequence Gap"
    )
    charge_time: float = param(0.5, "How long a direction in brackets, as in [2]8K, is held", "s", 0, 60)
    trigger_threshold: float = param(
        0.5, "A trigger above this value counts as a button", "", 0, 1, label="Trigger Press Point"
    )
    dead_zone: float = param(
        0.25, "The stick counts as centred up to this tilt", "", 0, 1, label="Stick Dead Zone"
    )
    snap_angle: float = param(
        22.5, "The stick snaps to an axis within this angle of it", "°", 0, 45, label="Stick Snap Angle"
    )
    drag_distance: float = param(8.0, "How far the pointer moves before a click is a drag", "px", 0, 1e4)


@dataclass(frozen=True)
class Step:
    """A direction, a button, the buttons of a precise chord, or a circle."""

    NOT_READY = ("circles",)

    direction: int = 0
    charged: bool = False
    buttons: frozenset[str] = frozenset()
    released: bool = False  # the button comes up
    circles: int = 0


@dataclass(frozen=True)
class Gesture:
    """Parsed input notation. Presses, releases, precise chords and sequences are of the kind `sequence`."""

    kind: str
    steps: tuple[Step, ...]
    numbers: tuple[float, ...] = ()  # its own times, or a trigger's threshold
    within: float = 0.0  # the time for the whole of a sequence, unless 0

    @ready
    def buttons(self) -> frozenset[str]:
        """The buttons that complete it."""
        return self.steps[-1].buttons

    @ready
    def is_precise_chord(self) -> bool:
        return self.kind == "sequence" and len(self.buttons) > 1

    @ready
    def doubles_back(self) -> bool:
        """Whether it is a motion such as 623, which turns back to end beside the direction it began with."""
        first, *rest = (step.direction for step in self.steps)
        rest = [direction for direction in rest if direction]
        ends_beside = len(rest) > 1 and rest[-1] in WITH_DIAGONALS.get(first, ())
        return ends_beside and first not in rest and not self.steps[0].charged

    @ready
    def length(self) -> tuple[float, ...]:
        """A sort key for gestures that one input completes: the longer wins."""
        inputs = sum(len(s.buttons) + bool(s.direction) + s.charged + 8 * s.circles for s in self.steps)
        return (inputs + (self.kind == "drag"), int(self.is_precise_chord), *self.numbers[:1])

    @ready
    def spelled_out(self) -> tuple[tuple[Step, ...], ...]:
        """The steps with its circle, if it has one, as the four straight directions: from each, both ways."""
        circles = self.steps[0].circles
        return tuple(
            (*(Step(way[(start + index) % 4]) for index in range(4 * circles)), *self.steps[1:])
            for way in (_CIRCLES if circles else ())
            for start in range(4)
        )

    def resolved(self, settings: InputSettings) -> "Gesture":
        """The gesture with the times that it leaves to the settings filled in."""
        defaults = {"tap": settings.tap_time, "hold": settings.hold_time, "charge": settings.hold_time}
        defaults["trigger"] = settings.trigger_threshold
        default = settings.chord_time if self.is_precise_chord else defaults.get(self.kind)
        return self if self.numbers or default is None else replace(self, numbers=(default,))


def button_name(text: str) -> str:
    """A button's name in the form that is compared, whatever its letter case or width."""
    return unicodedata.normalize("NFKC", text).strip().upper()


@functools.lru_cache(maxsize=1024)
def parse_alternatives(text: str) -> tuple[Gesture, ...]:
    """Parses a command's input: one gesture, or several as `X | 236Y`. Raises ValueError as below."""
    parts = re.split("[|｜]", text, maxsplit=MAX_ALTERNATIVES)
    if len(parts) > MAX_ALTERNATIVES:
        raise ValueError(f"the input {text[:40]!r} has over {MAX_ALTERNATIVES} alternatives. Use fewer.")
    if len(parts) > 1 and not all(part.strip() for part in parts):
        raise ValueError(f"the input {text[:40]!r} has an empty alternative. Write them as in X | 236Y.")
    gestures = tuple(parse_gesture(part.strip()) for part in parts)
    if len(set(gestures)) < len(gestures):
        raise ValueError(
            f"the input {text[:40]!r} has one alternative twice. Keep one, or write a sequence as 'X, X, Y'."
        )
    return gestures


@functools.lru_cache(maxsize=1024)
def parse_gesture(text: str) -> Gesture:
    """Parses notation such as `236X`. Raises ValueError with the cause and the mend."""
    try:
        if len(text) > 200:
            raise ValueError("it is over 200 characters long. Shorten it.")
        cleaned = unicodedata.normalize("NFKC", text).lower().replace("\ufe0f", "")  # it follows emoji arrows
        return _parse(re.sub(r"\s*\+\s*", "+", re.sub(r"^\s*double[-_]", "double ", cleaned)).split())
    except ValueError as error:
        raise ValueError(f"the input {text[:40]!r} is not a gesture: {error}") from error


def _parse(words: list[str]) -> Gesture:
    if not words:
        raise ValueError(f"it is empty. {_EXAMPLES}")
    kind, rest = words[0], words[1:]
    if "within" in rest[:-1]:
        raise ValueError("'within' is a key of the command. Write it as in {input: 236236X, within: 0.6}.")
    if kind not in _WORDS:
        if rest and kind.isalpha() and (hint := suggest(kind, _WORDS)).startswith("Did") and len(kind) > 2:
            raise ValueError(f"'{kind}' is unknown. {hint} If it is a button, put a comma after it.")
        return _sequence(" ".join(words))
    if kind == "stick":
        return _stick(" ".join(rest))
    if len(rest) > 1 and (kind, rest[0]) in (("double", "tap"), ("precise", "chord")):
        rest = rest[1:]
    if not rest:
        raise ValueError(f"it names no button. Write one after it, as in '{kind} X'.")
    steps, numbers = _sequence(rest[0]).steps, _NUMBER.findall(" ".join(rest[1:]))
    is_chord = kind in ("chord", "precise")
    if steps[0].released:
        raise ValueError(f"'{kind}' does not go with a release. Write the release alone, as in ]X[.")
    if kind == "double" and len(steps) == 1 and len(steps[0].buttons) < 2 and not numbers:
        return _sequence(f"{rest[0]} {rest[0]}")
    if len(steps) != 1 or not steps[0].buttons or is_chord != (len(steps[0].buttons) > 1):
        wanted = "buttons joined by a plus, as in A+B" if is_chord else "one button, as in X"
        raise ValueError(f"'{kind}' takes {wanted}.")
    most = {"tap": 1, "hold": 1, "trigger": 1, "precise": 1, "charge": MAX_STEPS}.get(kind, 0)
    if len(numbers) > most:
        raise ValueError(f"there is too much after the button. Remove '{numbers[most]}'.")
    values = tuple(parse_number(number, "" if kind == "trigger" else "s") for number in numbers)
    if any(later <= earlier for earlier, later in zip((0.0, *values), values, strict=False)):
        raise ValueError("its numbers must be above 0 and rise. Write them as in 'charge Y 0.4 0.8'.")
    if kind == "trigger" and values and values[0] >= 1:
        raise ValueError("a trigger never passes 1. Write a threshold between 0 and 1.")
    return Gesture("sequence" if kind in ("press", "precise") else kind, steps, values)


def _stick(word: str) -> Gesture:
    if word and word not in STICK_DIRECTIONS:
        raise ValueError(f"'{word[:40]}' is no direction. {suggest(word, STICK_DIRECTIONS)}")
    return Gesture("stick", (Step(STICK_DIRECTIONS.get(word, 0)),))


def _sequence(text: str) -> Gesture:
    steps, start = [], 0
    while start < len(text):
        match = _STEP.match(text, start)
        if not match:
            raise ValueError(f"{text[start : start + 20]!r} is no button, arrow or 1 to 9. {_EXAMPLES}")
        buttons = match["pressed"] or match["released"]
        names = [button_name(name) for name in buttons.split("+")] if buttons else []
        if len(set(names)) < len(names):
            raise ValueError("a chord names one button twice. Join different buttons.")
        direction = _DIRECTIONS.get(match["charged"] or match["direction"], 0)
        is_charged, is_release = bool(match["charged"]), bool(match["released"])
        circles = int(match["circle"] or 0) // 360
        steps.append(Step(direction, is_charged, frozenset(names), is_release, circles))
        start = match.end()
    if len(steps) > MAX_STEPS:
        raise ValueError(f"it has over {MAX_STEPS} steps. Use fewer.")
    if any(len(step.buttons) > 1 for step in steps[:-1]):
        raise ValueError("a chord can only be the last step. Write it as in 236A+B.")
    if any(step.circles for step in steps[1:]) or (steps[0].circles and not steps[-1].buttons):
        raise ValueError("a circle comes first, and a button last. Write it as in 360X.")
    if steps[-1].charged:
        raise ValueError("it ends on a held direction. Add what follows, as in [2]8K.")
    return Gesture("sequence", tuple(steps))
