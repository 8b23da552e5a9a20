"""Where arms stop: at an opening in their mesh, or at a stump that has been capped."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..maths.masks import lowest_linked
from ..maths.transforms import Array, unit
from .model import Lump, Points, Posed

_NARROWEST = 0.012  # an opening's radius in metres. A finger of a glove, or a crack, is less
_TIP = 0.02  # how much of a stump counts as its end, in metres
_MOST_POINTS = 48


class End(NamedTuple):
    object: str
    rim: Points
    beyond: Points  # just past it, where the arm would go on

    def is_bare(self, posed: Posed) -> bool:
        """Whether nothing goes on from it, as a hand does from a cuff, and a sleeve from a glove."""
        points = self.beyond.posed(posed.skin)
        arms = [lump for lump in posed.about(points) if lump.is_arm]
        return not any(
            lump.surrounds(posed.skin, some).any() for some in (points[:1], points[1:]) for lump in arms
        )


class Skeleton(NamedTuple):
    """A row for each joint."""

    parents: Sequence[int | None]
    heads: Array  # before any pose
    bones: Array  # the joint itself, or the bone that it stands in for


def arm_ends(lumps: Sequence[Lump], skeleton: Skeleton) -> list[End]:
    arms = [lump for lump in lumps if lump.is_arm]
    unposed = np.tile(np.eye(4), (len(skeleton.parents), 1, 1))
    return [*(end for lump in arms for end in _openings(lump, unposed)), *_stumps(arms, skeleton)]


def _openings(lump: Lump, unposed: Array) -> Iterator[End]:
    """The loops of open edges that lead into the lump. The edge of a patch or a nail leads into nothing."""
    for loop in _loops(lump):
        starts, ends = lump.points.positions[loop.T]
        centre = starts.mean(axis=0)
        area = np.cross(starts - centre, ends - centre).sum(axis=0) / 2
        radius = math.sqrt(np.linalg.norm(area) / math.pi)
        if radius < _NARROWEST:
            continue
        steps = np.outer((1, -1), unit(area)) * radius / 2
        is_inside = lump.surrounds(unposed, centre + steps)
        if is_inside.sum() == 1:
            # Each edge's middle too, since a corner of the picture can lie between a rough rim's vertices.
            rim = lump.points.taken(np.tile(loop[:, 0], 2))
            rim = rim._replace(positions=np.concatenate([starts, (starts + ends) / 2]))
            yield _end(lump.object, rim, steps[~is_inside][0])


def _loops(lump: Lump) -> list[Array]:
    """The edges that have a face on one side alone, in groups that hang together."""
    edges, count = lump.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), len(lump.points.positions)
    edges = edges[edges[:, 0] != edges[:, 1]]
    _, firsts, uses = np.unique(np.sort(edges) @ (count, 1), return_index=True, return_counts=True)
    edges = edges[firsts[uses == 1]]
    labels = lowest_linked(edges, count)[edges[:, 0]]
    return [edges[labels == label] for label in np.unique(labels)]


def _stumps(arms: Sequence[Lump], skeleton: Skeleton) -> Iterator[End]:
    """For each chain of bones that carries an arm, the vertices that lie furthest up its first bone."""
    if not arms:
        return
    points = Points(*map(np.concatenate, zip(*(lump.points for lump in arms), strict=True)))
    objects = np.repeat([lump.object for lump in arms], [len(lump.points.positions) for lump in arms])
    leads = skeleton.bones[points.joints[:, 0]]
    carriers = set(leads.tolist())
    chains = {bone: [b for b in _down_to(bone, skeleton) if b in carriers] for bone in carriers}
    for top in sorted({chain[0] for chain in chains.values() if len(chain) > 1}):
        below = {bone: chain[1] for bone, chain in chains.items() if chain[0] == top and bone != top}
        elbow = int(np.bincount(list(below.values())).argmax())  # any other child is a twist bone
        rows = np.flatnonzero(np.isin(leads, [top, *(bone for bone in below if below[bone] != elbow)]))
        upwards = unit(points.positions[rows].mean(axis=0) - skeleton.heads[elbow])
        heights = points.positions[rows] @ upwards
        tip = rows[heights > heights.max() - _TIP]
        yield _end(str(objects[rows[heights.argmax()]]), points.taken(tip), upwards * _TIP * 1.5)


def _down_to(bone: int, skeleton: Skeleton) -> list[int]:
    parent = skeleton.parents[bone]
    return [bone] if parent is None else [*_down_to(parent, skeleton), bone]


def _end(name: str, rim: Points, outwards: Array) -> End:
    """An end, with the points beyond it that tell whether the arm goes on.

    They lie off its middle too, since a wrist may be at one side of a cuff.
    """
    rim, around = (rim.taken(_spread(len(rim.positions), most)) for most in (_MOST_POINTS, 7))
    centre = rim.positions.mean(axis=0)
    probes = np.vstack([centre, (around.positions[1:] + centre) / 2]) + outwards
    return End(name, rim, around._replace(positions=probes))


def _spread(count: int, most: int) -> Array:
    return np.asarray(np.linspace(0, count, min(count, most), endpoint=False).astype(int))
