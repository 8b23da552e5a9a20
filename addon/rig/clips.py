"""Clips: which actions move which objects, and which of them play together."""

import functools
import math
from collections import defaultdict
from dataclasses import dataclass, field

import bpy
import numpy as np
from bpy.types import ID, Action, FCurve, Object

from ...core.errors import AssetError, InputError
from ...core.export.clip_names import stem, without_prefixes
from ...core.maths.transforms import Array
from ...core.rig.findings import Finding
from ...core.rig.names import words
from ..blender import actions, channels
from ..blender.key_survey import KeySurvey, survey_keys
from ..blender.owners import address_of, animated_blocks, holder_of, is_look, owners_of
from ..blender.relations import is_editable
from ..properties.access import settings_of

MAX_FRAMES = 200_000

_BEFORE_A_STEP = 0.01  # frames


@dataclass(frozen=True)
class Track:
    owner: ID  # see `owners_of`
    action: Action
    slot: str

    def curves(self) -> list[FCurve]:
        return [curve for curve in actions.curves(self.action, self.slot) if not curve.mute]

    @property
    def is_assigned(self) -> bool:
        animation = actions.animation_of(self.owner)
        return bool(animation and animation.action == self.action and actions.slot_of(animation) == self.slot)


@dataclass
class Clip:
    name: str
    lead: Action  # holds the clip's settings and markers
    tracks: list[Track] = field(default_factory=list)
    polish: list[Track] = field(default_factory=list)  # the layer over a bake, muted or not
    spare: list[Track] = field(default_factory=list)  # without keys yet; assigned so that new ones land here

    @property
    def active_polish(self) -> list[Track]:
        return [track for track in self.polish if not settings_of(track.action).is_muted]

    @property
    def is_polished(self) -> bool:
        """Whether a polish layer that is switched on has keys."""
        return any(track.curves() for track in self.active_polish)

    @property
    def layers(self) -> list[Track]:
        """Every track that plays: the clip's own, then its polish."""
        return [*self.tracks, *self.active_polish]

    @property
    def all_tracks(self) -> list[Track]:
        return [*self.tracks, *self.spare]

    @property
    def is_playing(self) -> bool:
        if any(track.is_assigned for track in self.polish):
            return True
        return bool(self.tracks or self.spare) and all(t.is_assigned for t in self.tracks or self.spare)

    @property
    def loop(self) -> bool:
        return self.lead.use_cyclic

    @property
    def is_baked(self) -> bool:
        """Whether a bake made it. A renamed or copied bake is the animator's own."""
        return settings_of(self.lead).made_as == self.lead.name

    @property
    def additive(self) -> bool:
        return settings_of(self.lead).additive

    @property
    def actions(self) -> list[Action]:
        return list(dict.fromkeys([self.lead, *(track.action for track in (*self.tracks, *self.polish))]))

    @functools.cached_property
    def range(self) -> tuple[float, float]:
        if manual := next((action for action in self.actions if action.use_frame_range), None):
            return manual.frame_start, manual.frame_end
        ends = [frame for track in self.tracks for curve in track.curves() for frame in curve.range()[:]]
        return (min(ends), max(ends)) if ends else (0.0, 0.0)

    def too_long(self) -> Finding | None:
        start, end = self.range
        if end - start <= MAX_FRAMES:
            return None
        message = (
            f"The clip '{self.name}' is {end - start:,.0f} frames long, over the limit of {MAX_FRAMES:,}."
        )
        fix = "Delete its stray keys, or give its action a manual frame range."
        return Finding("clip-too-long", "error", None, None, message, fix)

    def check_length(self) -> None:
        if finding := self.too_long():
            raise AssetError(f"{finding.message} {finding.fix}")

    def survey(self) -> KeySurvey:
        return survey_keys([curve for track in self.layers for curve in track.curves()])

    def frames(self, survey: KeySurvey | None = None) -> Array:
        """Where to sample: every whole frame, both ends, every key, and the instant before each step."""
        start, end = self.range
        self.check_length()
        _, keys, steps, *_ = survey or self.survey()
        found = [np.arange(math.ceil(start), end), np.arange(start, end), keys, steps - _BEFORE_A_STEP]
        inner = np.unique(np.concatenate(found))
        # Importers leave keys a rounding error away from whole frames.
        inner = np.unique(np.where(np.abs(inner - inner.round()) < 1e-4, inner.round(), inner))
        inner = inner[(inner > start + 1e-4) & (inner < end - 1e-4)]
        return np.unique(np.concatenate([[start], inner, [end]]))


