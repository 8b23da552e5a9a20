"""The Review Video panel."""

import functools

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, PropertyGroup, UILayout

from ..addon.player_view import views
from ..addon.preview.shelf import shelf
from ..addon.preview.video.status import status
from ..addon.properties.access import settings_of
from ..addon.properties.preview import player_view_settings, video_settings
from ..addon.ui.clip_list import rows
from ..addon.ui.overview import overview
from ..addon.ui.translation import CONTEXT, iface
from ..core.rig import names
from .base import Sidebar, paragraph, said
from .forms import draw_field
from .rig import sight_label

_FOLLOW, _HIP = "PLAYER_VIEW", "HIP"  # in capitals, unlike a sight's name


def _sights() -> list[str]:
    main = overview().main
    return list(names.sights(main.data.bones.keys())) if main and overview().is_weapon else []


@functools.cache  # Blender keeps no copy of these strings
def _items(*choices: tuple[str, str]) -> list[tuple[str, str, str]]:
    return [(name, label, "") for name, label in choices]


def _viewpoints(_: object, context: Context | None) -> list[tuple[str, str, str]]:
    sights = ((sight, sight_label(sight)) for sight in _sights())
    return _items((_FOLLOW, iface("Player View")), (_HIP, iface("Hip")), *sights)


class GunfeelVideoView(PropertyGroup):
    look_from: EnumProperty(
        name="Look From",
        description="Where a gun's clip is seen from. Player View uses its sight, or else the hip",
        items=_viewpoints,
    )


POINTERS = {(bpy.types.WindowManager, "gunfeel_video_view"): GunfeelVideoView}


class GUNFEEL_PT_video(Sidebar):
    bl_label = "Review Video"
    bl_parent_id = "GUNFEEL_PT_preview"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context | None) -> None:
        assert context is not None
        layout, settings = self.layout, video_settings()
        _draw_buttons(layout, context)
        said(layout, "video")
        if overview().is_weapon:
            draw_field(layout, context.window_manager.gunfeel_video_view, "look_from")
        draw_field(layout, player_view_settings(), "aspect")
        draw_field(layout, settings, "height")
        draw_field(layout, settings, "rate")
        layout.prop(settings, "speed")
        if not overview().is_weapon:
            layout.prop(settings, "orbit")
        column = layout.column(align=True)
        for name in ("frame_numbers", "events", "readouts"):
            column.prop(settings, name)
        draw_field(layout, settings_of(context.scene), "video_folder", placeholder="//videos")


def _draw_buttons(layout: UILayout, context: Context) -> None:
    if status.share is not None:
        layout.progress(factor=status.share, text="Esc cancels", text_ctxt=CONTEXT)
        return
    clip = next((row.name for row in rows() if row.is_playing), "")
    column = layout.column(align=True)
    row = column.row()
    row.scale_y, row.enabled = 1.4, bool(clip)
    text = iface("Video of {name}", name=clip) if clip else iface("Video of a Clip")
    button = row.operator("gunfeel.make_video", text=text, icon="FILE_MOVIE", translate=False)
    button.clip, button.sight = clip, _chosen_sight(context)
    row = column.row()
    row.enabled = shelf.take is not None
    row.operator("gunfeel.make_video", text="Video of the Take", icon="REC").take = True
    row = column.row(align=True)
    row.operator("gunfeel.open_video", icon="PLAY")
    row.operator("gunfeel.open_video", text="", icon="FILE_FOLDER").folder = True
    if not clip:
        paragraph(layout, "Click a clip in the Clips panel first.", "INFO")


def _chosen_sight(context: Context) -> str:
    place = context.window_manager.gunfeel_video_view.look_from
    if place == _FOLLOW:
        place = next(filter(None, map(views.place_in, (context.area, *context.screen.areas))), "")
    return place if place in _sights() else ""
