"""Writes docs/moveset-reference.md from the declarations: `python tools/write_moveset_reference.py`."""

import json
import typing
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.fighters import Stats
from gunfeel.core.control.gestures import InputSettings
from gunfeel.core.control.hits import AttackType, Buff, CameraMotion, Hit, HitStop
from gunfeel.core.control.log import DROP_REASONS
from gunfeel.core.control.moveset import Command, Move, Moveset, Overlap
from gunfeel.core.control.moveset_yaml import without_defaults
from gunfeel.core.control.problems import RULES
from gunfeel.core.control.take import Input, Take
from gunfeel.core.control.timeline import Mark, Timeline
from gunfeel.core.data.params import REQUIRED, Param, is_group, params_of
from gunfeel.core.files import write_files

PAGE = Path(__file__).resolve().parent.parent / "docs" / "moveset-reference.md"

INTRODUCTION = """# Moveset reference

Every key of a [moveset](movesets.md), of an [event](events.md) and of a take for `gunfeel play`.
`python tools/write_moveset_reference.py` writes this page from the declarations."""

MOVESET = {
    "Top level": Moveset,
    "`input`": InputSettings,
    "`overlap`": Overlap,
    "A command": Command,
    "A move": Move,
    "A clip": Timeline,
    "A mark": Mark,
    "A hit": Hit,
    "A hit's `hit_stop`": HitStop,
    "A hit's `camera`": CameraMotion,
    "A hit's buff": Buff,
    "An attack type": AttackType,
}
TAKE = {"The whole take": Take, "A line of `input`": Input, "`player`, and each target": Stats}


def reference() -> str:
    parts = [INTRODUCTION]
    for title, groups in (("Moveset", MOVESET), ("Take", TAKE)):
        parts.append(f"## {title}")
        for heading, group in groups.items():
            parts += [f"### {heading}", _keys(params_of(group).values())]
    parts += [
        "## Event types",
        "Every event has `type` and `frame`. A span also has `end`, a frame, or `duration`, in seconds.",
    ]
    for name, declared in built_in_types().items():
        parts += [f"### `{name}`", f"{declared.kind.title()}. {declared.help}."]
        parts += [_keys(p.declared(key) for key, p in declared.params.items())] if declared.params else []
    parts += [
        "## Checks",
        _table(("rule", "found when"), ((f"`{rule}`", text) for rule, text in RULES.items())),
    ]
    reasons = ((f"`{reason}`", text) for reason, text in DROP_REASONS.items())
    return "\n\n".join([*parts, "## Why an input is dropped", _table(("reason", "meaning"), reasons)]) + "\n"


def _keys(params: Iterable[Param]) -> str:
    rows = ((f"`{p.name}`", _default(p.default), p.unit, _meaning(p)) for p in params)
    return _table(("key", "default", "unit", "meaning"), rows)


def _default(value: Any) -> str:
    if value is REQUIRED:
        return "required"
    is_blank = value in (None, "", (), [], {}) or is_group(type(value))
    return "" if is_blank else "`" + json.dumps(without_defaults(value)).replace('"', "") + "`"


def _meaning(declared: Param) -> str:
    text = declared.help[0].upper() + declared.help[1:]
    choices = typing.get_args(declared.type) if typing.get_origin(declared.type) is typing.Literal else ()
    is_listed = all(choice in text for choice in choices)
    return text if is_listed else f"{text} ({', '.join(f'`{choice}`' for choice in choices)})"


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ("---",) * len(head), *rows))


if __name__ == "__main__":
    write_files({PAGE: reference().encode()})
