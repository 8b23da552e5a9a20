"""Choosing, hearing and muting events' sounds."""

from typing import Any, cast

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, Scene

from ..addon.blender import audio, paths
from ..addon.blender.editors import redraw
from ..addon.edits import marker_edits
from ..addon.properties.preview import preview_settings
from ..addon.rig import sounds
from ..addon.ui.event_forms import selected_event
from ..addon.ui.focus import focus
from ..addon.ui.translation import rpt
from ..core.errors import AssetError, InputError
from .base import Job
from .events import ClipJob


def _scene() -> Scene:
    return cast(Scene, bpy.context.scene)


class ChooseSound(ClipJob):
    bl_idname = "gunfeel.choose_sound"
    bl_label = "Choose Sound File"
    bl_description = "Choose the file that this sound event plays"
    bl_options = {"UNDO"}

    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_sound: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        is_sound = (event := selected_event()) is not None and event.type == "sound"
        return super().poll(context) and (is_sound or cls.unless("Select a sound event"))

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        if self.filepath:
            return self.execute(context)
        chosen, folder = selected_event(), sounds.folder_of(_scene())
        if chosen and (present := sounds.file_in(_scene(), chosen.type, chosen.params)):
            self.filepath = str(present)
        elif folder and sounds.names_in_folder(_scene()):
            self.filepath = f"{folder}/"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        if not audio.is_readable(path := paths.resolve(self.filepath)):
            raise InputError(
                f"{path}: it is no sound that Blender can read. Choose a WAV, Ogg, FLAC or MP3 file."
            )
        marker_edits.set_sound_file(focus().action, path)


class HearSound(Job):
    bl_idname = "gunfeel.hear_sound"
    bl_label = "Hear"
    bl_description = "Play the selected event's sound now, even while sounds are muted"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return selected_event() is not None or cls.unless("Select an event")

    def run(self, context: Context) -> None:
        event, speaker = selected_event(), audio.speaker
        path = event and sounds.file_in(_scene(), event.type, event.params)
        if not (path and audio.is_readable(path)):
            raise AssetError("This event has no sound file that can be read.")
        (speaker.close if speaker.problem else speaker.stop)()
        speaker.play(path)
        if speaker.problem:
            self.report({"WARNING"}, rpt(speaker.problem))


class MuteSounds(bpy.types.Operator):
    bl_idname = "gunfeel.mute_sounds"
    bl_label = "Mute Sounds"
    bl_description = "Switch the events' sounds off or on, in the timeline and in the preview"

    def execute(self, context: Context | None) -> set[Any]:
        preview_settings().is_muted ^= True
        audio.speaker.stop()
        redraw()
        return {"FINISHED"}


class AddSampleSounds(Job):
    bl_idname = "gunfeel.add_sample_sounds"
    bl_label = "Add Sample Sounds"
    bl_description = "Copy a shot, a magazine, a bolt and a few other free sounds into the sounds folder"
    bl_options = {"REGISTER"}

    def run(self, context: Context) -> str:
        count = sounds.add_samples(_scene())
        return rpt("Copied {count} sounds to {folder}", count=count, folder=sounds.folder_of(_scene()))
