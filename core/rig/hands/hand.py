"""A hand as a palm with jointed rows of balls, which can be posed many times over in one call.

Its own space starts at the wrist: X towards the thumb, Y along the fingers and Z out of its back. So left
and right hands are alike here, and the matrix that places a right hand is a mirroring one.
"""

from dataclasses import dataclass

import numpy as np

from ...maths.transforms import Array, transform_points, unit
from .anatomy import Arm, Digit, Skeleton

# A digit's angles. It bends and spreads at the knuckle, rolls about itself, and bends at two more joints.
BEND, SPREAD, ROLL, MIDDLE, LAST = range(5)
THUMB_ROLL = np.radians(60)  # by which a thumb's pad faces the fingers

_ALONG = np.array([1 / 3, 2 / 3, 1])  # where a segment's balls are
_PALM_CELL = 0.07  # of the hand's size


@dataclass(frozen=True)
class HandShape:
    """The arrays run over the digits, the thumb first, and then over three segments."""

    frame: Array  # from the hand's space to the skeleton's, at rest
    knuckles: Array
    lengths: Array
    rests: Array  # each segment's axes at rest: Y along it, and Z out of its nail's side
    balls: Array  # three for each segment, in its space
    radii: Array  # nine for each digit
    bends: Array  # for each of a digit's angles, 1 if it has that joint and otherwise 0
    palm: Array  # points on the palm's side of the skin

    @property
    def middle_knuckle(self) -> Array:
        """Where the middle finger starts, or would on a hand of four fingers."""
        return np.asarray(self.knuckles[1] + (self.knuckles[-1] - self.knuckles[1]) / 3)

    def posed_balls(self, angles: Array, digits: slice = slice(None)) -> Array:
        """The balls' centres, shaped (..., digits, 9, 3), for angles shaped (..., digits, 5)."""
        axes = segment_axes(angles * self.bends[digits])
        steps = axes[..., 1] * self.lengths[digits, :, None]
        starts = self.knuckles[digits, None] + np.cumsum(steps, axis=-2) - steps
        centres = starts[..., None, :] + self.balls[digits] @ np.swapaxes(axes, -1, -2)
        return np.asarray(centres.reshape(*angles.shape[:-1], 9, 3))

    def turns(self, angles: Array) -> Array:
        """Each segment's rotation from rest, in the hand's space."""
        return np.asarray(segment_axes(angles * self.bends) @ np.swapaxes(self.rests, -1, -2))


def segment_axes(angles: Array) -> Array:
    first = about(0, -angles[..., BEND]) @ about(2, -angles[..., SPREAD]) @ about(1, angles[..., ROLL])
    second = first @ about(0, -angles[..., MIDDLE])
    return np.stack([first, second, second @ about(0, -angles[..., LAST])], axis=-3)


def about(axis: int, angles: Array | float) -> Array:
    """Rotations about X, Y or Z, as 3×3 matrices."""
    matrices, i, j = np.zeros((*np.shape(angles), 3, 3)), (axis + 1) % 3, (axis + 2) % 3
    matrices[..., axis, axis] = 1
    matrices[..., i, i] = matrices[..., j, j] = np.cos(angles)
    matrices[..., j, i] = np.sin(angles)
    matrices[..., i, j] = -matrices[..., j, i]
    return matrices


def measure_hand(skeleton: Skeleton, arm: Arm) -> HandShape:
    frame = np.eye(4)
    frame[:3, :3], frame[:3, 3] = arm.axes * arm.scale, arm.joints[2]
    into, size = np.linalg.inv(frame), arm.size / arm.scale

    def skin_of(bones: list[str]) -> Array:
        found = [skeleton.skin[bone] for bone in bones if bone in skeleton.skin]
        return transform_points(into, np.concatenate([np.zeros((0, 3)), *found]))

    joints = np.array([transform_points(into, _four_joints(digit)) for digit in arm.digits])
    lengths = np.linalg.norm(np.diff(joints, axis=1), axis=-1)
    rests = np.array([_rest_axes(row, THUMB_ROLL * (number == 0)) for number, row in enumerate(joints)])
    balls, radii = np.zeros((len(joints), 3, 3, 3)), np.zeros((len(joints), 3))
    moving = [[digit.bones[0], *skeleton.below(digit.bones[0])] for digit in arm.digits]
    for number, segment in np.ndindex(len(joints), 3):
        bones = arm.digits[number].bones
        skin = skin_of([bones[min(segment, len(bones) - 1)]]) - joints[number, segment]
        balls[number, segment], radii[number, segment] = _fitted_balls(
            skin @ rests[number, segment], float(lengths[number, segment]), size, is_last=segment == 2
        )
    bends = np.array([[1, 1, 1, len(digit.bones) > 1, len(digit.bones) > 2] for digit in arm.digits], float)
    still = [bone for bone in (arm.hand, *skeleton.below(arm.hand)) if not any(bone in m for m in moving)]
    palm = _palm(np.concatenate([skin_of(still), joints[1:, 0]]), _PALM_CELL * size)
    return HandShape(frame, joints[:, 0], lengths, rests, balls, radii.repeat(3, axis=1), bends, palm)


def _four_joints(digit: Digit) -> Array:
    """A digit's joints and tip, with stiff joints in the last bone of one that has fewer than three."""
    last = np.linspace(digit.joints[-2], digit.joints[-1], 5 - len(digit.bones))
    return np.concatenate([digit.joints[:-2], last])


def _rest_axes(joints: Array, roll: float) -> Array:
    directions = unit(np.diff(joints, axis=0))
    x, y, z = directions[0]
    axes = [segment_axes(np.array([np.arctan2(-z, y), np.arcsin(x), roll, 0, 0]))[0]]
    for along in directions[1:]:
        hinge = unit(axes[-1][:, 0] - along * (axes[-1][:, 0] @ along))
        axes.append(np.column_stack([hinge, along, np.cross(hinge, along)]))
    return np.array(axes)


def _fitted_balls(skin: Array, length: float, size: float, is_last: bool) -> tuple[Array, float]:
    """Three balls that fill a segment's skin. They zigzag in a wide one, such as a mitten's."""
    skin = skin[(skin[:, 1] > 0.2 * length) & (skin[:, 1] < 0.8 * length)][:, ::2]
    low, high = (
        np.percentile(skin, (3, 97), axis=0) if len(skin) > 8 else np.outer((-1, 1), (0.05 * size,) * 2)
    )
    radius = float(np.clip((high - low).min() / 2, 0.03 * size, 0.09 * size))
    (x, z), spare = (low + high) / 2, max((high - low)[0] / 2 - radius, 0)
    along = _ALONG * (max(length - radius, length / 3) if is_last else length)
    return np.column_stack([x + spare * np.array([1, -1, 0]), along, np.full(3, z)]), radius


def _palm(skin: Array, cell: float) -> Array:
    """The lowest point of the skin in each cell of a grid."""
    skin = skin[np.argsort(skin[:, 2], kind="stable")]
    return np.asarray(skin[np.unique(np.floor(skin[:, :2] / cell), axis=0, return_index=True)[1]])
