"""Fits a hurtbox to each bone of a skinned character."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import AssetError
from ..maths.transforms import transform_points
from ..maths.vectors import Vec3
from .body_parts import TORSO, is_detail, multiplier_of
from .capsule import Capsule
from .hitboxes import Hitbox

Floats = NDArray[np.float64]

_SHARED = 0.5  # a vertex is also a bone's at this share of its top weight, so hurtboxes overlap at joints
_TINY = 0.07  # a part below this share of the character's size joins its parent
_TINY_NAMED = 0.02  # the same for a known part, such as a dragon's small head
_FEWEST = 4  # vertices that have a volume
_STRAY_GAP = 1.6  # strays lie this many times further out than the vertex before them
_STRAY_SHARE = 0.2  # and are at most this share of a bone's vertices
_COVERED = 85  # the percentage of a part's surface within its radius; the rest is buckles and spikes
_OVERHANG = 0.3  # how far a dome may reach past its part, as a share of the radius
_TILT_GAIN = 0.85  # a capsule leaves its bone's axes only to shrink to this share of its volume
_CELLS = 16


def fit_hitboxes(
    vertices: ArrayLike,
    weights: ArrayLike,
    bones: Sequence[str],
    parents: Sequence[str | None],
    rest_matrices: ArrayLike,
) -> tuple[Hitbox, ...]:
    """A hurtbox for each bone that moves a part worth hitting, in the order of `bones`.

    `vertices` is N×3, at rest. `weights` is N×B, a column for each of `bones`. `rest_matrices` is B×4×4,
    from each bone's space to that of the vertices. Neither a bone's length nor its direction matters.
    """
    points, skin = np.asarray(vertices, dtype=float), np.asarray(weights)
    matrices = np.asarray(rest_matrices, dtype=float)
    count = len(bones)
    shapes = (points.shape[1:], skin.shape, matrices.shape, len(parents))
    if shapes != ((3,), (len(points), count), (count, 4, 4), count):
        raise ValueError("Give N×3 vertices, N×B weights, and B each of bones, parents and 4×4 matrices.")
    ancestors = _ancestors(bones, parents)
    parts = _parts(points, skin, matrices[:, :3, 3], ancestors)
    if parts:
        _fold(parts, bones, ancestors)
    if not parts:
        raise AssetError(
            "No bone moves enough of the mesh to fit a hurtbox to. "
            "Weight the mesh to the armature, with vertex groups named after its bones."
        )

    capsules = {}
    for bone, part in sorted(parts.items()):
        if not np.isfinite(matrices[bone]).all() or np.linalg.det(matrices[bone]) == 0:
            raise AssetError(f"The bone '{bones[bone]}' has no size at rest. Give it a scale above zero.")
        capsules[bone] = _capsule(transform_points(np.linalg.inv(matrices[bone]), part))

    above = {bone: next((up for up in ancestors[bone] if up in parts), None) for bone in parts}
    hinges = [(low, high) for low, high in above.items() if high is not None]
    hitboxes = []
    for bone, capsule in capsules.items():
        to_bone = np.linalg.inv(matrices[bone]) @ matrices
        for low, high in hinges:
            if bone in (low, high):
                other = high if bone == low else low
                capsule = _reaching(capsule, to_bone[low, :3, 3], capsules[other].carried(to_bone[other]))
        guesses = (multiplier_of(bones[index]) for index in (bone, *ancestors[bone]))
        multiplier = next((guess for guess in guesses if guess is not None), TORSO)
        hitboxes.append(Hitbox(bones[bone], bones[bone], *capsule, multiplier))
    return tuple(hitboxes)


def _ancestors(bones: Sequence[str], parents: Sequence[str | None]) -> list[list[int]]:
    """For each bone, its parent, that one's parent and so on."""
    indices: dict[str | None, int] = {name: index for index, name in enumerate(bones)}
    chains = []
    for name, parent in zip(bones, parents, strict=True):
        chain: list[int] = []
        while parent:
            if parent not in indices or indices[parent] in chain:
                raise ValueError(f"The parents of '{name}' lead to no root. Check '{parent}'.")
            chain.append(indices[parent])
            parent = parents[chain[-1]]
        chains.append(chain)
    return chains


def _parts(points: Floats, skin: Floats, joints: Floats, ancestors: list[list[int]]) -> dict[int, Floats]:
    """Each skinned bone's vertices, without strays."""
    top = skin.max(axis=1, initial=0)
    usable = np.isfinite(points).all(axis=1) & (top > 0)
    owned = (skin >= _SHARED * top[:, None]) & usable[:, None]
    skinned = [int(bone) for bone in np.flatnonzero(owned.any(axis=0))]
    parts = {}
    for bone in skinned:
        children = [child for child in skinned if ancestors[child][:1] == [bone]]
        # Importers split vertices along seams, which must not give a stray more votes.
        parts[bone] = _without_strays(np.unique(points[owned[:, bone]], axis=0), joints[[bone, *children]])
    return parts


