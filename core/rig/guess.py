"""Guessing a gun's barrel, muzzle, sights and grip from its triangles.

Every threshold is a share of the gun's length, because downloaded models come at any size. Local
coordinates are the gun's own: X right, Y along the barrel, Z up.
"""

from dataclasses import dataclass, field

import numpy as np

from ..errors import AssetError, InputError
from ..maths.transforms import Array, unit

AXES = {
    f"{sign}{letter}": np.eye(3)[index] * (1 if sign == "+" else -1)
    for index, letter in enumerate("XYZ")
    for sign in "+-"
}

_PARALLEL = np.cos(np.radians(0.3))
_NEAR_THE_GIVEN_AXIS = np.cos(np.radians(10))


@dataclass(frozen=True)
class Hints:
    """Points that the file already names, in the same space as the triangles."""

    muzzle: Array | None = None
    camera: Array | None = None
    sight: Array | None = None
    trigger: Array | None = None
    scope: Array = field(default_factory=lambda: np.zeros((0, 3)))  # vertices of parts named as a scope


@dataclass(frozen=True)
class Guess:
    axes: Array  # columns: right, forward, up
    length: float
    muzzle: Array
    grip: Array
    iron: tuple[Array, Array]  # eye and aim point
    optical: tuple[Array, Array] | None
    is_iron_blocked: bool = False  # by a scope or its mount

    def scaled(self, factor: float) -> "Guess":
        iron = (self.iron[0] * factor, self.iron[1] * factor)
        optical = self.optical and (self.optical[0] * factor, self.optical[1] * factor)
        length, muzzle, grip = self.length * factor, self.muzzle * factor, self.grip * factor
        return Guess(self.axes, length, muzzle, grip, iron, optical, self.is_iron_blocked)


def parse_axis(text: str) -> Array:
    name = text.strip().upper().replace("−", "-")
    axis = AXES.get(name, AXES.get(f"+{name}"))
    if axis is None:
        raise InputError(f"'{text}' is not a direction. Use one of {', '.join(AXES)}, as in --forward=-Y.")
    return np.asarray(axis)


def axis_name(direction: Array) -> str:
    return max(AXES, key=lambda name: float(AXES[name] @ direction))


def guess_gun(triangles: Array, hints: Hints, forward: Array | None = None) -> Guess:
    """Guesses a gun's axes and points from its triangles, (n, 3, 3), without arms or stray parts."""
    axes = _orient(triangles, hints, forward)
    local = triangles @ axes
    points = local.reshape(-1, 3)
    rear, front = points[:, 1].min(), points[:, 1].max()
    length = float(front - rear)
    is_pistol = np.ptp(points[:, 2]) > 0.5 * length

    tip = points[points[:, 1] > front - 0.004 * length]
    muzzle = np.array([_middle(tip)[0], front, _middle(tip)[2]])
    eye_y = rear - 1.2 * length if is_pistol else rear + 0.17 * length
    aim = _front_sight(local, muzzle, tip[:, 2].max(), eye_y, length)
    scope = _scope(hints.scope @ axes if len(hints.scope) else _above_the_sights(points, aim, length), length)

    aim = aim if hints.sight is None else hints.sight @ axes
    eye = np.array([aim[0], min(eye_y, aim[1] - 0.1 * length), aim[2]])
    if hints.camera is not None and (camera := hints.camera @ axes)[1] < aim[1] - 0.1 * length:
        eye[1] = camera[1]
        # A camera placed for hip fire only tells how far back the eye is.
        if abs(camera[0] - aim[0]) < 0.03 * length and 0 < camera[2] - muzzle[2] < 0.25 * length:
            eye = camera
            aim = np.array([camera[0], aim[1], camera[2]]) if hints.sight is None else aim
            eye[[0, 2]] = aim[[0, 2]]

    trigger = None if hints.trigger is None else hints.trigger @ axes
    grip = _grip(local, muzzle, trigger, rear, length, is_pistol)
    return Guess(
        axes,
        length,
        axes @ muzzle if hints.muzzle is None else hints.muzzle,
        axes @ grip,
        (axes @ eye, axes @ aim),
        scope and (axes @ scope[0], axes @ scope[1]),
        scope is not None and _is_blocked(local, eye, aim, length),
    )


