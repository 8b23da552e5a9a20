"""What the panels need to know of the scene's rig."""

from dataclasses import dataclass

import bpy

from ...core.errors import GunfeelError
from ..blender.cache import cached
from ..properties.access import settings_of
from ..rig.rig import rig_as_drawn


@dataclass(frozen=True)
class Overview:
    problem: str = ""  # why there is no rig
    armature: str = ""
    is_weapon: bool = False
    roles: tuple[tuple[str, str], ...] = ()  # each member's name and role

    @property
    def main(self) -> bpy.types.Object | None:
        return bpy.context.scene.objects.get(self.armature)


def overview() -> Overview:
    # Handlers do not run between a script's steps, so the count of objects is part of the key.
    return _overview(len(bpy.context.scene.objects), settings_of(bpy.context.scene).weapon)


@cached
def _overview(*_: object) -> Overview:
    try:
        rig = rig_as_drawn()
    except GunfeelError as error:
        return Overview(str(error))
    roles = tuple((obj.name, rig.role(obj)) for obj in rig.objects)
    return Overview("", rig.armature.name if rig.armature else "", rig.is_weapon, roles)
