"""Review Video's settings. They belong to the user, so that changing one never changes a file.

Modules are registered in the order of their names, and this one must come before `preview`, which holds it.
"""

import bpy
from bpy.props import EnumProperty

from ...core.data.params import params_of
from ...core.preview.video_options import VideoOptions
from .declared import preference_changed, stored_property

_DECLARED = params_of(VideoOptions)


class GunfeelVideo(bpy.types.PropertyGroup):
    height: EnumProperty(
        name="Height",
        description="The picture's height in pixels. Its width follows from the screen's shape",
        items=[(height, height, "") for height in ("480", "720", "1080")],
        default="720",
        update=preference_changed,
    )
    rate: EnumProperty(
        name="Frame Rate",
        description="The video's frames a second. The clip keeps its speed at any of them",
        items=[
            ("scene", "As the Scene", "One frame of video for each frame of the timeline"),
            *((rate, rate, "") for rate in ("23.976", "24", "25", "29.97", "30", "50", "59.94", "60")),
        ],
        update=preference_changed,
    )
    speed: stored_property(_DECLARED["speed"], step=5, update=preference_changed)
    orbit: stored_property(_DECLARED["orbit"], step=500, precision=0, update=preference_changed)
    events: stored_property(_DECLARED["events"], update=preference_changed)
    frame_numbers: stored_property(_DECLARED["frame_numbers"], update=preference_changed)
    readouts: stored_property(_DECLARED["readouts"], update=preference_changed)

    def as_options(self, aspect: float, sight: str) -> VideoOptions:
        height, fps = int(self.height), None if self.rate == "scene" else float(self.rate)
        speed = round(self.speed, 4)  # Blender keeps single precision
        shown = self.events, self.frame_numbers, self.readouts
        return VideoOptions(sight, round(height * aspect), height, fps, speed, *shown, self.orbit)


POINTERS = {(bpy.types.WindowManager, "gunfeel_video"): GunfeelVideo}
