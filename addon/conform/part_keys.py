"""Keying a part's transform on one frame, without changing its motion before that frame."""

import numpy as np
from bpy.types import FCurve
from mathutils import Matrix

from ...core.maths.transforms import Array
from ..blender import actions, channels
from ..blender.journal import Journal
from ..edits.clip_edits import track_for
from ..rig.clips import Clip, Track
from ..rig.hand_overs import SAME_FRAME
from ..rig.parts import HELPER, Part
from ..rig.stage import Stage


def key_part(
    stage: Stage, clip: Clip, part: Part, frame: float, basis: Array | None, until: float | None = None
) -> None:
    """Keys a transform, or with None pins the present one. A hold keeps it `until` the hand lets go."""
    track, holder = track_for(clip, part.obj, part.obj), part.holder
    played = Part(part.obj.evaluated_get(stage.depsgraph), part.bone).holder
    names = ("location", channels.rotation_property(holder), "scale")
    present = {name: np.array(getattr(played, name)) for name in names}
    with Journal() as journal:
        for name in names:
            journal.remember(part.obj, part.path(name))
            setattr(holder, name, present[name])
        if basis is not None:
            holder.matrix_basis = Matrix(basis.tolist())  # which keeps Euler angles close to the present ones
        wanted = {name: np.array(getattr(holder, name)) for name in names}
    if "rotation_quaternion" in wanted and wanted["rotation_quaternion"] @ present["rotation_quaternion"] < 0:
        wanted["rotation_quaternion"] *= -1
    for name, values in wanted.items():
        curves = {curve.array_index: curve for curve in curves_at(track, part.path(name))}
        for index, value in enumerate(values.tolist()):
            curve = curves.get(index) or actions.new_curve(
                track.action, track.slot, part.path(name), index, part.name
            )
            if basis is None:
                _end_motion(curve, frame, is_hold=part.bone.startswith(HELPER))
            _set_key(curve, frame, value, until)
    track.action.update_tag()


def _end_motion(curve: FCurve, frame: float, is_hold: bool) -> None:
    """Readies a curve for a pin, so that the keys which follow leave the motion before it alone."""
    earlier = [point for point in curve.keyframe_points if point.co.x <= frame + SAME_FRAME]
    if len(earlier) > 1 and not is_hold:  # automatic handles would lean towards those keys
        earlier[-1].handle_left_type = earlier[-1].handle_right_type = "FREE"
    if earlier and is_hold and earlier[-1].co.x < frame - SAME_FRAME:
        # A step to the next hold would show where a bake blends across it.
        earlier[-1].interpolation = "BEZIER"


def _set_key(curve: FCurve, frame: float, value: float, until: float | None) -> None:
    """Sets a key. With `until`, the keys up to that frame move with it, or take its value if it is new."""
    points = curve.keyframe_points
    old = next((point.co.y for point in points if abs(point.co.x - frame) <= SAME_FRAME), None)
    if old is None:
        new = points.insert(frame, value)
        new.interpolation = new.interpolation if until is None else "CONSTANT"
    for point in (
        p for p in points if frame - SAME_FRAME <= p.co.x <= (frame if until is None else until) + SAME_FRAME
    ):
        rise = value - (point.co.y if old is None else old)
        for vector in (point.co, point.handle_left, point.handle_right):
            vector.y += rise
    points.handles_recalc()


def curves_at(track: Track, path: str) -> list[FCurve]:
    return [curve for curve in actions.curves(track.action, track.slot) if curve.data_path == path]
