"""Making a review video, and opening it."""

import time
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ..addon.blender import paths, progress
from ..addon.blender.editors import redraw
from ..addon.player_view.views import aspect
from ..addon.preview.shelf import shelf
from ..addon.preview.takes import current_take
from ..addon.preview.video.run import Video
from ..addon.preview.video.status import status
from ..addon.properties.access import settings_of
from ..addon.properties.preview import chosen, video_settings
from ..addon.rig.rig import find_rig
from ..addon.ui import focus, results
from ..addon.ui.translation import iface, rpt, tip
from ..core.errors import GunfeelError
from ..core.files import safe_file_name
from ..core.preview.settings import Options
from .base import Job, RigJob
from .pose import warn_of_pose

_HIDDEN = {"HIDDEN", "SKIP_SAVE"}
_SPELL = 0.25  # seconds of drawing between two looks at the keyboard
_TIPS = (
    "Write the clip that is on the timeline as an .mp4 with sound, as the preview shows it",
    "Write the recorded or loaded take as an .mp4 with sound, as the preview shows it",
)


class GUNFEEL_OT_make_video(RigJob):
    bl_idname = "gunfeel.make_video"
    bl_label = "Make Video"
    bl_description = _TIPS[0]
    bl_options = set()  # it changes nothing, so there is nothing to undo

    clip: StringProperty(description="The clip to show. Empty is the one on the timeline", options=_HIDDEN)
    take: BoolProperty(description="Show the take, in place of a clip", options=_HIDDEN)
    sight: StringProperty(description="The sight to look through. Empty is the hip", options=_HIDDEN)

    _is_modal = False

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(_TIPS[properties.take])

    def run(self, context: Context) -> str | None:
        """Sets the video up. Unless a button started it, it also makes it at once."""
        rig, sight = find_rig(), "" if self.take else self.sight
        name = shelf.name if self.take else self.clip or focus.active_clip(rig).name
        options = video_settings().as_options(aspect(), sight)
        subject = current_take() if self.take else name
        results.last.lines.pop("video", None)
        self._video = Video(rig, subject, _path(context, name, sight), options, chosen(Options))
        warn_of_pose(self)
        self._steps = self._video.steps()
        if self._is_modal:
            return None
        for share in self._steps:
            progress.tell(share)
        return self._done()

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        assert context is not None
        self._is_modal = True
        if "CANCELLED" in self.execute(context):
            return {"CANCELLED"}
        status.share = 0.0
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context | None, event: Event | None) -> set[Any]:
        """Draws some frames. It keeps all other input, so that the file cannot change meanwhile."""
        assert context is not None and event is not None
        if event.type == "ESC":
            self.cancel(context)
            self.report({"INFO"}, rpt("Cancelled. No video was written."))
            return {"CANCELLED"}
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        try:
            is_done = self._work()
        except Exception as error:
            self.cancel(context)
            if not isinstance(error, GunfeelError):
                raise
            self.report({"ERROR"}, rpt(str(error)))
            return {"CANCELLED"}
        if is_done:
            self.cancel(context)
            self.report({"INFO"}, rpt(self._done()))
            return {"FINISHED"}
        context.workspace.status_text_set(
            iface("Making the video: {share:.0%}. Esc cancels.", share=status.share)
        )
        for region in (region for area in context.screen.areas for region in area.regions):
            if region.type == "UI":  # the viewports would take as long as the video's own frames
                region.tag_redraw()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context | None) -> None:
        """Clears up. Blender calls it too, when it closes the window or the file."""
        assert context is not None
        self._steps.close()
        status.share = None
        context.window_manager.event_timer_remove(self._timer)
        if context.workspace:
            context.workspace.status_text_set(None)
        redraw()

    def _work(self) -> bool:
        """Works for a spell, and says whether the video is done."""
        until = time.monotonic() + _SPELL
        for share in self._steps:
            status.share = share
            if time.monotonic() > until or share == 1:  # the last step is long, so show that it has come
                return False
        return True

    def _done(self) -> str:
        report = self._video.report
        lines = [*filter(None, [self.warning]), *report.notes, report.facts]
        status.path, results.last.lines["video"] = report.path, lines
        return rpt("Wrote {path}", path=report.path)


class GUNFEEL_OT_open_video(Job):
    bl_idname = "gunfeel.open_video"
    bl_label = "Open Video"
    bl_description = "Play the last video in this computer's player"
    bl_options = {"INTERNAL"}

    folder: BoolProperty(description="Show the folder that holds the last video", options=_HIDDEN)

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return bool(status.path and status.path.is_file()) or cls.unless("Make a video first")

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip("Show the folder that holds the last video" if properties.folder else cls.bl_description)

    def run(self, context: Context) -> None:
        assert status.path
        bpy.ops.wm.path_open(filepath=str(status.path.parent if self.folder else status.path))


def _path(context: Context, name: str, sight: str) -> Path:
    """Such as videos/rifle_reload_iron.mp4, beside rifle.blend."""
    folder = paths.resolve(settings_of(context.scene).video_folder.strip() or "//videos")
    words = (Path(bpy.data.filepath).stem, name, sight)
    return folder / f"{safe_file_name('_'.join(filter(None, words)))}.mp4"
