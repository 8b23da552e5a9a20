"""The form of the selected event or mark. Each event type has one, made from its declaration."""

import functools
import hashlib
import typing
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

import bpy
from bpy.types import Action, Scene

from ...core.control.event_library import all_event_types, built_in_types
from ...core.control.event_types import EventType
from ...core.control.markers import Entry, end_of, kind_of, whole
from ...core.control.timeline import Event, Mark
from ...core.data.params import Param, params_of
from ...core.feel.inputs import LayerName
from ...core.maths.curves import NAMED
from ..edits import marker_edits
from ..markers import MAX_FRAME
from ..rig import sounds
from ..rig.attack_shapes import attack_shapes
from ..rig.moveset import stored_moveset
from . import live_forms
from .focus import Focus, clip_focus, focus
from .live_forms import Form

MARK = "mark"

_NAMED = ("bone", "clip", "hit", "resource", "curve", "layer", "shape", "projectile", "buff", "sound")
_FRAME = Param("frame", int, 0, "The frame that it happens or starts on", "frames", -MAX_FRAME, MAX_FRAME)
_END = replace(
    _FRAME, name="end", label="End Frame", help="The frame that it closes on, and the first without it"
)

_wanted: dict[str, EventType] = {}


def _form_key(name: str, declared: EventType) -> str:
    """The key of an event type's form. A project's type gets a new one whenever its declaration changes."""
    if built_in_types().get(name) == declared:
        return name
    return "project_" + hashlib.sha256(repr((name, declared)).encode()).hexdigest()[:16]


def form_of(found: Focus, entry: Entry) -> Form | None:
    """An entry's form. Drawing code may not make one, so a new type's is None until `add_wanted_forms`."""
    key = _key_of(found, entry)
    if key and not live_forms.find(key):
        _wanted[key] = stored_moveset(found.armature).event_types[kind_of(entry.item)]
    return live_forms.find(key)


def wants_forms() -> bool:
    return bool(_wanted)


def add_wanted_forms() -> bool:
    """Makes the forms that `form_of` lacked, and says whether there were any."""
    were_wanted = wants_forms()
    while _wanted:
        key, declared = _wanted.popitem()
        params = [_FRAME, *([_END] if declared.kind == "span" else [])]
        params += [parameter.declared(name) for name, parameter in declared.params.items()]
        kinds: dict[str, str] = {name: parameter.type for name, parameter in declared.params.items()}
        kinds |= {"layers": "layer"} if key == "feel_weight" else {}
        kinds |= {"box": "shape"} if key in ("hitbox", "parry") else {}
        kinds |= {"on_hit": "projectile", "on_end": "projectile"} if key == "projectile" else {}
        kinds |= {"name": "buff"} if key == "buff" else {}
        kinds |= {"name": "sound"} if key == "sound" else {}
        suggestions = {
            name: functools.partial(names_of, kind) for name, kind in kinds.items() if kind in _NAMED
        }
        reader, writer = functools.partial(_read, key), functools.partial(_write, key)
        live_forms.add(Form(key, params, reader, writer, suggestions))
    return were_wanted


def add_forms() -> None:
    declared = params_of(Mark)
    params = [replace(declared["mark"], help="Which of the five marks it is"), _FRAME, declared["commands"]]
    commands = {"commands": functools.partial(names_of, "command")}
    live_forms.add(
        Form(MARK, params, functools.partial(_read, MARK), functools.partial(_write, MARK), commands)
    )
    _wanted.update(built_in_types())
    add_wanted_forms()


def _key_of(found: Focus, entry: Entry) -> str:
    """The key of an entry's form, or nothing for an event whose type is not declared."""
    if isinstance(entry.item, Mark):
        return MARK
    types, kind = all_event_types(stored_moveset(found.armature)), kind_of(entry.item)
    return _form_key(kind, types[kind]) if kind in types else ""


def names_of(kind: str) -> Iterable[str]:
    """What a field that holds a name offers."""
    if (found := focus()) is None:
        return ()
    if kind == "sound":
        return sounds.names_in_folder(cast(Scene, bpy.context.scene))
    if kind == "shape":
        return [shape.name for shape in attack_shapes(found.armature)]
    fixed = {"bone": found.bones, "clip": found.clips, "curve": NAMED, "layer": typing.get_args(LayerName)}
    return fixed[kind] if kind in fixed else getattr(stored_moveset(found.armature), f"{kind}s")


def selected_event() -> Event | None:
    """The selected event of the clip in focus, as it sounds from this file."""
    found = clip_focus()
    entry = marker_edits.selected(found.action) if found else None
    if not (found and entry and isinstance(entry.item, Event)):
        return None
    return sounds.as_seen_here(entry.item, found.action)


def _selected(key: str) -> tuple[Action, Entry]:
    found = clip_focus()
    entry = marker_edits.selected(found.action) if found else None
    if not found or not entry or _key_of(found, entry) != key:
        raise LookupError(key)
    return found.action, entry


def _conformed(event: Event) -> Event:
    return event.conformed(all_event_types(stored_moveset(focus().armature)))[0]


def _read(key: str, name: str) -> Any:
    item = _selected(key)[1].item
    if name in ("frame", "end"):
        end = end_of(item)
        return whole(item.frame if name == "frame" or end is None else end)
    return getattr(item, name) if isinstance(item, Mark) else _conformed(item).params.get(name, "")


def _write(key: str, name: str, value: Any) -> None:
    action, entry = _selected(key)
    item = entry.item if isinstance(entry.item, Mark) else _conformed(entry.item)
    if isinstance(item, Event) and name not in ("frame", "end"):
        changes: dict[str, Any] = {"params": item.params | {name: value}}
    else:
        changes = {name: {"commands": tuple, "mark": str}.get(name, float)(value)}
    marker_edits.change(action, entry, replace(item, **changes))
