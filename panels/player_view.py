"""The Player View panel, and its switch in the viewport's header and View menu."""

from typing import Any

from bpy.types import Context, UILayout

from ..addon.player_view import views
from ..addon.preview.shelf import shelf
from ..addon.properties.preview import player_view_settings
from ..addon.ui.overview import overview
from ..addon.ui.translation import CONTEXT, iface
from ..core.feel.inputs import Take
from ..core.preview.feel_track import SPRINT, STANCES
from .base import Sidebar, paragraph, said, warn
from .forms import draw_field
from .rig import sight_label

_STANCES = {"hip": "Hip", "sprint": "Sprint", "wall": "Wall"}


def place_label(place: str) -> str:
    return iface(_STANCES[place]) if place in _STANCES else sight_label(place)


class GUNFEEL_PT_player_view(Sidebar):
    bl_label = "Player View"
    page = "player-view"
    bl_order = 30
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return overview().is_weapon and overview().main is not None

    def draw(self, context: Context | None) -> None:
        layout, settings = self.layout, player_view_settings()
        row = layout.row()
        row.scale_y = 1.4
        row.operator("gunfeel.player_view", icon="USER", depress=views.is_on(context.area))
        column, places, current = layout.column(align=True), views.places(), views.place_in(context.area)
        sights = places[len(STANCES) :]
        for group in (STANCES, *(sights[first : first + 2] for first in range(0, len(sights), 2))):
            row = column.row(align=True)
            for place in group:
                text, is_lit = place_label(place), place == current
                row.operator(
                    "gunfeel.player_view_from", text=text, translate=False, depress=is_lit
                ).place = place
        draw_field(layout, settings, "feel")
        if settings.feel == "take":
            _draw_take(layout)
        if views.has_own_feel():
            paragraph(layout, "This clip already holds feel, so no more is added.", "INFO")
        elif view := views.view_in(context.area):
            shown = view.track.performance
            if current == SPRINT and shown.clips.roles.get(SPRINT, shown.clip) != shown.clip:
                paragraph(
                    layout, "This gun sprints with a clip of its own. Play that clip to see it.", "INFO"
                )
        draw_field(layout, settings, "aspect")
        column = layout.column(align=True)
        column.prop(settings, "size")
        column.prop(settings, "near")
        layout.prop(context.space_data.overlay, "show_bones", text="Show Bones", text_ctxt=CONTEXT)
        if views.problem and views.is_on(context.area):
            warn(layout, views.problem)
        said(layout, "player_view")


def _draw_take(layout: UILayout) -> None:
    has_take = isinstance(shelf.take, Take)
    layout.menu("GUNFEEL_MT_takes", text=shelf.name if has_take else iface("No take"), translate=False)
    if not has_take:
        paragraph(layout, "Load a take here, or record one in the Preview panel.", "INFO")


def draw_header(header: Any, context: Context) -> None:
    if overview().is_weapon:
        header.layout.operator("gunfeel.player_view", text="", icon="USER", depress=views.is_on(context.area))


def draw_view_menu(menu: Any, context: Context) -> None:
    if overview().is_weapon:
        menu.layout.separator()
        icon = "CHECKBOX_HLT" if views.is_on(context.area) else "CHECKBOX_DEHLT"
        menu.layout.operator("gunfeel.player_view", icon=icon)
