"""Finding that what looks like one rig holds several whole guns, such as a set of weapons on one hand."""

from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.errors import AssetError
from ...core.maths.transforms import Array
from ...core.rig.clusters import box_of, clusters, size_of
from ...core.rig.guess import sure_grip
from ..blender import relations
from ..blender.journal import Journal
from ..checks import body
from ..properties.access import settings_of
from ..rig.arms import skinned_by
from ..rig.members import several_guns
from ..rig.rig import Rig
from ..rig.shapes import read_shapes
from ..rig.stage import staged
from .skeleton import listed

_LEAST_SHARE = 0.12  # of the largest one's size, as a pistol beside a rifle
_MOST_CANDIDATES = 8


@dataclass(frozen=True, eq=False)
class _Candidate:
    tops: list[Object]
    objects: set[Object]
    triangles: Array
    own_bones: set[str]  # those that deform it, apart from the arms'

    @property
    def size(self) -> float:
        return size_of(box_of(self.triangles.reshape(-1, 3)))


def set_other_guns_aside(rig: Rig, journal: Journal) -> list[str]:
    """Sets every gun but the chosen one to Ignore, and says so. If none is chosen, it raises and asks."""
    guns = [] if rig.is_weapon or len(rig.parts) < 2 else _whole_guns(rig)
    if len(guns) < 2:
        return []
    chosen = [gun for gun in guns if any(obj.name == rig.chosen for obj in gun.objects)]
    if not chosen:
        raise several_guns([gun.tops[0] for gun in guns])
    others = [gun for gun in guns if gun is not chosen[0]]
    for obj in (obj for gun in others for obj in gun.tops):
        journal.set(settings_of(obj), "role", "IGNORE")
    journal.set(rig, "objects", [obj for obj in rig.objects if not any(obj in gun.objects for gun in others)])
    journal.callback(rig.forget_clips)
    rig.forget_clips()
    return [f"Set {listed([repr(gun.tops[0].name) for gun in others])} to Ignore, as no part of this gun."]


def _whole_guns(rig: Rig) -> list[_Candidate]:
    with staged(rig) as stage:
        pieces = body.all_pieces(stage, read_shapes(stage, rig.parts))[0]
    pieces = [piece for piece in pieces if settings_of(piece.obj).role == "AUTO"]
    shown = list(dict.fromkeys(piece.obj for piece in pieces))
    if len(shown) < 2:
        return []
    shared = set.intersection(*({*relations.ancestors(obj)} for obj in shown))
    by_top: dict[Object, list[body.Piece]] = {}
    for piece in pieces:
        line = [obj for obj in (piece.obj, *relations.ancestors(piece.obj)) if obj not in shared]
        by_top.setdefault(line[-1], []).append(piece)

    def candidate(tops: list[Object]) -> _Candidate:
        objects = {obj for top in tops for obj in (top, *top.children_recursive)}
        own = [piece for top in tops for piece in by_top[top]]
        skinned = [(piece.bone, skin) for piece in own if (skin := relations.skin_of(piece.obj))]
        bones = {bone for bone, skin in skinned if bone and bone not in skinned_by(skin).arm_bones}
        return _Candidate(tops, objects, body.triangles_of(own), bones)

    units = [candidate([top]) for top in by_top]
    groups = clusters([box_of(unit.triangles.reshape(-1, 3)) for unit in units])
    apart = _with_grips([candidate([units[index].tops[0] for index in group]) for group in groups])
    if len(apart) > 1:
        return list(apart)
    # Guns on one hand overlap. But so do one gun's levels of detail, and its meshes for each material.
    held = _with_grips([unit for unit in units if unit.tops[0].parent in rig.armatures])

    def are_rivals(first: _Candidate, second: _Candidate) -> bool:
        is_at_one_place = np.linalg.norm(held[first] - held[second]) < 0.15 * max(first.size, second.size)
        is_alike = abs(first.size / second.size - 1) < 0.03  # as two halves or levels of detail are
        return bool(is_at_one_place) and not is_alike and not first.own_bones & second.own_bones

    return [gun for gun in held if any(are_rivals(gun, other) for other in held)]


def _with_grips(candidates: list[_Candidate]) -> dict[_Candidate, Array]:
    """The large candidates that are shaped like a whole gun, each with its grip."""
    candidates = sorted(candidates, key=lambda found: -found.size)[:_MOST_CANDIDATES]
    large = [found for found in candidates if found.size > _LEAST_SHARE * candidates[0].size]
    grips = {}
    for found in large if len(large) > 1 else ():
        try:
            grips[found] = sure_grip(found.triangles)
        except AssetError:
            continue
    return {found: grip for found, grip in grips.items() if grip is not None}
