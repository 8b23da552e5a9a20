"""Making, copying, renaming and deleting clips. Nothing here plays one."""

import bpy
from bpy.types import ID, Action, Key, Object

from ...core.errors import InputError
from ...core.export.clip_names import stem
from .. import markers
from ..blender import actions, relations
from ..blender.owners import address_of, animated_blocks, owners_of
from ..properties.access import settings_of
from ..rig import base_pose, layering
from ..rig.clips import MAX_FRAMES, Clip, Track, editable_lead, pair, playing_clip
from ..rig.rig import Rig
from ..rig.roles import NONE, roles_of
from . import sharing


def create(rig: Rig, name: str, length: int, loop: bool) -> Clip:
    """Makes a clip without keys, from frame 0 to `length`, that has a place for each object's."""
    if not 1 <= length <= MAX_FRAMES:
        raise InputError(f"A clip cannot be {length} frames long. Give 1 to {MAX_FRAMES:,}.")
    first = rig.first
    relations.check_editable(first)
    lead = _new_action(_action_name(rig, name))
    lead.use_frame_range, lead.frame_range, lead.use_cyclic = True, (0, length), loop
    settings_of(lead).takes_all = True
    pair(lead, first, first, lead, actions.ensure_slot(lead, first))
    clip = clip_led_by(rig, lead)
    take_in_newcomers(rig, clip)
    return clip


def take_in_newcomers(rig: Rig, clip: Clip) -> None:
    """Gives each object that has joined the rig a place for its keys in the clip.

    Only a polish layer, and a clip that New made, take in new objects.
    """
    if clip.polish and relations.is_local(clip.lead):
        add_polish_layers(rig, clip)
    if not (settings_of(clip.lead).takes_all and relations.is_local(clip.lead)):
        return
    known = {(entry.name, entry.shape_keys) for entry in settings_of(clip.lead).pairings}
    for owner, obj in owners_of(rig.objects).items():
        is_posed = obj in rig.objects and isinstance(owner, Object | Key)
        if is_posed and relations.is_editable(owner) and address_of(owner, obj) not in known:
            track_for(clip, owner, obj)


def add_polish_layers(rig: Rig, clip: Clip) -> None:
    """Gives a layer to each armature, and each other object that the clip moves, which has none."""
    having, is_muted = {track.owner for track in clip.polish}, bool(clip.polish and not clip.active_polish)
    for obj in dict.fromkeys([*rig.armatures, *(track.owner for track in clip.tracks)]):
        if isinstance(obj, Object) and relations.is_editable(obj) and obj not in having:
            action = _new_action(_polish_name(clip.lead.name, obj, rig))
            settings_of(action).polish_of, settings_of(action).is_muted = clip.lead, is_muted
            clip.polish.append(track := Track(obj, action, actions.ensure_slot(action, obj)))
            pair(action, obj, obj, action, track.slot)


def welcome_newcomers(rig: Rig) -> None:
    """Puts objects that have just joined the rig into the playing clip, so that their keys land there."""
    if not any(settings_of(a).takes_all or settings_of(a).polish_of for a in bpy.data.actions):
        return  # finding the clips reads every curve
    rig.forget_clips()
    if clip := playing_clip(rig.clips):
        take_in_newcomers(rig, clip)
        for track in clip.spare:
            if layering.playing(track.owner)[0] is None:
                actions.assign(track.owner, track.action, track.slot)
        layering.show_polish(clip)
        base_pose.note_places(rig.objects, rig.base)


def track_for(clip: Clip, owner: ID, obj: Object) -> Track:
    """Where a clip keeps an owner's keys. If it has no such place, it gets a slot, or in 4.2 an action."""
    if found := next((track for track in clip.all_tracks if track.owner == owner), None):
        return found
    lead = editable_lead(clip)
    if actions.HAS_SLOTS:
        track = Track(owner, lead, actions.slotted(lead).slots.new(owner.id_type, obj.name).identifier)
    else:
        track = Track(owner, _new_action(_partner_name(clip.name, owner, obj)), "")
    pair(lead, owner, obj, track.action, track.slot)
    clip.spare.append(track)
    return track


