"""A character's hurtboxes and attack shapes, on its armature object, whose `gunfeel.format` covers them."""

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    StringProperty,
)

from ...core.ballistics.hitboxes import Hitbox
from ...core.data.params import params_of
from .declared import stored_property

_DECLARED = params_of(Hitbox)
_OVERRIDABLE = {"LIBRARY_OVERRIDABLE"}
_LIST = {"LIBRARY_OVERRIDABLE", "USE_INSERTION", "NO_PROPERTY_NAME"}


class OnBone:
    """A capsule on a bone. Lengths are in the bone's space, so they scale with the armature."""

    bone: StringProperty(name="Bone", description=_DECLARED["bone"].help, override=_OVERRIDABLE)
    start: FloatVectorProperty(options=set(), override=_OVERRIDABLE)
    end: FloatVectorProperty(options=set(), override=_OVERRIDABLE)
    radius: FloatProperty(default=_DECLARED["radius"].default, min=0, options=set(), override=_OVERRIDABLE)


class GunfeelHitbox(OnBone, bpy.types.PropertyGroup):
    name: StringProperty(name="Name", description=_DECLARED["name"].help, override=_OVERRIDABLE)
    multiplier: stored_property(
        _DECLARED["multiplier"], name="Damage ×", step=5, options=set(), override=_OVERRIDABLE
    )


class GunfeelHitboxes(bpy.types.PropertyGroup):
    boxes: CollectionProperty(type=GunfeelHitbox, override=_LIST)
    active: IntProperty(name="Hurtbox", min=0, options=set(), override=_OVERRIDABLE)
    show: BoolProperty(
        name="Show Hurtboxes",
        description="Draw this character's hurtboxes in the viewport: red above 1× damage, blue below",
        default=True,
        options=set(),
        override=_OVERRIDABLE,
    )


class GunfeelAttackShape(OnBone, bpy.types.PropertyGroup):
    name: StringProperty(override=_OVERRIDABLE)
    fitted_to: StringProperty(override=_OVERRIDABLE)  # the weapon's name, so that fitting again resizes it


class GunfeelAttackShapes(bpy.types.PropertyGroup):
    boxes: CollectionProperty(type=GunfeelAttackShape, override=_LIST)
    active: IntProperty(name="Attack Shape", min=0, options=set(), override=_OVERRIDABLE)
    show: BoolProperty(
        name="Show Attack Shapes",
        description="Draw this character's attack shapes in the viewport, and the sweep of an open one",
        default=True,
        options=set(),
        override=_OVERRIDABLE,
    )
    handles: BoolProperty(
        name="Handles",
        description="Show handles in the viewport, to drag the active shape's ends and radius",
        default=True,
        options=set(),
        override=_OVERRIDABLE,
    )


Capsules = GunfeelHitboxes | GunfeelAttackShapes

POINTERS = {
    (bpy.types.Object, "gunfeel_hitboxes"): GunfeelHitboxes,
    (bpy.types.Object, "gunfeel_attack_shapes"): GunfeelAttackShapes,
}
