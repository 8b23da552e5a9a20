"""Writes the two reference pages from the declarations: `python tools/write_references.py`."""

import json
import typing
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gunfeel.core.control.combat import Guard
from gunfeel.core.control.conditions import Conditions
from gunfeel.core.control.contacts import Contact, Standing
from gunfeel.core.control.event_library import built_in_types
from gunfeel.core.control.fighters import Hurtbox, Stats
from gunfeel.core.control.gestures import InputSettings
from gunfeel.core.control.hits import AttackType, Buff, BuffType, CameraMotion, Hit, HitStop, Spawn
from gunfeel.core.control.log import DROP_REASONS
from gunfeel.core.control.moveset import Command, Move, Moveset, Overlap, Regen
from gunfeel.core.control.moveset_yaml import without_defaults
from gunfeel.core.control.problems import RULES
from gunfeel.core.control.take import Input, Take
from gunfeel.core.control.timeline import Mark, Next, Timeline
from gunfeel.core.data.params import REQUIRED, Param, is_group, params_of
from gunfeel.core.feel import inputs
from gunfeel.core.feel.crosshair import FACTS
from gunfeel.core.feel.layer import LayerParams
from gunfeel.core.feel.params import Profile
from gunfeel.core.files import write_files
from gunfeel.core.maths.curves import Curve

DOCS = Path(__file__).resolve().parent.parent / "docs"

WRITTEN_BY = """This page is generated from the code in `core/`. To change it, edit the declaration there and
run `python tools/write_references.py`."""
PARAMETERS_INTRODUCTION = """Use this page to look up a gun's value: what it means, what its range is, and
what it is called in a file. It lists every key of a [profile](glossary.md#profile), which holds a gun's
numbers, and then every key of a [take](#a-take). [Feel](feel.md) explains those files, their units and their
curves, and [Tuning a gun](tuning.md#what-to-change) suggests what to change first.

Each heading is a group of keys. For example, `rpm` under `fire` is written `fire: {rpm: 750}` in a profile,
and other pages call it `fire.rpm`.

A default applies only if neither your profile nor any profile that it extends gives a value. A preset changes
many of the defaults. To see a preset's own values, run `gunfeel report rifle -o rifle.html` with its name."""
MOVESET_INTRODUCTION = """Use this page to look up a key while you write a character's moveset. To learn how
the parts fit together, read [Movesets](movesets.md) and [Combat](combat.md) first.

The page lists the keys of [a moveset](#moveset), of [a take](#take) and of
[each type of event](#event-types). It ends with [the checks](#checks) that a moveset must pass, and
[the reasons why an input can be dropped](#why-an-input-is-dropped).

In the tables, "a group" is a value that has keys of its own, which a later table lists. "A mapping" is a set
of entries under names that you choose, as in `resources: {stamina: 100}`."""
# What stands under a heading, before its table.
LEADS = {
    "Every layer": """A [layer](feel.md#layers) is one kind of motion, such as sway or recoil. Every layer has
these keys as well as its own.""",
    "A take": "A [take](feel.md#takes) is a file of the player's input, with the time of each change.",
    "A take's line": """Each entry of a take's `input` is one line. It has a time, and the controls that
change at that time.""",
    "A span": """A line's `feel_weight` fades some layers for a while, so that they do not fight a clip such
as a reload. It has these keys.""",
    "Moveset": "These are the keys of a moveset's YAML file. The Moveset panel edits the same values.",
    "Take": """A take is a file of input with times, which [`gunfeel play`](movesets.md#gunfeel-play), the
preview and a bake can replay. It also sets up the player and the targets.""",
    "Event types": """An [event](events.md) says that something happens during a clip. Every event has a
`type` and a `frame`. An instant happens on that one frame. A span lasts, so it also has either an `end`,
which is a frame, or a `duration` in seconds.""",
    "Checks": """The Moveset panel, `gunfeel validate` and every export run these checks. A problem that they
report has one of these names.""",
    "Why an input is dropped": """When a character or a gun ignores an input, the preview, `gunfeel play` and
`gunfeel simulate` give one of these reasons.""",
}
IS_A_LAYER = " This group is a layer, so it also has [the keys of every layer](#every-layer)."
KINDS = {"instant": "This event is an instant.", "span": "This event is a span."}
# What follows a group's table.
NOTES = {
    "crosshair": f"""A state's `when` is one condition, or a list of them that must all hold. A condition
is one of the facts {", ".join(f"`{fact}`" for fact in FACTS)}.
It can also be a comparison such as `speed > 0.5`, where `speed` is 1 at a full walk. Put `not` before a
condition to reverse it. If several states apply, the one with the most conditions wins, and of those the
first."""
}

