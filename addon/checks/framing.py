"""Checking what the player's camera meets in a gun's clips."""

import numpy as np

from ...core.framing.ends import Skeleton, arm_ends
from ...core.framing.model import Model
from ...core.framing.scenes import Scenes
from ...core.framing.survey import survey
from ...core.rig.findings import Finding
from ...core.rig.rules import graded
from ...core.rig.spec import RigSpec
from ..blender import progress
from ..export.tree import Source, is_own_joint
from ..preview.capture import capture_gun
from ..properties.access import settings_of
from ..rig.arms import arm_bones_beside_gun
from ..rig.profile import gun_profile
from ..rig.rig import Rig
from ..rig.roles import playable_clips
from .validate import stored_spec


def check_framing(
    rig: Rig, aspect: float | None = None, near: float | None = None, spec: RigSpec | None = None
) -> list[Finding]:
    """Finds where the gun or an arm cuts the camera's near plane, and where an arm's end is in view.

    `aspect` is the picture's width over its height, and `near` is in metres. Both default to Player View's.
    """
    aspect, near = aspect or 16 / 9, near or 0.01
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
    scenes = Scenes(figure, gun.clips, gun.geometry, profile, settings_of(rig.main).seed, ranges, rig.fps)
    return graded(survey(model, ends, progress.through(scenes.all()), aspect, near), spec or stored_spec(rig))


def _arm_joints(rig: Rig, sources: list[Source]) -> dict[str, list[int] | None]:
    found: dict[str, list[int] | None] = {}
    for obj in rig.parts:
        if rig.role(obj) == "ARMS":
            found[obj.name] = None
        elif bones := arm_bones_beside_gun(obj):
            found[obj.name] = [index for index, (_, bone) in enumerate(sources) if bone in bones]
    return found
