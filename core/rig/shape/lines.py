"""The lines along which a gun is built, before it is known which end is the muzzle or which side is up."""

import numpy as np

from ...maths.transforms import Array, unit
from ...maths.triangles import areas, normals
from .view import SIDE, View

_PARALLEL = np.cos(np.radians(0.3))
_CLOSE = np.cos(np.radians(3))
_EXACT = np.radians(0.02)


def barrel_lines(triangles: Array) -> list[Array]:
    """The directions that most of the long edges share, the likeliest first.

    A dropped stock would tilt a principal axis. A second one is offered where a long grip rivals the barrel.
    """
    edges = (triangles - np.roll(triangles, 1, axis=1)).reshape(-1, 3)
    lengths = np.linalg.norm(edges, axis=1)
    longest = np.argsort(-lengths, kind="stable")[:10_000]
    directions, lengths = unit(edges[longest]), lengths[longest]
    candidates = np.concatenate([np.eye(3), directions[:150], directions[150::20][:100]])
    extents = np.ptp(_some(triangles).reshape(-1, 3) @ candidates.T, axis=0)
    scores = ((np.abs(candidates @ directions.T) > _PARALLEL) @ lengths + 1e-9) * extents**2
    first = int(np.argmax(scores))
    is_rival = (np.abs(candidates @ candidates[first]) < 0.7) & (extents > 0.7 * extents[first])
    second = int(np.argmax(scores * is_rival))
    lines = []
    for best in [first, second] if is_rival[second] and scores[second] > 0.1 * scores[first] else [first]:
        # Tapers and diagonals are nearly parallel too, so settle on the line that most edges are square to.
        close = candidates[np.abs(candidates @ candidates[best]) > _CLOSE]
        cosines = np.abs(close @ directions.T)
        lines.append(close[np.argmax(((cosines > np.cos(_EXACT)) | (cosines < _EXACT)) @ lengths)])
    return lines


def cross_direction(triangles: Array, line: Array) -> Array:
    """A direction across the barrel that is either up or sideways, whichever mirrors the gun best."""
    start = unit(np.cross(line, np.eye(3)[np.argmin(np.abs(line))]))
    plane = np.column_stack([start, np.cross(line, start)])
    facing = normals(triangles) @ plane
    weights = areas(triangles) * (np.linalg.norm(facing, axis=1) > 0.5)
    angles = np.degrees(np.arctan2(facing[:, 1], facing[:, 0]))
    corners = triangles.reshape(-1, 3) @ plane
    principal = np.linalg.eigh(np.cov(corners.T, aweights=areas(triangles).repeat(3)))[1][:, 1]
    candidates = [0.0, float(np.degrees(np.arctan2(principal[1], principal[0])))]
    for _ in range(4):  # the commonest flat sides
        peak = np.argmax(np.bincount((angles * 4).round().astype(int) % 360, weights)) / 4
        apart = (angles - peak + 45) % 90 - 45
        candidates.append(peak + np.average(apart, weights=weights * (np.abs(apart) < 0.2) + 1e-300))
        weights = weights * (np.abs(apart) > 3)
    directions = [plane @ (np.cos(angle), np.sin(angle)) for angle in np.radians(candidates)]
    errors = [
        min(_lopsidedness(triangles, line, up) for up in (found, np.cross(line, found)))
        for found in directions
    ]
    # An axis of the world or a flat side is exact, where the principal axis is only near.
    handicaps = np.array([0.9, 1.2, 1, 1, 1, 1])
    return np.asarray(directions[np.argmin((np.array(errors) + 1e-3) * handicaps)])


def lopsidedness(side: View) -> float:
    """How far the gun is from being its own mirror image across this view, from 0 to 1."""
    middles = side.middles()
    size = side.pixel * max(side.least.shape)
    return (
        float(np.minimum(np.abs(middles - np.median(middles)) / (0.01 * size), 1).mean())
        if len(middles)
        else 1
    )


def _lopsidedness(triangles: Array, line: Array, up: Array) -> float:
    local = triangles @ np.column_stack([np.cross(line, up), line, up])
    return lopsidedness(View.of(local, SIDE, float(np.ptp(local.reshape(-1, 3), axis=0).max()) / 100))


def _some(triangles: Array) -> Array:
    return triangles[:: len(triangles) // 10_000 + 1]
