"""What a moveset takes over from the one it `extends`: less what it removes, and under its own names."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, cast

from ..data.node import Node
from ..data.params import params_of
from ..errors import suggest
from .clock import rounded
from .event_library import all_event_types
from .markers import moved
from .moveset import Move, Moveset
from .renames import Rename, renamed_item, renamed_moveset
from .timeline import Event, Mark, Timeline

_KINDS = {"clips": "clip", "bones": "bone", "shapes": "shape"}
_SECTIONS = [name for name, declared in params_of(Moveset).items() if isinstance(declared.default, dict)]


def without_entries(parent: Moveset, remove: Node) -> Moveset:
    """The moveset without the entries that `remove` lists by section, or what only serves those."""
    gone: dict[str, set[str]] = {section: set() for section in _SECTIONS}
    for section, node in remove.fields().items():
        if section not in gone:
            raise node.error(f"unknown key. {suggest(section, _SECTIONS)}")
        known = _names(parent, "clip") if section == "clips" else getattr(parent, section)
        for item in [node] if isinstance(node.value, str) else node.items("a list of names"):
            _require(item.text("a name"), known, f"nothing under '{section}' called", item)
            gone[section].add(item.text())
    for section in ("limits", "regen"):
        gone[section] |= gone["resources"]
    left: dict[str, Any] = {
        section: {name: value for name, value in getattr(parent, section).items() if name not in names}
        for section, names in gone.items()
    }
    moveset = replace(parent, **left, weapon="" if parent.weapon in gone["weapons"] else parent.weapon)
    return _without_uses(moveset, gone)


def with_own_names(parent: Moveset, rename: Node) -> Moveset:
    """The moveset with the clips, bones and attack shapes that `rename` maps, all at once, so two can swap.

    An action holds one timeline. Where several clips become one, it is that of the clip that keeps its
    name, or else of the first in the mapping.
    """
    mappings: dict[str, dict[str, str]] = {kind: {} for kind in _KINDS.values()}
    for key, node in rename.fields().items():
        if key not in _KINDS:
            raise node.error(f"unknown key. {suggest(key, _KINDS)}")
        known = _names(parent, _KINDS[key])
        for old, new in node.entries().items():
            _require(old, known, f"no {_KINDS[key]}", new)
            if not new.text("this character's name for it").strip():
                raise new.error("the new name is empty. Write one, or remove the entry.")
            mappings[_KINDS[key]][old] = new.text()
    moveset = _renamed(parent, lambda kind, name: mappings[kind].get(name, name))
    places = {old: place for place, (old, new) in enumerate(mappings["clip"].items(), 1) if old != new}
    clips = {mappings["clip"].get(name, name): Timeline() for name in moveset.clips}
    for name in sorted(moveset.clips, key=lambda name: -places.get(name, 0)):
        clips[mappings["clip"].get(name, name)] = moveset.clips[name]
    weapons = {weapon: tuple(dict.fromkeys(moves)) for weapon, moves in moveset.weapons.items()}
    return replace(moveset, clips=clips, weapons=weapons)


def merged_moves(inherited: tuple[Move, ...], own: tuple[Move, ...]) -> tuple[Move, ...]:
    """A movelist in which each own move replaces the inherited ones that start the same way, or is added."""
    by_start: dict[object, list[Move]] = {_start(move): [] for move in (*inherited, *own)}
    replaced = {_start(move) for move in own}
    for move in (*(move for move in inherited if _start(move) not in replaced), *own):
        by_start[_start(move)].append(move)
    return tuple(move for moves in by_start.values() for move in moves)


def check_renamed(parent: Moveset, moveset: Moveset, rename: Node, clips: Node) -> None:
    """Refuses a clip under the name that it has lost, and two with different follow-ups that became one."""
    new_names = rename.fields().get("clips", Node(None, "")).entries()
    used = (
        _names(replace(moveset, clips={}), "clip"),
        {n.clip for t in moveset.clips.values() for n in t.next},
    )
    for old, node in clips.entries().items():
        if old in new_names and not any(old in names for names in (parent.clips, *used)):
            raise node.error(f"this clip is renamed. Write its new name here, '{new_names[old].text()}'.")
    for weapon, moves in moveset.weapons.items():
        inherited, seen = set(parent.weapons.get(weapon, ())), dict[object, Move]()
        for move in (move for move in moves if move.after and move in inherited):
            if (other := seen.setdefault(_start(move), move)) != move:
                raise rename.error(
                    f"with '{weapon}', '{move.command}' after '{move.after}' would now start both "
                    f"'{other.clip}' and '{move.clip}'. Write the move that you want under 'weapons'."
                )


def fitted(inherited: Timeline, own: Timeline) -> Timeline:
    """An inherited timeline at the rate and the length that a child gives the clip, so its poses line up."""
    timeline = inherited.at_fps(own.fps)
    if not (own.length and timeline.length):
        return timeline
    timeline = timeline.retimed(own.length / timeline.length)
    # Rounded, so that what lay on the last frame does not end up a hair past it.
    return replace(
        timeline,
        marks=tuple(cast(Mark, moved(mark, rounded)) for mark in timeline.marks),
        events=tuple(cast(Event, moved(event, rounded)) for event in timeline.events),
    )


def _start(move: Move) -> object:
    return move.command, move.after, move.delayed, move.delay, move.charge, frozenset(move.when)


def _require(name: str, known: Collection[str], lack: str, place: Node) -> None:
    if name not in known:
        raise place.error(f"the moveset that this extends has {lack} '{name[:60]}'. {suggest(name, known)}")


def _names(moveset: Moveset, kind: str) -> Collection[str]:
    """Every name of a clip, a bone or a shape in a moveset."""
    found = dict.fromkeys(moveset.clips if kind == "clip" else ())

    def note(its_kind: str, name: str) -> str:
        if its_kind == kind:
            found[name] = None
        return name

    _renamed(moveset, note)
    return found


def _renamed(moveset: Moveset, rename: Rename) -> Moveset:
    """The moveset with every name put through `rename`, but for the keys of `clips`."""
    types = all_event_types(moveset)
    clips = {
        name: replace(
            timeline,
            events=tuple(cast(Event, renamed_item(event, types, rename)) for event in timeline.events),
            next=tuple(replace(after, clip=rename("clip", after.clip)) for after in timeline.next),
        )
        for name, timeline in moveset.clips.items()
    }
    return replace(renamed_moveset(moveset, rename), clips=clips)


def _without_uses(moveset: Moveset, gone: Mapping[str, set[str]]) -> Moveset:
    """Drops what a removed command, clip or event type leaves without a purpose. The checks find the rest."""
    commands, clips = gone["commands"], gone["clips"]

    def kept(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in commands)

    def playable(clip_of: dict[str, str]) -> dict[str, str]:
        return {key: clip for key, clip in clip_of.items() if clip not in clips}

    def trimmed(timeline: Timeline) -> Timeline:
        marks = (mark for mark in timeline.marks if kept(mark.commands) or not mark.commands)
        return replace(
            timeline,
            marks=tuple(replace(mark, commands=kept(mark.commands)) for mark in marks),
            events=tuple(event for event in timeline.events if event.type not in gone["event_types"]),
            next=tuple(after for after in timeline.next if after.clip not in clips),
        )

    return replace(
        moveset,
        idle="" if moveset.idle in clips else moveset.idle,
        reactions=playable(moveset.reactions),
        commands={
            name: replace(c, whitelist=c.whitelist and kept(c.whitelist), layers=playable(c.layers))
            for name, c in moveset.commands.items()
        },
        weapons={
            weapon: tuple(m for m in moves if m.command not in commands and not {m.clip, m.after} & clips)
            for weapon, moves in moveset.weapons.items()
        },
        clips={name: trimmed(timeline) for name, timeline in moveset.clips.items()},
    )
