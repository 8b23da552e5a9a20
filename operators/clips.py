"""The clip list's buttons."""

from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context

from ..addon.bake import playback
from ..addon.blender.owners import owner_at
from ..addon.rig.rig import find_rig
from ..addon.rig.roles import set_clip_role
from ..addon.ui import clip_list
from ..addon.ui.translation import tip
from ..core.errors import InputError, suggest
from ..core.weapon.roles import ROLE_HELP
from .base import RigJob


def _clip() -> Any:
    return StringProperty(name="Clip", description="The clip's name", options={"SKIP_SAVE"})


class PlayClip(RigJob):
    bl_idname = "gunfeel.play_clip"
    bl_label = "Show Clip"
    bl_description = "Put a clip on all its objects, from the base pose"
    bl_options = {"UNDO"}

    clip: _clip()

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(cls.bl_description if properties.clip else "Take every clip off and show the base pose")

    def run(self, context: Context) -> None:
        rig = find_rig()
        playback.play_clip(rig, rig.clip(self.clip) if self.clip else None)


class TickClip(RigJob):
    """Whether this clip is exported"""

    bl_idname = "gunfeel.tick_clip"
    bl_label = "Export Clip"
    bl_options = {"UNDO"}

    clip: _clip()
    ticked: BoolProperty(name="Ticked", description="Export the clip", default=True)

    def run(self, context: Context) -> None:
        clip_list.set_tick(find_rig().clip(self.clip), self.ticked)


class SetClipRole(RigJob):
    bl_idname = "gunfeel.set_clip_role"
    bl_label = "Set Role"
    bl_description = "Choose when the gun plays this clip"
    bl_options = {"UNDO"}

    clip: _clip()
    role: StringProperty(
        name="Role", description="A role, none, or auto to guess it from the name", default="auto"
    )

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(ROLE_HELP.get(properties.role, cls.bl_description))

    def run(self, context: Context) -> None:
        set_clip_role(find_rig(), self.clip, self.role)


class PairClip(RigJob):
    """Choose what this object plays in the clip"""

    bl_idname = "gunfeel.pair_clip"
    bl_label = "Pair Action"
    bl_options = {"UNDO"}

    clip: _clip()
    object: StringProperty(name="Object", description="The object's name")
    shape_keys: BoolProperty(
        name="Shape Keys", description="Its shape keys, not itself", options={"SKIP_SAVE"}
    )
    action: StringProperty(name="Action", description="Empty leaves the object still", options={"SKIP_SAVE"})
    slot: StringProperty(name="Slot", description="Empty takes the first", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        rig, known = find_rig(), {action.name_full: action for action in bpy.data.actions}
        owner = owner_at((self.object, self.shape_keys))
        if owner is None:
            nearest = suggest(self.object, context.scene.objects.keys())
            raise InputError(f"There is no '{self.object}'{' with shape keys' * self.shape_keys}. {nearest}")
        if self.action and self.action not in known:
            raise InputError(f"There is no '{self.action}'. {suggest(self.action, known)}")
        clip = rig.clip(self.clip)
        clip_list.set_part(rig, clip, owner, known.get(self.action), self.slot)
        playback.play_clip(rig, next((found for found in rig.clips if found.lead == clip.lead), None))


class SetBasePose(RigJob):
    """Make the pose on screen what every bone and shape key holds when a clip does not key it"""

    bl_idname = "gunfeel.set_base_pose"
    bl_label = "Set Base Pose"

    def run(self, context: Context) -> str:
        playback.set_base_pose(find_rig())
        return "Stored the base pose"
