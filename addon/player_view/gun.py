"""What Player View knows of the scene's gun. It keeps names and plain data, which undo cannot hurt."""

from dataclasses import replace
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Object

from ...core.errors import AssetError, GunfeelError
from ...core.feel.inputs import Take
from ...core.feel.pose import Pose
from ...core.feel.profile import Profile
from ...core.feel.tables import TABLES
from ...core.maths.transforms import Array, rigid, scaling
from ...core.preview.feel_track import Feel, FeelTrack, Performance
from ...core.preview.player_eye import Eye, Mounts
from ...core.rig import names
from ...core.weapon.clips import FIRE_ROLES
from .. import markup
from ..bake import view_camera
from ..bake.own_feel import edited_feel_clips, holds_stance, own_feel_clips, read_tables
from ..bake.sampling import finely
from ..bake.view_camera import FACING
from ..blender import cache
from ..preview.shelf import shelf
from ..properties.access import markup_of, settings_of
from ..properties.preview import player_view_settings
from ..rig import layering
from ..rig.clips import Clip
from ..rig.moveset import stored_moveset
from ..rig.profile import live_profile
from ..rig.rig import Rig, rig_as_drawn
from ..rig.roles import roles_of
from ..rig.stage import staged
from ..rig.view_space import MAGNIFICATION, read_view_space
from ..ui import focus
from ..ui.overview import overview, scene_armature


class Look(NamedTuple):
    eye: Array  # in the world, in metres: X right, Y forward, Z up
    fov: float  # vertical, in degrees


