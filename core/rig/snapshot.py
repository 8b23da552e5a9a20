"""A rig as plain data, for the rules to read. Matrices and lengths are in world space, in metres."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..maths.transforms import Array


@dataclass(frozen=True)
class Bone:
    parent: str | None
    rest: Array
    posed: Array  # in the base pose


@dataclass(frozen=True)
class Part:
    """A piece of geometry, and whatever of it hangs outside HP_Root."""

    name: str
    vertices: int
    unweighted: int = 0
    weighted_outside: dict[str, int] = field(default_factory=dict)  # vertices by bone
    loose: bool = False


@dataclass(frozen=True)
class Obstacle:
    """A bone or object that did not move with HP_Root when HP_Root was moved as a test."""

    object: str
    bone: str | None
    cause: str
    miss: float
    remedy: tuple[str, ...] = ()
    # Arms and hand-overs are only wrong in Blender: an export adds feel after the constraints.
    in_export: bool = True


class KeyedChannel(NamedTuple):
    action: str
    object: str
    bone: str
    property: str
    bone_exists: bool
    rotation_property: str  # the one that the bone's rotation mode reads
    leaves_rest: bool


@dataclass(frozen=True)
class Skinning:
    """A mesh with deformation that linear skinning may not reproduce."""

    object: str
    causes: tuple[str, ...]
    most_weights: int
    distance: float


@dataclass(frozen=True)
class Blockage:
    """A part that hides the view through a sight."""

    camera: str
    object: str
    is_lens: bool  # whether nothing but a scope's own lenses is in the way


@dataclass(frozen=True)
class RigSnapshot:
    name: str
    bones: dict[str, Bone]
    matrix: Array  # the armature object's, without the scene's unit scale
    is_weapon: bool = True
    length: float = 0.0
    parts: tuple[Part, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    channels: tuple[KeyedChannel, ...] = ()
    skinning: tuple[Skinning, ...] = ()
    scripted_drivers: tuple[tuple[str, str], ...] = ()  # object and path
    blockages: tuple[Blockage, ...] = ()
    doubts: tuple[str, ...] = ()  # what Conform could not tell

    def ancestors(self, bone: str) -> Iterator[str]:
        while (parent := self.bones[bone].parent) is not None:
            yield parent
            bone = parent
