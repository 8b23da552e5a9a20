"""Which way a shot and its pellets leave."""

import math
from typing import NamedTuple

from ..maths.random import Stream
from ..maths.vectors import Vec3
from .fire import FireParams
from .pose import Pose, direction, from_angles, rotate

_MOST_PELLETS = 64


class Shot(NamedTuple):
    time: float
    yaw: float  # from where the player aims, in degrees
    pitch: float
    pellets: tuple[tuple[float, float], ...]  # the yaw and pitch of each bullet; one for most guns
    rays: tuple[Vec3, ...]  # the same bullets as directions in the moved camera's space
    camera: Pose  # the camera's offset as the shot left
    heading: tuple[float, float]  # where the player aimed
    number: int  # of shots before this one
    in_burst: int  # of shots before this one in its burst


def in_disc(stream: Stream, draw: int, radius: float) -> tuple[float, float]:
    """A point uniform over a disc. The square root gives the rim as many points as its area deserves."""
    distance, angle = radius * math.sqrt(stream.at(2 * draw)), math.tau * stream.at(2 * draw + 1)
    return distance * math.cos(angle), distance * math.sin(angle)


def scattered(ray: Vec3, offset: tuple[float, float]) -> Vec3:
    """The ray moved across the screen, by an offset in the plane one metre ahead."""
    depth = abs(ray[1])
    return direction((ray[0] + offset[0] * depth, ray[1], ray[2] + offset[1] * depth))


def pellet_rays(ray: Vec3, params: FireParams, stream: Stream, number: int) -> tuple[Vec3, ...]:
    if params.pellets == 1:
        return (ray,)
    radius, first = math.tan(math.radians(params.pellet_spread)), number * _MOST_PELLETS
    return tuple(scattered(ray, in_disc(stream, first + i, radius)) for i in range(params.pellets))


def angles_from_aim(ray: Vec3, camera: Pose) -> tuple[float, float]:
    """The yaw and pitch of a ray of the moved camera, never wrapped: recoil that is pulled down adds up."""
    x, y, z = rotate(from_angles(0.0, camera.pitch, camera.roll), ray)
    side = math.copysign(1.0, y)  # negative once the camera is past the vertical
    pitch = math.degrees(math.atan2(z, side * math.hypot(x, y)))
    pitch += 360 * round((camera.pitch - pitch) / 360)
    return camera.yaw + math.degrees(math.atan2(side * x, side * y)), pitch
