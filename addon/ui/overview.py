"""What the panels need to know of the scene's rig."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import bpy

from ...core.errors import AssetError, GunfeelError
from ...core.rig import names
from ..blender.cache import cached, scene_stamp
from ..blender.relations import has_surface
from ..properties.access import moveset_record_of
from ..rig.members import is_default_cube
from ..rig.rig import rig_as_drawn


class Kind(Enum):
    GUN = auto()  # conformed or not
    CHARACTER = auto()
    UNSURE = auto()


@dataclass(frozen=True)
class Overview:
    problem: str = ""  # why there is no rig
    armature: str = ""
    is_weapon: bool = False
    roles: tuple[tuple[str, str], ...] = ()  # each member's name and role
    kind: Kind = Kind.UNSURE
    is_empty: bool = False  # the scene has no model at all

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
        models = (obj for obj in bpy.context.scene.objects if has_surface(obj) or obj.type == "ARMATURE")
        return Overview(str(error), is_empty=all(map(is_default_cube, models)))
    roles = tuple((obj.name, rig.role(obj)) for obj in rig.objects)
    kind = kind_of(rig.armature, roles)
    return Overview("", rig.armature.name if rig.armature else "", rig.is_weapon, roles, kind)


def kind_of(armature: bpy.types.Object | None, roles: Sequence[tuple[str, str]] = ()) -> Kind:
    """Guesses what a rig is from its bones, and from its objects' names and roles."""
    if armature is None or names.is_weapon(bones := armature.data.bones.keys()):
        return Kind.GUN
    if names.has_legs(bones):  # which Conform refuses
        return Kind.CHARACTER
    if names.names_a_gun([*bones, *(name for name, _ in roles)]):
        return Kind.GUN
    return Kind.CHARACTER if moveset_record_of(armature).data else Kind.UNSURE


def scene_armature() -> bpy.types.Object:
    """The main armature of the scene's rig. It raises if there is none."""
    if main := overview().main:
        return main
    raise AssetError(overview().problem or "The gun has no armature yet: press Conform.")
