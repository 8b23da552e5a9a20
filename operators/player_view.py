"""Player View's switch, and the choice of where it looks from."""

from typing import Any

from bpy.props import StringProperty
from bpy.types import Context

from ..addon.player_view import views
from .base import WeaponJob


class _InViewport(WeaponJob):
    bl_options = set()  # the file does not change, so there is nothing to undo

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if views.is_on(context.area):
            return True
        is_viewport = context.area and context.area.type == "VIEW_3D"
        return super().poll(context) and cls.unless("" if is_viewport else "It works in a 3D Viewport")


class PlayerView(_InViewport):
    """See what the player sees, with feel on top, while you pose, key and play. The file does not change"""

    bl_idname = "gunfeel.player_view"
    bl_label = "Player View"

    def run(self, context: Any) -> None:
        (views.switch_off if views.is_on(context.area) else views.switch_on)(context.area)


class PlayerViewFrom(_InViewport):
    """Look from here in Player View"""

    bl_idname = "gunfeel.player_view_from"
    bl_label = "Look From"

    place: StringProperty(name="Look From", description="hip, sprint, wall or a sight's name", default="hip")

    def run(self, context: Any) -> None:
        views.switch_on(context.area, self.place)
