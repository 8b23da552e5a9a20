"""Giving a gun or a clip its own copy of a shared action, so that an edit leaves the others as they are."""

import functools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any

import bpy
from bpy.types import ID, Action, Object

from ...core.export.clip_names import stem
from .. import markers
from ..blender import actions, relations
from ..blender.journal import Journal
from ..blender.owners import address_of, owners_of
from ..properties.access import settings_of
from ..rig.clips import Clip, Track, find_clips, pair

_STASH = "[Action Stash]"  # Blender's own name for such a track
LONGEST_NAME = 63  # bytes, before Blender 5


class Sharing:
    """Gives a rig its own copies of actions that other objects play too, as it comes to edit them."""

    def __init__(self, objects: Collection[Object], clips: list[Clip], journal: Journal) -> None:
        self._objects, self._clips, self._journal = objects, clips, journal
        self.copies: dict[Action, Action] = {}

    def own(self, track: Track) -> Track:
        """Returns the track on an action that only the rig plays, copying it and updating the clips."""
        if track.action in self.copies:
            moved = Track(track.owner, self.copies[track.action], track.slot)
            return moved if any(moved in clip.tracks for clip in self._clips) else track
        if settings_of(track.action).polish_of or not self._others.get((track.action, track.slot)):
            return track  # a polish layer is one object's alone
        self._split(track.action)
        return self.own(track)

    @functools.cached_property
    def _others(self) -> dict[tuple[Action, str], set[ID]]:
        """Who else has each action's slot: assigned, in a strip or a constraint, paired, or as a clip."""
        outside = [obj for obj in bpy.data.objects if obj not in self._objects]
        ours, found = owners_of(list(self._objects)), defaultdict(set)
        with Journal() as journal:
            for owner in (owner for owner in owners_of(outside) if owner not in ours):
                _leave_tweak_mode(owner, journal)
                for user in users(owner):
                    found[user.action, actions.slot_of(user)].add(owner)
        # A linked original has the name of its override, which is the one that a pairing means.
        by_name = {obj.name: obj for obj in outside if not obj.library}
        for action in bpy.data.actions:
            for entry in settings_of(action).pairings:
                played, obj = action if entry.own else entry.action, by_name.get(entry.name)
                if played and obj and not entry.shape_keys:
                    slots = actions.slots(played)
                    found[played, slots[0] if len(slots) == 1 else entry.slot].add(obj)
        for armature in (obj for obj in outside if obj.type == "ARMATURE" and relations.is_editable(obj)):
            for track in (track for clip in find_clips([armature], armature) for track in clip.tracks):
                found[track.action, track.slot].add(track.owner)
        return found

    def _split(self, action: Action) -> None:
        """Moves the rig to a copy. Each side stashes its action, since any rig can claim an unused one."""
        journal, tracks = self._journal, [track for clip in self._clips for track in clip.tracks]
        moved = [
            t for t in dict.fromkeys(tracks) if t.action == action and self._others.get((action, t.slot))
        ]
        copy = self.copies[action] = action.copy()
        journal.callback(bpy.data.actions.remove, copy)
        self._name(copy, action, moved[0].owner)
        copy.use_fake_user = True
        for slot in actions.slotted(copy).slots[:] if actions.HAS_SLOTS else ():
            if all(track.slot != slot.identifier for track in moved):
                actions.slotted(copy).slots.remove(slot)
        for track in moved:
            _hand_over(track, copy, journal)
            _stash(track.owner, copy, track.slot, journal)
            for other in self._others[action, track.slot]:
                _stash(other, action, track.slot, journal)
        for clip in self._clips:
            if any(track in moved for track in clip.tracks):
                journal.set(clip, "lead", copy if clip.lead == action else clip.lead)
                for layer in clip.polish:
                    journal.set(settings_of(layer.action), "polish_of", clip.lead)
                journal.set(
                    clip, "tracks", [Track(t.owner, copy, t.slot) if t in moved else t for t in clip.tracks]
                )
        self._mend_pairings(action, copy, moved)

    def _name(self, copy: Action, action: Action, owner: ID) -> None:
        """Names a lead's copy `Carbine|reload`, which exports as `reload`. `reload_arms.001` can stay."""
        clip = next((clip for clip in self._clips if clip.lead == action), None)
        names = [obj.name for obj in self._objects]
        if clip and all(stem(other.name, names).lower() != clip.name.lower() for other in clip.actions[1:]):
            room = max(LONGEST_NAME - len(clip.name.encode()) - 1, 0)
            copy.name = f"{owner.name[:20].encode()[:room].decode(errors='ignore')}|{clip.name}"
        if settings_of(action).made_as == action.name:
            settings_of(copy).made_as = copy.name
        if settings_of(action).made_for:
            settings_of(copy).made_for = owners_of(list(self._objects))[owner].name

    def _mend_pairings(self, action: Action, copy: Action, moved: list[Track]) -> None:
        owners = owners_of(list(self._objects))
        places = {address_of(track.owner, owners[track.owner]) for track in moved}
        names = {address_of(owner, obj)[0] for owner, obj in owners.items()}
        _drop_pairings(copy, lambda entry: entry.name not in names)
        for entry in (entry for lead in bpy.data.actions for entry in settings_of(lead).pairings):
            if entry.action == action and (entry.name, entry.shape_keys) in places:
                self._journal.set(entry, "action", copy)
        self._journal.when_kept(
            lambda: _drop_pairings(
                action, lambda entry: entry.own and (entry.name, entry.shape_keys) in places
            )
        )


