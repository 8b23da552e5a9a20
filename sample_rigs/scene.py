"""Starting a sample's file, and saving it ready to look at."""

import math
from pathlib import Path

import bpy
from mathutils import Euler, Vector

from ..addon.blender.state import refresh_context


def start(fps: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = fps
    scene.render.filepath = "//"
    scene.frame_start = scene.frame_current = 0


def save(path: Path, rig: bpy.types.Object) -> None:
    """Saves with `rig` active, every 3D view framing the meshes and the timeline spanning the clips."""
    context = bpy.context
    context.view_layer.update()
    for other in context.scene.objects:
        other.select_set(other == rig)
    context.view_layer.objects.active = rig
    context.scene.frame_end = max((int(action.frame_range[1]) for action in bpy.data.actions), default=60)
    _frame_meshes()
    refresh_context()
    context.preferences.filepaths.save_version = 0
    context.preferences.filepaths.file_preview_type = "NONE"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, relative_remap=False)


def _frame_meshes() -> None:
    meshes = [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]
    corners = [obj.matrix_world @ Vector(corner) for obj in meshes for corner in obj.bound_box]
    low, high = (Vector([pick(c[axis] for c in corners) for axis in range(3)]) for pick in (min, max))
    upright = (high - low).z > (high - low).y
    for screen in bpy.data.screens:
        for space in (space for area in screen.areas for space in area.spaces):
            if isinstance(space, bpy.types.SpaceView3D):
                space.clip_start = 0.005
                space.shading.show_cavity = True
                view = space.region_3d
                view.view_location = (low + high) / 2
                view.view_distance = (high - low).length * (1.6 if upright else 1.15)
                angles = (78, 0, 25 if upright else 70)
                view.view_rotation = Euler([math.radians(angle) for angle in angles]).to_quaternion()
            elif isinstance(space, bpy.types.SpaceDopeSheetEditor):
                space.show_pose_markers = True
            elif isinstance(space, bpy.types.SpaceFileBrowser) and space.params:
                # It starts in the builder's home folder, whose end a shorter path would leave in the file.
                for directory in (b" " * 1000, b"//"):
                    space.params.directory = directory  # type: ignore[assignment]  # the stubs say text
