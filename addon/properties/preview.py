"""The preview's settings. They are the user's preferences, so that changing one never changes a file."""

import dataclasses
from typing import Any, TypeVar

import bpy
from bpy.props import BoolProperty, PointerProperty, StringProperty

from ...core.data.params import Param, params_of
from ...core.preview.settings import Options
from ...devices.controls import Handling
from .declared import preference_changed, stored_property
from .film import GunfeelVideo
from .player_view import GunfeelPlayerView

_ADD_ON = __name__.removesuffix(".addon.properties.preview")

_CHOICES = {
    "range": "A target wall at 15 m, cover, and dummies from 10 m to 100 m",
    "scene": "Every visible mesh stops bullets, and characters with hurtboxes take damage",
    "plain": "It takes damage and reacts",
    "super_armour": "It takes damage, but only flinches",
    "parry": "It parries a hit from the front",
    "invincible": "Hits pass through it",
    "block": "It blocks a hit from the front",
}

Group = TypeVar("Group", Options, Handling)


def _field(declared: Param) -> Any:
    step = {"step": max(declared.default, 1)} if declared.type is float else {}
    return stored_property(declared, _CHOICES, update=preference_changed, **step)


class GunfeelPreview(bpy.types.PropertyGroup):
    input_map: StringProperty(
        name="Mapping",
        description="A YAML file that changes which keys and buttons do what. Empty uses the defaults",
        subtype="FILE_PATH",
        update=preference_changed,
    )
    is_muted: BoolProperty(update=preference_changed)  # the events' sounds, in the timeline too


GunfeelPreview.__annotations__ |= {
    name: _field(declared) for group in (Options, Handling) for name, declared in params_of(group).items()
}


class GunfeelPreferences(bpy.types.AddonPreferences):
    bl_idname = _ADD_ON

    preview: PointerProperty(type=GunfeelPreview)
    player_view: PointerProperty(type=GunfeelPlayerView)
    video: PointerProperty(type=GunfeelVideo)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.label(
            text="The preview's settings are in the 3D Viewport's sidebar, under Gunfeel > Preview."
        )


def preview_settings() -> GunfeelPreview:
    """The preview's settings. The pip package has no preferences, so there they last only until exit."""
    add_on = bpy.context.preferences.addons.get(_ADD_ON)
    return add_on.preferences.preview if add_on else bpy.context.window_manager.gunfeel_preview


def player_view_settings() -> GunfeelPlayerView:
    """Player View's settings, which are kept as the preview's are."""
    add_on = bpy.context.preferences.addons.get(_ADD_ON)
    return add_on.preferences.player_view if add_on else bpy.context.window_manager.gunfeel_player_view


def video_settings() -> GunfeelVideo:
    """Review Video's settings, which are kept as the preview's are."""
    add_on = bpy.context.preferences.addons.get(_ADD_ON)
    return add_on.preferences.video if add_on else bpy.context.window_manager.gunfeel_video


def chosen(group: type[Group]) -> Group:
    """The user's settings of one group, as plain data."""
    settings = preview_settings()
    return group(**{field.name: getattr(settings, field.name) for field in dataclasses.fields(group)})


POINTERS = {(bpy.types.WindowManager, "gunfeel_preview"): GunfeelPreview}
