"""A written model, played as an engine would play it. `read_glb` and `read_fbx` make one from a file's bytes.

Results are in metres, with Blender's Z up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..core.maths.transforms import Array

Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


class Moment(NamedTuple):
    locals: Array  # each node's matrix under its parent
    weights: dict[str, Array]  # of the morphs, by mesh


@dataclass(frozen=True)
class WrittenMesh:
    points: Array
    corners: Array  # three indices into `points` for each triangle, in one row
    morphs: Array  # (morphs, points, 3)
    # A mesh without a skin has its own node as its one joint.
    joints: Array  # node indices
    unbinds: Array  # (joints, 4, 4)
    places: Array  # (points, 4) indices into `joints`
    shares: Array  # (points, 4)


class Posed(NamedTuple):
    heads: dict[str, Array]  # where each node is
    points: dict[str, Array]  # of each mesh


@dataclass(frozen=True)
class Written:
    names: list[str]
    parents: list[int | None]
    meshes: dict[str, WrittenMesh]
    to_world: Array
    moment: Callable[[int | None, float], Moment]  # from a clip's number, or None for no clip, and a time

    def posed(self, clip: int | None, time: float) -> Posed:
        moment, found = self.moment(clip, time), dict[int | None, Array]({None: self.to_world})
        for index in range(len(self.names)):
            chain: list[int] = []
            above: int | None = index
            while above is not None and above not in found:
                chain.append(above)
                above = self.parents[above]
            for link in reversed(chain):
                found[link] = found[self.parents[link]] @ moment.locals[link]
        worlds = np.array([found[index] for index in range(len(self.names))])
        return Posed(
            dict(zip(self.names, worlds[:, :3, 3], strict=True)),
            {name: _deformed(mesh, worlds, moment.weights.get(name)) for name, mesh in self.meshes.items()},
        )


def rigid_skin(node: int, count: int) -> tuple[Array, Array, Array, Array]:
    """The skin, as `WrittenMesh`'s last four fields, of a mesh that only follows its node."""
    return np.array([node]), np.eye(4)[None], np.zeros((count, 1), int), np.ones((count, 1))


def _deformed(mesh: WrittenMesh, worlds: Array, weights: Array | None) -> Array:
    points = mesh.points if weights is None else mesh.points + np.tensordot(weights, mesh.morphs, 1)
    matrices = (worlds[mesh.joints] @ mesh.unbinds)[:, :3]
    if len(matrices) == 1:
        return np.asarray(points @ matrices[0, :, :3].T + matrices[0, :, 3])
    blended = (mesh.shares[:, None] @ matrices.reshape(-1, 12).take(mesh.places, axis=0)).reshape(-1, 3, 4)
    return np.asarray(np.einsum("vij,vj->vi", blended[..., :3], points) + blended[..., 3])
