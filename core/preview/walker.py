"""The shooter's body: where it stands, and from there, where the eye and the camera are."""

import math
from typing import NamedTuple

from ..ballistics.capsule import Capsule
from ..feel.ads import AdsParams
from ..feel.blend import Blend
from ..feel.player import Player
from ..feel.pose import Pose, from_angles, rotate
from ..feel.take import Input
from ..maths.transforms import Array
from ..maths.vectors import Vec3, minus, mix_points, plus
from .picture import Drawable, Material, placed
from .scenery import Scenery
from .solids import capsule_matrices, capsule_mesh

JUMP_TIME = 0.6

_SPEEDS = {"stand": 3.4, "crouch": 1.9, "prone": 0.8}  # m/s
_HALF_LIFE = 0.06  # of a change of speed, in seconds
_WIDTH, _STEP_UP = 0.45, 0.5  # how near a wall it comes, and how high a ledge it climbs
_CLOTH, _SKIN = Material((0.07, 0.1, 0.06), 0.9), Material((0.05, 0.055, 0.06), 0.5)


class Viewpoint(NamedTuple):
    eye: Array
    camera: Array  # the same, but in third person


class Walker:
    def __init__(self, scenery: Scenery, ads: AdsParams) -> None:
        self.player, self.feet = Player(), scenery.feet
        self.took_off = -math.inf
        self._scenery = scenery
        self._behind = Blend(float(ads.view == "third_person"))
        self._velocity: Vec3 = (0.0, 0.0, 0.0)
        self._walked = 0.0

    def take_in(self, change: Input, ads: AdsParams) -> None:
        if change.airborne and not self.player.airborne:
            self.took_off = change.at
        self.player.take_in(change)
        is_behind = (self.player.view or ads.view) == "third_person"
        self._behind.to(float(is_behind), change.at, ads.stance_time, ads.stance_curve)

    def walk(self, seconds: float, yaw: float, is_sprinting: bool) -> None:
        player, world = self.player, self._scenery.world
        speed = _SPEEDS[player.stance] * (0.55 if player.aim else 1.6 if is_sprinting else 1.0)
        wanted = rotate(
            from_angles(self._scenery.yaw + yaw, 0, 0), (player.move[0] * speed, player.move[1] * speed, 0)
        )
        self._velocity = mix_points(wanted, self._velocity, 0.5 ** (seconds / _HALF_LIFE))
        if math.hypot(*self._velocity) < 0.01:
            return
        feet = self.feet
        # One axis at a time, so that it slides along a wall.
        for axis, rate in zip(((1.0, 0.0, 0.0), (0.0, 1.0, 0.0)), self._velocity, strict=False):
            knee = plus(feet, (0, 0, _STEP_UP))
            if not world(knee, plus(knee, axis, rate * seconds + math.copysign(_WIDTH, rate))):
                feet = plus(feet, axis, rate * seconds)
        ground = world(plus(feet, (0, 0, _STEP_UP)), plus(feet, (0, 0, -50)))
        rise = (ground.point[2] - feet[2]) * (1 - 0.5 ** (seconds / _HALF_LIFE)) if ground else 0.0
        self._walked += math.dist(feet, self.feet)
        self.feet = plus(feet, (0, 0, rise))

    def viewpoint(
        self, time: float, heading: tuple[float, float], feel: Pose, aiming: float, ads: AdsParams
    ) -> Viewpoint:
        """Where the eye and the camera are. Angles add, so pulled-down recoil never tips the horizon."""
        yaw = self._scenery.yaw + heading[0] + feel.yaw
        turn = from_angles(yaw, heading[1] + feel.pitch, feel.roll)
        boom = plus((0, 0, 0), ads.third_person_offset, self._behind(time) * (1 - aiming) * ads.enabled)
        offset = rotate(from_angles(yaw, 0, 0), plus(ads.eye_stand, minus(feel.location, boom)))
        eye = plus(plus(self.feet, offset), (0, 0, self._height(time)))
        return Viewpoint(placed(eye, turn), placed(plus(eye, rotate(turn, boom)), turn))

    def body(self, time: float, eye: Array, hands: list[Vec3]) -> Drawable:
        """A figure of capsules under the eye, for third person. `hands` is empty if the rig has arms."""
        right = tuple(eye[:3, 0].tolist())
        ahead = rotate(from_angles(math.degrees(math.atan2(-right[1], right[0])), 0, 0), (0, 1, 0))
        head = plus(tuple(eye[:3, 3].tolist()), ahead, -0.1)
        ground = self.feet[2] + self._height(time)
        lying = min(max((1.0 - (head[2] - ground)) / 0.6, 0.0), 1.0)
        chest = plus(plus(head, ahead, -0.04 - 0.2 * lying), (0, 0, -0.3 + 0.17 * lying))
        hips = plus(plus(chest, ahead, -0.04 - 0.4 * lying), (0, 0, -0.38 + 0.33 * lying))
        capsules = [
            Capsule(head, plus(head, (0, 0, 0.04)), 0.115),
            Capsule(plus(chest, right, -0.08), plus(chest, right, 0.08), 0.15),
            Capsule(chest, hips, 0.16),
            Capsule(chest, head, 0.06),
        ]
        swing = math.sin(self._walked * 3.2) * min(math.hypot(*self._velocity) / 8, 0.35)
        for side in (-1, 1):
            hip = plus(hips, right, 0.09 * side)
            foot = plus((hip[0], hip[1], ground + 0.08), ahead, swing * side - 0.85 * lying)
            knee = plus(
                mix_points(hip, foot, 0.5), ahead, math.sqrt(max(0.19 - math.dist(hip, foot) ** 2 / 4, 0))
            )
            capsules += [Capsule(hip, knee, 0.088), Capsule(knee, foot, 0.07)]
        for side, hand in zip((1, -1), hands, strict=False):
            shoulder = plus(chest, right, 0.21 * side)
            elbow = plus(mix_points(shoulder, hand, 0.5), (0, 0, -0.14))
            capsules += [Capsule(shoulder, elbow, 0.055), Capsule(elbow, hand, 0.042)]
        return Drawable(capsule_mesh((_SKIN, *[_CLOTH] * (len(capsules) - 1))), capsule_matrices(capsules))

    def _height(self, time: float) -> float:
        since = time - self.took_off
        return max(9.81 / 2 * since * (JUMP_TIME - since), 0.0) if self.player.airborne else 0.0
