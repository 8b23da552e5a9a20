"""Where a hand goes on a gun, and which way it faces there."""

from dataclasses import replace

import numpy as np

from ...maths.transforms import Array, unit
from .grasp import INDEX, LAST_JOINT, PAD, THUMB, TIP, Goal, Grasp, Guide, close_hand
from .hand import HandShape
from .parts import FINGER, Bar, Gun
from .solid import Solid

GRIP, FORE_END, SUPPORT, CURSOR, HERE = PLACES = ("grip", "fore-end", "support", "cursor", "here")

_RIGHT, _FORWARD, _UP = np.eye(3)
_FLESH = 0.015  # from a knuckle to the palm's surface


def outwards(side: str) -> Array:
    """The direction from the gun to a hand's own side."""
    return _RIGHT if side == "right" else -_RIGHT


def hold_grip(hand: HandShape, side: str, gun: Gun) -> Grasp:
    bar, out, trigger = gun.handle, outwards(side), gun.index_place
    # On a stock's wrist the hand cannot lean as far as the wood does, so the fingers cross it at a slant.
    # Its wrist lies beside the stock there, and not behind the grip.
    lean = np.clip(bar.rake - np.radians(10), 0, np.radians(28))
    axes = _beside(out, lean, splay=float(np.interp(np.degrees(bar.rake), (35, 55), (0.15, -0.15))))
    beyond = -out * (bar.half_width + FINGER)
    level = gun.nook - bar.front * (bar.half_depth + FINGER) + bar.up * 0.022 + _UP * 0.006
    guides = [
        *_pulling(trigger, out),
        Guide(THUMB, LAST_JOINT, level + beyond - bar.front * 0.012, 0.15),
        Guide(THUMB, TIP, level + beyond + _FORWARD * 0.015, np.array([0.3, 0.08, 0.35])),
    ]
    if len(hand.knuckles) > 3:
        guides.append(Guide(INDEX + 1, LAST_JOINT - 1, gun.nook, np.array([0.05, 0.25, 0.25])))
    knuckle = gun.nook + out * (bar.half_width + _FLESH) - axes[:, 1] * 0.03
    return close_hand(
        hand,
        Solid.around(gun.triangles, knuckle),
        Goal(axes, knuckle, guides, has_trigger=True, ceiling=gun.ceiling),
    )


def hold_fore_end(hand: HandShape, side: str, gun: Gun) -> Grasp:
    bar, out = gun.fore_end, outwards(side)
    goal = _under(bar, out, len(hand.knuckles)) if bar.rake > 1 else _round(bar, out)
    return close_hand(hand, Solid.around(gun.triangles, goal.knuckle), replace(goal, ceiling=gun.ceiling))


def support(hand: HandShape, side: str, gun: Gun, other: Array) -> Grasp:
    """Wraps a hand round the one that is on the grip, whose triangles are `other`."""
    bar, out = gun.handle, outwards(side)
    axes = _beside(out, np.clip(bar.rake, 0.2, 0.4), splay=0.0)
    front = gun.nook + bar.front * 2 * FINGER - bar.up * 2.2 * hand.radii[INDEX, PAD] - bar.up * 0.005
    knuckle = front + out * (bar.half_width + FINGER + _FLESH) - axes[:, 1] * 0.028
    thumb = gun.index_place + out * (bar.half_width + FINGER) + (0, 0.01, 0.012)
    guides = [Guide(THUMB, TIP, thumb, np.array([0.15, 0.1, 0.25]))]
    guides.append(Guide(INDEX, LAST_JOINT - 1, front + bar.up * 0.016, np.array([0.03, 0.15, 0.3])))
    beyond = front - out * FINGER
    guides += [
        Guide(digit, TIP, beyond, np.array([0.15, 0, 0])) for digit in range(INDEX, len(hand.knuckles))
    ]
    solid = Solid.around(np.concatenate([gun.triangles, other]), knuckle)
    return close_hand(hand, solid, Goal(axes, knuckle, guides, ceiling=gun.ceiling))


