"""The sound parts of the Events panel."""

from typing import Any, cast

import bpy
from bpy.types import Scene, UILayout

from ..addon.blender import audio
from ..addon.properties.access import settings_of
from ..addon.properties.preview import preview_settings
from ..addon.rig import sounds
from ..addon.ui.event_forms import selected_event
from ..addon.ui.translation import CONTEXT, iface
from .base import paragraph


def draw_mute(layout: UILayout) -> None:
    is_muted = preview_settings().is_muted
    icon: Any = "MUTE_IPO_OFF" if is_muted else "MUTE_IPO_ON"
    layout.operator("gunfeel.mute_sounds", text="", icon=icon, depress=is_muted)


def draw_event_sound(layout: UILayout) -> None:
    """The selected event's file, with the buttons to choose and to hear it."""
    if not (event := selected_event()):
        return
    if event.type == "sound":
        layout.operator("gunfeel.choose_sound", text="Choose File…", icon="FILEBROWSER")
    path = sounds.file_in(cast(Scene, bpy.context.scene), event.type, event.params)
    if path and audio.is_readable(path):
        text = iface("Hear {name}", name=path.name)
        layout.operator("gunfeel.hear_sound", text=text, icon="PLAY", translate=False)
    elif event.type == "sound":
        paragraph(layout, "Silent: it has no file to play.", "INFO")


def draw_folder(layout: UILayout) -> None:
    scene, column = cast(Scene, bpy.context.scene), layout.column(align=True)
    column.label(text="Sounds Folder", text_ctxt=CONTEXT)
    column.prop(settings_of(scene), "sound_folder", text="", placeholder=sounds.DEFAULT_FOLDER)
    if not sounds.names_in_folder(scene):
        column.operator("gunfeel.add_sample_sounds", icon="SOUND")
    if audio.speaker.problem and not preview_settings().is_muted:
        paragraph(layout, audio.speaker.problem, "INFO")
