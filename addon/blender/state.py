"""Changing the mode, the selection and the frame. The context managers put back what they change."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Object, Scene

from . import channels
from .journal import Journal


@contextmanager
def object_mode() -> Iterator[None]:
    """Enters Object Mode, so that edits in progress are in the data. Mode and selection return afterwards."""
    layer = bpy.context.view_layer
    active, selected = layer.objects.active, [obj for obj in layer.objects if obj and obj.select_get()]
    mode = active.mode if active else "OBJECT"
    in_mode = [obj for obj in layer.objects if obj and obj.mode == mode] if mode != "OBJECT" else []
    set_mode("OBJECT")
    try:
        yield
    finally:
        if in_mode:
            select(in_mode, active)
            set_mode(mode)
        select(selected, active)


@contextmanager
def edit_mode(armature: Object) -> Iterator[Any]:
    """Enters Edit Mode and gives the armature's edit bones, even if it is hidden."""
    collection = bpy.context.scene.collection
    with object_mode(), Journal() as journal:
        if armature.name not in collection.objects:
            collection.objects.link(armature)
            journal.callback(collection.objects.unlink, armature)
        journal.set(armature, "hide_viewport", False)
        journal.set(armature.data, "use_mirror_x", False)
        bpy.context.view_layer.update()
        journal.callback(armature.hide_set, armature.hide_get())
        armature.hide_set(False)
        # An armature that is not active can still be in Pose Mode, and would return to it.
        select([armature], armature)
        journal.callback(set_mode, armature.mode)
        set_mode("EDIT")
        yield armature.data.edit_bones


def refresh_context() -> None:
    """Renews Blender's context. Call it after loading a file, and before the glTF importer or exporter.

    In Blender 4.2, reading `context.layer_collection` leaves the scene's address in `bpy.context`. After
    another file is loaded, setting a preference, as the glTF add-on does, writes through that address.
    Reading it again renews it.
    """
    _ = bpy.context.layer_collection


def select(objects: list[Object], active: Object | None) -> None:
    layer = bpy.context.view_layer
    wanted = set(objects)
    for obj in layer.objects:
        if obj and obj.select_get() != (obj in wanted):
            obj.select_set(obj in wanted)
    layer.objects.active = active


def set_mode(mode: Any) -> None:
    active = bpy.context.view_layer.objects.active
    if active and active.mode != mode:
        with Journal() as journal, bpy.context.temp_override(active_object=active, object=active):
            journal.set(active, "hide_viewport", False)
            # Going in or out of Edit Mode plays the action again, over a pose that is not keyed yet.
            for bone in active.pose.bones if active.pose and "EDIT" in (mode, active.mode) else ():
                for name in channels.REST:
                    journal.remember(active, channels.bone_path(bone.name, name))
            bpy.ops.object.mode_set(mode=mode)
            bpy.context.view_layer.update()


def set_frame(scene: Scene, frame: float) -> None:
    """Moves the playhead to a frame, which may lie between two whole ones."""
    scene.frame_set(math.floor(frame), subframe=frame % 1)
