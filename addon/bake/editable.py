"""Turning a full bake's curves into few Bézier keys on whole frames."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from bpy.types import ID, FCurve, Object

from ...core.maths.bezier_keys import Keys, fit_keys
from ...core.maths.transforms import Array
from ..blender import actions, channels
from ..rig.clips import Track
from ..rig.rig import Rig

Span = tuple[float, float]

_SAMPLES = 8  # in a frame
_SETTLING = 12  # tries
_STILL = 0.01  # of the tolerance
_LEAST_REACH = 0.1  # metres; also what a change of 1 counts as in a channel that is no transform


class Change(NamedTuple):
    """How far a curve's new keys are from its old ones, on each of `probe_frames`."""

    owner: ID
    path: str
    misses: Array  # in the curve's own unit
    unit: float  # the metres by which one of those moves something


def probe_frames(tracks: Iterable[Track], span: Span) -> Array:
    """The frames on which a fit is measured: all through each frame, and on each key of the full bake."""
    keys = (actions.keys(curve)[:, 0] for track in tracks for curve in track.curves())
    frames = np.unique(np.concatenate([_samples(_whole_frames(span))[0], span, *keys]))
    return frames[(frames >= span[0]) & (frames <= span[1])]


class Fitter:
    """Fits the curves of a bake that spans `whole`, and writes the part that is `shown`.

    `tolerance` and `reach`, the muzzle's distance, are metres. `kept` frames get a key.
    """

    def __init__(
        self,
        rig: Rig,
        whole: Span,
        shown: Span,
        tolerance: float,
        reach: float,
        loop: bool,
        kept: Iterable[float],
    ) -> None:
        self._rig, self._whole, self._tolerance, self._reach, self._loop = rig, whole, tolerance, reach, loop
        self._shown, stops = _whole_frames(shown), _whole_frames(whole)
        if loop:
            # Its last key stands on the seam for the fit. That segment is then drawn on to a whole frame.
            stops = np.r_[stops[0], stops[1:][stops[1:] < whole[1] - 0.5], whole[1]]
        self._frames, self._stops = _samples(stops)
        self._kept = np.flatnonzero(
            [any(abs(stop - frame) < 0.999 for frame in kept) for stop in stops]
        ).tolist()

    def fit(self, track: Track, probes: Array) -> list[Change]:
        """Replaces a track's keys. A bone's channels share their frames, so that its keys read as poses."""
        groups: dict[str | None, list[FCurve]] = defaultdict(list)
        for curve in track.curves():
            if all(modifier.type == "CYCLES" for modifier in curve.modifiers) and curve.keyframe_points:
                bone, name = channels.split_bone_path(curve.data_path)
                groups[bone if name in channels.REST else curve.data_path].append(curve)
        changes = [change for curves in groups.values() for change in self._fit(track.owner, curves, probes)]
        track.action.update_tag()
        return changes

    def _fit(self, owner: ID, curves: list[FCurve], probes: Array) -> Iterable[Change]:
        still, by_path = self._tolerance * _STILL, {curve.data_path: 0.0 for curve in curves}
        by_path = {path: self._unit(owner, path) for path in by_path}
        moving = []
        for curve in curves:
            values, unit = _values(curve, self._frames.clip(*self._whole)), by_path[curve.data_path]
            if np.ptp(values) * unit > still:
                moving.append((curve, unit, values * unit))
            else:
                flat = np.zeros(1)
                _write(curve, Keys(self._shown[:1], values[:1], flat, flat, flat > 0))
        if not moving:
            return
        parts = np.array([list(by_path).index(curve.data_path) for curve, *_ in moving])
        samples = np.column_stack([values for *_, values in moving])
        keys = fit_keys(self._frames, samples, self._stops, parts, self._tolerance, self._kept, self._loop)
        cut = keys.between(self._shown[0], self._shown[-1])
        for index, (curve, unit, _) in enumerate(moving):
            if not _is_editable(curve, len(keys.frames)):
                before = _values(curve, probes)
                _write(curve, cut.column(index, unit, still / 10))
                yield Change(owner, curve.data_path, _values(curve, probes) - before, unit)

    def _unit(self, owner: ID, path: str) -> float:
        """About how many metres a change of 1 in a channel moves the furthest thing that it carries."""
        bone, name = channels.split_bone_path(path)
        if name in ('["fov"]', '["world_fov"]'):
            return math.radians(self._reach)
        if name not in channels.REST or not isinstance(owner, Object):
            return _LEAST_REACH
        metres, reach = self._rig.metres, self._reach
        if bone is not None and owner.pose and bone in owner.data.bones:
            metres, rest = metres * _scale(owner.matrix_world), owner.data.bones[bone]
            ends = (end for b in (rest, *rest.children_recursive) for end in (b.head_local, b.tail_local))
            reach = max((end - rest.head_local).length for end in ends) * metres
        elif owner.parent:
            metres *= _scale(owner.parent.matrix_world @ owner.matrix_parent_inverse)
        if name == "location":
            return metres or 1.0
        return max(reach, _LEAST_REACH) * (2 if name == "rotation_quaternion" else 1)


