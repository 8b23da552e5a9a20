"""The clip list: its rows as plain data, and setting a row's tick and parts."""

from dataclasses import dataclass

import bpy
from bpy.types import ID, Action

from ...core.errors import GunfeelError, InputError, suggest
from ..blender import actions, relations
from ..blender.cache import cached, scene_stamp
from ..blender.owners import address_of, is_look, owner_at, owners_of
from ..properties.access import settings_of
from ..rig import layering
from ..rig.clips import Clip, editable_lead, pair
from ..rig.rig import Rig, rig_as_drawn
from ..rig.roles import chosen_role, role_names


@dataclass(frozen=True)
class Part:
    """What one owner plays in a clip. The first two fields are its address."""

    object: str
    shape_keys: bool
    action: str = ""
    slot: str = ""


@dataclass(frozen=True)
class Row:
    name: str
    lead: str  # the action's full name
    is_ticked: bool
    is_baked: bool
    range: tuple[float, float]
    parts: tuple[Part, ...]
    role: str = ""  # the one that it plays
    choice: str = ""  # what the animator set, on a clip that can have a role

    @property
    def is_playing(self) -> bool:
        def plays(part: Part) -> bool:
            action, slot = layering.playing(owner_at((part.object, part.shape_keys)))
            return (action.name_full if action else "", slot) == (part.action, part.slot)

        return any(part.action for part in self.parts) and all(plays(p) for p in self.parts if p.action)


def own_clip_names() -> list[str]:
    return [row.name for row in rows() if not row.is_baked]


def playing_row() -> Row | None:
    return next((row for row in rows() if row.is_playing), None)


def can_key() -> bool:
    """Whether a new key has somewhere to go: one of the animator's own clips, or a bake's polish layer."""
    row = playing_row()
    if row and any(layering.is_layered(owner_at((part.object, part.shape_keys))) for part in row.parts):
        return True
    return bool(row and not row.is_baked and row.lead in bpy.data.actions)  # a linked one's name is longer


def set_tick(clip: Clip, is_ticked: bool) -> None:
    settings_of(editable_lead(clip)).export = "YES" if is_ticked else "NO"


def set_part(rig: Rig, clip: Clip, owner: ID, action: Action | None, slot: str = "") -> None:
    """Says what an object, or another owner, plays in a clip. None leaves it in its base pose."""
    owners = owners_of(rig.objects)
    if owner not in owners:
        raise InputError(f"'{owner.name}' is no part of the rig. Parent or constrain it to the gun first.")
    slots = actions.slots(action) if action else [""]
    if slot and slot not in slots:
        raise InputError(f"'{action.name}' has no slot '{slot}'. {suggest(slot, slots)}")
    if action and relations.is_local(action):
        action.use_fake_user = True
    pair(editable_lead(clip), owner, owners[owner], action, slot or next(iter(slots), ""))
    rig.forget_clips()


@cached(scene_stamp)
def rows() -> list[Row]:
    """A row for each clip: the animator's, then the baked ones."""
    try:
        rig = rig_as_drawn()
    except GunfeelError:
        return []
    owners, moved = owners_of(rig.objects), {track.owner for clip in rig.clips for track in clip.tracks}
    waiting = {track.owner for clip in rig.clips for track in clip.spare}
    animated = {owner for owner in owners if actions.animation_of(owner) and owner not in waiting}
    shown = [o for o in owners if o in moved or o in rig.armatures or o in animated or o.id_type == "KEY"]
    shown = shown or list(owners)[:1]
    shown = [owner for owner in shown if owner in moved or not is_look(owner)]
    found, roles = [], role_names(rig)
    for clip in sorted(rig.clips, key=lambda clip: clip.is_baked):
        played = {track.owner: (track.action.name_full, track.slot) for track in clip.all_tracks}
        parts = tuple(Part(*address_of(o, owners[o]), *played.get(o, ())) for o in shown)
        role = roles.get(clip.name, ""), chosen_role(clip) if rig.is_weapon and not clip.is_baked else ""
        found.append(
            Row(clip.name, clip.lead.name_full, rig.is_ticked(clip), clip.is_baked, clip.range, parts, *role)
        )
    return found