def hold_at(hand: HandShape, side: str, gun: Gun, point: Array) -> Grasp:
    """Lays the palm on the gun near a point, from whichever side suits both the surface and the arm."""
    solid, out = Solid.around(gun.triangles, point), outwards(side)
    around = unit(np.indices((3, 3, 3)).reshape(3, -1).T - 1.0)
    back = unit(solid.distance(point + 0.015 * around) @ around + 0.02 * out)
    surface = point - back * solid.distance(point)
    grasps = []
    for wish in (_FORWARD, _FORWARD + _UP - out, _UP - out):
        along = unit(wish - back * (wish @ back) + 0.01 * (_UP + out) * (abs(unit(wish) @ back) > 0.99))
        along = unit(along - back * (along @ back))
        axes = np.column_stack([np.cross(back, along) * out[0], along, back])
        grasps.append(close_hand(hand, solid, Goal(axes, surface + back * _FLESH + along * 0.015)))
    return min(grasps, key=lambda grasp: grasp.fault)


def close_in_place(hand: HandShape, gun: Gun, placement: Array) -> Grasp:
    """Closes the fingers of a hand that stays where it is. An index finger by the trigger goes on it."""
    axes = placement[:3, :3]
    knuckle, index = placement[:3, 3] + np.array([hand.middle_knuckle, hand.knuckles[INDEX]]) @ axes.T
    to_trigger = gun.index_place - index
    pulls = bool(np.linalg.norm(to_trigger) < hand.lengths[INDEX].sum() and to_trigger[1] > 0.02)
    guides = _pulling(gun.index_place, unit(_RIGHT * axes[0, 2])) if pulls else []
    goal = Goal(axes, knuckle, guides, has_trigger=pulls, is_fixed=True)
    return close_hand(hand, Solid.around(gun.triangles, knuckle), goal)


def _pulling(trigger: Array, out: Array) -> list[Guide]:
    """The index finger's last segment lies across the trigger."""
    return [
        Guide(INDEX, PAD, trigger + out * 0.002, np.array([0.3, 0.6, 0.9])),
        Guide(INDEX, TIP, trigger - out * 0.004, np.array([0.3, 0.4, 0.3])),
        Guide(INDEX, LAST_JOINT, trigger + out * 0.014, np.array([0.1, 0.35, 0.1])),
    ]


def _beside(out: Array, lean: float, splay: float = 0.15) -> Array:
    """The axes of a hand that is thumb up beside the gun. `splay` brings its wrist in behind the grip."""
    across = np.array([0, np.sin(lean), np.cos(lean)])
    along = unit(np.array([0, np.cos(lean), -np.sin(lean)]) + splay * out)
    return np.column_stack([across, along, np.cross(along, across) * out[0]])


def _round(bar: Bar, out: Array) -> Goal:
    """A fist round an upright handle."""
    axes = _beside(out, max(bar.rake - np.radians(10), -0.2))
    knuckle = bar.centre + out * (bar.half_width + _FLESH) + bar.front * (bar.half_depth - 0.015)
    thumb = bar.centre - out * (bar.half_width + FINGER) + bar.up * 0.025
    index = bar.centre + bar.front * (bar.half_depth + FINGER) + bar.up * 0.025  # not up on the handguard
    return Goal(axes, knuckle, [Guide(THUMB, TIP, thumb, 0.2), Guide(INDEX, LAST_JOINT - 1, index, 0.3)])


def _under(bar: Bar, out: Array, digits: int) -> Goal:
    """The fore-end lies across the palm, with the thumb along its near side and the fingers up the other."""
    back = unit(-_UP + 0.3 * out + 0.1 * _FORWARD)
    along = -0.82 * out + 0.57 * _FORWARD
    along = unit(along - back * (along @ back))
    axes = np.column_stack([np.cross(back, along) * out[0], along, back])
    knuckle = bar.centre - _UP * (bar.half_depth + _FLESH) - out * 0.6 * bar.half_width + _FORWARD * 0.01
    near, far = (bar.centre + way * out * (bar.half_width + FINGER) for way in (1, -1))
    guides = [
        Guide(THUMB, TIP, near + _FORWARD * 0.04, np.array([0.2, 0.05, 0.2])),
        *(Guide(digit, TIP, far, np.array([0.15, 0, 0.06])) for digit in range(INDEX, digits)),
    ]
    return Goal(axes, knuckle, guides)
