"""Baking a gun's take, alone or over hand-keyed clips, and keeping it up to date."""

import hashlib
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Action

from ...core.data.take_limits import MAX_DURATION
from ...core.errors import AssetError, InputError
from ...core.feel.clips import FeelClip, take_clip
from ...core.feel.geometry import Geometry
from ...core.feel.profile import Profile, differences
from ...core.feel.take import Take, take_yaml
from ...core.feel.take_keys import outline
from ...core.rig import names
from ...core.sounds import file_name, with_path
from ...core.weapon.clips import FIRE_ROLES, GunClips
from ...core.weapon.simulation import playing
from ...core.weapon.weapon import under_own_fire_clip
from .. import markers, markup
from ..blender import actions, progress
from ..blender.fingerprints import fingerprint
from ..blender.owners import owners_of
from ..blender.state import object_mode
from ..properties.access import settings_of
from ..rig import base_pose
from ..rig.clip_settings import settings_of_clip, store_settings
from ..rig.clips import Clip, Track, pair
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import roles_of
from ..rig.view_space import view_space
from . import keying, own_markers, owned, view_camera
from .feel import BakeReport, is_layer_clip, prepare
from .finishing import chosen_tolerance, finish, trim_of
from .handiwork import Handiwork
from .joined import joined_under, stored_take
from .own_feel import own_feel_clips, tables_of
from .reduction import Reduction
from .under import Under

# Takes could have these names before layers' clips did, so a take still gets them.
_SHARED_NAMES = ("feel_bob", "feel_landing", "feel_sprint")


def bake_gun_take(
    rig: Rig,
    take: Take,
    name: str,
    over: str,
    force: bool,
    on_idle: bool,
    with_fire: bool = True,
    tolerance: float | None = None,
) -> BakeReport:
    """Bakes a take as `feel_<name>`. Every bake of a gun's take comes through here.

    It goes over the clip that `over` names, in place of the idle and the reloads, or else with `on_idle` over
    the gun's idle. `tolerance` is that of its editable keys, in place of the gun's choice.
    """
    profile, lead_name = gun_profile(rig), owned.take_name(name, rig.main)
    under, seed = Under(rig, rig.clip(over) if over else None), take.seed_or(settings_of(rig.main).seed)
    old, report = joined_under(owned.local_action(lead_name)), BakeReport([lead_name])
    tolerance = chosen_tolerance(rig) if tolerance is None else tolerance
    trim = trim_of(owned.local_action(lead_name))
    with object_mode():
        view = view_space(rig)
        clips = replace(_clips_for(under, profile, on_idle, with_fire), tables=tables_of(rig, view, profile))
        if take.reloads and (over or not clips.can_reload):
            report.notes.append(
                "Its reload clips were left out: they need a tick, and no clip chosen as Over."
            )
        tuned, played = _fitted_to(under, profile, take)
        happenings = outline(playing(tuned, played, view.geometry, seed, clips), played.duration)
        hands = Handiwork(under, clips, happenings, played.duration)
        _check_name(rig, lead_name, under.clip, hands.played, force)
        report.notes += [
            f"The polish of '{clip.name}' is left out of the take. Polish the take itself."
            for clip in filter(None, [under.clip, *hands.played])
            if clip.is_polished
        ]
        made = take_clip("", tuned, view.geometry, played, seed, hands.root_times(), progress.tell, clips)
        if notes := prepare(rig):
            report.notes, view = notes + report.notes, view_space(rig)
        inputs = _inputs(rig, profile, view.geometry, under.clip, text := take_yaml(take))
        reduction = Reduction(rig, view, tolerance)
        written, camera = _write(rig, reduction, lead_name, made, hands)
        report.fits, notes = finish(rig, written, tolerance, trim, camera, reduction.reach)
    lead, report.notes = written.lead, report.notes + notes
    settings = settings_of(lead)
    settings.take, settings.inputs = text, inputs
    settings.over, settings.on_idle = under.clip.name if under.clip else "", on_idle and not over
    settings.had_reload, settings.with_fire = clips.can_reload and not over, with_fire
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
                # Or the take's frame would stay behind, and pass for a pose that the animator has not keyed.
                keyed = {(track.owner, curve.data_path) for curve in track.curves()}
                base = {channel: rig.base[channel] for channel in keyed if channel in rig.base}
                actions.assign(track.owner, None)
                base_pose.apply(base)
        view_camera.stop_take()
        bpy.context.view_layer.update()


