"""Handing a magazine or another part to a hand and back, and making a part movable."""

from typing import Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event

from ..addon.blender.selection import reveal
from ..addon.conform.hand_over import hand_over, mend_jumps
from ..addon.conform.movable import make_movable
from ..addon.rig.rig import find_rig
from ..addon.ui.clip_list import can_key
from ..addon.ui.translation import tip
from .base import WeaponJob
from .pose import AsksAboutPose

_HOLDERS = (
    ("left", "Left Hand", "From the playhead on, the left hand carries the part, in this clip only"),
    ("right", "Right Hand", "From the playhead on, the right hand carries the part, in this clip only"),
    ("gun", "Gun", "The hand lets go at the playhead, and the part follows the gun and its own keys again"),
)


class _InClip(AsksAboutPose, WeaponJob):
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return super().poll(context) and (can_key() or cls.unless("Click one of your clips, or press New"))


class HandOver(_InClip):
    bl_idname = "gunfeel.hand_over"
    bl_label = "Hand Over"
    bl_description = "Hand a part to a hand, or back to the gun, at the playhead"

    to: EnumProperty(name="To", description="What carries the part from now on", items=_HOLDERS)
    part: StringProperty(
        name="Part",
        description="A bone's or an object's name. Empty takes the selected one, or else the magazine",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: Context | None, properties: Any) -> str:
        return tip(next(text for to, _, text in _HOLDERS if to == properties.to))

    def run(self, context: Context) -> str:
        done, *notes = hand_over(find_rig(), self.to, self.part)
        self.warning = " ".join(notes)
        return done


class MendJumps(_InClip):
    """After changing a hand's keys, fit the clip's hand-overs again so that no part jumps"""

    bl_idname = "gunfeel.mend_jumps"
    bl_label = "Fix Pops"

    def run(self, context: Context) -> str:
        self.warning = " ".join(mend_jumps(find_rig()))
        return "Fitted the hand-overs again"


class MakeMovable(WeaponJob):
    """Give the selected objects, or in Edit Mode the selected pieces of a mesh, a bone of their own"""

    bl_idname = "gunfeel.make_movable"
    bl_label = "Make Part Movable"
    bl_options = {"UNDO"}
    bl_property = "name"

    name: StringProperty(name="Name", description="The new bone's name", default="Magazine")

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Context) -> str:
        rig = find_rig()
        done = make_movable(rig, self.name)
        if self.name.strip() in rig.main.data.bones:
            reveal(rig.main.name, self.name.strip())
        return " ".join(done)
