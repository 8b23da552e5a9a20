"""The clip list's buttons."""

from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Event, UILayout

from ..addon.bake import playback
from ..addon.blender.owners import owner_at
from ..addon.edits.clip_edits import free_name
from ..addon.rig.clips import MAX_FRAMES
from ..addon.rig.rig import find_rig
from ..addon.rig.roles import set_clip_role
from ..addon.ui import clip_commands, clip_list
from ..addon.ui.translation import iface, rpt, tip
from ..core.errors import InputError, suggest
from ..core.weapon.roles import ROLE_HELP
from .base import RigJob
from .pose import AsksAboutPose


def _clip() -> Any:
    return StringProperty(name="Clip", description="The clip's name", options={"SKIP_SAVE"})


class PlayClip(AsksAboutPose, RigJob):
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


def _name() -> Any:
    return StringProperty(
        name="Name",
        description="The clip's name in the game. One such as reload or idle also gives it that role",
        options={"SKIP_SAVE"},
    )


def _free(name: str) -> str:
    return free_name([row.name for row in clip_list.rows()], name)


class NewClip(AsksAboutPose, RigJob):
    """Start a clip from the base pose. The keys that you then set on the gun or the arms go into it"""

    bl_idname = "gunfeel.new_clip"
    bl_label = "New Clip"
    bl_options = {"UNDO"}
    bl_property = "name"
    has_dialog = True

    name: _name()
    length: IntProperty(
        name="Length (frames)",
        description="How many frames the clip is to last",
        default=60,
        min=1,
        max=MAX_FRAMES,
        soft_max=600,
    )
    loop: BoolProperty(name="Loop", description="The clip repeats, as an idle does", options={"SKIP_SAVE"})

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        self.name = self.name or _free("clip")
        return super().invoke(context, event)

    def run(self, context: Context) -> str:
        clip = clip_commands.new_clip(find_rig(), self.name or _free("clip"), self.length, self.loop)
        return rpt("Added the clip '{name}'", name=clip.name)


class _OnClip(RigJob):
    """Works on the clip that it names, or else on the one that is playing."""

    bl_options = {"UNDO"}

    clip: StringProperty(name="Clip", description="The clip's name", options={"SKIP_SAVE", "HIDDEN"})

    def chosen(self) -> str:
        row = clip_list.playing_row()
        return self.clip or (row.name if row else "")

    def required(self) -> str:
        if not (name := self.chosen()):
            raise InputError("Click a clip in the list first.")
        return name


class DuplicateClip(AsksAboutPose, _OnClip):
    """Copy the clip with its keys, events and marks. Changing the copy leaves the original as it is"""

    bl_idname = "gunfeel.duplicate_clip"
    bl_label = "Duplicate Clip"
    bl_property = "name"
    has_dialog = True

    name: _name()

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        self.name = self.name or _free(self.chosen())
        return super().invoke(context, event)

    def run(self, context: Context) -> str:
        clip = clip_commands.duplicate_clip(find_rig(), self.required(), self.name or _free(self.required()))
        return rpt("Added the clip '{name}'", name=clip.name)


class RenameClip(_OnClip):
    """Rename the clip and its actions"""

    bl_idname = "gunfeel.rename_clip"
    bl_label = "Rename Clip"
    bl_property = "name"

    name: _name()

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        self.name = self.name or self.chosen()
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Context) -> None:
        clip_commands.rename_clip(find_rig(), self.required(), self.name)


class DeleteClip(AsksAboutPose, _OnClip):
    """Delete the clip with its keys, events and marks"""

    bl_idname = "gunfeel.delete_clip"
    bl_label = "Delete Clip"
    has_dialog = True
    offers_key = False

    def draw_fields(self, layout: UILayout) -> None:
        layout.label(
            text=iface("Delete '{name}' with its keys and events?", name=self.chosen()), translate=False
        )

    def run(self, context: Context) -> str:
        name = self.required()
        clip_commands.delete_clip(find_rig(), name)
        return rpt("Deleted the clip '{name}'", name=name)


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


class PairClip(AsksAboutPose, RigJob):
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
