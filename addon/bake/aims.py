"""How far a gun's clips move its aim points, for shots that follow them."""

import numpy as np

from ...core.control.motion import Path
from ...core.maths.key_reduction import needed_keys
from ...core.maths.transforms import Array, transform_points
from ...core.rig import names
from ...core.weapon.clips import Aims
from ..rig.clips import Clip
from ..rig.roles import roles_of
from ..rig.stage import Stage
from ..rig.view_space import ViewSpace

_ERROR = 1e-5  # metres


def read_aims(stage: Stage, view: ViewSpace, clips: list[Clip]) -> Aims:
    """Each aim point's way from its base pose, in view space. The bolt's clip is over before a shot."""
    rig, into, bolt = stage.rig, np.linalg.inv(view.iron), roles_of(stage.rig).get("bolt")
    bones = {sight: aim for sight, (_, aim) in names.sights(rig.main.data.bones.keys()).items()}

    def places() -> list[Array]:
        return [stage.bone(rig.main, bone)[:3, 3] for bone in bones.values()]

    aims, rest = {}, transform_points(into, places())
    with stage.without_modifiers():
        for clip in (clip for clip in clips if not (bolt and clip.name == bolt.name)):
            frames = clip.frames()
            moved = transform_points(into, [places() for _ in stage.run(clip, frames)]) - rest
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
