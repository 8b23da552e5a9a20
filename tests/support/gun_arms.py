"""Seeded first-person arms that hold a generated gun, in the gun's frame."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .solids import unit, volume

FINGERS = ("Index", "Middle", "Ring", "Pinky")
# The end of the palm is four quads wide. These are the edges between the fingers that share them out.
FINGER_EDGES = {1: (0, 4), 2: (0, 2, 4), 3: (0, 1, 2, 4), 4: (0, 1, 2, 3, 4)}
X, Y, Z = np.eye(3)


@dataclass(frozen=True, eq=False)
class Hold:
    """A handle as a hand meets it."""

    centre: tuple
    axis: tuple  # from the little finger to the index finger
    to_palm: float  # from the centre to the face under the palm
    to_fingers: float  # from the centre to the face that the fingers cross


@dataclass(frozen=True, eq=False)
class Arms:
    bones: dict  # name -> (parent or None, head, tail), parents first
    points: np.ndarray
    faces: np.ndarray
    weights: list  # for each point, a list of (bone, weight) that sums to 1
    hands: tuple  # the name of the firing hand's bone, then the other hand's if there is one
    naming: str


@dataclass(frozen=True)
class _Build:
    """What both arms of a pair share."""

    naming: str
    fingers: int  # besides the thumb
    joints: int
    twists: int
    has_forearm: bool
    girth: float


def _turned(points, start, end):
    """Points under the shortest rotation between two unit vectors, made of two reflections."""
    for normal in (unit(start + end), end):
        points = points - 2 * np.outer(points @ normal, normal)
    return points


def _blend(first, second, share=0.5):
    return [(first, 1.0)] if first == second else [(first, 1 - share), (second, share)]


class _Limb:
    """One closed surface: a palm, with the arm, the fingers and the thumb drawn out of its openings."""

    def __init__(self, side, naming):
        self.side, self.naming = side, naming
        self.bones, self.points, self.faces, self.weights = {}, [], [], []

    def bone(self, role, parent, head, tail):
        letter, number = self.side[0], len(self.bones)
        if self.naming == "mixamo":
            name = f"mixamorig:{self.side}{'Hand' * role.startswith(('Thumb', *FINGERS))}{role}"
        elif self.naming == "run together":
            name = (letter + {"Arm": "upperarm"}.get(role, role)).lower()
        elif "Twist" in role:
            name = f"BoneTwist_{number:02}.{letter}"
        else:
            name = f"Bone_{letter}.{number:03}" if number else f"Bone_{letter}"
        self.bones[name] = (parent, head, tail)
        return name

    def ring(self, points, weights):
        self.points.extend(points)
        self.weights.extend(list(weights) for _ in points)
        return list(range(len(self.points) - len(points), len(self.points)))

    def bridge(self, first, second, skip=None):
        for i in range(len(first)):
            if i != skip:
                self.faces += [(first[i - 1], first[i], second[i]), (first[i - 1], second[i], second[i - 1])]

    def cap(self, loop, tip):
        (apex,) = self.ring([tip], self.weights[loop[0]])
        self.faces += [(loop[i - 1], loop[i], apex) for i in range(len(loop))]

    def draw(self, loop, shape, facing, stations):
        """Sweep a shape out of a loop through stations of (centre, scale, weights), and close the end."""
        path = np.array([np.mean([self.points[i] for i in loop], axis=0), *(s[0] for s in stations)])
        steps = unit(np.diff(path, axis=0))
        directions = [*unit(steps[:-1] + steps[1:]), steps[-1]]
        for (centre, scale, weights), direction in zip(stations, directions, strict=True):
            shape, facing = _turned(shape, facing, direction), direction
            ring = self.ring(centre + shape * scale, weights)
            self.bridge(loop, ring)
            loop = ring
        self.cap(loop, path[-1] + facing * 0.004)

    def digit(self, role, hand, joints, loop, shape, facing):
        chain = [hand]
        for number, (head, tail) in enumerate(pairwise(joints), 1):
            chain.append(self.bone(f"{role}{number}", chain[-1], head, tail))
        stations = []
        for i, (head, tail) in enumerate(pairwise(joints), 1):
            stations.append(((head + tail) / 2, 1 - 0.04 * i, [(chain[i], 1.0)]))
            stations.append((tail, 0.96 - 0.05 * i, _blend(chain[i], chain[min(i + 1, len(chain) - 1)])))
        self.draw(loop, shape, facing, stations)
        return chain[1]

    def arm_bones(self, build, shoulder, elbow, wrist):
        """Add the bones above the hand, and return the forearm's name and the stations of their skin."""
        upper = self.bone("Arm", None, shoulder, elbow)
        fore = self.bone("ForeArm", upper, elbow, wrist)
        marks = [elbow + (wrist - elbow) * share for share in np.linspace(0, 1, build.twists + 2)]
        skin = [fore]
        for number, (head, tail) in enumerate(pairwise(marks[1:]), 1):
            skin.append(self.bone(f"ForeArmTwist{number}", skin[-1], head, tail))
        return fore, [
            (wrist + (elbow - wrist) * 0.15, 0.026, [(skin[-1], 1.0)]),
            (wrist + (elbow - wrist) * 0.45, 0.035, _blend(skin[-1], skin[len(skin) // 2 - 1])),
            (wrist + (elbow - wrist) * 0.8, 0.041, _blend(fore, upper, 0.1)),
            (elbow, 0.041, _blend(fore, upper)),
            (elbow + (shoulder - elbow) * 0.25, 0.045, _blend(fore, upper, 0.9)),
            (shoulder, 0.05, [(upper, 1.0)]),
        ]


def _curl(hold, palm, ahead, start, length, count):
    """The joints of a finger that wraps a handle from the angle `start`, as offsets from its centre."""
    angles = np.linspace(start, start + 4.5, 60)
    outline = np.outer(np.cos(angles), palm) * (hold.to_palm + 0.013)
    outline += np.outer(np.sin(angles), ahead) * (hold.to_fingers + 0.013)
    travelled = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(outline, axis=0), axis=1))])
    shares = np.array((0, 0.55, 1) if count == 2 else (0, 0.42, 0.74, 1))
    return outline[np.searchsorted(travelled, shares * length).clip(max=len(angles) - 1)]


