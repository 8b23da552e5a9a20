"""Typed ways to our properties on Blender's data, which Blender's own type stubs cannot know of."""

from typing import Any, overload

from bpy.types import Action, Object, Scene

from .hitboxes import GunfeelAttackShapes, GunfeelHitboxes
from .markup import GunfeelMarkup, GunfeelMoveset
from .weapon import GunfeelAction, GunfeelObject, GunfeelScene


@overload
def settings_of(data: Object) -> GunfeelObject: ...
@overload
def settings_of(data: Action) -> GunfeelAction: ...
@overload
def settings_of(data: Scene | None) -> GunfeelScene: ...  # the stubs let a context have no scene
def settings_of(data: Any) -> Any:
    return data.gunfeel


def markup_of(action: Action) -> GunfeelMarkup:
    return action.gunfeel_markup  # type: ignore[attr-defined]


def hitbox_list_of(armature: Object) -> GunfeelHitboxes:
    return armature.gunfeel_hitboxes  # type: ignore[attr-defined]


def shape_list_of(armature: Object) -> GunfeelAttackShapes:
    return armature.gunfeel_attack_shapes  # type: ignore[attr-defined]


def moveset_record_of(armature: Object) -> GunfeelMoveset:
    return armature.gunfeel_moveset  # type: ignore[attr-defined]
