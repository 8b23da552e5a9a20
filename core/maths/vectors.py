"""Three-vectors as tuples, which beat numpy several times over for one value at a time."""

import math

Vec3 = tuple[float, float, float]


def plus(a: Vec3, b: Vec3, times: float = 1.0) -> Vec3:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def minus(a: Vec3, b: Vec3) -> Vec3:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scaled(a: Vec3, factor: float) -> Vec3:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def mix_points(a: Vec3, b: Vec3, share: float) -> Vec3:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share)


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec3) -> Vec3:
    length = math.hypot(*a)
    if not 0 < length < math.inf:
        raise ValueError(f"{tuple(a)} is no direction. Give finite numbers that are not all zero.")
    return scaled(a, 1 / length)
