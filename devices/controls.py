"""From keys, the mouse and pads to one intent a tick."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ..core.data.params import param
from ..core.preview.intent import Intent
from .mapping import Bindings, InputMap, label

# A trigger lets go lower than it catches, so that a finger resting on the edge does not chatter.
_CATCH, _LET_GO = 0.35, 0.25
_TRIGGERS = ("pad_lt", "pad_rt")

Pair = tuple[float, float]


@dataclass(frozen=True)
class Handling:
    mouse_speed: float = param(0.1, "How far the view turns for each pixel of the mouse", "°", 0.001, 2)
    stick_speed: float = param(180.0, "How fast a stick at full tilt turns the view", "°/s", 1, 2000)
    dead_zone: float = param(
        0.15, "A stick counts as centred up to this tilt", "", 0, 0.9, label="Stick Dead Zone"
    )
    response: float = param(
        2.0,
        "The look stick's curve, as a power of its tilt: 1 is linear, more is finer near the centre",
        "",
        0.3,
        5,
        label="Stick Response",
    )
    invert_y: bool = param(False, "Push forward to look down")
    rumble: float = param(1.0, "How hard the pad shakes on a shot or a hit; 0 keeps it still", "×", 0, 2)
    bluetooth_rumble: bool = param(
        False,
        "Let a PlayStation pad rumble over Bluetooth, from the next Play. "
        "Programs that use DirectInput then misread the pad until it is switched off and on",
    )


class Controls:
    def __init__(self, mapping: InputMap, bindings: Bindings) -> None:
        self.mapping, self.bindings = mapping, bindings
        self.on_pad = False  # whether a pad was used more lately than the keyboard
        self._actions: dict[str, list[str]] = defaultdict(list)
        for action, controls in bindings.items():
            for control in controls:
                self._actions[control].append(action)
        self._chords: dict[str, list[str]] = defaultdict(list)  # by their second control
        for chord in (control for control in self._actions if "+" in control):
            self._chords[chord.split("+")[1]].append(chord)
        self._down: set[str] = set()
        self._held: set[str] = set()
        self._sticks: dict[str, float] = defaultdict(float)
        self._changes: list[tuple[str, bool]] = []
        self._triggers: dict[str, float] = {}
        self._pointer = self._pointer_before = (0.0, 0.0)

    def uses(self, control: str) -> bool:
        return any(control in bound.split("+") for bound in self._actions)

    def label(self, action: str) -> str:
        """The action's first control on the device that is in use."""
        found = [c for c in self.bindings.get(action, ()) if c.startswith("pad_") == self.on_pad]
        return next(map(label, found or self.bindings.get(action, ())), "")

    def key(self, name: str, is_down: bool) -> None:
        self.on_pad &= not is_down
        self._set(name, is_down)
        if name.startswith("wheel"):  # it never comes up
            self._set(name, False)

    def mouse(self, right: float, up: float) -> None:
        self._pointer = (self._pointer[0] + right, self._pointer[1] + up)

    def pad(self, name: str, value: float) -> None:
        self.on_pad |= abs(value) > 0.5
        if not name.startswith("pad_"):
            self._sticks[name] = value
            return
        self._set(name, value > (_LET_GO if name in self._down else _CATCH))
        if name in _TRIGGERS:
            self._triggers |= dict.fromkeys(self._actions.get(name, ()), value)

    def release_keys(self) -> None:
        """Lets go of every key, for when the window loses the keyboard and would miss the releases."""
        for name in [name for name in self._down if not name.startswith("pad_")]:
            self._set(name, False)

    def intent(self, seconds: float, handling: Handling) -> Intent:
        """What the player asked for since the last call, which was `seconds` ago."""
        held, pointer, before = self._held, self._pointer, self._pointer_before
        keys = _within_circle((("right" in held) - ("left" in held), ("forward" in held) - ("back" in held)))
        tilt = keys if any(keys) else self._stick(self.mapping.move_stick)
        look = shaped(self._stick(self.mapping.look_stick), handling.dead_zone, handling.response)
        right, up = (
            look[axis] * handling.stick_speed * seconds
            + (pointer[axis] - before[axis]) * handling.mouse_speed
            for axis in (0, 1)
        )
        turn, move = (right, -up if handling.invert_y else up), shaped(tilt, handling.dead_zone)
        intent = Intent(tuple(self._changes), frozenset(held), move, tilt, turn, self._triggers, pointer)
        self._changes, self._triggers, self._pointer_before = [], {}, pointer
        return intent

    def _stick(self, side: str) -> Pair:
        return _within_circle((self._sticks[f"{side}_x"], self._sticks[f"{side}_y"]))

    def _set(self, control: str, is_down: bool) -> None:
        for chord in self._chords.get(control, ()):
            # It stays a chord until it comes up, even if the first control is let go before.
            if chord in self._down or (
                is_down and control not in self._down and chord.split("+")[0] in self._down
            ):
                control = chord
                break
        (self._down.add if is_down else self._down.discard)(control)
        for action in self._actions.get(control, ()):
            is_held = not self._down.isdisjoint(self.bindings[action])
            if is_held != (action in self._held):
                self._held ^= {action}
                self._changes.append((action, is_held))


def shaped(stick: Pair, dead_zone: float, power: float = 1.0) -> Pair:
    """A stick after its round dead zone, from whose edge the tilt rises from 0 to 1."""
    tilt = math.hypot(*stick)
    if tilt <= dead_zone:
        return 0.0, 0.0
    scale = math.pow((min(tilt, 1.0) - dead_zone) / (1 - dead_zone), power) / tilt
    return stick[0] * scale, stick[1] * scale


def _within_circle(stick: Pair) -> Pair:
    size = max(math.hypot(*stick), 1.0)
    return stick[0] / size, stick[1] / size
