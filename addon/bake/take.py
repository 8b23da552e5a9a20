"""Baking a gun's take, alone or over hand-keyed clips, and keeping it up to date."""

import hashlib
import zlib
from contextlib import ExitStack
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Action

from ...core.data.take_limits import MAX_DURATION
from ...core.errors import AssetError, InputError
from ...core.feel.clips import FeelClip, take_clip
from ...core.feel.geometry import Geometry
from ...core.feel.profile import Profile
from ...core.feel.take import Take, take_yaml
from ...core.preview.hands import Hands
from ...core.preview.takes import for_solver
from ...core.rig import names
from ...core.weapon.weapon import under_own_fire_clip
from .. import markers, markup
from ..blender import actions, progress
from ..blender.owners import owners_of
from ..blender.state import object_mode
from ..properties.access import settings_of
from ..rig.clip_settings import settings_of_clip, store_settings
from ..rig.clips import Clip, Track, pair
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.view_space import ViewSpace, view_space
from . import keying, own_clips, own_markers, owned, view_camera
from .bolt import blend_in_bolt, bolt_clip
from .feel import BakeReport, is_layer_clip, prepare
from .reduction import Reduction
from .under import Under


def bake_gun_take(rig: Rig, take: Take, name: str, over: str, force: bool, on_idle: bool) -> BakeReport:
    """Bakes a take as `feel_<name>`. Every bake of a gun's take comes through here.

    It goes over the clip that `over` names, or else, with `on_idle`, over the gun's idle and reloads.
    """
    profile, lead_name = gun_profile(rig), owned.take_name(name, rig.main)
    hands = own_clips.hands_of(rig)[0] if on_idle and not over else Hands()
    solved = replace(take, input=tuple(line for given in take.input for line in for_solver(given, hands)))
    clip = rig.clip(over or hands.idle) if over or hands.idle else None
    _check_name(rig, lead_name, clip, force)
    old, report = own_clips.joined_under(owned.local_action(lead_name)), BakeReport([lead_name])
    if take.reloads and not hands.reloads:
        report.notes.append("Its reloads were left out: they need a reload clip, and no clip chosen as Over.")
    # An idle that loops plainly needs no joining, since any clip under a take is repeated.
    is_plain = over or not clip or (clip.loop and not markup.feel_weight_spans(rig, clip))
    must_join = hands.reloads or not is_plain
    with object_mode(), ExitStack() as on_failure:
        if must_join:
            report.notes += prepare(rig)
            joined = old.name if old and own_clips.stored_take(old) == take else _joined_name(rig, name, take)
            if not owned.local_action(joined):
                on_failure.callback(_remove_joined, rig, joined)
            clip, take = own_clips.join(rig, take, hands, joined, force), solved
            _check_name(rig, lead_name, clip, force)
        view = view_space(rig)
        made = _solve(rig, profile, view.geometry, take, Under(rig, clip))
        if not must_join and (notes := prepare(rig)):
            report.notes, view = notes + report.notes, view_space(rig)
        inputs = _inputs(rig, profile, view.geometry, clip)
        lead = _write(rig, view, lead_name, made, Under(rig, clip), profile)
        on_failure.pop_all()
    settings = settings_of(lead)
    settings.take, settings.over, settings.inputs = take_yaml(take), clip.name if clip else "", inputs
    if old and old.name != settings.over and not any(map(owned.is_edited, owned.with_partners(old))):
        own_markers.remove_actions(owned.with_partners(old), lead)
    rig.forget_clips()
    return report


def takes_of(rig: Rig) -> list[Clip]:
    if not any(settings_of(action).take for action in bpy.data.actions):
        return []  # finding the clips reads every curve
    return [clip for clip in rig.clips if clip.is_baked and settings_of(clip.lead).take]


def stop_takes(rig: Rig) -> None:
    """Stops baked takes, to save memory: Blender holds a second copy of every action that plays."""
    if takes := takes_of(rig):
        for track in (track for clip in takes for track in clip.tracks):
            if (animation := actions.animation_of(track.owner)) and animation.action == track.action:
                animation.use_tweak_mode = False
                actions.assign(track.owner, None)
        view_camera.stop_take()
        bpy.context.view_layer.update()


def is_stale(rig: Rig, clip: Clip, profile: Profile, geometry: Geometry) -> bool:
    """Whether the profile, the seed, the sights or the clips underneath changed since a take was baked."""
    over = next((found for found in rig.clips if found.name == settings_of(clip.lead).over), None)
    return settings_of(clip.lead).inputs != _inputs(rig, profile, geometry, over)


