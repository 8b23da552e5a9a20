"""Converting between matrices and the transform keys of a bone or an object."""

from collections.abc import Callable
from typing import Any

import numpy as np
from bpy.types import Action, PoseBone
from mathutils import Euler, Quaternion

from ...core.maths.transforms import Array, compose, continuous, decompose, multiply_quaternions
from ..blender import actions, channels


def path_of(posed: Any, name: str) -> str:
    return channels.bone_path(posed.name, name) if isinstance(posed, PoseBone) else name


def write_matrices(
    action: Action, slot: str, posed: Any, frames: Array, matrices: Array, kept: Any = ...
) -> None:
    """Keys a location and a rotation for each matrix, or only for the indices in `kept`."""
    locations, turned = channels_of(posed, matrices)
    group = posed.name if isinstance(posed, PoseBone) else "Object Transforms"
    for name, values in (("location", locations), (channels.rotation_property(posed), turned)):
        # Rounding clears the dust of the change of space, so that a rest pose is exactly that.
        actions.write_curves(
            action, slot, path_of(posed, name), group, frames[kept], values[kept].round(10) + 0.0
        )


def read_matrices(posed: Any, values_of: Callable[[str], Array]) -> Array:
    """Builds matrices from transform channels. `values_of` gives a path's, shaped (frames, components)."""
    location, turned, scale = (
        values_of(path_of(posed, name)) for name in ("location", channels.rotation_property(posed), "scale")
    )
    return matrices_of(posed, location, turned, scale)


def channels_of(posed: Any, matrices: Array) -> tuple[Array, Array]:
    """Splits matrices into locations and rotations, in the mode that the bone or object uses."""
    locations, rotations, _ = decompose(matrices)
    return locations, _in_mode(continuous(rotations), posed.rotation_mode)


def matrices_of(posed: Any, location: Array, turned: Array, scale: Any = (1, 1, 1)) -> Array:
    if posed.rotation_mode == "AXIS_ANGLE":
        turned = np.array([Quaternion(row[1:], row[0]) for row in turned])
    elif posed.rotation_mode != "QUATERNION":
        turned = np.array([Euler(row, posed.rotation_mode).to_quaternion() for row in turned])
    return compose(location, turned, scale)


def as_offsets(bases: Array, base: Array) -> Array:
    """The offsets that the NLA's Combine mode lays over `base` to give `bases`."""
    (locations, rotations, _), (location, rotation, _) = decompose(bases), decompose(base)
    return compose(locations - location, multiply_quaternions(rotation * (1, -1, -1, -1), rotations))


def combined(offsets: Array, base: Array) -> Array:
    (locations, rotations, _), (location, rotation, scale) = decompose(offsets), decompose(base)
    return compose(locations + location, multiply_quaternions(rotation, rotations), scale)


def evaluate(curves: list[Any], path: str, frames: Array, unkeyed: channels.Values) -> Array:
    values = np.tile(np.array(unkeyed, float), (len(frames), 1))
    for curve in curves:
        if curve.data_path == path and curve.array_index < len(unkeyed) and not curve.mute:
            values[:, curve.array_index] = [curve.evaluate(frame) for frame in frames]
    return values


def _in_mode(rotations: Array, mode: Any) -> Array:
    if mode == "QUATERNION":
        return rotations
    if mode == "AXIS_ANGLE":
        return _axis_angles(rotations)
    eulers = [Euler((0, 0, 0), mode)]
    for rotation in rotations:
        eulers.append(Quaternion(rotation).to_euler(mode, eulers[-1]))
    return np.array(eulers[1:])


def _axis_angles(rotations: Array) -> Array:
    """Converts quaternions to angles about axes that never flip, so that keys blend smoothly through rest."""
    sines = np.linalg.norm(rotations[:, 1:], axis=1)
    turning = np.flatnonzero(sines > 1e-9)
    if not len(turning):
        return np.tile(channels.REST["rotation_axis_angle"], (len(rotations), 1))
    nearest = np.minimum(np.searchsorted(turning, np.arange(len(rotations))), len(turning) - 1)
    axes = continuous(rotations[turning, 1:] / sines[turning, None])[nearest]
    return np.column_stack([2 * np.arctan2((rotations[:, 1:] * axes).sum(axis=1), rotations[:, 0]), axes])
