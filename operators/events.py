"""Adding, copying and retiming a clip's events and marks."""

import contextlib
import fnmatch
from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, StringProperty
from bpy.types import Context, Event

from ..addon import markers
from ..addon.blender.relations import is_local
from ..addon.edits import marker_edits
from ..addon.properties.declared import forget_refusals
from ..addon.rig.moveset import stored_moveset
from ..addon.ui.clip_commands import retime_clip
from ..addon.ui.focus import active_clip, active_rig, clip_focus, focus, in_scene
from ..addon.ui.translation import rpt, tip
from ..core.control.event_library import all_event_types, built_in_types
from ..core.control.markers import whole
from ..core.control.timeline import MARK_HELP
from ..core.errors import GunfeelError, InputError, suggest
from .base import DialogJob, Job


class ClipJob(Job):
    """Changes the markers of the clip that the active object plays."""

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        if not (found := clip_focus()):
            return cls.unless("Select an armature that plays an action")
        return is_local(found.action) or cls.unless(
            "The action is linked from another file: mark it there, or make it local"
        )


def _show_pose_markers() -> None:
    """Switches on Show Pose Markers, without which Blender hides an action's markers."""
    for area in bpy.context.screen.areas if bpy.context.screen else ():
        if area.type == "DOPESHEET_EDITOR":
            area.spaces.active.show_markers = area.spaces.active.show_pose_markers = True


class AddMarker(ClipJob):
    bl_idname = "gunfeel.add_marker"
    bl_label = "Add Event or Mark"
    bl_description = "Add an event or a mark to the clip, at the playhead"

    kind: StringProperty(
        name="Kind", description="An event type, or one of the five marks", options={"HIDDEN"}
    )
    adopt: BoolProperty(
        description="Give the data to the selected plain marker, in place of a new one",
        options={"HIDDEN", "SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        with contextlib.suppress(GunfeelError, KeyError):
            found = focus()
            types = all_event_types(stored_moveset(found.armature if found else None))
            text = MARK_HELP.get(properties.kind) or types[properties.kind].help
            return tip(text) if properties.kind in (*MARK_HELP, *built_in_types()) else text
        return ""

    def run(self, context: Context) -> None:
        rig = active_rig()
        clip = active_clip(rig)
        marker = marker_edits.selected_plain(clip.lead) if self.adopt else None
        playhead = whole(in_scene(rig.main, context.scene.frame_current, invert=True))
        frame = playhead if marker is None else clip.lead.pose_markers[marker].frame
        marker_edits.add(rig, clip, self.kind, float(frame), marker)
        forget_refusals()
        _show_pose_markers()


class SelectMarker(Job):
    bl_idname = "gunfeel.select_marker"
    bl_label = "Select Event or Mark"
    bl_description = "Select its markers, and show its form"
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty(description="Its marker's name")

    def run(self, context: Context) -> None:
        if found := clip_focus():
            markers.settle(found.action)
            marker_edits.select(found.action, self.name)
            forget_refusals()


class DeleteMarker(ClipJob):
    bl_idname = "gunfeel.delete_marker"
    bl_label = "Delete Event or Mark"
    bl_description = "Delete it, with its markers"
    bl_options = {"UNDO", "INTERNAL"}

    name: StringProperty(description="Its marker's name")

    def run(self, context: Context) -> None:
        marker_edits.delete(active_clip(active_rig()).lead, self.name)


class StandardTimeline(ClipJob):
    bl_idname = "gunfeel.standard_timeline"
    bl_label = "Add Standard Marks"
    bl_description = (
        "Place the marks around the clip's hitboxes: the moveset's dodges cancel out of the wind-up, combos "
        "chain after the last hit and reset at the end. Marks that name commands stay"
    )

    def run(self, context: Context) -> None:
        rig = active_rig()
        marker_edits.add_standard_timeline(rig, active_clip(rig))
        _show_pose_markers()


def _other_clips(_operator: object, _context: object, _text: str) -> list[str]:
    found = focus()
    return [name for name in found.clips if name != found.clip] if found else []


class CopyMarkers(DialogJob):
    bl_idname = "gunfeel.copy_markers"
    bl_label = "Copy to Other Clips"
    bl_description = "Replace other clips' marks, events or both with this clip's"

    to: StringProperty(
        name="Clips", description="A clip, or several, as in `slash_*, thrust`", search=_other_clips
    )
    marks: BoolProperty(name="Marks", description="Replace their marks", default=True)
    events: BoolProperty(name="Events", description="Replace their events", default=True)
    stretch: BoolProperty(
        name="Fit to Length", description="Fit the times to each clip's length", default=True
    )

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        has_entries = (found := clip_focus()) and markers.entries(found.action)
        return bool(has_entries) or cls.unless("Select an armature whose action has events or marks")

    def run(self, context: Context) -> str:
        rig = active_rig()
        source = active_clip(rig)
        others = {clip.name: clip for clip in rig.clips if clip.lead != source.lead}
        patterns = [pattern.strip().lower() for pattern in self.to.split(",")]
        matches = [n for n in others if any(fnmatch.fnmatchcase(n.lower(), pattern) for pattern in patterns)]
        names = [self.to] if self.to in others else matches
        if not names:
            raise InputError(f"No other clip matches '{self.to}'. {suggest(self.to, others)}")
        marker_edits.copy_markers(source, [others[n] for n in names], self.marks, self.events, self.stretch)
        return rpt("Copied to {names}", names=", ".join(names))


class RetimeClip(ClipJob):
    bl_idname = "gunfeel.retime_clip"
    bl_label = "Retime Clip"
    bl_description = "Scale the clip's keys, events and marks together, about its first frame"

    length: FloatProperty(
        name="Length (frames)",
        description="How many frames the clip is to last",
        min=0.01,
        step=100,
        options={"SKIP_SAVE"},
        default=30,
    )
    whole_frames: BoolProperty(
        name="Keys on Whole Frames",
        description="Move each key and event to the nearest frame. Keys that would meet stay between frames",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        start, end = focus().range
        self.length = end - start
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Context) -> None:
        rig = active_rig()
        if collisions := retime_clip(rig, active_clip(rig), self.length, self.whole_frames):
            places = ", ".join(f"{name} {frame}" for name, frame in collisions[:6])
            text = rpt(
                "Some keys stay between frames, as two would share a frame: {places}",
                places=places + (f" (+{len(collisions) - 6})" if collisions[6:] else ""),
            )
            self.report({"WARNING"}, rpt(text))


class FitMarkers(ClipJob):
    bl_idname = "gunfeel.fit_markers"
    bl_label = "Fit Markers to Keys"
    bl_description = "After the keys were moved or scaled, bring the events and marks along, or leave them"

    stretch: BoolProperty(
        name="Fit to Length",
        description="Off leaves them where they are",
        default=True,
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        marker_edits.fit_markers(active_clip(active_rig()).lead, self.stretch)


class ShowMarkers(bpy.types.Operator):
    bl_idname = "gunfeel.show_markers"
    bl_label = "Show Markers to Drag"
    bl_description = "Switch this editor to the Action Editor with pose markers on, where they can be dragged"

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(context.area and context.area.type == "DOPESHEET_EDITOR")

    def execute(self, context: Context | None) -> set[Any]:
        context.area.ui_type = "DOPESHEET"
        context.space_data.ui_mode = "ACTION"
        _show_pose_markers()
        return {"FINISHED"}