def _without_strays(points: Floats, joints: Floats) -> Floats:
    """Drops the few points that lie beyond a gap. The joints protect a long limb's sparse end."""
    anchors = np.vstack([np.median(points, axis=0), joints])
    distances = np.min([np.linalg.norm(points - anchor, axis=1) for anchor in anchors], axis=0)
    outer = np.sort(distances)[-int(len(points) * _STRAY_SHARE) - 1 :]
    gaps = np.flatnonzero(outer[1:] > _STRAY_GAP * outer[:-1])
    return points[distances <= outer[gaps[0]]] if len(gaps) else points


def _fold(parts: dict[int, Floats], bones: Sequence[str], ancestors: list[list[int]]) -> None:
    """Gives the vertices of fingers and other tiny parts to the bone above, from the tips inward."""
    solid = [part for part in parts.values() if len(part) > _FEWEST] or list(parts.values())
    size = _size(np.vstack(solid))
    least = _TINY * size
    orphans = []
    for bone in sorted(parts, key=lambda bone: -len(ancestors[bone])):
        heir = next((ancestor for ancestor in ancestors[bone] if ancestor in parts), None)
        share = _TINY_NAMED if multiplier_of(bones[bone]) and not is_detail(bones[bone]) else _TINY
        tiny = len(parts[bone]) < _FEWEST or _size(parts[bone]) <= share * size
        if heir is not None and (tiny or is_detail(bones[bone])):
            _join(parts, heir, parts.pop(bone), least)
        elif tiny:
            orphans.append(parts.pop(bone))
    # Control rigs often hang their deforming bones under bones that deform nothing.
    for orphan in orphans if parts else ():
        _join(parts, min(parts, key=lambda bone: _gap(parts[bone], orphan)), orphan, least)


def _join(parts: dict[int, Floats], heir: int, part: Floats, least: float) -> None:
    """Adds a part's vertices to the bone `heir`, without strays that lie far from it."""
    if len(part) < _FEWEST:
        part = part[[_gap(parts[heir], point[None]) <= least for point in part]]
    elif _gap(parts[heir], part) > least + _size(part):
        return
    parts[heir] = np.vstack([parts[heir], part])


def _gap(points: Floats, others: Floats) -> float:
    return float(np.linalg.norm(points - np.median(others, axis=0), axis=1).min())


def _size(points: Floats) -> float:
    return float(np.ptp(points, axis=0).max())


def _capsule(points: Floats) -> Capsule:
    """The smallest capsule along one of the bone's axes, or of those along which the part spreads."""
    # One vertex for each cell of a grid, or a finely modelled face would outvote the rest of the head.
    cells = np.floor((points - points.min(axis=0)) * (_CELLS / _size(points)))
    points = points[np.unique(cells, axis=0, return_index=True)[1]]
    own, spread = (
        min((_capsule_along(points, np.roll(axes, turn, axis=0)) for turn in range(3)), key=_volume)
        for axes in (np.eye(3), np.linalg.eigh(np.cov(points.T))[1].T)
    )
    return spread if _volume(spread) < _TILT_GAIN * _volume(own) else own


def _reaching(capsule: Capsule, joint: Floats, neighbour: Capsule) -> Capsule:
    """Lengthens a capsule toward a joint in line with it: a coarse mesh may have no vertex there."""
    start, end, radius = np.array(capsule.start), np.array(capsule.end), capsule.radius
    length = math.dist(start, end)
    if length == 0:
        return capsule
    if (joint - (start + end) / 2) @ (end - start) < 0:
        start, end = end, start
    axis = (end - start) / length
    ahead = float((joint - end) @ axis)
    if math.dist(joint, end + axis * ahead) >= radius or ahead > 2 * (length + radius):
        return capsule
    # It stops where the neighbour begins, or a chest would grow into the head.
    room = math.dist(end, neighbour.core_point(_vector(end))) - neighbour.radius
    growth = min(ahead, room) - radius * (1 - _OVERHANG)
    return Capsule(_vector(start), _vector(end + axis * growth), radius) if growth > 0 else capsule


def _volume(capsule: Capsule) -> float:
    return math.pi * capsule.radius**2 * (math.dist(capsule.start, capsule.end) + capsule.radius * 4 / 3)


def _capsule_along(points: Floats, frame: Floats) -> Capsule:
    """The capsule that holds the points along the first of the three axes in `frame`'s rows."""
    local = points @ frame.T
    along, across = local[:, 0], local[:, 1:]
    centre = np.percentile(across, [2, 98], axis=0).mean(axis=0)
    out = np.linalg.norm(across - centre, axis=1)
    radius = float(np.percentile(out, _COVERED))
    # Each end goes as far as it must for its dome to hold the vertices that it could hold.
    inside = out <= radius
    dome = np.sqrt(radius**2 - out[inside] ** 2)
    low, high = np.percentile(along[inside] + dome, 2), np.percentile(along[inside] - dome, 98)
    # A whole dome on a flat end would swallow the next part, and a chest would take head shots.
    inset = radius * (1 - _OVERHANG)
    low, high = max(low, along.min() + inset), min(high, along.max() - inset)
    if low > high:
        low = high = (low + high) / 2
    start, end = (_vector(np.array([height, *centre]) @ frame) for height in (low, high))
    return Capsule(start, end, radius)


def _vector(point: Floats) -> Vec3:
    return float(point[0]), float(point[1]), float(point[2])
