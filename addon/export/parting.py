"""Parting arms from a gun where they are one mesh, for an export that wants only one of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bpy.types import Object

from ...core.errors import AssetError
from ...core.export.options import ExportOptions
from ..blender import relations
from ..blender.journal import Journal
from ..rig.arms import arm_bones_beside_gun
from ..rig.rig import Rig


@contextmanager
def parted(rig: Rig, options: ExportOptions) -> Iterator[None]:
    """Masks the unwanted half of each such mesh until the block ends, so that the check sees it gone too."""
    wants_arms = "arms" in options.parts
    with Journal() as journal:
        for obj in rig.parts if rig.is_weapon and wants_arms != ("gun" in options.parts) else ():
            if bones := arm_bones_beside_gun(obj):
                _mask(obj, bones, wants_arms, journal)
        yield


def _mask(obj: Object, bones: set[str], keeps_arms: bool, journal: Journal) -> None:
    if not (relations.is_local(obj) and relations.is_local(obj.data)):
        raise AssetError(
            f"The linked mesh '{obj.name}' holds both arms and gun. Separate them in its own file."
        )
    signs = {index: 1 if name in bones else -1 for index, name in relations.deforming_groups(obj).items()}
    on_arms = [
        vertex.index
        for vertex in obj.data.vertices
        if sum(entry.weight * signs.get(entry.group, 0) for entry in vertex.groups) > 0
    ]
    journal.callback(setattr, obj.vertex_groups, "active_index", obj.vertex_groups.active_index)
    group = obj.vertex_groups.new(name="gunfeel arms")
    journal.callback(obj.vertex_groups.remove, group)
    group.add(on_arms, 1, "REPLACE")
    mask: Any = obj.modifiers.new(group.name, "MASK")
    journal.callback(obj.modifiers.remove, mask)
    mask.vertex_group, mask.invert_vertex_group = group.name, not keeps_arms
    obj.modifiers.move(len(obj.modifiers) - 1, 0)
