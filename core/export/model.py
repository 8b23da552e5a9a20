"""An export as plain data: a node tree, and clips as arrays. Metres, with Blender's axes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..control.motion import Motion, Path
from ..maths.transforms import Array

TRANSFORM_CHANNELS = ("translation", "rotation", "scale")


@dataclass(frozen=True)
class Skin:
    joints: Array  # (vertices, 4) node indices
    weights: Array  # (vertices, 4), each row summing to 1


@dataclass(frozen=True)
class Surface:
    """Geometry or a light, which Blender's own exporter writes under the name `source`."""

    source: str
    matrix: Array  # from the source's space to its node's, or to the world's if it is skinned
    skin: Skin | None = None
    morph_weights: tuple[float, ...] = ()
    extras: dict[str, Any] = field(default_factory=dict)  # the mesh's custom properties


@dataclass
class ModelNode:
    name: str
    parent: int | None
    is_bone: bool
    # The base pose, by channel. Rotations are w, x, y, z.
    pose: dict[str, Array] = field(default_factory=dict)
    bind: Array | None = None  # a bone's world matrix in the pose that the meshes were modelled in
    surface: Surface | None = None
    extras: dict[str, Any] = field(default_factory=dict)  # custom properties


@dataclass
class Animation:
    name: str
    times: Array
    fps: float
    loop: bool = False
    additive: bool = False
    reference: float | None = None  # when an additive clip is at rest
    # Values by node index and channel: one for each time, or a single one that holds.
    tracks: dict[tuple[int, str], Array] = field(default_factory=dict)
    events: list[dict[str, Any]] = field(default_factory=list)
    marks: list[dict[str, Any]] = field(default_factory=list)
    camera: dict[str, Array] | None = None  # a take's view
    extras: dict[str, Any] = field(default_factory=dict)  # its action's custom properties
    motion: Motion = field(default_factory=Motion)
    aims: Mapping[str, Path] = field(default_factory=dict)  # how far it moves each sight's aim point
    role: str | None = None  # a gun's clip has one, or an empty one

    @property
    def duration(self) -> float:
        return float(self.times[-1])


@dataclass
class Model:
    name: str
    nodes: list[ModelNode]
    animations: list[Animation]
    extras: dict[str, Any] = field(default_factory=dict)  # the armature's custom properties
    # Each material's name and custom properties, by the name that Blender's exporter writes it under.
    materials: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    root: str | None = None  # the bone whose tracks are the root motion, if any clip has some


class Samples(NamedTuple):
    """What Blender showed at some frames of one clip."""

    frames: Array
    worlds: Array  # (frames, nodes, 4, 4)
    weights: Array  # (frames, shape keys)

    def taken(self, rows: Array | slice) -> "Samples":
        return Samples(*(values[rows] for values in self))


def rest_pose() -> dict[str, Array]:
    return {"translation": np.zeros(3), "rotation": np.array([1.0, 0, 0, 0]), "scale": np.ones(3)}