class Gun:
    """The scene's gun, and the clip that it plays. `follow` keeps it up to date."""

    def __init__(self) -> None:
        self._clips_stamp: object = None
        self._rest_stamp: object = None
        self._first_frame = 0.0
        self._problem: GunfeelError | None = None  # why the base pose could not be read
        self.follow(may_stage=True)

    def follow(self, may_stage: bool) -> None:
        """Reads again whatever has changed. The base pose is read only with `may_stage`."""
        armature = scene_armature()
        if (stamp := _clips_stamp()) != self._clips_stamp:
            self._read_clips(rig_as_drawn())
            self._clips_stamp = stamp
        if may_stage and (stamp := (_rest_stamp(armature), self.metres, self._sampled)) != self._rest_stamp:
            profile, self._rest_stamp, self._problem = live_profile(armature), stamp, None
            try:
                self._read_rest(rig_as_drawn(), profile)
            except GunfeelError as error:
                self._problem = error
        if self._problem:
            raise self._problem.with_traceback(None)

    def performance(self, place: str) -> Performance:
        armature, chosen = scene_armature(), player_view_settings().feel
        feel: Feel | Take = (
            chosen if chosen != "take" else shelf.take if isinstance(shelf.take, Take) else "still"
        )
        return Performance(
            live_profile(armature),
            self.geometry,
            replace(self._clips, tables=self._tables),
            settings_of(armature).seed,
            self._fps,
            self._clip,
            self._timeline,
            "none" if self.has_own_feel else feel,
            place,
        )

    def look(self, scene: Any, track: FeelTrack) -> Look | None:
        """The player's eye among the bones as they are now. None while it is behind with a new name."""
        armature = scene.objects.get(self.armature)
        bones = armature and [armature.pose.bones.get(name) if name else armature for name in self._mounts]
        if not (bones and all(bones)):
            return None
        frame = track.at(focus.in_scene(armature, scene.frame_current_final, invert=True) - self._first_frame)
        if self.holds_stance:
            ads = track.performance.profile.ads
            frame = frame._replace(gun=Pose(), eye=Pose(), gun_fov=ads.gun_fov or ads.fov)
            camera = view_camera.find("CAMERA")
            if camera and camera.animation_data and camera.animation_data.action:
                return Look(rigid(self._to_metres @ np.array(camera.matrix_world)) @ FACING.T, camera["fov"])
        world = armature.matrix_world
        worlds = (world if bone is armature else world @ bone.matrix for bone in bones)
        # numpy reads tuples several times faster than it reads Blender's matrices.
        posed = Mounts(*self._to_metres @ np.array([[row[:] for row in m[:]] for m in worlds]))
        return Look(self._eye.in_world(posed, frame, self._clip), frame.gun_fov)

    def _read_clips(self, rig: Rig) -> None:
        clip = _playing(rig)
        self.armature, self.metres, self._fps = rig.main.name, rig.metres, rig.fps
        self._to_metres, self.to_units = scaling(rig.metres), scaling(1 / rig.metres)
        self._clip = clip.name if clip else ""
        self._first_frame = float(clip.range[0] if clip else rig.scene.frame_start)
        roles = roles_of(rig)
        own = [found.name for role, found in roles.items() if role in TABLES]
        own += [found.name for found in edited_feel_clips(rig)]
        fires = [roles[role].name for role in FIRE_ROLES if role in roles]
        # These clips are sampled with the base pose, and again when one of them is left or baked.
        bakes = [settings_of(found.lead).fingerprint for found in rig.clips if found.name in own]
        self._sampled = own, fires, self._clip if self._clip in (*own, *fires) else "", bakes
        self.holds_stance = bool(clip and holds_stance(clip))
        self.has_own_feel = self.holds_stance or self._clip in own or bool(clip and clip.is_baked)
        self._timeline = markup.timeline_of(clip, rig.fps, stored_moveset(rig.main)) if clip else None
        self._clips = markup.gun_clips(rig)

    def _read_rest(self, rig: Rig, profile: Profile) -> None:
        main, bones = rig.main, rig.main.data.bones
        with staged(rig, geometry=False) as stage:
            view = read_view_space(stage)
            tables = read_tables(stage, view, profile, own_feel_clips(rig, view.geometry))
            root, motion = bones[names.HP_ROOT], bones.get(names.CAMERA_MOTION)
            found = root.parent, root, bones[names.CAMERA_IRON], motion and motion.parent, motion
            mounts = [bone.name if bone else "" for bone in found]
            rest = Mounts(*(stage.matrix_of(main, name) for name in mounts))
            eye = Eye(rest, view.iron, view.geometry.pivot)
            for clip in (finely(rig.clip(name)) for name in self._sampled[1]):
                frames = clip.frames()
                roots = np.array([stage.bone(main, names.HP_ROOT) for _ in stage.run(clip, frames)])
                if np.abs(roots - rest.root).max() > 1e-6:
                    eye.learn_kick(clip.name, (frames - frames[0]) / rig.fps, roots)
        self.geometry, self._tables, self._mounts, self._eye = view.geometry, tables, mounts, eye


def _clips_stamp() -> object:
    """A value that changes whenever the clips must be read again.

    It holds the playing actions and their markers, since Blender sends no notice when those change.
    """
    members = (bpy.context.scene.objects.get(name) for name, _ in overview().roles)
    playing = [action for obj in members if (action := layering.playing(obj)[0])]
    return cache.scene_stamp(), [
        (a.name_full, [marker.frame for marker in a.pose_markers], [e.data for e in markup_of(a).entries])
        for a in playing
    ]


def _rest_stamp(armature: Object) -> object:
    """A value that changes with the base pose and the spec's bones.

    The bones do not report an edit until Edit Mode ends.
    """
    bones = (bone for bone in armature.data.bones if names.is_spec_bone(bone.name))
    return (
        (armature.session_uid, settings_of(armature).base_pose, armature.mode == "EDIT"),
        [round(scale, 4) for scale in armature.matrix_world.to_scale()[:]],
        [(b.name, b.parent and b.parent.name, b.matrix_local.copy(), b.get(MAGNIFICATION)) for b in bones],
    )


def _playing(rig: Rig) -> Clip | None:
    """The clip on the timeline. The main armature may have no part in it, and it may have no keys yet."""
    playing = [c for c in rig.clips if any(layering.playing(t.owner)[0] == t.action for t in c.tracks)]
    try:
        active = focus.active_clip(rig)
    except AssetError:
        return next(iter(playing), None)
    return playing[0] if playing and active not in playing else active
