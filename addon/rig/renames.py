"""Brings the stored names of bones and clips up to date after a rename in Blender.

See properties/identity.py for how a rename is told.
"""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

import bpy
from bpy.types import Action, Object, Scene

from ...core.control.event_library import built_in_types
from ...core.control.event_types import EventType
from ...core.control.renames import Rename, renamed_flow, renamed_item, renamed_moveset
from ...core.errors import GunfeelError
from .. import markers, properties
from ..blender import cache, relations
from ..blender.actions import curve_collections
from ..properties import identity
from ..properties.access import hitbox_list_of, markup_of, moveset_record_of, settings_of, shape_list_of
from ..properties.identity import Known, Named
from . import members
from .clips import find_clips
from .moveset import store_moveset, stored_moveset
from .stray_keys import follow_keys, note_keys

Holder = Object | Action | Scene

_followed: object = None


def follow_renames(*_: object) -> None:
    """Gives each stored name of a renamed bone or clip the new name, and notes what each now stands for.

    Linked data stays as it is. So does an action's event while a rig that shares it has the old name.
    """
    global _followed
    properties.register()
    holders, types = list(_holders()), event_types()
    # Keys come first, since they decide which actions are a rig's clips. Reading them all is slow.
    keyed = [holder for holder in holders if isinstance(holder, Action)]
    for action in keyed if is_behind() else ():
        follow_keys(action)
    used = {holder: _follow(holder, types) for holder in holders}
    # Only now, since noting takes ids from copies, which a later holder may have had to tell apart.
    for holder, names in used.items():
        _note(holder, names)
    _note_keys([action for action in keyed if identity.id_of(action) or markup_of(action).entries])
    _followed = _state()


@contextlib.contextmanager
def following_renames() -> Iterator[None]:
    """Lets an edit start from the present names, and notes what it has named."""
    follow_renames()
    yield
    follow_renames()


def is_behind() -> bool:
    """Whether a name has changed since `follow_renames`. It is quick, and drawing code may call it."""
    return _followed != _state()


def forget(*_: object) -> None:
    """Forgets which names were last seen.

    Call it after an undo, which can bring back a step from before a rename was followed.
    """
    global _followed
    _followed = None


def event_types() -> dict[str, EventType]:
    """The built-in event types, and those of every moveset in the file."""
    types = dict(built_in_types())
    for armature in identity.armatures():
        with contextlib.suppress(GunfeelError):
            types |= stored_moveset(armature).event_types
    return types


def _state() -> object:
    """The names of bones and actions, and those in Blender's own fields, which tell us of no edit."""
    lists = (list_of(obj) for obj in identity.armatures() for list_of in (hitbox_list_of, shape_list_of))
    typed = [(settings.export_clips, settings.take_over) for settings in map(settings_of, bpy.data.scenes)]
    return _names(), [box.bone for stored in lists for box in stored.boxes], typed


def _names() -> object:
    return (
        [(action.session_uid, action.name) for action in bpy.data.actions],
        [(data.edit_bones if data.is_editmode else data.bones).keys() for data in bpy.data.armatures],
    )


@cache.cached(lambda marked: (_names(), [(a.session_uid, *map(len, curve_collections(a))) for a in marked]))
def _note_keys(marked: list[Action]) -> None:
    for action in marked:
        note_keys(action)


def _holders() -> Iterator[Holder]:
    blocks: list[Holder] = [*identity.armatures(), *bpy.data.actions, *bpy.data.scenes]
    for block in blocks:
        is_ours = relations.is_editable(block) if isinstance(block, Object) else relations.is_local(block)
        if is_ours and settings_of(block).format <= properties.FORMAT:
            yield block


def _follow(holder: Holder, types: dict[str, EventType]) -> Known:
    """Renames what the holder names. Returns its names, each with the id that it had, if any."""
    known = identity.known_to(holder)
    used: Known = {"bone": {}, "clip": {}}

    def rename(kind: str, name: str) -> str:
        if kind not in used or not name:
            return name
        now = name
        if known_id := known[kind].get(name, ""):
            places = _places(holder, kind, name, known_id)
            found = {identity.present_name(name, known_id, things) for things in places}
            agreed = [one for one in found if one]
            now = agreed[0] if len(agreed) == 1 else name
        if now != name:
            cache.note_change()
        used[kind][now] = known_id
        return now

    if isinstance(holder, Object):
        _in_armature(holder, rename)
    elif isinstance(holder, Action):
        _in_action(holder, types, rename)
    else:
        _in_scene(holder, rename)
    return used