def barrel_line(triangles: Array, near: Array | None = None) -> Array:
    """The direction that most of the long edges share. A dropped stock would tilt a principal axis."""
    edges = (triangles - np.roll(triangles, 1, axis=1)).reshape(-1, 3)
    lengths = np.linalg.norm(edges, axis=1)
    longest = np.argsort(-lengths, kind="stable")[:20_000]
    directions, lengths = unit(edges[longest]), lengths[longest]
    candidates = np.concatenate([np.eye(3), directions[:200]])
    if near is not None:
        candidates = candidates[np.abs(candidates @ near) > _NEAR_THE_GIVEN_AXIS]
    extents = np.ptp(triangles[:: len(triangles) // 20_000 + 1].reshape(-1, 3) @ candidates.T, axis=0)
    alignment = np.abs(candidates @ directions.T)
    best = np.argmax(((alignment > _PARALLEL) @ lengths + 1e-9) * extents**2)
    # Diagonals of long thin faces are nearly parallel too, so settle on the exact direction most share.
    close = candidates[np.abs(candidates @ candidates[best]) > _PARALLEL]
    return np.asarray(close[np.argmax((np.abs(close @ directions.T) > np.cos(np.radians(0.02))) @ lengths)])


def _orient(triangles: Array, hints: Hints, given: Array | None) -> Array:
    points = triangles.reshape(-1, 3)
    forward = barrel_line(triangles, given)
    up = _tall_direction(triangles, forward)
    along, height = points @ forward, points @ up
    if given is None and np.ptp(along) < 1.5 * np.ptp(points @ np.cross(forward, up)):
        raise AssetError(
            "The geometry is not shaped like a gun: it is hardly longer than it is wide. "
            "If it is one, give the barrel's direction, as in --forward=-Y."
        )

    middle = (along.min() + along.max()) / 2
    if given is not None:
        backwards = forward @ given < 0
    elif hints.muzzle is not None and abs(hints.muzzle @ forward - middle) > 0.2 * np.ptp(along):
        backwards = hints.muzzle @ forward < middle
    else:
        # The muzzle end is the slim one: the other has a stock or a grip.
        samples = _surface_points(triangles)
        share = (samples @ forward - along.min()) / np.ptp(along)
        backwards = np.greater(_spread(samples[share > 0.78] @ up), _spread(samples[share < 0.22] @ up))
    forward = -forward if backwards else forward

    tip = height[points @ forward > (points @ forward).max() - 0.01 * np.ptp(along)]
    barrel_height = ((tip.min() + tip.max()) / 2 - height.min()) / max(np.ptp(height), 1e-12)
    # A barrel sits above the middle, but a scope can outweigh that, so an upright gun gets the doubt.
    up = -up if barrel_height < (0.3 if up[2] > 0.7 else 0.5) else up
    return np.column_stack([np.cross(forward, up), forward, up])


def _tall_direction(triangles: Array, forward: Array) -> Array:
    """The direction across the barrel that lies in the gun's plane of symmetry."""
    samples = _surface_points(triangles)
    across = samples - np.outer(samples @ forward, forward)
    up = np.linalg.eigh(np.cov(across.T))[1][:, 2]
    # Flat sides give the plane exactly, where a bolt handle would tilt the estimate.
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = normals[np.argsort(-np.linalg.norm(normals, axis=1), kind="stable")[:2000]]
    sideways = np.cross(forward, up)
    sides = normals[np.abs(unit(normals) @ sideways) > np.cos(np.radians(6))]
    if len(sides):
        up = unit(np.cross(np.sign(sides @ sideways) @ sides, forward))
    upright = AXES[axis_name(up)]
    up = unit(upright - (upright @ forward) * forward) if up @ upright > np.cos(np.radians(1.5)) else up
    return np.asarray(-up if up[2] < 0 else up)


def _front_sight(local: Array, muzzle: Array, barrel_top: float, eye_y: float, length: float) -> Array:
    """Finds the front sight by the lowest clear line above the barrel, which passes through peeps."""
    cuts = _section(local, muzzle[0] + 1e-5 * length)
    cuts = cuts[cuts[:, :, 1].max(axis=1) > eye_y]
    near_muzzle = cuts[cuts[:, :, 1].max(axis=1) > muzzle[1] - 0.25 * length]
    post = _lowest_clear_height(near_muzzle, barrel_top, 0.002 * length)
    clear = _lowest_clear_height(cuts, post, 0.002 * length)
    # Where a scope mount blocks the irons, stay on the post instead of climbing over the scope.
    height = post if clear - post > 0.03 * length and post - barrel_top > 0.005 * length else clear
    ends = near_muzzle.reshape(-1, 3)
    tops = ends[(np.abs(ends[:, 2] - post) < 0.001 * length) & (ends[:, 1] > muzzle[1] - 0.25 * length)]
    return np.array([muzzle[0], _middle(tops)[1] if len(tops) else muzzle[1], height + 0.0005 * length])


def _is_blocked(local: Array, eye: Array, aim: Array, length: float) -> bool:
    y, z = np.moveaxis(_section(local, aim[0] + 1e-5 * length)[:, :, 1:], -1, 0)
    between = (y.min(axis=1) > eye[1]) & (y.max(axis=1) < aim[1] - 0.1 * length)
    return bool((between & (z.min(axis=1) < aim[2]) & (z.max(axis=1) > aim[2])).any())


def _lowest_clear_height(cuts: Array, start: float, gap: float) -> float:
    height = start
    for low, high in sorted(zip(cuts[:, :, 2].min(axis=1), cuts[:, :, 2].max(axis=1), strict=True)):
        if low > height + gap:
            break
        height = max(height, high)
    return float(height)


def _section(local: Array, x: float) -> Array:
    """The segments, shaped (n, 2, 3), in which the plane at `x` cuts the triangles."""
    ends = np.roll(local, 1, axis=1)
    crosses = (local[..., 0] < x) != (ends[..., 0] < x)
    start, end = local[crosses], ends[crosses]
    share = (x - start[:, 0]) / (end[:, 0] - start[:, 0])
    return np.asarray(start + share[:, None] * (end - start)).reshape(-1, 2, 3)


def _above_the_sights(points: Array, aim: Array, length: float) -> Array:
    """Looks for an unnamed scope: a long round thing on top."""
    top = points[points[:, 2] > aim[2] + 0.005 * length]
    if len(top) < 12 or not 0.08 * length < np.ptp(top[:, 1]) < 0.55 * length:
        return np.zeros((0, 3))
    width, _, height = np.ptp(top[top[:, 1] < top[:, 1].min() + 0.01 * length], axis=0)
    return np.asarray(top if width > 0.02 * length and 0.75 < height / width < 1.33 else top[:0])


def _scope(points: Array, length: float) -> tuple[Array, Array] | None:
    if not len(points):
        return None
    rear, front = points[:, 1].min(), points[:, 1].max()
    x, _, z = _middle(points[points[:, 1] < rear + 0.01 * length])
    return np.array([x, rear - 0.05 * length, z]), np.array([x, front, z])


def _grip(
    local: Array, muzzle: Array, trigger: Array | None, rear: float, length: float, is_pistol: bool
) -> Array:
    samples = _surface_points(local)
    if is_pistol:
        y = np.median(samples[samples[:, 2] <= np.median(samples[:, 2]), 1])
    else:
        y = rear + 0.28 * length if trigger is None else trigger[1] - 0.06 * length
    near = samples[np.argsort(np.abs(samples[:, 1] - y))[:200]]
    return np.array([muzzle[0], y, _middle(near)[2]])


def _surface_points(triangles: Array, count: int = 6000) -> Array:
    """Points spread by area, so that dense detail counts for no more than a plain face."""
    sides = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    area = np.cumsum(np.linalg.norm(sides, axis=1))
    steps = np.arange(count) + 0.5
    a, b, c = np.moveaxis(triangles[np.searchsorted(area, steps / count * area[-1])], 1, 0)
    u, v = np.sqrt(steps * 0.7548776662 % 1)[:, None], (steps * 0.5698402910 % 1)[:, None]
    return np.asarray(a * (1 - u) + b * u * (1 - v) + c * u * v)


def _spread(values: Array) -> float:
    return float(np.ptp(values)) if len(values) else 0.0


def _middle(points: Array) -> Array:
    return np.asarray((points.min(axis=0) + points.max(axis=0)) / 2)
