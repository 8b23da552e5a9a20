"""The gun's own body: its geometry in the base pose, without arms or parts that lie elsewhere."""

from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.maths.transforms import Array
from ...core.rig import names
from ...core.rig.clusters import box_of, clusters
from ...core.rig.guess import barrel_line
from ..blender import relations
from ..properties.access import settings_of
from ..rig.shapes import Shape
from ..rig.stage import Stage


@dataclass(frozen=True)
class Piece:
    """The triangles of an object that mostly follow one bone."""

    obj: Object
    armature: Object | None
    bone: str | None
    triangles: Array  # (n, 3, 3)

    @property
    def points(self) -> Array:
        return self.triangles.reshape(-1, 3)

    @property
    def area(self) -> float:
        a, b, c = np.moveaxis(self.triangles, 1, 0)
        return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum())

    @property
    def names(self) -> list[str]:
        return [self.obj.name, self.bone or ""]


def gun_pieces(stage: Stage, shapes: list[Shape]) -> list[Piece]:
    pieces = [p for shape in shapes if stage.rig.role(shape.obj) != "ARMS" for p in _pieces(stage, shape)]
    pieces = [piece for piece in pieces if piece.area > 0 and not (piece.armature and _is_on_arm(piece))]
    groups = clusters([box_of(piece.points) for piece in pieces])
    return [pieces[index] for index in sorted(groups[0])] if groups else []


def triangles_of(pieces: list[Piece]) -> Array:
    return np.concatenate([piece.triangles for piece in pieces])


def length_of(pieces: list[Piece]) -> float:
    if not pieces:
        return 0.0
    triangles = triangles_of(pieces)
    return float(np.ptp(triangles.reshape(-1, 3) @ barrel_line(triangles)))


def _is_on_arm(piece: Piece) -> bool:
    is_skinned = relations.skin_of(piece.obj) is not None
    return is_skinned and settings_of(piece.obj).role != "GUN" and names.is_arm(piece.bone or "")


def _pieces(stage: Stage, shape: Shape) -> list[Piece]:
    triangles = shape.posed(stage)[shape.triangles]
    if shape.armature is None:
        holder = next((obj for obj in relations.ancestors(shape.obj) if obj.type == "ARMATURE"), None)
        bone = relations.hangs_from(shape.obj, holder) if holder else None
        return [Piece(shape.obj, holder if bone else None, bone, triangles)]
    first = shape.triangles[:, 0]
    strongest = np.where(shape.weights[first, 0] > 0, shape.bones[first, 0], -1)
    bones = [*shape.armature.pose.bones.keys(), None]
    return [
        Piece(shape.obj, shape.armature, bones[index], triangles[strongest == index])
        for index in np.unique(strongest)
    ]
