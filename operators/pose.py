"""An unkeyed pose: its buttons, and the question that comes before anything would replace it."""

from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, Event, UILayout

from ..addon.edits import pose_edits
from ..addon.rig.rig import find_rig
from ..addon.ui import clip_list
from ..addon.ui.pose_notice import all_unkeyed_names
from ..addon.ui.translation import iface, rpt, tip
from .base import Job, RigJob

_CHOICES = (
    ("KEY", "Key It", "Key the pose at the playhead, in the clip that is playing"),
    ("BASE", "Keep as Base Pose", "Make the pose part of the base pose, which holds where a clip has no key"),
    ("DISCARD", "Discard", "Go back to the keys and the base pose"),
)
_SETTLE = {"KEY": pose_edits.key_pose, "BASE": pose_edits.keep_as_base, "DISCARD": pose_edits.discard_pose}


class AsksAboutPose(Job):
    """Replaces the pose on screen, so a click first asks what is to become of an unkeyed one.

    A script's call asks nothing. With `has_dialog`, the operator's own fields stand above the question.
    """

    has_dialog = False
    offers_key = True
    keeps_pose = False

    pose: EnumProperty(
        name="Unkeyed Pose",
        description="What becomes of a pose that is not keyed",
        items=(("NONE", "None", "Do nothing about it first"), *_CHOICES),
        options={"HIDDEN", "SKIP_SAVE"},
    )

    def replaces_pose(self) -> bool:
        """Whether this call does. An operator that only sometimes replaces the pose says when."""
        return True

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        asks = self.pose == "NONE" and not bpy.app.background and self.replaces_pose()
        self.posed = all_unkeyed_names() if asks else ""
        if self.posed:
            self.pose = "KEY" if self.offers_key and clip_list.can_key() else "BASE"
        if self.posed or self.has_dialog:
            return context.window_manager.invoke_props_dialog(self, width=320)
        return self.execute(context)

    def draw(self, context: Context | None) -> None:
        layout, posed = self.layout, getattr(self, "posed", "")
        if self.has_dialog or not posed:
            self.draw_fields(layout.column())
        if posed:
            box = layout.box()
            box.label(text=iface("This pose is not keyed:"), icon="ERROR", translate=False)
            box.label(text=posed, icon="BLANK1", translate=False)
            column = box.column(align=True)
            for choice, *_ in _CHOICES:
                if choice != "KEY" or (self.offers_key and clip_list.can_key()):
                    column.prop_enum(self, "pose", choice)

    def draw_fields(self, layout: UILayout) -> None:
        layout.use_property_split = True
        for field in self.properties.bl_rna.properties:
            if field.is_runtime and not field.is_hidden:
                layout.prop(self, field.identifier)

    def execute(self, context: Context | None) -> set[Any]:
        outcome = super().execute(context)
        if "CANCELLED" in outcome and hasattr(self, "posed") and self.posed:
            # The answer stands although the job failed, and Blender makes no step for a cancelled one.
            bpy.ops.ed.undo_push(message="Unkeyed Pose")
        return outcome

    def prepare(self) -> None:
        if self.pose != "NONE":
            _SETTLE[self.pose](find_rig())


def warn_of_pose(operator: Job) -> None:
    """Has the operator end with a warning, if what it makes leaves out an unkeyed pose."""
    if names := all_unkeyed_names():
        operator.warning = rpt("The pose of {names} is not keyed, so it is left out.", names=names)


class SettlePose(RigJob):
    bl_idname = "gunfeel.settle_pose"
    bl_label = "Unkeyed Pose"
    bl_description = "What becomes of a pose that is not keyed"
    bl_options = {"UNDO"}
    keeps_pose = False

    pose: EnumProperty(name="Unkeyed Pose", description=bl_description, items=_CHOICES)

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(next(text for choice, _, text in _CHOICES if choice == properties.pose))

    def run(self, context: Context) -> None:
        _SETTLE[self.pose](find_rig())