def duplicate(rig: Rig, clip: Clip, name: str) -> Clip:
    """Copies a clip with all its actions and markers. The copy takes no role that another clip has."""
    name, owners = _action_name(rig, name), owners_of(rig.objects)
    roles = {role: holder.lead for role, holder in roles_of(rig).items()}
    copies = {action: action.copy() for action in _every_action(clip)}
    lead = copies[clip.lead]
    for action, copy in copies.items():
        tracks = [track for track in (*clip.all_tracks, *clip.polish) if track.action == action]
        copy.name = name if copy == lead else _partner_name(name, tracks[0].owner, owners[tracks[0].owner])
        if settings_of(action).polish_of:
            copy.name = _polish_name(name, tracks[0].owner, rig)
        copy.asset_clear()
        copy.use_fake_user = True
        settings = settings_of(copy)
        settings.role = ""  # a bake's records stay, and tell that the keys hold the feel
        settings.polish_of = lead if settings.polish_of else None
        settings.pairings.clear()
        # Other slots are another gun's, which would gain the clip too.
        for slot in actions.slotted(copy).slots[:] if actions.HAS_SLOTS else ():
            if all(track.slot != slot.identifier for track in tracks):
                actions.slotted(copy).slots.remove(slot)
    for track in clip.all_tracks:
        pair(lead, track.owner, owners[track.owner], copies[track.action], track.slot)
    for track in clip.polish:
        pair(copies[track.action], track.owner, owners[track.owner], copies[track.action], track.slot)
    left_still = {(e.name, e.shape_keys) for e in settings_of(clip.lead).pairings if not (e.own or e.action)}
    for owner, obj in owners.items():
        if address_of(owner, obj) in left_still:
            pair(lead, owner, obj, None, "")
    rig.forget_clips()
    if not roles.items() <= {role: holder.lead for role, holder in roles_of(rig).items()}.items():
        settings_of(lead).role = NONE
    return clip_led_by(rig, lead)


def rename(rig: Rig, clip: Clip, name: str) -> Clip:
    """Renames a clip's actions, but for one that another clip plays too. They stay paired."""
    if name.strip() == clip.name:
        return clip
    markers.check_editable(clip.lead)
    name, owners, own = _action_name(rig, name, clip), owners_of(rig.objects), _own_actions(rig, clip)
    rig.catch_up()  # notes the old name, so that a moveset which names the clip can follow
    clip.lead.name = name
    for track in clip.all_tracks:
        pair(clip.lead, track.owner, owners[track.owner], track.action, track.slot)
        if track.action != clip.lead and track.action in own:
            track.action.name = _partner_name(name, track.owner, owners[track.owner])
    for track in clip.polish:
        track.action.name = _polish_name(name, track.owner, rig)
    rig.catch_up()
    return clip_led_by(rig, clip.lead)


def actions_to_delete(rig: Rig, clip: Clip) -> list[Action]:
    """The actions that go with a clip. Refuses a clip that something else needs."""
    markers.check_editable(clip.lead)
    own = _own_actions(rig, clip)
    if clip.lead not in own:
        raise InputError(
            f"Another clip, object or constraint plays the action '{clip.lead.name}' too. "
            "Take it off there first, or untick the clip to leave it out of the export."
        )
    return own


def clip_led_by(rig: Rig, lead: Action) -> Clip:
    """The clip of this action, found afresh."""
    rig.forget_clips()
    return [*(c for c in rig.clips if c.lead == lead), *(c for c in rig.clips if lead in c.actions)][0]


def free_name(taken: list[str], name: str) -> str:
    """The name, or if a clip has it, the name with the first free number."""
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return next(n for n in (name, *numbered) if n.lower() not in map(str.lower, taken))


def _polish_name(clip: str, owner: ID, rig: Rig) -> str:
    whose = "" if owner == rig.armature else f"_{owner.name}"
    return f"{(clip + whose)[:56]}.polish"


def _every_action(clip: Clip) -> list[Action]:
    return list(dict.fromkeys([*clip.actions, *(track.action for track in clip.spare)]))


def _own_actions(rig: Rig, clip: Clip) -> list[Action]:
    """The clip's local actions that no other clip, object or Action constraint plays."""
    ours = owners_of(rig.objects)
    shared = {action for other in rig.clips if other.lead != clip.lead for action in _every_action(other)}
    shared |= {use[0] for owner in animated_blocks() if owner not in ours for use in actions.uses(owner)}
    shared |= {constraint.action for owner in ours for constraint in sharing.action_constraints(owner)}
    return [action for action in _every_action(clip) if action not in shared and relations.is_local(action)]


def _new_action(name: str) -> Action:
    action = bpy.data.actions.new(name)
    action.use_fake_user = True
    return action


def _partner_name(clip: str, owner: ID, obj: Object) -> str:
    return f"{clip}_{obj.name}{'' if owner == obj else '_' + owner.id_type.lower()}"


def _action_name(rig: Rig, name: str, renamed: Clip | None = None) -> str:
    """The name for the action that leads a clip of this name. Refuses one that would not list as typed."""
    name, objects = name.strip(), [obj.name for obj in rig.objects]
    if not name or "|" in name or not name.isprintable():
        raise InputError("Give the clip a name, such as reload. It cannot hold a | or a line break.")
    for other in (clip for clip in rig.clips if not renamed or clip.lead != renamed.lead):
        if other.name.lower() == name.lower():
            raise InputError(f"There is a clip '{other.name}' already. Choose another name.")
        if stem(other.name, objects).lower() == stem(name, objects).lower():
            raise InputError(f"'{name}' would be read as a part of '{other.name}'. Choose another name.")
    holder = bpy.data.actions.get(name)
    if holder and not (renamed and holder == renamed.lead):  # another gun's
        name = f"{rig.first.name[:20]}|{name}"
    if len(name.encode()) > sharing.LONGEST_NAME:
        raise InputError(f"'{name[:70]}' is too long for Blender to keep. Choose a shorter name.")
    return name
