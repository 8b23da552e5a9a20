"""The moveset editor's lists, what is picked in each, and the form of what is picked."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from bpy.types import Action, Object

from ...core.control import edits
from ...core.control.conditions import FACTS
from ...core.control.event_library import all_event_types
from ...core.control.hits import PAIRED_REACTIONS, REACTIONS, AttackType, Buff, BuffType, Hit, Spawn
from ...core.control.moveset import Command, Move, Moveset, Regen
from ...core.control.timeline import Timeline
from ...core.data.node import from_data
from ...core.data.params import Param, params_by_path, params_of, read, to_data
from ...core.errors import AssetError
from .. import markers
from ..blender.cache import cached
from ..blender.relations import is_local
from ..properties.access import moveset_record_of
from ..properties.declared import forget_refusals
from ..rig.clip_settings import FLOW, settings_of_clip, store_settings
from ..rig.moveset import store_moveset, stored_moveset
from . import live_forms
from .event_forms import names_of
from .focus import active_rig, clip_focus, focus
from .live_forms import Form

SETTINGS, CLIP = "settings", "clip"

_NAME = Param("name", str, "", "Its name. Changing it changes every use of it too")
_GESTURES = ("X", "tap X", "hold Y", "charge Y 0.4 0.8", "trigger RT", "stick", "stick forward", "chord A+B",
             "A+B", "drag X", "double tap 6", "236X", "[2]8X", "↑↑B", "360X", "]X[", "X | 236Y")  # fmt: skip


@dataclass(frozen=True)
class Section:
    """A list in the editor. One that has a parent lies inside what is picked there."""

    noun: str
    item: Any = None  # the declaration of an item, or the one parameter that it is
    parent: str = ""
    named: bool = True
    offers: dict[str, str] = field(default_factory=dict)  # the kind of name that each field suggests
    key: str = ""  # in the moveset, where that is not the section's own name


SECTIONS = {
    "commands": Section("command", Command, offers={"whitelist": "command", "input": "gesture"}),
    "weapons": Section("weapon"),
    "moves": Section(
        "move",
        Move,
        "weapons",
        False,
        {"command": "command", "clip": "clip", "after": "clip", "when": "condition"},
    ),
    "hits": Section("hit", Hit, offers={"attack_type": "attack_type", "hit_stop.curve": "curve"}),
    "buffs": Section("buff", Buff, "hits", False, {"name": "buff"}),
    "buff_types": Section("buff", BuffType, offers={"attack_type": "attack_type"}, key="buffs"),
    "projectiles": Section(
        "projectile", Spawn, offers={"hit": "hit", "on_hit": "projectile", "on_end": "projectile"}
    ),
    "regen": Section("regeneration", Regen, offers={"name": "resource"}),
    "attack_types": Section("attack type", AttackType),
    "resources": Section(
        "resource", Param("amount", float, 100.0, "How much the character starts with", "", 0, 1e12)
    ),
    "reactions": Section(
        "reaction",
        Param("clip", str, "", "The clip that it plays"),
        offers={"name": "reaction", "clip": "clip"},
    ),
    "event_types": Section("event type"),
}

_picked: dict[str, str | int] = {}


def items_of(armature: Object, section: str) -> dict[str | int, Any]:
    """A list's items as plain data, by name or by place."""
    try:
        items = edits.value_at(_plain(armature), _list_path(armature, section))
    except LookupError:
        return {}
    return dict(enumerate(items)) if isinstance(items, list) else items


def picked(armature: Object, section: str) -> str | int | None:
    keys = items_of(armature, section)
    return _picked[section] if _picked.get(section) in keys else next(iter(keys), None)


def pick(section: str, key: str | int) -> None:
    _picked[section] = key
    forget_refusals()


def add_item(armature: Object, section: str, clip: str = "") -> None:
    """Adds an item to a list, and picks it. `clip` is what a new move or reaction plays."""
    moveset = stored_moveset(armature)
    if section == "moves":
        if not moveset.commands:
            raise AssetError("A move needs a command to start it. Add a command first.")
        if not moveset.weapons:
            add_item(armature, "weapons")
    elif section == "buffs" and not moveset.hits:
        add_item(armature, "hits")
    elif section == "regen" and moveset.resources.keys() <= moveset.regen.keys():
        if moveset.resources:
            raise AssetError("Every resource regenerates already. Add a resource first.")
        add_item(armature, "resources")
    name, value = {
        "moves": ("", _new_move(armature, clip)),
        "weapons": ("weapon", []),
        "buffs": ("", {"name": "buff"}),
        "buff_types": ("buff", {}),
        "regen": (next((name for name in moveset.resources if name not in moveset.regen), "stamina"), {}),
        "resources": ("stamina", 100),
        "reactions": (next((r for r in ("hit", *REACTIONS) if r not in moveset.reactions), "hit"), clip),
    }.get(section, (section.removesuffix("s"), {}))
    moveset, key = edits.with_item(stored_moveset(armature), _list_path(armature, section), value, name)
    store_moveset(armature, moveset)
    pick(section, key)


