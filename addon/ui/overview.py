"""What the panels need to know of the scene's rig."""

from dataclasses import dataclass

import bpy

from ...core.errors import AssetError, GunfeelError
from ..blender.cache import cached, scene_stamp
from ..rig.rig import rig_as_drawn


@dataclass(frozen=True)
class Overview:
    problem: str = ""  # why there is no rig
    armature: str = ""
    is_weapon: bool = False
    roles: tuple[tuple[str, str], ...] = ()  # each member's name and role

    @property
    def has_arms(self) -> bool:
        return any(role == "ARMS" for _, role in self.roles)

    @property
    def main(self) -> bpy.types.Object | None:
        return bpy.context.scene.objects.get(self.armature)


@cached(scene_stamp)
def overview() -> Overview:
    try:
        rig = rig_as_drawn()
    except GunfeelError as error:
        return Overview(str(error))
    roles = tuple((obj.name, rig.role(obj)) for obj in rig.objects)
    return Overview("", rig.armature.name if rig.armature else "", rig.is_weapon, roles)


def scene_armature() -> bpy.types.Object:
    """`overview().main`, for code that cannot do without it."""
    if main := overview().main:
        return main
    raise AssetError(overview().problem or "The gun has no armature yet: press Conform.")
