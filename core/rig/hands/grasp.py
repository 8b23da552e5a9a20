"""Closing a hand on a solid.

The pose is the one with the least sum of squared faults: skin inside the gun, pads off its surface, fingers
in one another, and joints far from how a hand holds things. Each fault is weighed in millimetres.
"""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...maths.transforms import Array
from .hand import LAST, MIDDLE, HandShape, about
from .solid import Solid

THUMB, INDEX = 0, 1
LAST_JOINT, PAD, TIP = 5, 7, 8  # among a digit's nine balls

_MM = 1000.0
_WRIST = np.array([[0, 0.02, 0], [0, 0, 0], [0, -0.025, 0.005]])  # balls of 2 cm, which a stock must pass
# Fingers cannot creep past a trigger guard, so the hand starts from several places along the grip.
_STARTS = ((0.0, 0.0), (-0.008, 0.008), (0.012, 0.004), (0.002, -0.012))
_SQUEEZE = 0.0007  # by which skin gives way


class _Habit(NamedTuple):
    """How a digit moves. The rows of angles are in degrees, and the rows of weights are for its balls."""

    least: tuple[float, ...]
    most: tuple[float, ...]
    usual: tuple[float, ...]
    stiffness: tuple[float, ...]  # the fault of a degree away from the usual
    tried: tuple[int, ...]  # how many values of each angle a search tries
    hardness: tuple[float, ...] = (0.5, 0.8, 1, 1, 1, 1, 1, 1, 1)
    cling: tuple[float, ...] = (0, 0.1, 0.1, 0, 0.3, 0, 0, 0.45, 0.3)


_FINGER = _Habit(
    (-10, -22, -15, 5, 0),
    (90, 22, 15, 105, 75),
    (45, 0, 0, 55, 30),
    (0.03, 0.14, 0.3, 0.03, 0.03),
    (11, 5, 1, 9, 3),
)
_TRIGGER_FINGER = _FINGER._replace(
    most=(80, 32, 15, 100, 70),
    usual=(15, 8, 0, 50, 30),
    hardness=(0.5, 0.8, 1, 1, 0.8, 0.6, 0.5, 0.4, 0.4),
    cling=(0,) * 9,
)
_THUMB = _Habit(
    (-10, -5, 20, -10, -10),
    (100, 70, 100, 60, 70),
    (40, 35, 60, 25, 22),
    (0.03, 0.03, 0.06, 0.06, 0.07),
    (10, 7, 3, 4, 3),
    hardness=(0.15, 0.3, 0.6, 0.9, 1, 1, 1, 1, 1),
    cling=(0, 0, 0, 0, 0.1, 0.15, 0, 0.4, 0.2),
)


class Guide(NamedTuple):
    """Draws one ball of one digit to a point."""

    digit: int
    ball: int
    point: Array
    weight: Array | float  # may differ along X, Y and Z


@dataclass(frozen=True)
class Goal:
    """Roughly where a hand goes."""

    axes: Array  # the hand's, as columns
    knuckle: Array  # the middle finger's
    guides: list[Guide] = field(default_factory=list)
    has_trigger: bool = False  # the index finger goes where its guide says, and does not close
    is_fixed: bool = False  # only the digits move
    ceiling: float = np.inf  # above this height, a digit would be in the way of the sights or the slide


@dataclass(frozen=True)
class Grasp:
    placement: Array  # from the hand's space to the gun's
    angles: Array
    fault: float
    gaps: (
        Array  # from the surface to the palm, and then to the nearest part of each digit's last two segments
    )
    depth: float  # how far the fingers are inside the gun, at the most


def close_hand(hand: HandShape, solid: Solid, goal: Goal) -> Grasp:
    problem = _Problem(hand, solid, goal)
    found = []
    for across, along in _STARTS[:1] if goal.is_fixed else _STARTS:
        pose = np.concatenate([goal.axes @ (across, along, 0), np.zeros(3), problem.usual.ravel()])
        for _ in range(2):
            pose = problem.refined(problem.with_best_digits(pose))
        found.append(problem.result(pose))
    return min(found, key=lambda grasp: grasp.fault)