def is_stale(rig: Rig, clip: Clip, profile: Profile, geometry: Geometry) -> bool:
    """Whether the profile, the seed, the sights or the clips underneath changed since a take was baked."""
    over = next((found for found in rig.clips if found.name == settings_of(clip.lead).over), None)
    return settings_of(clip.lead).inputs != _inputs(rig, profile, geometry, over, settings_of(clip.lead).take)


def rebake_takes(rig: Rig, force: bool = False, tolerance: float | None = None) -> BakeReport:
    """Bakes again each of a gun's takes that is out of date, or with `force` all of them.

    Each keeps its kind of keys, unless a `tolerance` is given for all.
    """
    report, takes = BakeReport(), takes_of(rig)
    if not (takes and rig.is_weapon):
        return report
    profile, geometry = gun_profile(rig), view_space(rig).geometry
    restyled = [clip for clip in takes if tolerance not in (None, settings_of(clip.lead).tolerance)]
    for lead in [c.lead for c in takes if force or c in restyled or is_stale(rig, c, profile, geometry)]:
        name = lead.name
        try:
            report += rebake(rig, lead, force, tolerance)
        except (AssetError, InputError) as error:
            report.kept.append(name)
            report.notes.append(f"The take '{name}' was not baked again. {error}")
    return report


def rebake(rig: Rig, lead: Action, force: bool, tolerance: float | None = None) -> BakeReport:
    """Bakes a stored take again. A clip that was joined for it gives way, unless that would lose keys."""
    notes, settings = [], settings_of(lead)
    tolerance = settings.tolerance if tolerance is None else tolerance
    with_fire = settings.with_fire or force  # a take of the first release plays as it did
    if not with_fire and "fire" in roles_of(rig):
        notes.append(f"'{lead.name}' is still without the fire clip. Replace Edited (--force) adds that.")
    if joined := joined_under(lead):
        recorded = stored_take(joined)
        if recorded.reloads and not markup.gun_clips(rig).can_reload:
            notes.append(f"The gun has no reload clip, so '{lead.name}' keeps what '{joined.name}' holds.")
        elif not force and any(map(owned.is_edited, owned.with_partners(joined))):
            notes.append(f"'{joined.name}' has been edited, so '{lead.name}' keeps its idle and reloads.")
        else:
            done = bake_gun_take(rig, recorded, lead.name, "", force, True, with_fire, tolerance)
            return BakeReport(notes=notes) + done
    take = stored_take(lead)
    if take.reloads and settings.had_reload and not (force or markup.gun_clips(rig).can_reload):
        raise AssetError(
            "The gun has no reload clip now. Give one that role, or use Replace Edited (--force)."
        )
    on_idle = settings.on_idle or take.handles
    done = bake_gun_take(rig, take, lead.name, settings.over, force, on_idle, with_fire, tolerance)
    return BakeReport(notes=notes) + done


def _check_name(rig: Rig, name: str, over: Clip | None, played: list[Clip], force: bool) -> None:
    if over and (over.additive or over.lead.name == name):
        raise InputError(
            f"A take cannot go over '{over.name}', which is feel itself. Choose a hand-keyed clip."
        )
    if (old := owned.local_action(name)) and is_layer_clip(old) and not name.endswith(_SHARED_NAMES):
        raise InputError(f"'{name}' is the name of a layer's clip. Give the take another name.")
    wanted = [name, *view_camera.take_action_names(name), *_partners(name)]
    clips = [over, *played] if over else played
    wanted += [owned.partner_name(name, track.owner) for clip in clips for track in clip.tracks]
    owned.check_replaceable(wanted, force)