def _note(holder: Holder, used: Known) -> None:
    known: Known = {"bone": {}, "clip": {}}
    for kind, names in used.items():
        for name, old_id in names.items():
            ids = []
            for things in _places(holder, kind, name):
                if name in things:
                    others = bpy.data.actions if kind == "clip" else things.values()
                    ids.append(identity.identify(things[name], others))
                    identity.set_apart(things[name], others)
            if new_id := old_id if old_id in ids else next(filter(None, ids), ""):
                known[kind][name] = new_id
    identity.store_known(holder, identity.known_to(holder) | known)


def _in_armature(armature: Object, rename: Rename) -> None:
    # What an override takes from its library is renamed there.
    library = relations.original_of(armature)
    for list_of in (hitbox_list_of, shape_list_of):
        inherited = [box.bone for box in list_of(library).boxes] if library else []
        for index, box in enumerate(list_of(armature).boxes):
            if inherited[index : index + 1] != [box.bone]:
                _set(box, "bone", rename("bone", box.bone))
    if moveset_record_of(armature).data not in ("", library and moveset_record_of(library).data):
        with contextlib.suppress(GunfeelError):  # a damaged moveset has a finding of its own
            moveset = stored_moveset(armature)
            if (renamed := renamed_moveset(moveset, rename)) is not moveset:
                store_moveset(armature, renamed)


def _in_action(action: Action, types: dict[str, EventType], rename: Rename) -> None:
    _set(settings_of(action), "over", rename("clip", settings_of(action).over))
    if markup_of(action).entries:
        markers.change_all(action, lambda item: renamed_item(item, types, rename))
    with contextlib.suppress(ValueError):
        flow = json.loads(markup_of(action).flow)
        if (renamed := renamed_flow(flow, rename)) != flow:
            markup_of(action).flow = json.dumps(renamed)
    if made := markers.baked(action):
        entries = tuple(replace(e, item=renamed_item(e.item, types, rename)) for e in made.entries)
        if entries != made.entries:
            markers.record_baked(action, replace(made, entries=entries))


def _in_scene(scene: Scene, rename: Rename) -> None:
    settings = settings_of(scene)
    _set(settings, "take_over", rename("clip", settings.take_over))
    before = [part.strip() for part in settings.export_clips.split(",")]
    if (after := [rename("clip", part) for part in before]) != before:
        settings.export_clips = ", ".join(after)


def _set(owner: Any, field: str, name: str) -> None:
    if getattr(owner, field) != name:
        setattr(owner, field, name)


def _places(holder: Holder, kind: str, name: str, known_id: str = "") -> list[Named]:
    """The skeletons, or the sets of clips, in which a holder's name may stand for something."""
    if kind == "bone":
        return identity.skeletons_for(holder, name, known_id)
    actions = {action.session_uid: action for action in bpy.data.actions}
    rigs = _clips_of_rigs()
    own = [
        clips
        for armature, clips in rigs.items()
        if armature == holder.session_uid or holder.session_uid in clips.values()
    ]
    leads = {name: actions[lead] for clips in own or rigs.values() for name, lead in clips.items()}
    # An action that is no clip of the rig, such as a camera's, goes by its own name.
    led = set(leads.values())
    return [{action.name: action for action in actions.values() if action not in led} | leads]


@cache.cached(lambda: (_names(), [(obj.session_uid, obj.name) for obj in bpy.data.objects]))
def _clips_of_rigs() -> dict[int, dict[str, int]]:
    """For each armature, the action that leads each of its clips, all by `session_uid`."""
    found = {}
    for armature in identity.armatures():
        objects = [armature]
        with contextlib.suppress(GunfeelError):
            if armature.name in bpy.context.scene.objects:
                objects = members.find_members(cast(Scene, bpy.context.scene), armature.name)[1]
        found[armature.session_uid] = {c.name: c.lead.session_uid for c in find_clips(objects, armature)}
    return found
