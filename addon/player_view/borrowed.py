"""The settings of a viewport that Player View takes over, and gives back as they were."""

from operator import attrgetter
from typing import Any

import bpy

Settings = dict[str, Any]  # by their path from the viewport

# The floor would swing, since it is the eye that moves and not the gun.
_WHILE_ON: Settings = {
    "region_3d.view_perspective": "PERSP",
    "lock_object": None,
    "lock_cursor": False,
    "show_gizmo_navigate": False,
    "overlay.show_floor": False,
    "overlay.show_axis_x": False,
    "overlay.show_axis_y": False,
    "overlay.show_axis_z": False,
    "overlay.show_cursor": False,
}
_VIEW = ("region_3d.view_location", "region_3d.view_rotation", "region_3d.view_distance")
_PATHS = (*_WHILE_ON, *_VIEW, "lens", "clip_start", "clip_end")


def read(space: Any) -> Settings:
    values = {path: attrgetter(path)(space) for path in _PATHS}
    copies = {path: values[path].copy() for path in _VIEW[:2]}
    return values | copies | {"lock_object": space.lock_object and space.lock_object.name}


def write(space: Any, settings: Settings) -> None:
    for path, value in settings.items():
        owner, _, name = path.rpartition(".")
        value = bpy.data.objects.get(value) if path == "lock_object" and value else value
        setattr(attrgetter(owner)(space) if owner else space, name, value)


def take_over(space: Any) -> None:
    write(space, _WHILE_ON)
