"""Player View's settings. They belong to the user, so that changing one never changes a file."""

import bpy
from bpy.props import EnumProperty, FloatProperty

from ...core.framing.screen import ASPECTS, FARTHEST, NEAREST
from ..blender.cache import note_change
from .declared import preference_changed


def _changed(settings: object, context: bpy.types.Context) -> None:
    preference_changed(settings, context)
    note_change()


class GunfeelPlayerView(bpy.types.PropertyGroup):
    feel: EnumProperty(
        name="Feel",
        description="The motion that the game adds on top of your clip",
        items=[
            ("none", "None", "Only your own keys move the gun"),
            ("still", "Standing Still", "The player stands and breathes"),
            ("walking", "Walking", "The player walks forward"),
            ("firing", "Firing", "The player fires from the clip's first frame on, and never runs out"),
            ("take", "Take", "The player does what was recorded or loaded in the Preview panel"),
        ],
        default="still",
        update=_changed,
    )
    aspect: EnumProperty(
        name="Screen",
        description="The shape of the player's screen",
        items=[(name, name, "") for name in ASPECTS],
        update=_changed,
    )
    near: FloatProperty(
        name="Near Plane (mm)",
        description="The game's camera cuts away whatever is nearer to the eye than this, in millimetres",
        default=10,
        min=NEAREST * 1000,
        max=FARTHEST * 1000,
        step=100,
        precision=0,
        update=_changed,
    )
    size: FloatProperty(
        name="View Size",
        description="How much of the viewport the screen fills. Make it smaller to reach what is off screen",
        subtype="PERCENTAGE",
        default=100,
        min=25,
        max=200,
        precision=0,
        update=_changed,
    )


POINTERS = {(bpy.types.WindowManager, "gunfeel_player_view"): GunfeelPlayerView}
