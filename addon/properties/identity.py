"""Tells a renamed bone or action from a new one, since Blender sends no notice of a rename.

A bone or an action that our data names gets a custom property, its id, which stays through a rename. The
block that holds the name keeps a record of the id that it stands for. The record is with the name, so the
two agree whatever is undone, appended, or done while the add-on is off.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import bpy
from bpy.types import Action, Object

from ...core.export.clip_names import unique
from ..blender import actions, relations
from .access import settings_of

_ID = "gunfeel_id"
_KINDS = ("bone", "clip", "keyed")  # the last is the bones that an action has keys on

Known = dict[str, dict[str, str]]  # for each of `_KINDS`, the id that each name stands for
Named = Mapping[str, Any]  # bones or actions, by the name that our data has for them


def known_to(holder: Any) -> Known:
    """The record of an object, an action or a scene."""
    try:
        stored = json.loads(settings_of(holder).known or "{}")
        return {kind: dict(stored.get(kind, {})) for kind in _KINDS}
    except (ValueError, TypeError, AttributeError):
        return {kind: {} for kind in _KINDS}


def store_known(holder: Any, known: Known) -> None:
    text = json.dumps(known, sort_keys=True) if any(known.values()) else ""
    if settings_of(holder).known != text:
        settings_of(holder).known = text


def id_of(thing: Any) -> str:
    return str(thing.get(_ID, "")) if thing is not None else ""


def identify(thing: Any, others: Iterable[Any]) -> str:
    """A bone's or an action's id. It gets one that the others lack, unless it is linked."""
    if not id_of(thing) and relations.is_local(thing.id_data):
        thing[_ID] = unique([*filter(None, map(id_of, others)), thing.name])[-1]
    return id_of(thing)


def set_apart(thing: Any, others: Iterable[Any]) -> None:
    """Takes a bone's or an action's id from its copies, to which Blender gave it."""
    own = id_of(thing)
    for other in others:
        if own and id_of(other) == own and other != thing and relations.is_local(other.id_data):
            del other[_ID]


def present_name(name: str, known_id: str, things: Named) -> str | None:
    """What the thing with an id is called now. Where that cannot be told, its old name if that is in use."""
    if id_of(things.get(name)) != known_id:
        copy = re.compile(re.escape(name) + r"\.\d{3,}")
        found = [now for now, thing in things.items() if id_of(thing) == known_id and not copy.fullmatch(now)]
        if len(found) == 1:
            return found[0]
    return name if name in things else None


def armatures() -> list[Object]:
    return [obj for obj in bpy.data.objects if obj.type == "ARMATURE" and obj.users]


def skeletons_for(holder: Any, name: str, known_id: str = "") -> list[Named]:
    """The skeletons in which a holder's name may stand for a bone.

    For an action they are those that have the bone and play it or, if none does, all that have the bone.
    """
    if isinstance(holder, Object):
        return [relations.bones_of(holder)]
    skeletons = {obj: relations.bones_of(obj) for obj in armatures()}
    having = [
        obj
        for obj, bones in skeletons.items()
        if name in bones or (known_id and known_id in map(id_of, bones.values()))
    ]
    playing = [obj for obj in having if any(use[0] == holder for use in actions.uses(obj))]
    return [skeletons[obj] for obj in playing or having]


def note_params(action: Action, params: Iterable[Mapping[str, Any]]) -> None:
    """Adds what new events name to the action's record, so that a script may rename it straight away."""
    known = known_to(action)
    for key, name in {(key, v) for values in params for key, v in values.items() if v and isinstance(v, str)}:
        if key == "clip" and name not in known["clip"] and name in bpy.data.actions:
            known["clip"][name] = identify(bpy.data.actions[name], bpy.data.actions)
        elif name not in known["bone"] and any(name in obj.pose.bones for obj in armatures() if obj.pose):
            for bones in skeletons_for(action, name):
                known["bone"][name] = identify(bones[name], bones.values())
    store_known(action, {kind: {name: i for name, i in ids.items() if i} for kind, ids in known.items()})