def _limb(side, hold, build, dice):
    """One arm with its hand round a handle, and the name of the hand's bone."""
    limb, out = _Limb(side, build.naming), X if side == "Right" else -X
    centre, axis = np.array(hold.centre, float), unit(hold.axis)
    # A handguard lies on the palm; any other handle has the palm on its outer side.
    cradles = axis[1] > 0.999
    palm = unit(out * dice.uniform(0.1, 0.5) - Z) if cradles else out
    ahead = np.cross(axis, palm) * out[0]
    knuckles = centre + _curl(hold, palm, ahead, 0.35, 0.08, 2)[0]
    # The hand crosses a sloping handle at a slant, or the wrist would stand above a classic stock.
    slant = axis * (0.2 if cradles else axis[1] ** 2)
    reach = unit(ahead + Y * dice.uniform(0.4, 0.8) + slant + palm * 0.1)
    wrist = knuckles - reach * dice.uniform(0.08, 0.095)
    to_elbow = unit(out * dice.uniform(0.2, 0.6) - Y - Z * dice.uniform(0.3, 0.8))
    elbow = wrist + to_elbow * dice.uniform(0.24, 0.29)
    to_shoulder = unit(out * dice.uniform(-0.2, 0.2) - Y + Z * dice.uniform(0.1, 0.8))
    shoulder = elbow + to_shoulder * dice.uniform(0.26, 0.32)

    fore, sleeve = limb.arm_bones(build, shoulder, elbow, wrist) if build.has_forearm else (None, None)
    hand = limb.bone("Hand", fore, wrist, knuckles)
    sleeve = sleeve or [(wrist - reach * 0.025, 0.026, [(hand, 1.0)])]

    # A ring runs from the index finger's edge over the back of the hand, and returns across the palm.
    across, back = np.array([2, 1, 0, -1, -2, -2, -1, 0, 1, 2]) / 2, np.repeat([1, -1], 5)
    flat = np.outer(across, axis) * 0.038 + np.outer(back, palm) * 0.01 * build.girth
    angles = (np.arange(10) + 0.5) * math.pi / 5
    sideways = unit(np.cross(reach, axis))
    sideways *= np.sign(sideways @ palm)
    circle = np.outer(np.cos(angles), unit(axis - reach * (axis @ reach))) + np.outer(
        np.sin(angles), sideways
    )
    rings = [limb.ring(wrist + circle * 0.023 * build.girth, _blend(hand, sleeve[0][2][0][0]))]
    for share, scale in ((0.28, 0.9), (0.6, 1), (1, 1)):
        rings.append(limb.ring(wrist + (knuckles - wrist) * share + flat * scale, [(hand, 1.0)]))
        limb.bridge(*rings[-2:], skip=0 if len(rings) == 3 else None)
    limb.draw(rings[0][::-1], circle[::-1] * build.girth, -reach, sleeve)

    def opening(loop):
        points = np.array([limb.points[i] for i in loop])
        return points.mean(axis=0), points - points.mean(axis=0)

    loop = [rings[1][-1], rings[1][0], rings[2][0], rings[2][-1]]
    root, shape = opening(loop)
    if cradles:
        tip = centre + axis * 0.06 - ahead * (hold.to_fingers + 0.01) - palm * 0.01
        bend = root + axis * 0.025 - ahead * 0.01
    else:
        tip = centre + axis * 0.04 - palm * (hold.to_palm + 0.01) - ahead * hold.to_fingers * 0.3
        bend = centre + axis * 0.045 - ahead * (hold.to_fingers + 0.02) - palm * 0.008
    joints = [root, bend, tip] if build.joints == 2 else [root, (root + bend) / 2 + axis * 0.008, bend, tip]
    roots = [(loop, limb.digit("Thumb", hand, joints, loop, shape * 0.8, axis))]
    for role, (first, last) in zip(FINGERS, pairwise(FINGER_EDGES[build.fingers]), strict=False):
        loop = rings[-1][first : last + 1] + rings[-1][9 - last : 10 - first]
        root, shape = opening(loop)
        curl = _curl(hold, palm, ahead, 0.35, 0.088 - 0.005 * first, build.joints)
        roots.append((loop, limb.digit(role, hand, list(curl - curl[0] + root), loop, shape * 0.92, ahead)))
    for loop, bone in roots:
        for i in loop:
            limb.weights[i] = [(name, weight * 0.65) for name, weight in limb.weights[i]] + [(bone, 0.35)]
    return limb, hand


