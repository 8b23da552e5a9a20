"""How far a gun's clips move its aim points, for shots that follow them."""

import numpy as np

from ...core.control.motion import Path
from ...core.maths.key_reduction import needed_keys
from ...core.maths.transforms import Array, rigid
from ...core.rig import names
from ...core.weapon.clips import FIRE_ROLES, Aims
from ...core.weapon.moveset import exit_time
from .. import markup
from ..rig.clips import Clip
from ..rig.stage import Stage
from .sampling import finely

_ERROR = 1e-5  # metres


def read_aims(stage: Stage, clips: list[Clip]) -> Aims:
    """Each aim point's way from its base pose, in view space. The bolt's clip is over before a shot."""
    rig, own = stage.rig, markup.gun_clips(stage.rig)
    roles = {name: role for role, name in own.roles.items()}
    bones = {sight: aim for sight, (_, aim) in names.sights(rig.main.data.bones.keys()).items()}
    motion = names.CAMERA_MOTION if names.CAMERA_MOTION in rig.main.data.bones else names.CAMERA_IRON

    def matrices() -> list[Array]:
        return [stage.bone(rig.main, bone) for bone in (names.CAMERA_IRON, motion, *bones.values())]

    def seen(worlds: Array) -> Array:
        """The aim points before the camera, which HP_Camera_Motion may have moved."""
        cameras = rigid(worlds[:, :2])
        keyed = np.linalg.inv(at_rest) @ np.linalg.inv(cameras[:, 0]) @ cameras[:, 1]
        return np.asarray((np.linalg.inv(cameras[:, 0] @ keyed)[:, None] @ worlds[:, 2:])[..., :3, 3])

    aims, base = {}, np.array([matrices()])
    at_rest = np.linalg.inv(rigid(base[0, 0])) @ rigid(base[0, 1])
    unmoved = seen(base)
    with stage.without_modifiers():
        for clip in (clip for clip in clips if roles.get(clip.name) != "bolt"):
            # Between its frames too, from where a shot can leave during it.
            shots_from = 0.0 if roles.get(clip.name) in FIRE_ROLES else exit_time(own.timelines[clip.name])
            fine = finely(clip).frames()
            frames = np.union1d(clip.frames(), fine[fine > fine[0] + shots_from * rig.fps])
            moved = seen(np.array([matrices() for _ in stage.run(clip, frames)])) - unmoved
            times = (frames - frames[0]) / rig.fps
            ways = {sight: moved[:, index] for index, sight in enumerate(bones)}
            if paths := {
                sight: _path(times, way) for sight, way in ways.items() if np.abs(way).max() > _ERROR
            }:
                aims[clip.name] = paths
    return aims


def _path(times: Array, points: Array) -> Path:
    kept = needed_keys(times, points, lambda rows: rows[:, None], _ERROR)
    return Path(tuple(map(tuple, (np.column_stack([times, points])[kept].round(7) + 0.0).tolist())))
