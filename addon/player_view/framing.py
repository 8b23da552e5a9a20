"""Checking what the player's camera meets in a gun's clips."""

import numpy as np
from bpy.types import Area

from ...core.errors import InputError
from ...core.framing.ends import Skeleton, arm_ends
from ...core.framing.model import Model
from ...core.framing.scenes import FIRING, Scenes
from ...core.framing.screen import FARTHEST, NEAREST
from ...core.framing.survey import survey
from ...core.preview.feel_track import HIP, SPRINT, Performance
from ...core.rig.findings import Finding, Moment
from ...core.rig.rules import graded
from ...core.rig.spec import RigSpec
from ..bake.playback import play_clip
from ..blender import progress
from ..blender.state import set_frame
from ..checks.validate import stored_spec
from ..export.tree import Source, is_own_joint
from ..preview.capture import capture_gun
from ..properties.access import settings_of
from ..properties.preview import player_view_settings
from ..rig.arms import arm_bones_beside_gun
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import playable_clips, roles_of
from . import views


def check_framing(
    rig: Rig, aspect: float | None = None, near: float | None = None, spec: RigSpec | None = None
) -> list[Finding]:
    """Finds where the gun or an arm cuts the camera's near plane, and where an arm's end is in view.

    `aspect` is the picture's width over its height, and `near` is in metres. Both default to Player View's.
    """
    aspect, near = views.aspect() if aspect is None else aspect, views.near_plane() if near is None else near
    if not 0.1 <= aspect <= 10:
        raise InputError(
            f"The aspect is {aspect:g}. Give the picture's width over its height, such as 16 / 9."
        )
    if not NEAREST <= near <= FARTHEST:
        raise InputError(
            f"The near plane is {near:g} m. Give it in metres, from {NEAREST:g} to {FARTHEST:g}."
        )
    rig.catch_up()
    profile = gun_profile(rig)
    gun = capture_gun(rig, profile)
    figure, model = gun.figure, Model(gun.figure.objects, _arm_joints(rig, gun.sources))
    if not model.lumps:
        return []
    bones = [figure.parents[i] or 0 if is_own_joint(source) else i for i, source in enumerate(gun.sources)]
    heads = np.linalg.inv(figure.skin(np.eye(4)))[:, :3, 3]
    ends = arm_ends(model.lumps, Skeleton(figure.parents, heads, np.array(bones)))
    ranges = {clip.name: clip.range for clip in playable_clips(rig)}
    idle, seed = gun.clips.roles.get("idle", ""), settings_of(rig.main).seed
    at_rest = Performance(profile, gun.geometry, gun.clips, seed, rig.fps, idle, None, "none", HIP)
    scenes = Scenes(figure, at_rest, ranges).all({role: clip.name for role, clip in roles_of(rig).items()})
    return graded(survey(model, ends, progress.through(scenes), aspect, near), spec or stored_spec(rig))


def go_to(rig: Rig, moment: Moment, area: Area | None = None) -> None:
    """Shows a finding's clip and frame and, given a 3D viewport, looks at it there as the check did."""
    clip = rig.clip(moment.clip) if moment.clip else None
    play_clip(rig, clip)
    frame = moment.frame if clip else rig.scene.frame_start + moment.frame
    set_frame(rig.scene, frame)
    if area:
        player_view_settings().feel = {FIRING: "firing", SPRINT: "still"}.get(moment.feel, "none")
        views.switch_on(area, moment.view if moment.feel in ("", FIRING) else moment.feel)


def _arm_joints(rig: Rig, sources: list[Source]) -> dict[str, list[int] | None]:
    found: dict[str, list[int] | None] = {}
    for obj in rig.parts:
        if rig.role(obj) == "ARMS":
            found[obj.name] = None
        elif bones := arm_bones_beside_gun(obj):
            found[obj.name] = [index for index, (_, bone) in enumerate(sources) if bone in bones]
    return found
