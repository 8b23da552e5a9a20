"""Finds the bone that carries a weapon, and reads the weapon's mesh in that bone's space."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ...core.errors import AssetError
from ...core.maths.transforms import Array, transform_points
from ..blender import relations
from ..blender.journal import Journal
from ..rig.stage import positions, read_rows

_CARRYING = ("CHILD_OF", "COPY_TRANSFORMS", "COPY_LOCATION", "ARMATURE")
_RIGID = 0.8  # the share of a skinned mesh's weight that one bone must have for it to be a weapon


@dataclass(frozen=True)
class Piece:
    """A mesh, or a part of one, in the space of the bone that carries it."""

    armature: Object
    bone: str
    vertices: Array
    edges: Array


def read_piece(obj: Object, bone: str = "", only_selected: bool = False) -> Piece | None:
    """The object's mesh as it is held now, or its selected vertices. None if that is nothing.

    `bone` overrules the bone that is found. The object must not be in Edit Mode.
    """
    with Journal() as journal:
        journal.set(obj, "hide_viewport", False)
        depsgraph = bpy.context.evaluated_depsgraph_get()
        evaluated = obj.evaluated_get(depsgraph)
        journal.callback(evaluated.to_mesh_clear)
        # A selection is of the vertices before the modifiers.
        mesh = cast(Mesh, obj.data if only_selected else evaluated.to_mesh())
        taken = read_rows(mesh.vertices, "select", 1, "?")[:, 0] | (not only_selected) if mesh else None
        if taken is None or not taken.any():
            return None
        weighted = _weighted_bone(obj, mesh, taken, must_be_rigid=not (only_selected or bone))
        armature, found = weighted or _carrier(obj)
        if not (bone := bone or found) or bone not in armature.pose.bones:
            raise AssetError(f"'{armature.name}' has no bone '{bone}' to carry '{obj.name}'. Name another.")
        posed = armature.evaluated_get(depsgraph)
        held = posed.pose.bones[bone].matrix
        at = armature.data.bones[bone].matrix_local if weighted and only_selected else held
        to_world = relations.array(posed.matrix_world @ at)
        if np.linalg.matrix_rank(to_world[:3, :3]) < 3:
            raise AssetError(f"The bone '{bone}' is scaled to nothing. Go to a frame where the weapon shows.")
        to_bone = np.linalg.inv(to_world) @ relations.array(evaluated.matrix_world)
        edges = read_rows(mesh.edges, "vertices", 2, "i4")
        edges = (np.cumsum(taken) - 1)[edges[taken[edges].all(axis=1)]]
        return Piece(armature, bone, transform_points(to_bone, positions(mesh)[taken]), edges)


def _weighted_bone(obj: Object, mesh: Mesh, taken: Array, must_be_rigid: bool) -> tuple[Object, str] | None:
    """The bone that moves most of these vertices, if they are skinned."""
    skin, groups = relations.skin_of(obj), relations.deforming_groups(obj)
    weights: Counter[str] = Counter()
    for index in np.flatnonzero(taken).tolist() if groups else ():
        for entry in mesh.vertices[index].groups:
            if entry.group in groups and entry.weight > 0:
                weights.update({groups[entry.group]: entry.weight})
    if not (skin and weights):
        return None
    bone, most = weights.most_common(1)[0]
    if must_be_rigid and most < _RIGID * weights.total():
        raise AssetError(
            f"'{obj.name}' bends with {len(weights)} bones, and a shape follows one. "
            "Select the weapon alone, or its vertices in Edit Mode."
        )
    return skin, bone


def _carrier(obj: Object) -> tuple[Object, str]:
    """The bone that the object hangs from, through any chain of parents and constraints."""
    chain = [obj]
    for link in chain:
        constraints = [c for c in link.constraints if c.type in _CARRYING and c.influence > 0 and not c.mute]
        constraints.sort(key=lambda constraint: constraint.influence)
        holders = [target for constraint in reversed(constraints) for target in relations.targets(constraint)]
        if link.parent:
            holders.append((link.parent, link.parent_bone if link.parent_type == "BONE" else ""))
        for holder, bone in holders:
            if holder.pose and bone in holder.pose.bones:
                return holder, bone
        chain += [holder for holder, _ in holders if holder not in chain]
    raise AssetError(
        f"'{obj.name}' follows no bone. Parent it to one (Ctrl+P › Bone), skin it, or give it a Child Of."
    )