def _clips_for(under: Under, profile: Profile, on_idle: bool, with_fire: bool) -> GunClips:
    """The gun's clips, less the roles that the clip under a take stands in for."""
    clips, over = markup.gun_clips(under.rig), under.clip

    def plays(role: str, name: str) -> bool:
        if role.startswith("reload"):  # with rounds to count, they still keep the time
            return not over or bool(profile.ammo.magazine)
        if role == "idle":
            return on_idle and not over
        return (with_fire or role not in FIRE_ROLES) and not (over and name == over.name)

    return replace(clips, roles={role: name for role, name in clips.roles.items() if plays(role, name)})


def _fitted_to(under: Under, profile: Profile, take: Take) -> tuple[Profile, Take]:
    """The profile and the take as the clip under them changes them."""
    if not under.clip:
        return profile, take
    if names.words(under.clip.name) & {"fire", "shoot", "shot"} or under.clip is roles_of(under.rig).get(
        "fire"
    ):
        profile = under_own_fire_clip(profile)
    duration = min(max(take.duration, under.duration), MAX_DURATION)
    return profile, replace(take, duration=duration, input=(*take.input, *under.feel_weights(duration)))


def _write(
    rig: Rig, reduction: Reduction, name: str, made: FeelClip, hands: Handiwork
) -> tuple[Clip, list[Track]]:
    """Writes the take's clip, and its camera's tracks."""
    main, root, owners = rig.main, rig.main.pose.bones[names.HP_ROOT], owners_of(rig.objects)
    under, view = hands.under, reduction.view
    frames, old_partners = under.start + made.times * rig.fps, _partners(name)
    bases = keying.read_matrices(root, hands.root_values(made.times))
    tracks = under.copied_tracks()
    for owner in (main, *(track.owner for clip in hands.played for track in clip.tracks)):
        if owner not in tracks:
            action = bpy.data.actions.new(name)
            tracks[owner] = Track(owner, action, actions.ensure_slot(action, owner))
    hands.write(tracks)
    lead, moves = tracks[main].action, view.root_moves(made.locations, made.rotations)
    shots = [under.start + time * rig.fps for time in made.shots]
    kept = reduction.of_gun(root, frames, moves @ bases, shots)
    keying.write_matrices(lead, tracks[main].slot, root, frames, moves @ bases, kept)
    markup.set_shots(lead, shots, hands.events())

    by_action = {track.action: track.owner for track in tracks.values()} | {lead: main}
    for action, owner in by_action.items():
        _replace(action, name if action == lead else owned.partner_name(name, owner))
        owned.stamp(action, owners[owner], (frames[0], frames[-1]))
    own_markers.remove_actions(set(owned.local_actions(old_partners)) - set(by_action), lead)
    for owner, track in tracks.items():
        pair(lead, owner, owners[owner], track.action, track.slot)
    assert made.camera is not None
    return Clip(name, lead, list(tracks.values())), view_camera.write_take(
        rig, reduction, name, frames, made.camera
    )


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


def _inputs(rig: Rig, profile: Profile, geometry: Geometry, over: Clip | None, take: str) -> str:
    """A digest of all that a take is baked from, to tell when it is out of date."""
    roles = {
        role: clip for role, clip in roles_of(rig).items() if role != "bolt" or "bolt" in profile.fire.choices
    }
    played = rig.own_clips if "play:" in take else []
    feel = [entry.clip for entry in own_feel_clips(rig, geometry).values()]
    keys: list[object] = [list(roles)]
    for clip in (*filter(None, [over]), *roles.values(), *played, *feel):
        heard = dict.fromkeys([clip.lead, *(track.action for track in clip.layers)])
        # Save As changes the way to a sound's file, and not the sound.
        keys += [*map(fingerprint, heard), [with_path(i, file_name) for i in markers.items(clip.lead)]]
    points = np.round([point for sight in geometry.sights for point in (sight.camera, sight.aim)], 5) + 0.0
    pivot, settings = np.round(geometry.pivot, 5), settings_of(rig.main)
    state = (
        differences(Profile(), profile),
        points.tolist(),
        pivot.tolist(),
        settings.seed,
        settings.key_error,
        rig.fps,
        keys,
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()
