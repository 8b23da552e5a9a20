"""Baking a take, alone or over a hand-keyed clip."""

import hashlib
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Action

from ...core.errors import AssetError, InputError
from ...core.feel.clips import FeelClip, take_clip
from ...core.feel.geometry import Geometry
from ...core.feel.profile import Profile, under_own_fire_clip
from ...core.feel.take import MAX_DURATION, Take, parse_take, take_yaml
from ...core.rig import names
from .. import markers, markup
from ..blender import actions, progress
from ..blender.owners import owners_of
from ..blender.state import object_mode
from ..properties.access import markup_of, settings_of
from ..rig.clips import Clip, Track, pair
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.view_space import ViewSpace, view_space
from . import keying, own_markers, owned, view_camera
from .bolt import blend_in_bolt, bolt_clip
from .feel import BakeReport, is_layer_clip, prepare
from .reduction import Reduction
from .under import Under

FIRE_WORDS = {"fire", "shoot", "shot"}


def bake_take(rig: Rig, take: Take, name: str = "take", over: str = "", force: bool = False) -> BakeReport:
    """Makes the action `feel_<name>`, and two beside it for the view camera. `over` names a clip."""
    profile, clip = gun_profile(rig), rig.clip(over) if over else None
    name = owned.take_name(name, rig.main)
    _check_name(rig, name, clip, force)
    with object_mode():
        view = view_space(rig)
        made = _solve(rig, profile, view.geometry, take, Under(rig, clip))
        report = BakeReport([name], notes=prepare(rig))
        view = view_space(rig) if report.notes else view
        report.notes += ["Its reloads were left out: `bake_performance` plays them."] * take.reloads
        inputs = _inputs(rig, profile, view.geometry, clip)
        settings = settings_of(_write(rig, view, name, made, Under(rig, clip), profile))
        settings.take, settings.over, settings.inputs = take_yaml(take), clip.name if clip else "", inputs
    rig.forget_clips()
    return report


def takes_of(rig: Rig) -> list[Clip]:
    return [clip for clip in rig.clips if clip.is_baked and settings_of(clip.lead).take]


def stop_takes(rig: Rig) -> None:
    """Takes baked takes off their objects. Blender holds a second copy of every action that plays."""
    if takes := takes_of(rig):
        for track in (track for clip in takes for track in clip.tracks):
            if track.owner.animation_data and track.owner.animation_data.action == track.action:
                track.owner.animation_data.use_tweak_mode = False
                actions.assign(track.owner, None)
        view_camera.stop_take()
        bpy.context.view_layer.update()


def is_stale(rig: Rig, clip: Clip, profile: Profile, geometry: Geometry) -> bool:
    """Whether the profile, the seed, the sights or the clip underneath changed since a take was baked."""
    over = next((found for found in rig.clips if found.name == settings_of(clip.lead).over), None)
    return settings_of(clip.lead).inputs != _inputs(rig, profile, geometry, over)


def rebake_takes(rig: Rig, force: bool = False) -> BakeReport:
    """Brings the baked takes up to date."""
    report, takes = BakeReport(), takes_of(rig)
    if not takes:
        return report
    profile, geometry = gun_profile(rig), view_space(rig).geometry
    stale = [clip.lead.name for clip in takes if force or is_stale(rig, clip, profile, geometry)]
    for name in stale:
        settings = settings_of(owned.local_action(name))
        try:
            done = bake_take(rig, parse_take(settings.take, name), name, settings.over, force)
            report.baked += done.baked
            report.notes += done.notes
        except (AssetError, InputError) as error:
            report.kept.append(name)
            report.notes.append(f"The take '{name}' was not baked again. {error}")
    return report


def _check_name(rig: Rig, name: str, over: Clip | None, force: bool) -> None:
    if over and (over.additive or over.lead.name == name):
        raise InputError(
            f"A take cannot go over '{over.name}', which is feel itself. Choose a hand-keyed clip."
        )
    if (old := owned.local_action(name)) and is_layer_clip(old):
        raise InputError(f"'{name}' is the name of a layer's clip. Give the take another name.")
    wanted = [name, *view_camera.take_action_names(name), *_partners(name)]
    clips = [clip for clip in (over, bolt_clip(rig)) if clip]
    wanted += [owned.partner_name(name, track.owner) for clip in clips for track in clip.tracks]
    owned.check_replaceable(wanted, force)


