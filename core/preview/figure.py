"""A rig as a game holds it: the export's node tree and sampled clips, and a skinned mesh."""

import bisect
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..control.fighters import Hurtbox
from ..control.motion import Motion
from ..export.model import TRANSFORM_CHANNELS, Animation, ModelNode
from ..maths.transforms import Array, multiply_quaternions
from ..weapon.strips import Play as Play
from .picture import Mesh, Part

# A pose has a row for each node.
LOCATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)

_IDENTITY = np.eye(4)
# A quaternion q turns an axis v to q v q*, which is linear in the 16 products of two of its components.
_ROTATION_OF_PRODUCTS = np.array(
    [
        multiply_quaternions(multiply_quaternions(left, _IDENTITY[1:]), right * (1, -1, -1, -1))[
            :, 1:
        ].T.ravel()
        for left in _IDENTITY
        for right in _IDENTITY
    ]
)


class Reel(NamedTuple):
    """A sampled clip."""

    times: list[float]
    poses: Array  # (times, nodes, 10)
    mask: Array | None = None  # 1 for each node that it is for, where it leaves the rest alone

    @property
    def duration(self) -> float:
        return self.times[-1]

    def at(self, time: float) -> Array:
        times, after = self.times, bisect.bisect(self.times, time)
        if not 0 < after < len(times):
            return np.asarray(self.poses[-1 if after else 0])
        share, before = (time - times[after - 1]) / (times[after] - times[after - 1]), self.poses[after - 1]
        return np.asarray(before + (self.poses[after] - before) * share)


class Figure:
    """A rig that can be posed. `space` takes the export's world to its own, +Y ahead and +Z up."""

    def __init__(
        self,
        nodes: Sequence[ModelNode],
        animations: Iterable[Animation],
        binds: Array,
        mesh: Mesh,
        space: Array,
    ) -> None:
        self.mesh, self.space = mesh, space
        self.index = {node.name: index for index, node in enumerate(nodes)}
        self.parents = [node.parent for node in nodes]
        self.lengths: Mapping[str, float] = {}  # of bones
        self.objects: Mapping[str, Sequence[Part]] = {}  # the mesh again, by the object that it came from
        self.hurtboxes: tuple[Hurtbox, ...] = ()  # of a character, as it stands idle
        self.left_out: Mapping[str, Motion] = {}  # the travel in the reels of clips that play in place
        self.base = np.array([np.concatenate([node.pose[c] for c in TRANSFORM_CHANNELS]) for node in nodes])
        self.reels = {animation.name: self._reel(animation) for animation in animations}
        self._unbind = np.linalg.inv(binds)
        self._ancestors = _ancestors(self.parents)
        self.at_rest = self.worlds(self.base, np.eye(4))

    def pose(self, plays: Iterable[Play]) -> Array:
        pose = self.base
        for play in plays:
            reel = self.reels[play.clip]
            if play.additive:
                pose = added(
                    pose, mixed(self.base, reel.at(play.time), play.weight, ROTATION), self.base, ROTATION
                )
            elif reel.mask is None and play.weight == 1:
                pose = reel.at(play.time)
            else:
                weight = play.weight if reel.mask is None else play.weight * reel.mask[:, None]
                pose = mixed(pose, reel.at(play.time), weight, ROTATION)
        return pose

    def worlds(self, pose: Array, place: Array, offsets: Mapping[int, Array] | None = None) -> Array:
        """Every node's matrix. An offset goes between a node and its parent."""
        matrices = _matrices(pose)
        for index, offset in (offsets or {}).items():
            matrices[index] = offset @ matrices[index]
        for above in self._ancestors:
            matrices = matrices.take(above, axis=0) @ matrices
        return np.asarray(place @ self.space @ matrices[:-1])

    def skin(self, worlds: Array) -> Array:
        """The matrices that the mesh is drawn with."""
        return np.asarray(worlds @ self._unbind)

    def vertices(self, worlds: Array) -> Array:
        """Each corner of the mesh, where a renderer would put it."""
        skin, found = self.skin(worlds)[:, :3], [np.zeros((0, 3))]
        for part in self.mesh.parts:
            blended = np.einsum("vk,vkij->vij", part.weights, skin[part.joints.astype(int)])
            found.append(np.einsum("vij,vj->vi", blended[..., :3], part.positions) + blended[..., 3])
        return np.concatenate(found)

    def _reel(self, animation: Animation) -> Reel:
        poses = np.tile(self.base, (len(animation.times), 1, 1))
        columns = dict(zip(TRANSFORM_CHANNELS, (LOCATION, ROTATION, SCALE), strict=True))
        for (node, channel), values in animation.tracks.items():
            if channel in columns:
                poses[:, node, columns[channel]] = values
        return Reel(animation.times.tolist(), poses)


def mixed(below: Array, above: Array, weight: Array | float, quaternion: slice | None) -> Array:
    """Blends two poses by weight. The columns `quaternion` turn the short way."""
    if quaternion:
        above = above.copy()
        above[:, quaternion] *= np.copysign(
            1, (below[:, quaternion] * above[:, quaternion]).sum(1, keepdims=True)
        )
    return np.asarray(below + (above - below) * weight)


def added(below: Array, above: Array, base: Array, quaternion: slice | None) -> Array:
    total = np.asarray(below + above - base)
    if quaternion:
        turn = multiply_quaternions(base[:, quaternion] * (1, -1, -1, -1), above[:, quaternion])
        total[:, quaternion] = multiply_quaternions(below[:, quaternion], turn)
    return total


def _matrices(pose: Array) -> Array:
    """`transforms.compose` in a third of the calls, with the identity as one more at the end."""
    turn = pose[:, ROTATION]
    products = (turn[:, :, None] * turn[:, None, :]).reshape(-1, 16)
    scales = pose[:, None, SCALE] / products[:, ::5].sum(1)[:, None, None]
    matrices = np.zeros((len(pose) + 1, 4, 4))
    matrices[:-1, :3, :3] = (products @ _ROTATION_OF_PRODUCTS).reshape(-1, 3, 3) * scales
    matrices[:-1, :3, 3], matrices[:, 3, 3], matrices[-1] = pose[:, LOCATION], 1, _IDENTITY
    return matrices


def _ancestors(parents: Sequence[int | None]) -> list[Array]:
    """Each node's parent, then those 2, 4, 8… generations up. Above the roots is that identity."""
    top = len(parents)
    found = [np.array([top if parent is None else parent for parent in (*parents, None)])]
    while (found[-1] != top).any():
        found.append(found[-1][found[-1]])
    return found[:-1]
