"""Pointing a 3D viewport at the gun, looking through its sights, and finding what is clicked."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Context
from bpy_extras import view3d_utils
from mathutils import Matrix

from ...core.maths.transforms import Array, rigid, transform_points
from ...core.rig import names
from ..blender.relations import array
from ..rig.members import is_default_cube
from ..rig.rig import Rig
from ..rig.stage import staged

_LOOK_AGAIN = 0.25  # seconds
_SNAP = 0.012  # metres beside a sight's line from which a click is taken to be on it

_without_bones: set[int] = set()  # the viewports whose bones are hidden for now, by address


def frame_gun(rig: Rig, context: Context) -> None:
    """Shows the gun from its right, with its eye, muzzle and grip in view."""
    bones = [
        bone for bone in rig.main.pose.bones if names.is_spec_bone(bone.name) and bone.name != names.ROOT
    ]
    axes = _world(rig, names.CAMERA_IRON)[:3, :3]
    points = np.array([_world(rig, bone.name)[:3, 3] for bone in bones]) @ axes
    low, high = points.min(axis=0), points.max(axis=0)
    areas = context.screen.areas if context.screen else ()
    views = sorted((area for area in areas if area.type == "VIEW_3D"), key=lambda area: area != context.area)
    for area in views[:1]:
        # The start-up file's cube would swallow the gun.
        for cube in filter(is_default_cube, context.visible_objects or ()):
            cube.hide_set(True)
        space: Any = area.spaces.active
        view, hidden = space.region_3d, next(region.width for region in area.regions if region.type == "UI")
        if view.view_perspective == "CAMERA":
            view.view_perspective = "PERSP"
        # A stock reaches behind the eye, and the sidebar covers a part of the view.
        width = 1.7 * (high - low)[1] * area.width / max(area.width - hidden, 1)
        aside = (0, width * hidden / area.width / 2 - 0.05 * (high - low)[1], 0)
        view.view_rotation = Matrix(axes[:, [1, 2, 0]].tolist()).to_quaternion()
        view.view_location, view.view_distance = axes @ ((low + high) / 2 + aside), width * space.lens / 72


def show_camera(space: Any) -> None:
    """Switches a 3D viewport, if that is what `space` is, to the scene's camera.

    Bones would cover the front post, so they are hidden until the viewport leaves the camera.
    """
    if not (space and space.type == "VIEW_3D"):
        return
    space.region_3d.view_perspective = "CAMERA"
    if space.overlay.show_bones:
        space.overlay.show_bones = False
        _without_bones.add(space.as_pointer())
    if not bpy.app.timers.is_registered(tick):
        bpy.app.timers.register(tick)


def tick() -> float | None:
    _show_bones([space for space in _spaces_without_bones() if space.region_3d.view_perspective != "CAMERA"])
    return _LOOK_AGAIN if _spaces_without_bones() else None


def show_bones_again(*_: object) -> None:
    """Ends the hiding of bones, which must not be saved with a file or outlast the add-on."""
    _show_bones(_spaces_without_bones())
    _without_bones.clear()


def clicked_point(rig: Rig, context: Any, region: Any, mouse: tuple[int, int], aim: str) -> Array | None:
    """The point of the gun under the mouse, in metres, where it is in the base pose.

    A post is thin and a notch is empty, so a click beside either lands in the plane of the aim point.
    """
    start = view3d_utils.region_2d_to_origin_3d(region, region.data, mouse, clamp=1000)
    way = view3d_utils.region_2d_to_vector_3d(region, region.data, mouse)
    with staged(rig, geometry=False) as stage:
        base, view = (rigid(stage.bone(rig.main, bone)) for bone in (aim, names.CAMERA_IRON))
    view[:3, 3] = base[:3, 3]
    # From the gun as it is posed now to the aim point, with the camera's axes.
    into = np.linalg.inv(view) @ base @ np.linalg.inv(_world(rig, aim))
    is_hit, hit, _, _, obj, _ = context.scene.ray_cast(context.evaluated_depsgraph_get(), start, way)
    if is_hit and obj.original in rig.parts:
        local = transform_points(into, hit) * rig.metres
    else:
        origin, direction = transform_points(into, start[:]), into[:3, :3] @ np.array(way)
        if abs(direction[0]) < 0.3:
            return None
        local = (origin - direction * origin[0] / direction[0]) * rig.metres
    local[0] *= abs(local[0]) > _SNAP
    return transform_points(view, local)


def _world(rig: Rig, bone: str) -> Array:
    """A bone's matrix as it is posed now, without scale, in Blender's units."""
    return rigid(array(rig.main.matrix_world @ rig.main.pose.bones[bone].matrix))


def _spaces_without_bones() -> list[Any]:
    spaces = (space for screen in bpy.data.screens for area in screen.areas for space in area.spaces)
    return [space for space in spaces if space.type == "VIEW_3D" and space.as_pointer() in _without_bones]


def _show_bones(spaces: list[Any]) -> None:
    for space in spaces:
        space.overlay.show_bones = True
        _without_bones.discard(space.as_pointer())
