"""The gun's own body: its geometry in the base pose, without arms or parts that lie elsewhere."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Mesh, Object

from ...core.maths.transforms import Array, rigid
from ...core.maths.triangles import areas
from ...core.rig import names
from ...core.rig.clusters import box_of, clusters
from ...core.rig.shape.lines import barrel_lines
from ...core.rig.snapshot import Bone
from ..blender import relations
from ..blender.shaders import is_see_through
from ..rig.arms import arm_bones_beside_gun
from ..rig.shapes import Shape
from ..rig.stage import Stage, read_rows


@dataclass(frozen=True)
class Piece:
    """The triangles of an object that mostly follow one bone."""

    obj: Object
    armature: Object | None
    bone: str | None
    triangles: Array  # (n, 3, 3)
    materials: Array  # each triangle's slot

    @property
    def points(self) -> Array:
        return self.triangles.reshape(-1, 3)

    @property
    def area(self) -> float:
        return float(areas(self.triangles).sum())

    @property
    def names(self) -> list[str]:
        return [self.obj.name, self.bone or ""]


class SightLine(NamedTuple):
    camera: str
    eye: Array
    aim: Array
    up: Array


def sight_lines(bones: dict[str, Bone]) -> dict[str, SightLine]:
    """Each sight's line of view in the base pose, by name. Two that share a line count as one."""
    lines: dict[str, SightLine] = {}
    for name, (camera, aim) in names.sights(bones).items():
        view = rigid(bones[camera].rest)
        line = SightLine(camera, view[:3, 3], bones[aim].posed[:3, 3], view[:3, 2])
        is_new = not any(np.allclose(line[1:3], other[1:3], atol=1e-5) for other in lines.values())
        if is_new and (line.aim - line.eye) @ view[:3, 1] > 1e-4:
            lines[name] = line
    return lines


def all_pieces(stage: Stage, shapes: list[Shape]) -> tuple[list[Piece], list[Piece]]:
    """The pieces that are not arms, and those that are."""
    others: list[Piece] = []
    arms: list[Piece] = []
    for shape in shapes:
        is_arms, arm_bones = stage.rig.role(shape.obj) == "ARMS", arm_bones_beside_gun(shape.obj)
        for piece in _pieces(stage, shape):
            if piece.area > 0:
                (arms if is_arms or piece.bone in arm_bones else others).append(piece)
    return others, arms


def gun_pieces(pieces: list[Piece]) -> list[Piece]:
    """Of the pieces that are not arms, those that touch the gun."""
    groups = clusters([box_of(piece.points) for piece in pieces])
    return [pieces[index] for index in sorted(groups[0])] if groups else []


def triangles_of(pieces: list[Piece]) -> Array:
    return np.concatenate([piece.triangles for piece in pieces])


def glass_of(pieces: list[Piece]) -> Array:
    """Which of the pieces' triangles can be seen through."""
    used = [(piece, [slot.material for slot in piece.obj.material_slots] or [None]) for piece in pieces]
    kinds = list({material: None for _, slots in used for material in slots})
    kind = np.concatenate(
        [
            np.take([kinds.index(found) for found in slots], piece.materials, mode="clip")
            for piece, slots in used
        ]
    )
    shares = np.bincount(kind, areas(triangles_of(pieces)), len(kinds))
    # Importers wire a whole gun's texture to its alpha, so a map alone makes glass only of a small part.
    is_glass = [
        is_see_through(material, if_mapped=bool(share < 0.2 * shares.sum()))
        for material, share in zip(kinds, shares, strict=True)
    ]
    return np.asarray(np.array(is_glass)[kind])


def length_of(pieces: list[Piece]) -> float:
    if not pieces:
        return 0.0
    triangles = triangles_of(pieces)
    return float(np.ptp(triangles.reshape(-1, 3) @ barrel_lines(triangles)[0]))


def _pieces(stage: Stage, shape: Shape) -> list[Piece]:
    triangles = shape.posed(stage)[shape.triangles]
    materials = read_rows(cast(Mesh, shape.mesh).loop_triangles, "material_index", 1, "i4")[:, 0]
    if shape.armature is None:
        holder = next((obj for obj in relations.ancestors(shape.obj) if obj.type == "ARMATURE"), None)
        bone = relations.hangs_from(shape.obj, holder) if holder else None
        return [Piece(shape.obj, holder if bone else None, bone, triangles, materials)]
    first = shape.triangles[:, 0]
    strongest = np.where(shape.weights[first, 0] > 0, shape.bones[first, 0], -1)
    bones = [*shape.armature.pose.bones.keys(), None]
    return [
        Piece(
            shape.obj,
            shape.armature,
            bones[index],
            triangles[strongest == index],
            materials[strongest == index],
        )
        for index in np.unique(strongest)
    ]
