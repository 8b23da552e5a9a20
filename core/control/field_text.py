"""Lists, mappings and curves as one line of text, for a form's text field."""

import math
import types
import typing
from typing import Any

import yaml

from ..data.document import parse_document
from ..data.node import from_data
from ..data.params import Param, read_value, to_data
from ..maths.curves import Curve
from .conditions import Conditions
from .moveset_yaml import without_defaults
from .timeline import Next

_BRACKETS = {tuple: "[]", dict: "{}"}


def as_text(declared: Param, value: Any) -> str:
    """A value as a text field shows it: `a, b` for a list and `a: 1, b: 2` for a mapping."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float):
        return f"{value:g}"
    if declared.type == tuple[Next, ...]:
        value = [each if "when" in each else each["clip"] for each in to_data(value)]
    text = yaml.safe_dump(
        without_defaults(value), default_flow_style=True, allow_unicode=True, width=math.inf, sort_keys=False
    )
    # Where an empty field means that it is not set, an empty list keeps its brackets.
    keeps_brackets = not _brackets(declared) or (not value and _is_optional(declared.type))
    return text.strip() if keeps_brackets else text.strip()[1:-1]


def from_field(declared: Param, typed: Any, source: str) -> Any:
    """Checks what was typed or picked in a field, and returns it as plain data."""
    is_one_word = declared.type is str or typing.get_origin(declared.type) is typing.Literal
    if is_one_word or not isinstance(typed, str):
        return to_data(read_value(declared, from_data(typed, source)))
    text, brackets = typed.replace("，", ",").strip(), _brackets(declared)
    if not text and _is_optional(declared.type):
        return None
    if brackets and not text.startswith(brackets[0]):
        text = text.join(brackets)
    return to_data(read_value(declared, parse_document(text, source)))


def is_list(declared: Param) -> bool:
    return _brackets(declared) == "[]"


def typing_hint(declared: Param) -> str:
    """The sentence for a tooltip that says how to type this kind of value."""
    if declared.type == Curve | None:
        return ". Type a curve's name, or points such as [[0, 0], [1, 1]]"
    if declared.type == tuple[Next, ...]:
        return ". Type a clip, or several as in `land, {clip: fall, when: airborne}`"
    hints = {"[]": ". Put commas between values", "{}": ". Type pairs, as in `name: value, other: value`"}
    return hints.get(_brackets(declared), "")


def _is_optional(kind: Any) -> bool:
    return typing.get_origin(kind) in (types.UnionType, typing.Union)


def _brackets(declared: Param) -> str:
    kind = typing.get_args(declared.type)[0] if _is_optional(declared.type) else declared.type
    return "[]" if kind is Conditions else _BRACKETS.get(typing.get_origin(kind), "")
