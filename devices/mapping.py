"""Which keys and pad controls do what. presets/input.yaml is the default, and a user's file lies over it."""

import string
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..core.control.gestures import button_name
from ..core.data.document import read_document
from ..core.data.formats import without_format
from ..core.data.node import Node, keyword
from ..core.data.params import param, read
from ..core.errors import suggest
from .gamepad import BUTTONS

DEFAULT_MAP = Path(__file__).parents[1] / "presets" / "input.yaml"

Bindings = dict[str, tuple[str, ...]]  # the controls of each action

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_KEYS: tuple[str, ...] = (
    *string.ascii_lowercase,
    *_DIGITS,
    *(f"f{number}" for number in range(1, 13)),
    *(f"numpad_{key}" for key in (*range(10), "period", "slash", "asterix", "minus", "plus", "enter")),
    *(f"{side}_{key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt", "bracket", "arrow")),
    *(
        f"{button}mouse"
        for button in ("left", "middle", "right", "button4", "button5", "wheelup", "wheeldown")
    ),
    *("up_arrow", "down_arrow", "space", "tab", "ret", "back_space", "del", "insert", "home", "end"),
    *("page_up", "page_down", "comma", "period", "semi_colon", "quote", "accent_grave", "minus", "equal"),
    *("slash", "back_slash"),
)
_CONTROLS = (*_KEYS, *BUTTONS, "pad_lt", "pad_rt")
# People write left_mouse, Backspace and 1.
_SPELLINGS = {name.replace("_", ""): name for name in _CONTROLS} | {"enter": "ret", "delete": "del"}
_SPELLINGS |= {str(number): name for number, name in enumerate(_DIGITS)}
_LABELS = {
    "leftmouse": "LMB",
    "rightmouse": "RMB",
    "middlemouse": "MMB",
    "left_shift": "Shift",
    "period": ".",
}
_LABELS |= {"back_space": "Backspace", "ret": "Enter"} | {name: str(n) for n, name in enumerate(_DIGITS)}
_LABELS |= {"pad_up": "D-pad ↑", "pad_down": "D-pad ↓", "pad_left": "D-pad ←", "pad_right": "D-pad →"}
_LATER_ACTIONS = ("sprint", "inspect", "holster", "fire_mode", "play_clip")  # older files do not know them
_SECTIONS = ("common", "shooter", "combo", "buttons")


@dataclass(frozen=True)
class InputMap:
    move_stick: Literal["left", "right"] = param("left", "The stick that walks")
    look_stick: Literal["left", "right"] = param("right", "The stick that looks")
    common: Bindings = param({}, "The controls of both previews")
    shooter: Bindings = param({}, "The shooter's controls")
    combo: Bindings = param({}, "The combo preview's controls")
    buttons: Bindings = param({}, "The controls for each button that a moveset names")

    def for_shooter(self) -> Bindings:
        """The shooter's bindings. A default gives way to a control that a user's file has made common."""
        common = {control for controls in self.common.values() for control in controls}
        own = {
            action: tuple(c for c in controls if c not in common) for action, controls in self.shooter.items()
        }
        return self.shooter | {action: own[action] for action in _LATER_ACTIONS} | self.common

    def for_combo(self, wanted: Iterable[str]) -> Bindings:
        """The combo preview's bindings for a moveset's buttons, whose upper case sets them apart."""
        names = sorted(wanted)
        own = {name: self.buttons[name] for name in names if name in self.buttons}
        taken = {control for controls in own.values() for control in controls}
        spare = (found for name, found in self.buttons.items() if name not in own and not taken & set(found))
        borrowed = {name: next(spare, ()) for name in names if name not in own}
        return own | borrowed | self.combo | self.common


def load_map(path: Path | str = "") -> InputMap:
    default = _laid_over(InputMap(), read_document(DEFAULT_MAP))
    return _laid_over(default, read_document(path)) if path else default


def label(control: str) -> str:
    """A key's or pad control's name as the screen shows it."""
    if "+" in control:
        return " + ".join(map(label, control.split("+")))
    name = control.removeprefix("pad_")
    return _LABELS.get(control) or (name.upper() if len(name) <= 2 else name.replace("_", " ").title())


def _laid_over(base: InputMap, document: Node) -> InputMap:
    fields = without_format(document).fields()
    sections = {
        name: _bindings(name, fields[name], getattr(base, name)) for name in _SECTIONS if name in fields
    }
    rest = {key: node for key, node in fields.items() if key not in sections}
    return replace(read(InputMap, replace(document, value=rest), base), **sections)  # type: ignore[arg-type]


def _bindings(section: str, node: Node, base: Bindings) -> Bindings:
    """Lays a file's bindings over `base`. A control given to an action leaves the one that had it."""
    given: Bindings = {}
    for key, child in node.entries().items():
        action = button_name(key) if section == "buttons" else keyword(key)
        if base and section != "buttons" and action not in base:
            raise child.error(f"unknown action. {suggest(action, base)}")
        items = [child] if isinstance(child.value, str) else child.items() if child.value else []
        given[action] = tuple(map(_control, items))
    taken = {control for controls in given.values() for control in controls}
    return {action: tuple(c for c in controls if c not in taken) for action, controls in base.items()} | given


def _control(node: Node) -> str:
    parts = node.text("a key or a pad control").split("+")
    if len(parts) > 2:
        raise node.error("a chord has two controls. Write one such as pad_left+pad_x.")
    return "+".join(_single_control(keyword(part), node) for part in parts)


def _single_control(word: str, node: Node) -> str:
    if word in ("esc", "escape"):
        raise node.error("Esc always stops the preview. Choose another key.")
    if found := _SPELLINGS.get(word.replace("_", "")):
        return found
    raise node.error(f"'{word[:60]}' is no key or pad control. {suggest(word, _CONTROLS)}")