def set_apart(clip: Clip) -> None:
    """Gives the clip its own copy of each action that another gun or clip plays too."""
    holders = owners_of(list(bpy.data.objects))
    objects = list(dict.fromkeys(holders[track.owner] for track in clip.tracks))
    borrowed = [action for action in clip.actions[1:] if _is_in_another_clip(action, clip, objects)]
    with Journal() as journal:
        sharing = Sharing(objects, [clip], journal)
        for track in [track for track in clip.tracks if track.action not in borrowed]:
            sharing.own(track)
        journal.keep()
    for action in borrowed:
        _take_copy(clip, action, holders)
    for action in clip.actions:
        if lent := _pairings_with(action, clip):
            copy = _partner_copy(action, lent[0].id_data.name)
            for entry in lent:
                entry.action = copy


def animated() -> list[ID]:
    return [owner for owner in owners_of(list(bpy.data.objects)) if owner.library is None]


def strips(owner: ID) -> Iterator[Any]:
    """The owner's NLA strips, those inside meta strips too."""
    tracks = animation.nla_tracks if (animation := actions.animation_of(owner)) else ()
    found = [strip for track in tracks for strip in track.strips]
    for strip in found:
        found += strip.strips
        yield strip


def action_constraints(owner: ID) -> list[Any]:
    holders = [owner, *(owner.pose.bones if owner.pose else ())] if isinstance(owner, Object) else []
    return [c for holder in holders for c in holder.constraints if c.type == "ACTION"]


def users(owner: ID) -> list[Any]:
    """Everything on the owner that has an `action` and plays it."""
    found = (actions.animation_of(owner), *strips(owner), *action_constraints(owner))
    return [user for user in found if user and user.action]


def _pairings_with(action: Action, clip: Clip) -> list[Any]:
    """The entries by which clips other than this one play the action."""
    leads = (lead for lead in bpy.data.actions if lead not in clip.actions)
    return [entry for lead in leads for entry in settings_of(lead).pairings if entry.action == action]


def _is_in_another_clip(action: Action, clip: Clip, objects: list[Object]) -> bool:
    if _pairings_with(action, clip):
        return True
    players = [
        obj
        for obj in objects
        if any(t.action == action and owners_of([obj]).get(t.owner) for t in clip.tracks)
    ]
    for main in (obj for obj in bpy.data.objects if obj.type == "ARMATURE"):
        for other in find_clips(list(dict.fromkeys([main, *main.children_recursive, *players])), main):
            if action in other.actions and set(other.actions) - set(clip.actions):
                return True
    return False


def _take_copy(clip: Clip, action: Action, holders: dict[ID, Object]) -> None:
    """Pairs the clip with a copy of a partner action, also where that plays beside the clip's lead."""
    copy = _partner_copy(action, clip.name)
    leading = [user for owner in animated() for user in users(owner) if user.action == clip.lead]
    starts = {getattr(user, "frame_start", None) for user in leading}
    for track in [track for track in clip.tracks if track.action == action]:
        obj = holders[track.owner]
        pair(clip.lead, track.owner, obj, copy, track.slot)
        clip.tracks[clip.tracks.index(track)] = Track(track.owner, copy, track.slot)
        for user in users(track.owner):
            if user.action == action and getattr(user, "frame_start", None) in starts:
                with Journal() as journal:
                    _leave_tweak_mode(track.owner, journal)
                    _play(user, copy, track.slot)


def _partner_copy(action: Action, clip: str) -> Action:
    """Copies an action under a name that matches no clip, so it plays only where a pairing names it."""
    copy = action.copy()
    copy.name, copy.use_fake_user = f"{action.name[:30]} ({clip[:28]})", False
    copy.asset_clear()
    settings_of(copy).pairings.clear()
    markers.replace_all(copy, markers.Markers())
    return copy


def _hand_over(track: Track, copy: Action, journal: Journal) -> None:
    def switch(old: Action, new: Action) -> None:
        with Journal() as tweaking:
            _leave_tweak_mode(track.owner, tweaking)
            for user in users(track.owner):
                if user.action == old and actions.slot_of(user) == track.slot:
                    _play(user, new, track.slot)

    journal.callback(switch, copy, track.action)
    switch(track.action, copy)


def _play(user: Any, action: Action, slot: str) -> None:
    user.action = action
    if actions.HAS_SLOTS:
        user.action_slot = actions.slotted(action).slots.get(slot)


def _stash(owner: ID, action: Action, slot: str, journal: Journal) -> None:
    """Puts the action on a muted track, where it plays nothing."""
    is_there = any(strip.action == action and actions.slot_of(strip) == slot for strip in strips(owner))
    has_slot = not actions.HAS_SLOTS or slot in actions.slots(action)
    if is_there or not has_slot or not relations.is_editable(owner):
        return
    if actions.animation_of(owner) is None:
        journal.callback(owner.animation_data_clear)
    tracks = (actions.animation_of(owner) or owner.animation_data_create()).nla_tracks
    active, selected = tracks.active, [track for track in tracks if track.select]
    stash = tracks.new()
    journal.callback(tracks.remove, stash)
    stash.name, stash.mute = _STASH, True
    strip = stash.strips.new(action.name, int(action.frame_range[0]), action)
    _play(strip, action, slot)
    stash.lock, stash.select, strip.select = True, False, False
    if active:
        tracks.active = active
    for track in selected:
        track.select = True


def _leave_tweak_mode(owner: ID, journal: Journal) -> None:
    """Leaves the NLA's Tweak Mode, which hides the assigned action and lets none be changed."""
    if animation := actions.animation_of(owner):
        journal.set(animation, "use_tweak_mode", False)


def _drop_pairings(action: Action, is_dropped: Callable[[Any], bool]) -> None:
    pairings = settings_of(action).pairings
    for index in reversed(range(len(pairings))):
        if is_dropped(pairings[index]):
            pairings.remove(index)