def rebake_takes(rig: Rig, force: bool = False) -> BakeReport:
    """Bakes again each of a gun's takes that is out of date, or with `force` all of them."""
    report, takes = BakeReport(), takes_of(rig)
    if not (takes and rig.is_weapon):
        return report
    profile, geometry = gun_profile(rig), view_space(rig).geometry
    for lead in [clip.lead for clip in takes if force or is_stale(rig, clip, profile, geometry)]:
        name = lead.name
        try:
            done = _rebake(rig, lead, force)
            report.baked += done.baked
            report.notes += done.notes
        except (AssetError, InputError) as error:
            report.kept.append(name)
            report.notes.append(f"The take '{name}' was not baked again. {error}")
    return report


def _rebake(rig: Rig, lead: Action, force: bool) -> BakeReport:
    """Bakes a stored take again. Its idle and reloads are joined afresh, unless that would lose keys."""
    notes = []
    if joined := own_clips.joined_under(lead):
        recorded = own_clips.stored_take(joined)
        if recorded.reloads and not own_clips.idle_and_reload(rig)[1]:
            notes.append(f"The gun has no reload clip, so '{lead.name}' keeps what '{joined.name}' holds.")
        elif not force and any(map(owned.is_edited, owned.with_partners(joined))):
            notes.append(f"'{joined.name}' has been edited, so '{lead.name}' keeps its idle and reloads.")
        else:
            return bake_gun_take(rig, recorded, lead.name, "", force, on_idle=True)
    take = own_clips.stored_take(lead)
    report = bake_gun_take(rig, take, lead.name, settings_of(lead).over, force, on_idle=take.reloads)
    return replace(report, notes=notes + report.notes)


def _joined_name(rig: Rig, name: str, take: Take) -> str:
    """A name without the take's own, whose words could make the action pass for a fire or bolt clip."""
    return f"under_take_{zlib.crc32(f'{rig.main.name} {name} {take_yaml(take)}'.encode()) % 10**6:06}"


def _remove_joined(rig: Rig, name: str) -> None:
    bpy.data.batch_remove(owned.with_partners(owned.local_action(name)))
    rig.forget_clips()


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
        if names.words(under.clip.name) & own_clips.FIRE_WORDS:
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
    kept = Reduction(rig, view).of_gun(root, frames, moves @ bases, shots)
    keying.write_matrices(lead, tracks[main].slot, root, frames, moves @ bases, kept)
    markup.set_shots(lead, shots)

    by_action = {track.action: track.owner for track in tracks.values()} | {lead: main}
    for action, owner in by_action.items():
        _replace(action, name if action == lead else owned.partner_name(name, owner))
        owned.stamp(action, owners[owner], (frames[0], frames[-1]))
    own_markers.remove_actions(set(owned.local_actions(old_partners)) - set(by_action), lead)
    for owner, track in tracks.items():
        pair(lead, owner, owners[owner], track.action, track.slot)
    assert made.camera is not None
    view_camera.write_take(rig, view, name, frames, made.camera)
    return lead


def _replace(action: Action, name: str) -> None:
    """Puts a new action in the place of the named one, with the markers that the animator put on that."""
    old = owned.local_action(name)
    old = None if old == action else old
    own_markers.write(action, *own_markers.after_bake(old, markers.everything(action)))
    if old:
        store_settings(action, settings_of_clip(old))
    owned.put_in_place(action, name)


def _partners(name: str) -> list[str]:
    """The names of the baked actions that a take's other objects play."""
    paired = owned.with_partners(owned.local_action(name))[1:]
    return [action.name for action in paired if settings_of(action).made_as == action.name]


def _inputs(rig: Rig, profile: Profile, geometry: Geometry, over: Clip | None) -> str:
    """A digest of all that a take is baked from, to tell when it is out of date."""
    clips = [over, bolt_clip(rig) if profile.fire.mode == "bolt" else None]
    keys = [owned.fingerprint(action) for clip in clips if clip for action in clip.actions]
    if over and own_clips.is_joined(over.lead):
        for clip in filter(None, own_clips.idle_and_reload(rig)):
            keys += [*map(owned.fingerprint, clip.actions), repr(markers.items(clip.lead))]
    points = np.round([point for sight in geometry.sights for point in (sight.camera, sight.aim)], 5) + 0.0
    pivot, settings = np.round(geometry.pivot, 5), settings_of(rig.main)
    state = profile, points.tolist(), pivot.tolist(), settings.seed, settings.key_error, rig.fps, keys
    return hashlib.sha256(repr(state).encode()).hexdigest()