MOVESET = {
    "Top level": Moveset,
    "`input`": InputSettings,
    "`overlap`": Overlap,
    "A command": Command,
    "A move": Move,
    "A clip": Timeline,
    "A mark": Mark,
    "An entry of a clip's `next`": Next,
    "An entry of `regen`": Regen,
    "An entry of `buffs`": BuffType,
    "An entry of `projectiles`": Spawn,
    "A hit": Hit,
    "A hit's `hit_stop`": HitStop,
    "A hit's `camera`": CameraMotion,
    "A hit's buff": Buff,
    "An attack type": AttackType,
}
TAKE = {
    "The whole take": Take,
    "A line of `input`": Input,
    "`player`, and each target": Stats,
    "A target's hurtbox": Hurtbox,
    "A line's `player`": Standing,
    "A line's `strikes` and `struck_by`": Contact,
    "An opponent's `guard`": Guard,
}


def pages() -> dict[Path, bytes]:
    made = {"parameters.md": _parameters(), "moveset-reference.md": _moveset()}
    return {DOCS / name: ("\n\n".join((*parts, WRITTEN_BY)) + "\n").encode() for name, parts in made.items()}


def _parameters() -> Iterator[str]:
    yield from ("# Parameters", PARAMETERS_INTRODUCTION)
    shared = list(_flat(LayerParams))
    yield from (_heading("Every layer"), _keys(shared))
    for name, group in params_of(Profile).items():
        is_layer = issubclass(group.type, LayerParams)
        own = (declared for declared in _flat(group.type) if not (is_layer and declared in shared))
        yield from (f"## {name}", f"{group.help}." + IS_A_LAYER * is_layer, _keys(own))
        if name in NOTES:
            yield NOTES[name]
    yield from (_heading("A take"), _keys(_flat(inputs.Take)))
    yield from (_heading("A take's line"), _keys(_flat(inputs.Input)))
    yield from (_heading("A span"), _keys(_flat(inputs.WeightSpan)))


def _moveset() -> Iterator[str]:
    yield from ("# Moveset reference", MOVESET_INTRODUCTION)
    for title, groups in (("Moveset", MOVESET), ("Take", TAKE)):
        yield _heading(title)
        for heading, group in groups.items():
            yield from (f"### {heading}", _keys(params_of(group).values()))
    yield _heading("Event types")
    for name, declared in built_in_types().items():
        yield from (f"### `{name}`", f"{declared.help}. {KINDS[declared.kind]}")
        if declared.params:
            yield _keys(p.declared(key) for key, p in declared.params.items())
    yield from (_heading("Checks"), _table(("rule", "what is wrong"), RULES.items()))
    yield from (_heading("Why an input is dropped"), _table(("reason", "meaning"), DROP_REASONS.items()))


def _heading(title: str) -> str:
    return f"## {title}\n\n{LEADS[title]}"


def _flat(group: Any) -> Iterator[Param]:
    """A group's parameters. An inner group is followed by its own, with the defaults that it has here.

    A mapping of groups is followed by those of one entry, which is called NAME.
    """
    for name, declared in params_of(group).items():
        yield declared
        for inner in _flat(declared.type) if is_group(declared.type) else ():
            yield replace(inner, name=f"{name}.{inner.name}", default=getattr(declared.default, inner.name))
        if typing.get_origin(declared.type) is dict and is_group(entry := typing.get_args(declared.type)[1]):
            yield from (replace(inner, name=f"{name}.NAME.{inner.name}") for inner in _flat(entry))


def _keys(params: Iterable[Param]) -> str:
    rows = ((p.name, _default(p.default), _values(p.type, p), p.help[0].upper() + p.help[1:]) for p in params)
    return _table(("key", "default", "values", "meaning"), rows)


def _default(value: Any) -> str:
    if value is REQUIRED:
        return "required"
    is_blank = value in (None, "", (), [], {}, Conditions()) or is_group(type(value))
    return "" if is_blank else "`" + json.dumps(without_defaults(value)).replace('"', "") + "`"


def _values(kind: Any, declared: Param) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return ", ".join(f"`{word}`" for word in arguments)
    if origin in (tuple, dict):
        holder = "a mapping" if origin is dict else "a list"
        return f"{holder}: {_values(arguments[origin is dict], declared)}".replace(": a list", " of lists")
    if arguments:  # X | None
        return " or ".join(_values(arm, declared) for arm in arguments[:-1])
    if kind in (int, float):
        limits = {"from": declared.low, "up to": declared.high}
        span = " ".join(f"{word} {limit:.10g}" for word, limit in limits.items() if limit is not None)
        return (span or "any").replace(" up to", " to") + declared.suffix + ", whole" * (kind is int)
    return {
        bool: "`true`, `false`",
        str: "text",
        Curve: "a curve",
        Conditions: "conditions",
        Any: "anything",
    }.get(kind, "a group")


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    """A Markdown table whose first column is code."""
    body = ((f"`{first}`", *(cell.replace("|", r"\|") for cell in rest)) for first, *rest in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ("---",) * len(head), *body))


if __name__ == "__main__":
    write_files(pages())
