"""What Player View knows of the scene's gun. It keeps names and plain data, which undo cannot hurt."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Object

from ...core.errors import AssetError
from ...core.feel.frame import Frame
from ...core.feel.inputs import Take
from ...core.feel.pose import Pose
from ...core.feel.tables import Tables
from ...core.maths.transforms import Array, scaling
from ...core.preview.feel_track import FeelTrack, Performance
from ...core.preview.player_eye import Eye, Mounts
from ...core.rig import names
from .. import markup
from ..bake import view_camera
from ..bake.own_feel import own_feel_clips, read_tables
from ..blender import cache
from ..preview.shelf import shelf
from ..properties.access import markup_of, settings_of
from ..properties.preview import player_view_settings
from ..rig.clips import Clip
from ..rig.moveset import stored_moveset
from ..rig.profile import live_profile
from ..rig.rig import Rig, rig_as_drawn
from ..rig.stage import staged
from ..rig.view_space import MAGNIFICATION, read_view_space
from ..ui import focus
from ..ui.overview import scene_armature

# Blender's camera looks along -Z with +Y up, and the eye along +Y with +Z up.
FACING = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


class Look(NamedTuple):
    eye: Array  # in the world, in metres: X right, Y forward, Z up
    fov: float  # vertical, in degrees
    frame: Frame


class Gun:
    """The scene's gun, and the clip that it plays. `follow` keeps it up to date."""

    def __init__(self) -> None:
        self._clips_stamp: object = None
        self._rest_stamp: object = None
        self._tables: Tables = {}
        self._read_clips(scene_armature(), may_stage=True)

    def follow(self, may_stage: bool) -> None:
        """Reads again whatever has changed. The base pose is read only with `may_stage`."""
        armature = scene_armature()
        if self._stamp(armature) != self._clips_stamp or (
            may_stage and self._rest_of(armature) != self._rest_stamp
        ):
            self._read_clips(armature, may_stage)

    def performance(self, place: str) -> Performance:
        armature, chosen = scene_armature(), player_view_settings().feel
        feel = chosen if chosen != "take" else shelf.take if isinstance(shelf.take, Take) else "still"
        return Performance(
            live_profile(armature),
            self.geometry,
            self._clips,
            settings_of(armature).seed,
            self._fps,
            self._clip,
            self._timeline,
            "none" if self.has_own_feel else feel,
            place,
        )

    def look(self, armature: Object, scene: Any, track: FeelTrack) -> Look:
        """Where the player's eye is at the scene's frame, among the bones as they are posed now."""
        frame = track.at(focus.in_scene(armature, scene.frame_current_final, invert=True) - self._first_frame)
        to_metres = scaling(self.metres)
        if self.holds_stance:
            ads = track.performance.profile.ads
            frame = frame._replace(gun=Pose(), eye=Pose(), gun_fov=ads.gun_fov or ads.fov)
            camera = view_camera.find("CAMERA")
            if camera and camera.animation_data and camera.animation_data.action:
                return Look(to_metres @ np.array(camera.matrix_world) @ FACING.T, camera["fov"], frame)
        world, bones = to_metres @ np.array(armature.matrix_world), armature.pose.bones
        posed = Mounts(*(world @ np.array(bones[name].matrix) if name else world for name in self._mounts))
        return Look(self._eye.in_world(posed, frame), frame.gun_fov, frame)

    def _stamp(self, armature: Object) -> object:
        """Changes with the clips. Dragging a marker sends no notice, so their frames are part of it."""
        playing = focus.clip_focus()
        markers = playing and [marker.frame for marker in playing.action.pose_markers]
        events = playing and [entry.data for entry in markup_of(playing.action).entries]
        return cache.scene_stamp(armature.name), playing, markers, events

    def _rest_of(self, armature: Object) -> object:
        """Changes with the base pose, the spec's bones and the animator's own feel clips."""
        bones = (bone for bone in armature.data.bones if names.is_spec_bone(bone.name))
        return (
            (armature.session_uid, settings_of(armature).base_pose, self.metres, self._own_feel),
            [round(scale, 4) for scale in armature.matrix_world.to_scale()],
            [
                (b.name, b.parent and b.parent.name, b.matrix_local.copy(), b.get(MAGNIFICATION))
                for b in bones
            ],
        )

    def _read_clips(self, armature: Object, may_stage: bool) -> None:
        rig = rig_as_drawn()
        clip = _playing(rig)
        self.armature, self.metres, self._fps = armature.name, rig.metres, rig.fps
        self._clip, self._first_frame = (clip.name, clip.range[0]) if clip else ("", rig.scene.frame_start)
        self._timeline = clip and markup.timeline_of(clip, rig.fps, stored_moveset(armature))
        if self._rest_stamp is None:
            self._read_rest(rig)
        own = sorted((name, found.clip.name) for name, found in own_feel_clips(rig, self.geometry).items())
        is_own = any(name == self._clip for _, name in own)
        self._own_feel = own, is_own  # such a clip is read again when the animator leaves it
        if may_stage and self._rest_of(armature) != self._rest_stamp:
            self._read_rest(rig)
            self._rest_stamp = self._rest_of(armature)
        # Such a clip shows feel by itself, and the first two kinds even take the gun to the hip.
        self.holds_stance = bool(clip and (settings_of(clip.lead).take or clip.name.startswith("feel_ads")))
        self.has_own_feel = self.holds_stance or is_own or bool(clip and clip.is_baked)
        self._clips = replace(markup.gun_clips(rig), tables=self._tables)
        self._clips_stamp = self._stamp(armature)

    def _read_rest(self, rig: Rig) -> None:
        main, bones = rig.main, rig.main.data.bones
        with staged(rig, geometry=False) as stage:
            view = read_view_space(stage)
            self._tables = read_tables(stage, view, live_profile(main), own_feel_clips(rig, view.geometry))
            root, motion = bones[names.HP_ROOT], bones.get(names.CAMERA_MOTION)
            mounts = root.parent, bones[names.CAMERA_IRON], motion and motion.parent, motion
            self._mounts = [bone.name if bone else "" for bone in mounts]
            rest = Mounts(*(stage.bone(main, name) if name else stage.world(main) for name in self._mounts))
        self.geometry, self._eye = view.geometry, Eye(rest, view.iron, view.geometry.pivot)


def _playing(rig: Rig) -> Clip | None:
    try:
        return focus.active_clip(rig)
    except AssetError:
        return None