def arms(gun, seed):
    """Arms that hold the gun. Most fire with the right hand, and some have no second hand."""
    dice = random.Random(f"arms {seed}")
    build = _Build(
        naming=dice.choice(("mixamo", "run together", "meaningless")),
        fingers=dice.choice((1, 2, 3, 4, 4, 4)),
        joints=dice.choice((2, 3, 3)),
        twists=dice.choice((0, 0, 1, 2)),
        has_forearm=dice.random() < 0.85,
        girth=dice.uniform(0.85, 1.2),
    )
    grip, support = gun.holds
    if dice.random() < (0.12 if support else 0.55):
        support = None
    elif support is None:
        # With nothing else to hold, the second hand cups the first.
        centre = np.array(grip.centre) - 0.015 * np.array(grip.axis)
        support = Hold(centre, grip.axis, grip.to_palm + 0.016, grip.to_fingers + 0.018)
    sides = ("Right", "Left") if dice.random() < 0.9 else ("Left", "Right")
    bones, points, faces, weights, hands = {}, [], [], [], []
    for side, hold in zip(sides, (grip, support), strict=True):
        if hold:
            limb, hand = _limb(side, hold, build, dice)
            own = np.array(limb.faces)
            faces.append((own if volume(np.array(limb.points)[own]) > 0 else own[:, ::-1]) + len(points))
            bones |= limb.bones
            points += limb.points
            weights += limb.weights
            hands.append(hand)
    return Arms(bones, np.array(points), np.concatenate(faces), weights, tuple(hands), build.naming)
