"""The few frames of a clip that show whatever a change can do to all of them.

In a rig of plain bones and parents, a vertex's place depends on nothing but the keyed transforms, and a fault
in how a channel acts grows with the channel's distance from the base pose. So it shows on any frame where
that channel is at least half as far out as it ever gets. Where that may not hold, every frame is measured.
"""

import itertools
import math

import numpy as np
from bpy.types import FCurve

from ...core.maths.transforms import Array
from ..blender import actions, channels
from ..blender.owners import owners_of
from ..rig.clips import Clip
from ..rig.rig import Rig

SHARE = 0.5  # of a channel's greatest distance from the base pose

_BEZIER = 2
_NOISE = 1e-6
_PLAIN_OBJECTS = {"ARMATURE", "MESH", "EMPTY", "CAMERA", "LIGHT"}
_PLAIN_MODIFIERS = {"ARMATURE", "EDGE_SPLIT", "SUBSURF", "TRIANGULATE", "WEIGHTED_NORMAL"}
# A turn that goes further can come round again, and a part that shrinks further can hide a fault.
_FARTHEST = {"location": math.inf, "rotation_quaternion": 0.9, "rotation_euler": 2.0, "scale": 0.4}


def is_plain(rig: Rig) -> bool:
    """Whether nothing but keys and parents moves the rig's vertices."""
    owners = {*owners_of(rig.objects), *(obj.data for obj in rig.objects if obj.data)}
    holders = [holder for obj in rig.objects for holder in (obj, *(obj.pose.bones if obj.pose else ()))]
    return (
        all(obj.type in _PLAIN_OBJECTS and not obj.rigid_body for obj in rig.objects)
        and all(modifier.type in _PLAIN_MODIFIERS for obj in rig.objects for modifier in obj.modifiers)
        and not any(holder.constraints for holder in holders)
        and not any(animation and animation.drivers for animation in map(actions.animation_of, owners))
    )


def telling_frames(rig: Rig, clip: Clip) -> Array | None:
    """The frames worth measuring in a plain rig's clip, its first included. None if it needs them all."""
    clip.check_length()
    curves, bases, limits = [], [], []
    for track in clip.tracks:
        for path, found in itertools.groupby(track.curves(), lambda curve: curve.data_path):
            name, base = channels.split_bone_path(path)[1], rig.base.get((track.owner, path), ())
            for curve in found:
                index = curve.array_index
                if name not in _FARTHEST or index >= len(base) or curve.modifiers:
                    return None
                curves.append(curve)
                bases.append(base[index])
                limits.append(_FARTHEST[name] * (abs(base[index]) if name == "scale" else 1))
    return _covering(curves, np.array(bases), np.array(limits), clip.range) if curves else None


def _covering(curves: list[FCurve], bases: Array, limits: Array, ends: tuple[float, float]) -> Array | None:
    runs = [curve.keyframe_points for curve in curves]
    bounds = [0, *itertools.accumulate(map(len, runs))]
    curve_of = np.repeat(np.arange(len(runs)), np.diff(bounds))

    def read(name: str, width: int, kind: str) -> Array:
        values = np.empty(width * bounds[-1], kind)
        for run, (start, end) in zip(runs, itertools.pairwise(bounds), strict=True):
            run.foreach_get(name, values[width * start : width * end])
        return values.reshape(-1, width)

    if not np.diff(bounds).all():
        return None
    (frames, values), modes = read("co", 2, "f4").T, read("interpolation", 1, "i4")[:, 0]
    away = np.abs(values - bases[curve_of])
    reach = np.maximum.reduceat(away, bounds[:-1])
    is_inside = ends[0] - 1e-3 <= frames.min() and frames.max() <= ends[1] + 1e-3
    if not (is_inside and (reach <= limits).all() and (modes <= _BEZIER).all()):
        return None
    for vector in actions.KEY_VECTORS[1:] if (modes == _BEZIER).any() else ():
        if (np.abs(read(vector, 2, "f4")[:, 1] - bases[curve_of]) > 1.5 * reach[curve_of] + _NOISE).any():
            return None  # the curve may swing far beyond its keys

    # A curve that stops early may run on in a straight line, so then the clip's end is measured too.
    stops_early = frames[np.array(bounds[1:]) - 1].min() < ends[1] - 1e-3
    chosen = list(ends if stops_early else ends[:1])
    times, frame_of = np.unique(frames, return_inverse=True)
    telling = (away >= SHARE * reach[curve_of]) & (reach[curve_of] > _NOISE)
    curve_of, frame_of = curve_of[telling], frame_of[telling]
    picked = np.isin(times, np.array(chosen, "f4"))
    while True:
        is_seen = np.zeros(len(runs), bool)
        is_seen[curve_of[picked[frame_of]]] = True
        curve_of, frame_of = curve_of[~is_seen[curve_of]], frame_of[~is_seen[curve_of]]
        if not len(curve_of):
            return np.unique(np.maximum(chosen, ends[0]))
        best = np.bincount(frame_of).argmax()
        picked[best] = True
        chosen.append(float(times[best]))