def find_clips(objects: list[Object], main: Object | None) -> list[Clip]:
    owners = owners_of(objects)
    matcher = _Matcher(owners, main)
    ordered = sorted(bpy.data.actions, key=lambda action: action.name_full)
    tracks = {action: found for action in ordered if (found := matcher.tracks(action))}
    polish = [t for action in list(tracks) if settings_of(action).polish_of for t in tracks.pop(action)]
    labels = {action: matcher.label(action) for action in tracks}

    def leads_first(action: Action) -> tuple[bool, ...]:
        on_main = any(track.owner == main for track in tracks[action])
        on_objects = any(track.owner.id_type in ("OBJECT", "KEY") for track in tracks[action])
        return not on_objects, not is_editable(action), not on_main

    by_stem: dict[str, list[Clip]] = defaultdict(list)
    for action in sorted(tracks, key=leads_first):
        moved = {track.owner for track in tracks[action]}
        name = stem(labels[action], _names_of(moved, owners))
        partners = [] if action.asset_data else by_stem[name.lower()]
        clip = next((clip for clip in partners if _has_room(clip, moved, owners)), None)
        if clip:
            clip.tracks += tracks[action]
            clip.name = stem(labels[clip.lead], _names_of({track.owner for track in clip.tracks}, owners))
        else:
            by_stem[f"\0{action.name_full}" if action.asset_data else name.lower()].append(
                Clip(labels[action], action, list(tracks[action]))
            )

    clips = [_with_pairings(clip, owners) for group in by_stem.values() for clip in group]
    borrowed = {track.action for clip in clips for track in clip.tracks if track.action != clip.lead}
    clips = [clip for clip in clips if clip.lead not in borrowed or _is_paired_by_hand(clip.lead)]
    clips = [clip for clip in clips if not clip.tracks or not all(is_look(t.owner) for t in clip.tracks)]
    clips.sort(key=lambda clip: (clip.name, clip.lead.name_full))
    for clip, name in zip(clips, without_prefixes([clip.name for clip in clips]), strict=True):
        clip.name = name
        # A copy of a layer sorts after it, and does not play.
        over = {t.owner: t for t in reversed(polish) if settings_of(t.action).polish_of == clip.lead}
        clip.polish = list(over.values())
        clip.spare = [track for track in clip.tracks if _is_spare(track, main)]
        clip.tracks = [track for track in clip.tracks if track not in clip.spare]
    return sorted(clips, key=lambda clip: clip.name.lower())


def playing_clip(clips: list[Clip]) -> Clip | None:
    """The clip that is on all its objects, or else one whose leading action plays."""
    led = (c for c in clips if any(t.action == c.lead and t.is_assigned for t in c.tracks))
    return next((clip for clip in clips if clip.is_playing), None) or next(led, None)


def editable_lead(clip: Clip) -> Action:
    if not is_editable(clip.lead):
        raise InputError(
            f"The action '{clip.lead.name}' is linked, and linked data is never edited. "
            "Change it in its own file, or make it local."
        )
    return clip.lead


def pair(lead: Action, owner: ID, obj: Object, action: Action | None, slot: str) -> None:
    """Says which action an owner plays in the clip that `lead` leads. None takes the owner out.

    `obj` is the object that the owner belongs to.
    """
    pairings, address = settings_of(lead).pairings, address_of(owner, obj)
    entry = next((e for e in pairings if (e.name, e.shape_keys) == address), None) or pairings.add()
    (entry.name, entry.shape_keys), entry.slot = address, slot
    entry.own, entry.action = action == lead, None if action == lead else action


def remember_owners(clips: list[Clip], objects: list[Object]) -> None:
    """Stores which object each action moves. Once unassigned, keys on `location` do not say that."""
    owners = owners_of(objects)
    for track in (track for clip in clips for track in clip.tracks):
        obj = owners.get(track.owner)
        if not (obj and is_editable(track.action)):
            continue
        # Materials have the same paths as one another.
        if is_look(track.owner) or all(_fits_any_object(curve.data_path) for curve in track.curves()):
            pair(track.action, track.owner, obj, track.action, track.slot)


def _is_spare(track: Track, main: Object | None) -> bool:
    return track.owner != main and not any(map(len, actions.curve_collections(track.action, track.slot)))


def _names_of(moved: set[ID], owners: dict[ID, Object]) -> set[str]:
    """The words that an action's name may have for its owners."""
    blocks = (holder_of(owner) for owner in moved if owner.id_type != "KEY")
    return {owners[owner].name for owner in moved} | {block.name for block in blocks}