class _Problem:
    """The search for one hand's best pose.

    A pose is one row: the hand's shift from the goal, its turn at the knuckle, and the digits' angles.
    """

    def __init__(self, hand: HandShape, solid: Solid, goal: Goal) -> None:
        self.hand, self.solid, self.goal = hand, solid, goal
        self.habits = [_THUMB, _TRIGGER_FINGER if goal.has_trigger else _FINGER]
        self.habits += [_FINGER] * (len(hand.knuckles) - 2)
        least, most, usual, stiffness, _, self.hardness, self.cling = map(
            np.array, zip(*self.habits, strict=True)
        )
        self.least, self.most, self.usual = np.radians([least, most, usual])
        self.stiffness = np.degrees(stiffness)
        hollow = hand.palm[:, 1] / hand.middle_knuckle[1]
        self.is_hollow = (hollow > 0.4) | (hollow == hollow.max())

    def placed(self, poses: Array) -> tuple[Array, Array]:
        """The hand's axes and its wrist."""
        moves = poses[..., :6] * (not self.goal.is_fixed)
        axes = self.goal.axes @ about(0, moves[..., 3]) @ about(1, moves[..., 4]) @ about(2, moves[..., 5])
        return axes, self.goal.knuckle + moves[..., :3] - axes @ self.hand.middle_knuckle

    def digit_faults(self, angles: Array, balls: Array, digits: slice) -> Array:
        """The faults that each digit has by itself, in a row for each pose."""
        gaps = (self.solid.distance(balls) - self.hand.radii[digits] + _SQUEEZE) * _MM
        # A pad that cannot reach must not drag the whole hand after it.
        apart = 8 * np.log1p(np.maximum(gaps, 0) / 8)
        faults = [
            np.minimum(gaps, 0) * self.hardness[digits] + apart * self.cling[digits],
            (angles - self.usual[digits]) * self.stiffness[digits],
            (angles - np.clip(angles, self.least[digits], self.most[digits])) * 60,
            (angles[..., LAST] - 0.6 * angles[..., MIDDLE]) * 5,  # one tendon bends both
            np.maximum(balls[..., 2] + self.hand.radii[digits] - self.goal.ceiling, 0) * 0.3 * _MM,
        ]
        numbers = range(len(self.habits))[digits]
        for digit, ball, point, weight in self.goal.guides:
            if digit in numbers:
                faults.append((balls[:, numbers.index(digit), ball] - point) * weight * _MM)
        return np.concatenate([fault.reshape(len(angles), -1) for fault in faults], axis=1)

    def faults(self, poses: Array) -> Array:
        angles = poses[:, 6:].reshape(len(poses), -1, 5)
        (balls, palm), (axes, wrists) = self._points(poses), self.placed(poses)
        radii, palm_gaps = self.hand.radii, self.solid.distance(palm) * _MM
        neighbours = np.linalg.norm(balls[:, 2:, 2:] - balls[:, 1:-1, 2:], axis=-1)
        to_thumb = np.linalg.norm(balls[:, 1:, 3:, None] - balls[:, :1, None, 4::2], axis=-1)
        faults = [
            self.digit_faults(angles, balls, slice(None)),
            np.minimum(palm_gaps + 1.5, 0) * 0.6,
            np.maximum(palm_gaps[:, self.is_hollow].min(axis=1), 0) * 0.8,
            np.minimum(neighbours - 0.85 * (radii[2:, 2:] + radii[1:-1, 2:]), 0) * 0.5 * _MM,
            np.minimum(to_thumb - 0.9 * (radii[1:, 3:, None] + radii[0, 4::2]), 0) * 0.5 * _MM,
            np.minimum(self.solid.distance(wrists[:, None] + _WRIST @ np.swapaxes(axes, 1, 2)) - 0.02, 0)
            * _MM,
            poses[:, :3] * 0.12 * _MM,
            np.degrees(poses[:, 3:6]) * 0.35,
        ]
        return np.concatenate([fault.reshape(len(poses), -1) for fault in faults], axis=1)

    def with_best_digits(self, pose: Array) -> Array:
        """The pose with each digit at the best of a grid of angles, or as it is if that is better."""
        (axes, wrist), angles = self.placed(pose), pose[6:].reshape(-1, 5).copy()
        for number, habit in enumerate(self.habits):
            ranges = zip(self.least[number], self.most[number], self.usual[number], habit.tried, strict=True)
            values = [
                np.linspace(low, high, count) if count > 1 else [mid] for low, high, mid, count in ranges
            ]
            tried, digit = (
                np.array([angles[number], *itertools.product(*values)])[:, None],
                slice(number, number + 1),
            )
            faults = self.digit_faults(tried, self.hand.posed_balls(tried, digit) @ axes.T + wrist, digit)
            angles[number] = tried[np.argmin((faults**2).sum(axis=1)), 0]
        return np.concatenate([pose[:6], angles.ravel()])

    def refined(self, pose: Array) -> Array:
        """The nearest pose that no small move improves, by Levenberg and Marquardt's method."""
        units = np.where(np.arange(len(pose)) < 3, 0.001, np.radians(1))
        for _ in range(15):
            faults = self.faults(pose + np.vstack([0 * units, np.diag(units * 0.05)]))
            slopes = (faults[1:] - faults[0]) / 0.05
            damped = slopes @ slopes.T + np.geomspace(0.003, 30, 6)[:, None, None] * np.eye(len(pose))
            tried = pose - np.linalg.inv(damped) @ (slopes @ faults[0]) * units
            sums = (self.faults(tried) ** 2).sum(axis=1)
            if sums.min() > 0.998 * (faults[0] ** 2).sum():
                break
            pose = tried[np.argmin(sums)]
        return pose

    def result(self, pose: Array) -> Grasp:
        placement = np.eye(4)
        placement[:3, :3], placement[:3, 3] = self.placed(pose)
        (balls,), (palm,) = self._points(pose[None])
        gaps = self.solid.distance(balls) - self.hand.radii
        nearest = np.array([self.solid.distance(palm).min(), *gaps[:, 3:].min(axis=1)])
        fault = float((self.faults(pose[None]) ** 2).sum())
        return Grasp(placement, pose[6:].reshape(-1, 5), fault, nearest, float(max(-gaps[:, 2:].min(), 0)))

    def _points(self, poses: Array) -> tuple[Array, Array]:
        """The balls and the palm's points, in the gun's space."""
        axes, wrists = self.placed(poses)
        turn = np.swapaxes(axes, 1, 2)
        balls = self.hand.posed_balls(poses[:, 6:].reshape(len(poses), -1, 5))
        return balls @ turn[:, None] + wrists[:, None, None], self.hand.palm @ turn + wrists[:, None]
