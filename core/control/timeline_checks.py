"""Checks of one clip's marks and events."""

import itertools
import typing
from collections.abc import Collection, Iterator, Mapping

from ..errors import suggest
from ..feel.inputs import LayerName
from .clock import reached
from .event_library import all_event_types
from .moveset import Moveset
from .problems import Problem, unknown
from .timeline import MARKS, Event, Mark, Timeline


def check_marks(clip: str, timeline: Timeline, moveset: Moveset, origin: float) -> Iterator[Problem]:
    scopes: dict[str | None, dict[str, Mark]] = {None: {}}
    for mark in timeline.marks:
        if not reached(mark.frame / timeline.fps, 0.0):
            message = f"{_mark_text(mark, origin)} lies before the clip's start."
            yield Problem(
                "marks-out-of-order", "error", clip, message, f"Move it to frame {origin:g} or later."
            )
        for command in dict.fromkeys(mark.commands or (None,)):
            if command is not None:
                yield from unknown("command", command, moveset.commands, _mark_text(mark, origin), clip)
            if first := scopes.setdefault(command, {}).get(mark.mark):
                message = f"{_mark_text(mark, origin)} repeats the one at frame {origin + first.frame:g}."
                yield Problem(
                    "duplicate-mark", "error", clip, message, "Delete one, or name other commands on it."
                )
            scopes[command][mark.mark] = mark
    moves = [move for moves in moveset.weapons.values() for move in moves]
    for command, named in scopes.items():
        # A general mark may stand anywhere among a command's own if it does not concern that command.
        general = dict(scopes[None])
        is_own = any(move.command == command and move.clip == clip for move in moves)
        ignored = ["early_cancel"] if is_own else ["buffer_guard"]
        if not any(move.command == command and move.after == clip for move in moves):
            ignored += ["latest_exit", "command_reset"]
        marks = {name: mark for name, mark in general.items() if name not in ignored} | named
        for before, after in itertools.pairwise(marks[name] for name in MARKS if name in marks):
            is_swapped = not reached(after.frame / timeline.fps, before.frame / timeline.fps)
            if is_swapped and (before.mark in named or after.mark in named):
                yield _out_of_order(clip, before, after, origin)


def check_events(
    clip: str, timeline: Timeline, moveset: Moveset, names: Mapping[str, Collection[str]], origin: float
) -> Iterator[Problem]:
    """Finds the problems of a clip's events. `names` holds the bones, clips, hits and resources."""
    types = all_event_types(moveset)
    for event in timeline.events:
        text = f"The {event.type} event at frame {origin + event.frame:g}"
        yield from _check_times(clip, timeline, event, text, origin)
        if event.type not in types:
            fix = f"Declare it under event_types. {suggest(event.type, types)}"
            yield Problem("unknown-event-type", "error", clip, f"{text} is of no known type.", fix)
            continue
        if types[event.type].kind == "span" and event.end is None:
            yield Problem("span-reversed", "error", clip, f"{text} is a span without an end.", "Give it one.")
        for layer in event.params.get("layers", ()) if event.type == "feel_weight" else ():
            yield from unknown("layer", layer, typing.get_args(LayerName), text, clip)
        for key, declared in types[event.type].params.items():
            name = event.params.get(key, declared.default)
            is_paid = event.type == "cost" or (event.type == "block" and event.params.get("cost"))
            if declared.type in names and (name or (is_paid and event.type not in moveset.event_types)):
                yield from unknown(declared.type, name, names[declared.type], text, clip)
        if event.type == "projectile":
            for spawned in filter(None, map(event.params.get, ("on_hit", "on_end"))):
                yield from unknown("projectile", spawned, moveset.projectiles, text, clip)
        if event.type == "buff" or (event.type, event.params.get("spawns")) == ("projectile", "buff"):
            yield from check_buff(event.params.get("name", ""), moveset, text, clip)


def check_buff(name: str, moveset: Moveset, user: str, clip: str | None = None) -> Iterator[Problem]:
    """A buff may be the game's own, so only one that looks like a slip is reported."""
    if name not in moveset.buffs and (hint := suggest(name, moveset.buffs)).startswith("Did you mean"):
        yield Problem(
            "unknown-buff", "warning", clip, f"{user} gives '{name}', which is not among the buffs.", hint
        )


def _check_times(clip: str, timeline: Timeline, event: Event, text: str, origin: float) -> Iterator[Problem]:
    last_frame = event.frame if event.end is None else event.end
    start, end = event.frame / timeline.fps, last_frame / timeline.fps
    last = max(start, end) if timeline.length is None else timeline.duration
    extent = f"starts at frame {origin:g}"
    if timeline.length is not None:
        extent = f"runs from frame {origin:g} to {origin + timeline.length:g}"
    if not reached(end, start):
        message = f"{text} ends at frame {origin + last_frame:g}, before it starts."
        yield Problem("span-reversed", "error", clip, message, "Move its end after its start.")
    if not reached(start, 0.0) or not reached(last, start):
        message = f"{text} never fires: the clip {extent}."
        yield Problem("event-outside-clip", "error", clip, message, "Move it into the clip, or delete it.")
    elif not reached(last, end):
        message = f"{text} lasts until frame {origin + last_frame:g}, but the clip {extent} and closes it."
        yield Problem("event-outside-clip", "warning", clip, message, "Move its end into the clip.")


def _out_of_order(clip: str, before: Mark, after: Mark, origin: float) -> Problem:
    message = f"{_mark_text(before, origin)} lies after {_mark_text(after, origin)}."
    # The guard and the early cancel are mostly for different commands, so both still work.
    is_harmless = after.mark == "early_cancel" or (
        before.mark == "early_cancel" and not before.commands and bool(after.commands)
    )
    fix = f"Keep the order {', '.join(MARKS)}."
    return Problem("marks-out-of-order", "warning" if is_harmless else "error", clip, message, fix)


def _mark_text(mark: Mark, origin: float) -> str:
    scope = f" for {', '.join(mark.commands)}" if mark.commands else ""
    return f"{mark.mark}{scope} at frame {origin + mark.frame:g}"
