"""Three-vectors as tuples, which beat numpy several times over at one bullet's scale."""

import math

Vec3 = tuple[float, float, float]


def sub(a: Vec3, b: Vec3) -> Vec3:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scaled(a: Vec3, factor: float) -> Vec3:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def moved(point: Vec3, direction: Vec3, amount: float) -> Vec3:
    return (
        point[0] + direction[0] * amount,
        point[1] + direction[1] * amount,
        point[2] + direction[2] * amount,
    )


def between(a: Vec3, b: Vec3, share: float) -> Vec3:
    return moved(a, sub(b, a), share)


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec3) -> Vec3:
    length = math.hypot(*a)
    if not 0 < length < math.inf:
        raise ValueError(f"{tuple(a)} is no direction. Give finite numbers that are not all zero.")
    return scaled(a, 1 / length)
