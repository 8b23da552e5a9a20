"""Closed low-poly solids as (n, 3, 3) triangles wound outwards. A profile or a path is a list of (y, z)."""

import numpy as np


def volume(triangles):
    """The signed volume, which is positive where the triangles are wound outwards."""
    return np.linalg.det(triangles - triangles[0, 0]).sum() / 6


def unit(vector):
    return np.asarray(vector, float) / np.linalg.norm(vector, axis=-1, keepdims=True)


def loft(rings, cap=None, endless=False):
    """A skin over rings of equal size. `cap` triangulates an end; an endless loft joins its ends instead."""
    rings = np.asarray(rings, float)
    if endless:
        rings = np.concatenate([rings, rings[:1]])
    size = rings.shape[1]
    following = rings[:, (np.arange(size) + 1) % size]
    a, b, c, d = rings[:-1], following[:-1], following[1:], rings[1:]
    pieces = [np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)]
    if not endless:
        cap = np.array(cap or [(0, i, i + 1) for i in range(1, size - 1)])
        pieces += [rings[0][cap[:, ::-1]], rings[-1][cap]]
    triangles = np.concatenate(pieces)
    return triangles if volume(triangles) > 0 else triangles[:, ::-1]


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _ears(profile):
    """Triangles that fill a profile, which may be concave."""
    sense = np.sign(sum(_turn((0, 0), profile[i - 1], point) for i, point in enumerate(profile)))
    left, ears = list(range(len(profile))), []
    while len(left) > 3:
        for at in range(len(left)):
            ear = (left[at - 2], left[at - 1], left[at])
            a, b, c = (profile[i] for i in ear)
            covers_a_corner = any(
                all(sense * _turn(p, q, profile[i]) > -1e-12 for p, q in ((a, b), (b, c), (c, a)))
                for i in left
                if i not in ear
            )
            if sense * _turn(a, b, c) > 1e-12 and not covers_a_corner:
                ears.append(ear)
                left.remove(ear[1])
                break
        else:
            raise ValueError(f"The profile crosses itself: {profile}")
    return [*ears, tuple(left)]


def slab(profile, width, x=0.0):
    """A side profile extruded across the gun."""
    return loft([[(x + side * width / 2, y, z) for y, z in profile] for side in (-1, 1)], _ears(profile))


def _section(low, high, width, chamfer):
    """A rectangle as (across, along) corners. The chamfer is a share of the shorter side."""
    half, cut = width / 2, chamfer * min(width, high - low)
    right = [(half, low), (half, high)]
    if cut:
        right = [(half - cut, low), (half, low + cut), (half, high - cut), (half - cut, high)]
    return right + [(-across, along) for across, along in reversed(right)]


def beam(stations, chamfer=0.0, x=0.0):
    """A bar along Y through stations of (y, bottom, top, width)."""
    return loft([[(x + across, y, z) for across, z in _section(*rest, chamfer)] for y, *rest in stations])


def column(stations, chamfer=0.0):
    """A bar along Z through stations of (z, back, front, width)."""
    return loft([[(across, y, z) for across, y in _section(*rest, chamfer)] for z, *rest in stations])


def box(back, front, bottom, top, width, x=0.0, chamfer=0.0):
    return beam([(back, bottom, top, width), (front, bottom, top, width)], chamfer, x)


def band(path, thickness, width):
    """A strip that follows a path, as a trigger guard or a curved magazine does."""
    path = np.asarray(path, float)
    along = unit(np.gradient(path, axis=0))
    normals = along[:, ::-1] * (-1, 1)
    corners = _section(-thickness / 2, thickness / 2, width, 0)
    return loft([[(x, *(p + out * n)) for x, out in corners] for p, n in zip(path, normals, strict=True)])


def _circle(sides):
    """Cosines and sines with a flat at the bottom, so that an odd count is still symmetric left to right."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides - np.pi / 2
    return np.cos(angles), np.sin(angles)


def lathe(stations, sides, z=0.0, x=0.0, endless=False):
    """A solid of revolution about a line along Y, through stations of (y, radius)."""
    cos, sin = _circle(sides)
    y, radius = np.array(stations).T[:, :, None]
    return loft(np.stack([x + radius * cos, y + 0 * cos, z + radius * sin], axis=2), endless=endless)


def cylinder(back, front, radius, sides, z=0.0, x=0.0):
    return lathe([(back, radius), (front, radius)], sides, z, x)


def tube(back, front, outer, inner, sides, z=0.0, x=0.0):
    return lathe([(back, outer), (front, outer), (front, inner), (back, inner)], sides, z, x, endless=True)


def rod(start, end, radius, sides=6):
    """A cylinder between any two points."""
    along = unit(np.subtract(end, start))
    first = unit(np.cross(along, np.eye(3)[np.argmin(abs(along))]))
    cos, sin = _circle(sides)
    ring = radius * (np.outer(cos, first) + np.outer(sin, np.cross(along, first)))
    return loft([ring + start, ring + end])


def heights(triangles, x, y):
    """Every height at which the vertical line through (x, y) meets the triangles."""
    a = triangles[:, :, :2] - (x, y)
    b, c = a[:, [1, 2, 0]], a[:, [2, 0, 1]]
    shares = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
    area = shares.sum(axis=1)
    hit = (abs(area) > 1e-12) & (shares * np.sign(area)[:, None] >= -1e-15).all(axis=1)
    return (shares[hit] * triangles[hit, :, 2]).sum(axis=1) / area[hit]