def _fits_any_object(path: str) -> bool:
    return "[" not in path


def _is_paired_by_hand(action: Action) -> bool:
    return any(not entry.own for entry in settings_of(action).pairings)


def _stored_pairings(action: Action, owners: dict[ID, Object]) -> dict[ID, Track | None]:
    stored: dict[ID, Track | None] = {}
    # A linked object can have the name of one of the rig's own, which come first.
    named = reversed(owners.items()) if settings_of(action).pairings else ()
    by_name = {address_of(owner, obj): owner for owner, obj in named}
    for entry in settings_of(action).pairings:
        if owner := by_name.get((entry.name, entry.shape_keys)):
            played = action if entry.own else entry.action
            slots = actions.slots(played) if played else []
            # A file from 4.2 gains its slots on opening, and a slot can be renamed.
            slot = entry.slot if entry.slot in slots else slots[0] if len(slots) == 1 else None
            if not played:
                stored[owner] = None
            elif slot is not None:
                stored[owner] = Track(owner, played, slot)
    return stored


def _has_room(clip: Clip, moved: set[ID], owners: dict[ID, Object]) -> bool:
    return not moved & {*(track.owner for track in clip.tracks), *_stored_pairings(clip.lead, owners)}


def _with_pairings(clip: Clip, owners: dict[ID, Object]) -> Clip:
    tracks = {track.owner: track for track in clip.tracks} | _stored_pairings(clip.lead, owners)
    clip.tracks = [track for track in tracks.values() if track]
    return clip


class _Matcher:
    """Decides what each slot moves. Its channels count first, so that the active action does not."""

    def __init__(self, owners: dict[ID, Object], main: Object | None) -> None:
        self.owners, self.main = owners, main
        self.users: dict[tuple[Action, str], set[ID]] = defaultdict(set)
        self.imported_names: dict[Action, str] = {}
        for owner in animated_blocks():
            for action, slot, track in actions.uses(owner):
                self.users[action, slot].add(owner)
                # Blender 4.2's glTF importer adds the object's name to the animation's.
                if track and owner in owners and action.name == f"{track}_{owners[owner].name}"[:63]:
                    self.imported_names[action] = track
        self.resolves = functools.cache(self._owners_with)

    def label(self, action: Action) -> str:
        return self.imported_names.get(action, action.name)

    def tracks(self, action: Action) -> list[Track]:
        stored = [t for t in _stored_pairings(action, self.owners).values() if t and t.action == action]
        found = {track.owner: track for track in stored}
        for slot in actions.slots(action):
            if not any(track.slot == slot for track in stored):
                for owner in self._owners_of_slot(action, slot):
                    found.setdefault(owner, Track(owner, action, slot))
        return list(found.values())

    def _owners_with(self, path: str) -> list[ID]:
        return [owner for owner in self.owners if channels.read(owner, path) is not None]

    def _owners_of_slot(self, action: Action, slot: str) -> list[ID]:
        paths = {curve.data_path for curve in actions.curves(action, slot)}
        users = self.users[action, slot]
        mine = [owner for owner in self.owners if owner in users]
        made_for = bpy.data.objects.get(settings_of(action).made_for)
        if not paths or (users and not mine) or (made_for and made_for not in self.owners):
            return []
        telling = [path for path in paths if not _fits_any_object(path)]
        hits: dict[ID, int] = defaultdict(int)
        for owner in (owner for path in telling or paths for owner in self.resolves(path)):
            hits[owner] += 1
        most = max(hits.values(), default=0)
        best = [owner for owner, count in hits.items() if count == most]
        if not best:
            return mine
        if used := [owner for owner in best if owner in mine]:
            return used
        best = [owner for owner in self.owners if owner in best and actions.fits(action, slot, owner)]
        named = [o for o in best if actions.slot_label(slot) == self.owners[o].name] or [
            owner for owner in best if _is_named_in(self.owners[owner].name, action.name)
        ]
        if telling:
            # Another rig's action may share a bone or two with this one.
            is_ours = mine or named or 2 * most >= len(telling)
            return (named or [owner for owner in best if owner == self.main] or best)[:1] if is_ours else []
        animated = [owner for owner in best if actions.animation_of(owner)]
        longest = sorted(named, key=lambda owner: -len(self.owners[owner].name))
        return longest[:1] or (animated if len(animated) == 1 and animated != [self.main] else [])


def _is_named_in(name: str, action: str) -> bool:
    return name.lower() in action.lower() and words(name) <= words(action)