def is_straight(curve: FCurve) -> bool:
    return not curve.modifiers and bool((actions.interpolations(curve) == actions.LINEAR).all())


def _scale(matrix: Any) -> float:
    return float(max(map(abs, matrix.to_scale())))


def _whole_frames(span: Span) -> Array:
    start = math.floor(span[0] + 1e-4)
    return np.arange(start, max(math.ceil(span[1] - 1e-4), start + 1) + 1.0)


def _samples(stops: Array) -> tuple[Array, Array]:
    """Frames all through the stretches between stops, and the stops' places among them."""
    places = np.arange(len(stops)) * _SAMPLES
    return np.interp(np.arange(places[-1] + 1), places, stops), places


def _values(curve: FCurve, frames: Array) -> Array:
    if is_straight(curve) and curve.extrapolation == "CONSTANT":
        return np.asarray(np.interp(frames, *actions.keys(curve).T))
    return np.array([curve.evaluate(frame) for frame in frames.tolist()])


def _is_editable(curve: FCurve, fitted: int) -> bool:
    """Whether a curve of the clip under a take is better left as its animator keyed it."""
    frames = actions.keys(curve)[:, 0]
    is_by_hand = (actions.interpolations(curve) != actions.LINEAR).any() and len(frames) < np.ptp(frames)
    return bool((frames == frames.round()).all() and (is_by_hand or len(frames) < fitted))


def _write(curve: FCurve, keys: Keys) -> None:
    for modifier in curve.modifiers[:]:
        curve.modifiers.remove(modifier)
    curve.extrapolation = "CONSTANT"
    points: Any = curve.keyframe_points
    points.clear()
    points.add(len(keys.frames))
    thirds = np.diff(keys.frames) / 3 if len(keys.frames) > 1 else np.ones(1)
    before, after = (
        side[: len(keys.frames)] for side in (np.r_[thirds[0], thirds], np.r_[thirds, thirds[-1]])
    )
    for vector, shift, slopes in (
        ("co", 0, 0),
        ("handle_left", -before, keys.left),
        ("handle_right", after, keys.right),
    ):
        places = np.column_stack([keys.frames + shift, keys.values + shift * slopes])
        points.foreach_set(vector, places.astype("f4").ravel())
    points.foreach_set("interpolation", np.where(keys.holds, actions.CONSTANT, actions.BEZIER).astype("i4"))
    kinds = np.where(keys.left == keys.right, actions.ALIGNED, actions.FREE).astype("i4")
    for side in ("left", "right"):
        points.foreach_set(f"handle_{side}_type", kinds)
    for part in ("control_point", "left_handle", "right_handle"):
        points.foreach_set(f"select_{part}", np.zeros(len(kinds), bool))
    _settle(curve, kinds)


def _settle(curve: FCurve, kinds: Array) -> None:
    """Lets Blender straighten aligned handles until they rest, and frees the few whose last digit never does.

    It does that whenever it touches a curve, and the bake would then count as edited.
    """
    points, handles = curve.keyframe_points, np.zeros((len(kinds), 4))
    for _ in range(_SETTLING):
        points.handles_recalc()
        before, handles = handles, np.hstack([actions.keys(curve, side) for side in actions.KEY_VECTORS[1:]])
        if (before == handles).all():
            return
    kinds[(before != handles).any(axis=1)] = actions.FREE
    for side in ("left", "right"):
        points.foreach_set(f"handle_{side}_type", kinds)