def _new_move(armature: Object, clip: str) -> dict[str, Any]:
    """A move for the picked command. It follows the command's last move, since two openers would clash."""
    command = picked(armature, "commands")
    before = [move["clip"] for move in items_of(armature, "moves").values() if move["command"] == command]
    return {"command": command, "clip": clip, "after": before[-1] if before else ""}


def remove_item(armature: Object, section: str) -> None:
    keys, key = list(items_of(armature, section)), picked(armature, section)
    if key is None:
        raise AssetError(f"There is no {SECTIONS[section].noun} to remove.")
    store_moveset(armature, edits.without(stored_moveset(armature), _item_path(armature, section)))
    pick(section, keys[max(keys.index(key) - 1, 0)])


def add_forms() -> None:
    listed = {*SECTIONS, "clips"}
    settings = [declared for declared in _flat(Moveset) if declared.name not in listed]
    _add_form(SETTINGS, settings, {"idle": "clip", "weapon": "weapon"})
    flow, clips = [params_of(Timeline)[name] for name in FLOW], functools.partial(names_of, "clip")
    live_forms.add(Form(CLIP, flow, _read_clip, _write_clip, {"next": clips, "buffer": lambda: ["guard"]}))
    for key, section in SECTIONS.items():
        item = section.item
        params = [item] if isinstance(item, Param) else _flat(item) if item else []
        params = [declared for declared in params if declared.name != "buffs"]
        if key != "event_types":
            _add_form(key, [_NAME, *params] if section.named else params, section.offers)


def _add_form(key: str, params: list[Param], offers: dict[str, str]) -> None:
    fixed = {"gesture": _GESTURES, "reaction": (*REACTIONS, *PAIRED_REACTIONS)}
    suggestions: dict[str, Callable[[], Iterable[str]]] = {
        name: functools.partial(fixed.__getitem__ if kind in fixed else names_of, kind)
        for name, kind in offers.items()
    }
    if "when" in offers:
        suggestions["when"] = _conditions
    live_forms.add(
        Form(key, params, functools.partial(_read, key), functools.partial(_write, key), suggestions)
    )


def _conditions() -> list[str]:
    facts = [*FACTS, *names_of("flag")]
    return [*facts, *(f"not {fact}" for fact in facts), *(f"{name} >= 10" for name in names_of("resource"))]


def _shown_action() -> Action:
    if (found := clip_focus()) is None:
        raise LookupError(CLIP)
    return found.action


def _read_clip(name: str) -> Any:
    return to_data(getattr(settings_of_clip(_shown_action()), name))


def _write_clip(name: str, value: Any) -> None:
    action = _shown_action()
    markers.check_editable(action)
    store_settings(action, read(Timeline, from_data({name: value}, action.name), settings_of_clip(action)))


def _flat(declaration: Any) -> list[Param]:
    return [replace(declared, name=path) for path, declared in params_by_path(declaration).items()]


@cached(lambda armature: moveset_record_of(armature).data)
def _plain(armature: Object) -> Any:
    return to_data(stored_moveset(armature))


def _list_path(armature: Object, section: str) -> edits.Path:
    if not (parent := SECTIONS[section].parent):
        return (SECTIONS[section].key or section,)
    return _item_path(armature, parent) + (() if section == "moves" else (section,))


def _item_path(armature: Object, section: str) -> edits.Path:
    if (key := picked(armature, section)) is None:
        raise LookupError(section)
    return (*_list_path(armature, section), key)


def _field_path(section: str, name: str) -> tuple[Object, edits.Path, bool]:
    """The armature, where a field lies in its moveset, and whether the field is the item's own name."""
    if (found := focus()) is None:
        raise LookupError(section)
    if section == SETTINGS:
        return found.armature, tuple(name.split(".")), False
    path, is_name = _item_path(found.armature, section), name == "name" and SECTIONS[section].named
    is_whole = is_name or isinstance(SECTIONS[section].item, Param)
    return found.armature, path if is_whole else (*path, *name.split(".")), is_name


def _read(section: str, name: str) -> Any:
    armature, path, is_name = _field_path(section, name)
    return path[-1] if is_name else edits.value_at(_plain(armature), path)


def _write(section: str, name: str, value: Any) -> None:
    armature, path, is_name = _field_path(section, name)
    moveset = stored_moveset(armature)
    if not is_name:
        store_moveset(armature, edits.with_value(moveset, path, value))
        return
    old, types = str(path[-1]), all_event_types(moveset)
    pick_in, section = section, SECTIONS[section].key or section
    store_moveset(armature, edits.renamed(moveset, section, old, value))
    pick(pick_in, value)
    for clip in active_rig().clips:
        if is_local(clip.lead):
            markers.change_all(clip.lead, lambda item: edits.renamed_in(item, section, old, value, types))
            store_settings(clip.lead, edits.renamed_in_next(settings_of_clip(clip.lead), section, old, value))