def _solve(rig: Rig, profile: Profile, geometry: Geometry, take: Take, under: Under) -> FeelClip:
    if under.clip:
        if names.words(under.clip.name) & FIRE_WORDS:
            profile = under_own_fire_clip(profile)
        duration = min(max(take.duration, under.duration), MAX_DURATION)
        take = replace(take, duration=duration, input=(*take.input, *under.feel_weights(duration)))
    seed, root_times = settings_of(rig.main).seed, under.root_times(take.duration)
    return take_clip("", profile, geometry, take, seed, root_times, progress.tell)


def _write(rig: Rig, view: ViewSpace, name: str, made: FeelClip, under: Under, profile: Profile) -> Action:
    main, root, owners = rig.main, rig.main.pose.bones[names.HP_ROOT], owners_of(rig.objects)
    frames, old_partners = under.start + made.times * rig.fps, _partners(name)
    bases = keying.read_matrices(root, lambda path: under.values(main, path, frames))
    tracks = under.copied_tracks()
    bolt = bolt_clip(rig) if made.bolts else None
    for owner in (main, *(track.owner for track in (bolt.tracks if bolt else ()))):
        if owner not in tracks:
            action = bpy.data.actions.new(name)
            tracks[owner] = Track(owner, action, actions.ensure_slot(action, owner))
    if bolt:
        blend_in_bolt(bolt, tracks, under, made, profile.fire)
    lead, moves = tracks[main].action, view.root_moves(made.locations, made.rotations)
    shots = [under.start + time * rig.fps for time in made.shots]
    kept = Reduction.of(rig, view).of_gun(root, frames, moves @ bases, shots)
    keying.write_matrices(lead, tracks[main].slot, root, frames, moves @ bases, kept)
    markup.set_shots(lead, shots)

    by_action = {track.action: track.owner for track in tracks.values()} | {lead: main}
    for action, owner in by_action.items():
        _replace(action, name if action == lead else owned.partner_name(name, owner))
        owned.stamp(action, owners[owner], (frames[0], frames[-1]))
    for unused in map(owned.local_action, old_partners):
        if unused and unused not in by_action:
            own_markers.take_over(lead, unused)
            bpy.data.actions.remove(unused)
    for owner, track in tracks.items():
        pair(lead, owner, owners[owner], track.action, track.slot)
    view_camera.write_take(rig, view, name, frames, made.camera)
    return lead


def _replace(action: Action, name: str) -> None:
    """Puts a new action in the place of the named one, with the markers that the animator put on that."""
    old = owned.local_action(name)
    old = None if old == action else old
    own_markers.write(action, *own_markers.after_bake(old, markers.everything(action)))
    if old and markup_of(old).late_input != "drop":
        markup_of(action).late_input = markup_of(old).late_input
    owned.put_in_place(action, name)


def _partners(name: str) -> list[str]:
    """The baked actions that a take's other objects play."""
    lead = owned.local_action(name)
    paired = {entry.action for entry in settings_of(lead).pairings if entry.action} if lead else set()
    return [action.name for action in paired if settings_of(action).made_as == action.name]


def _inputs(rig: Rig, profile: Profile, geometry: Geometry, over: Clip | None) -> str:
    clips = [over, bolt_clip(rig) if profile.fire.mode == "bolt" else None]
    keys = [owned.fingerprint(action) for clip in clips if clip for action in clip.actions]
    points = np.round([point for sight in geometry.sights for point in (sight.camera, sight.aim)], 5) + 0.0
    state = (
        profile,
        points.tolist(),
        np.round(geometry.pivot, 5).tolist(),
        settings_of(rig.main).seed,
        settings_of(rig.main).key_error,
        rig.fps,
        keys,
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()
