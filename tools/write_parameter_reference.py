"""Writes docs/parameters.md from the declarations: `python tools/write_parameter_reference.py`."""

import json
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gunfeel.core.data.params import REQUIRED, Param, is_group, params_of, to_data
from gunfeel.core.feel.layer import LayerParams
from gunfeel.core.feel.profile import Profile
from gunfeel.core.feel.take import Input, Take, WeightSpan
from gunfeel.core.files import write_files
from gunfeel.core.maths.curves import Curve

PAGE = Path(__file__).resolve().parent.parent / "docs" / "parameters.md"

INTRODUCTION = """# Parameters

Every key of a profile and of a take. [Feel](feel.md) explains the files, units and curves. These defaults
apply where neither a profile nor one that it extends gives a value; `gunfeel report rifle -o rifle.html`
lists a preset's.

`python tools/write_parameter_reference.py` writes this page from the declarations in `core/`."""


def reference() -> str:
    shared = params_of(LayerParams)
    parts = [
        INTRODUCTION,
        _section("Every layer", "Each group marked as a layer also has these", _rows(LayerParams)),
    ]
    for name, group in params_of(Profile).items():
        is_layer = issubclass(group.type, LayerParams)
        rows = _rows(group.type, skip=shared if is_layer else {})
        parts.append(_section(name, group.help + ". A layer" * is_layer, rows))
    parts.append(_section("A take", "Timed input", _rows(Take)))
    parts.append(_section("A take's line", "One entry of `input`", _rows(Input)))
    parts.append(_section("A span", "The value of a line's `feel_weight`", _rows(WeightSpan)))
    return "\n\n".join(parts) + "\n"


def _section(heading: str, summary: str, rows: Iterator[str]) -> str:
    head = ["| key | default | values | meaning |", "| --- | --- | --- | --- |"]
    return "\n".join([f"## {heading}", "", f"{summary}.", "", *head, *rows])


def _rows(
    group: Any, skip: dict[str, Param] | None = None, prefix: str = "", base: Any = None
) -> Iterator[str]:
    for name, declared in params_of(group).items():
        default = declared.default if base is None else getattr(base, name)
        if is_group(declared.type):
            yield f"| `{name}` | | a group | {declared.help} |"
            yield from _rows(declared.type, prefix=f"{name}.", base=default)
        elif declared != (skip or {}).get(name):
            values = _values(declared.type, declared)
            yield f"| `{prefix}{name}` | {_default(default)} | {values} | {declared.help} |"


def _default(value: Any) -> str:
    if value is REQUIRED or value is None:
        return "required" if value else ""
    return "`" + json.dumps(to_data(value)).replace('"', "") + "`"


def _values(kind: Any, declared: Param) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return ", ".join(f"`{word}`" for word in arguments)
    if origin is tuple:
        return f"a list: {_values(arguments[0], declared)}".replace("a list: a list", "a list of lists")
    if arguments:  # X | None
        return _values(arguments[0], declared)
    if kind in (int, float):
        return f"{declared.low:g} to {declared.high:g}{declared.suffix}" + ", whole" * (kind is int)
    return {bool: "`true`, `false`", str: "text", Curve: "a curve"}.get(kind, "see below")


if __name__ == "__main__":
    write_files({PAGE: reference().encode()})
