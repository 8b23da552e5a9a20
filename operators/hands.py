"""Giving a gun arms, and putting a hand on it."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Event

from ..addon.blender import paths
from ..addon.conform.hands.run import SAMPLE, add_arms, attach_hand
from ..addon.rig.rig import find_rig
from ..addon.ui import results
from ..addon.ui.overview import overview
from ..core.rig.hands.places import CURSOR, FORE_END, GRIP, HERE, SUPPORT
from .base import WeaponJob
from .rig import show_findings


def _left_handed(**options: Any) -> Any:
    description = "Put the left hand on the grip, and support the gun with the right"
    return BoolProperty(name="Left-Handed", description=description, **options)


def _side(**options: Any) -> Any:
    items = [("LEFT", "Left Hand", "Attach the left hand"), ("RIGHT", "Right Hand", "Attach the right hand")]
    return EnumProperty(name="Hand", description="The hand to put on the gun", items=items, **options)


def _place(**options: Any) -> Any:
    items = [
        (GRIP, "On the Grip", "Round the grip, with the index finger at the trigger"),
        (FORE_END, "On the Fore-End", "Under the barrel, or round a foregrip"),
        (SUPPORT, "Round the Other Hand", "Over the hand that is on the grip, as a pistol is held"),
        (CURSOR, "At the 3D Cursor", "With the palm on the gun where the 3D cursor is"),
        (HERE, "Where It Is Now", "Leave the hand where you have put it, and close its fingers there"),
    ]
    items = [(key.upper().replace("-", "_"), name, tip) for key, name, tip in items]
    return EnumProperty(
        name="Place", description="Where the hand goes", items=items, default="FORE_END", **options
    )


class HandsSettings(bpy.types.PropertyGroup):
    left_handed: _left_handed()
    side: _side()
    place: _place()


POINTERS = {(bpy.types.WindowManager, "gunfeel_hands"): HandsSettings}


def _show(lines: list[str]) -> str:
    show_findings([])
    results.last.lines["hands"] = lines
    return lines[0]


class _AddingArms(WeaponJob):
    left_handed: _left_handed(options={"SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        return super().poll(context) and cls.unless("The gun already has arms" * overview().has_arms)


class AddArms(_AddingArms):
    """Add gunfeel's own arms, with their hands closed on the gun, and store that as the base pose"""

    bl_idname = "gunfeel.add_arms"
    bl_label = "Add Arms"

    def run(self, context: Context) -> str:
        return _show(add_arms(find_rig(), SAMPLE, self.left_handed))


class AddArmsFromFile(_AddingArms):
    """Add the arms of a .blend, glTF or FBX file, with their hands closed on the gun"""

    bl_idname = "gunfeel.add_arms_from_file"
    bl_label = "Add Arms from File"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.blend;*.glb;*.gltf;*.fbx", options={"HIDDEN"})

    def invoke(self, context: Context | None, event: Event | None) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> str:
        return _show(add_arms(find_rig(), paths.resolve(self.filepath), self.left_handed))


class AttachHand(WeaponJob):
    """Close a hand on the gun, make it follow the gun in every clip, and store that in the base pose"""

    bl_idname = "gunfeel.attach_hand"
    bl_label = "Attach Hand"

    side: _side()
    place: _place()

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        lack = "" if overview().has_arms else "The gun has no arms yet: press Add Arms"
        return super().poll(context) and cls.unless(lack)

    def run(self, context: Context) -> str:
        return _show(attach_hand(find_rig(), self.side, self.place))
