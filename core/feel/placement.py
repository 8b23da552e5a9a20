"""From the layers' sums to the pose of a particular gun."""

import functools
import math
from typing import NamedTuple

from ..maths.vectors import Vec3, minus, mix_points, plus
from .geometry import Quat, Sight
from .motion import Motion
from .pose import FORWARD, UNTURNED, about, direction, from_angles, inverse, mix_rotations, multiply, rotate

# No kick may push the aim point through the camera, however small the gun.
_LONGEST_KICK = 0.8


class Placement(NamedTuple):
    location: Vec3  # the gun's offset, in the iron camera's space
    rotation: Quat  # about the pivot, in the same space
    aim: Vec3  # the direction to the aim point, in the view camera's space


def place(motion: Motion, sight: Sight, pivot: Vec3) -> Placement:
    """Turns the layers' sums into the gun's pose. It works in the space of the sight's camera."""
    m = motion
    position, rotation, arm = _held(sight.camera, sight.aim, sight.rotation, pivot, m.centring, m.lowered)
    position = plus(position, (m.x + m.hip_x, m.y + m.hip_y, m.z + m.hip_z))
    turn = from_angles(m.yaw + m.hip_yaw, m.pitch + m.hip_pitch, m.roll + m.hip_roll)
    rotation = turn if rotation == UNTURNED else multiply(turn, rotation)

    if m.orbit_yaw or m.orbit_pitch:
        turn = from_angles(m.orbit_yaw, m.orbit_pitch, 0.0)
        position, rotation = rotate(turn, position), multiply(turn, rotation)

    aim = plus(position, rotate(rotation, arm))
    line = direction(aim)
    if m.lean:
        turn = about(line, m.lean)
        position, rotation = rotate(turn, position), multiply(turn, rotation)

    # At the hip there is no aim to keep, so the gun tilts in the hand and kicks straight back.
    lowered = 0.0 if m.lowered < 0 else 1.0 if m.lowered > 1 else m.lowered
    if m.tilt:
        turn, centre = from_angles(0.0, m.tilt, 0.0), mix_points(aim, position, lowered)
        position, rotation = plus(centre, rotate(turn, minus(position, centre))), multiply(turn, rotation)
    if m.kick:
        kick = min(m.kick, _LONGEST_KICK * math.hypot(*aim))
        position = plus(position, mix_points(line, FORWARD, lowered), -kick)

    if sight.rotation != UNTURNED:
        position, rotation = rotate(sight.rotation, position), multiply(sight.rotation, rotation)
    return Placement(minus(plus(sight.camera, position), pivot), rotation, line)


@functools.lru_cache(maxsize=4)
def _held(
    camera: Vec3, aim: Vec3, turn: Quat, pivot: Vec3, centring: float, lowered: float
) -> tuple[Vec3, Quat, Vec3]:
    """The gun's place and rotation before any layer moves it, and the way from its pivot to its aim point."""
    to_sight = inverse(turn)
    off_x, _, off_z = rotate(to_sight, minus(aim, camera))
    position = plus(rotate(to_sight, minus(pivot, camera)), (off_x, 0.0, off_z), -centring)
    # At the hip the gun is in the same place on the screen, whichever sight is chosen.
    return mix_points(position, pivot, lowered), mix_rotations(to_sight, UNTURNED, lowered), minus(aim, pivot)
