"""Scaling an action in time, with everything else that counts its frames."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Action, FCurve

from ...core.control.markers import whole
from ..blender import actions, channels
from . import sharing

Mapping = Callable[[Any], Any]  # from an old frame to its new one, in a straight line

_SAME = 2e-3  # frames


class Collision(NamedTuple):
    """Keys of one curve that would land on the same whole frame."""

    name: str  # of the bone, or else the action
    frame: int


class WholeFrames:
    """Moves a retimed clip's keys to the nearest whole frames, and says where that takes any other frame.

    Of keys on one curve that would meet, the nearest takes the frame. The others stay between frames, so that
    none is lost, and so do the keys that other curves have at the same moment.
    """

    def __init__(self, retimed: list[Action]) -> None:
        self._actions = retimed
        frames, staying, collisions = set(), set(), set()
        for action in retimed:
            for curve in actions.curves(action):
                rivals = defaultdict(list)
                for frame in _key_frames(curve):
                    rivals[whole(frame)].append(frame)
                    frames.add(frame)
                for target, found in ((target, found) for target, found in rivals.items() if found[1:]):
                    staying.update(sorted(found, key=lambda frame: abs(frame - target))[1:])
                    name = channels.split_bone_path(curve.data_path)[0] or action.name
                    collisions.add(Collision(name, target))
        self._moved = {frame: frame if frame in staying else whole(frame) for frame in frames}
        self._keys = np.array(sorted(frames))
        self.collisions = sorted(collisions, key=lambda found: (found.frame, found.name))

    def move_keys(self) -> None:
        for action in self._actions:
            for curve in actions.curves(action):
                exact = actions.keys(curve)[:, 0]
                wanted = np.array([self._moved[frame] for frame in _key_frames(curve)], "f4")
                for vector in actions.KEY_VECTORS:
                    keys = actions.keys(curve, vector)
                    keys[:, 0] = wanted + (keys[:, 0] - exact)
                    curve.keyframe_points.foreach_set(vector, keys.ravel())
                curve.keyframe_points.handles_recalc()
            if action.use_frame_range:
                action.frame_range = whole(action.frame_start), whole(action.frame_end)
            action.update_tag()

    def follow(self, frame: float) -> float:
        """Where an event goes: with the key on its frame, or else to a whole frame between the same keys."""
        before, after = self._keys[self._keys <= frame + _SAME], self._keys[self._keys >= frame - _SAME]
        low = self._moved[before[-1]] if len(before) else -np.inf
        high = self._moved[after[0]] if len(after) else np.inf
        return float(min(max(whole(frame), low), high))


def _key_frames(curve: FCurve) -> list[float]:
    return actions.keys(curve)[:, 0].astype(float).round(4).tolist()


def retime_action(action: Action, to: Mapping) -> None:
    """Retimes the keys, modifiers and range, and the strips and constraints that play it. Not markers."""
    for curve in actions.curves(action):
        _retime_keys(curve, to)
        for modifier in curve.modifiers:
            _retime_modifier(modifier, to)
    if action.use_frame_range:
        action.frame_range = to(action.frame_start), to(action.frame_end)
    for owner in sharing.animated():
        for strip in sharing.strips(owner):
            if strip.action == action:
                _retime_strip(strip, to)
        for constraint in sharing.action_constraints(owner):
            if constraint.action == action:
                constraint.frame_start, constraint.frame_end = (
                    round(to(frame)) for frame in (constraint.frame_start, constraint.frame_end)
                )
    action.update_tag()


def _retime_keys(curve: FCurve, to: Mapping) -> None:
    _map_column(curve, 0, to)
    periods = np.empty(len(curve.keyframe_points), "f4")  # of elastic easing
    curve.keyframe_points.foreach_get("period", periods)
    curve.keyframe_points.foreach_set("period", periods * np.float32(_factor(to)))


def _map_column(curve: FCurve, column: int, to: Mapping) -> None:
    for vector in actions.KEY_VECTORS:
        keys = actions.keys(curve, vector)
        keys[:, column] = to(keys[:, column].astype(float))
        curve.keyframe_points.foreach_set(vector, keys.ravel())


def _retime_modifier(modifier: Any, to: Mapping) -> None:
    factor = _factor(to)
    shift = -to(0.0) / factor  # an old frame is `new / factor + shift`
    blends = modifier.blend_in * factor, modifier.blend_out * factor
    if modifier.use_restricted_range or modifier.type == "STEPPED":
        _map_range(modifier, "frame_start", "frame_end", to)
        modifier.blend_in, modifier.blend_out = blends
    match modifier.type:
        case "NOISE":
            modifier.scale, modifier.offset = modifier.scale * factor, to(modifier.offset)
        case "STEPPED":
            modifier.frame_step *= factor
            modifier.frame_offset = to(modifier.frame_offset)
        case "LIMITS":
            _map_range(modifier, "min_x", "max_x", to)
        case "ENVELOPE":
            for point in modifier.control_points:
                point.frame = to(point.frame)
        case "FNGENERATOR":
            modifier.phase_offset += modifier.phase_multiplier * shift
            modifier.phase_multiplier /= factor
        case "GENERATOR":
            modifier.coefficients = _in_new_frames(modifier, 1 / factor, shift)


def _in_new_frames(generator: Any, slope: float, shift: float) -> list[float]:
    old = np.array(generator.coefficients)
    if generator.mode == "POLYNOMIAL":
        new = np.polynomial.Polynomial(old)(np.polynomial.Polynomial([shift, slope])).coef
        return np.pad(new, (0, len(old) - len(new))).tolist()
    return (old.reshape(-1, 2) @ [[slope, shift], [0, 1]]).ravel().tolist()


def _retime_strip(strip: Any, to: Mapping) -> None:
    """Fits a strip to its retimed action. It keeps its start and scale, so it plays at the new speed."""
    blends = strip.blend_in * _factor(to), strip.blend_out * _factor(to)
    _map_range(strip, "action_frame_start", "action_frame_end", to)
    strip.blend_in = strip.blend_out = 0  # each limits the other
    strip.blend_in, strip.blend_out = blends
    for curve in strip.fcurves:
        _map_column(curve, 0, lambda frame: strip.frame_start + (frame - strip.frame_start) * _factor(to))
        if curve.data_path == "strip_time":
            _map_column(curve, 1, to)


def _map_range(holder: Any, first: str, last: str, to: Mapping) -> None:
    """Retimes a start and an end, in the order that keeps Blender from clamping one to the other."""
    start, end = to(getattr(holder, first)), to(getattr(holder, last))
    steps = [(first, start), (last, end)]
    for name, value in reversed(steps) if start >= getattr(holder, last) else steps:
        setattr(holder, name, value)


def _factor(to: Mapping) -> float:
    return float(to(1.0) - to(0.0))
