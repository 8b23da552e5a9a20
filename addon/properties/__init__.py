"""What gunfeel stores in a .blend. Renaming or removing a property in this package breaks users' files."""

import atexit

import bpy

from ...core.errors import InputError
from ..blender import registry

FORMAT = 1


def register() -> None:
    """Does nothing if the properties are there, so that scripts need not care who came first."""
    if not hasattr(bpy.types.Object, "gunfeel"):
        registry.register_package(__name__)
        if not bpy.app.binary_path:  # bpy 4.5 hangs as Python exits, if classes are still registered
            atexit.register(unregister)


def unregister() -> None:
    registry.unregister_package(__name__)


def check_format(data: bpy.types.ID) -> None:
    """A release that changes the format stores its number. Data without one is format 1."""
    if data.gunfeel.format > FORMAT:
        raise InputError(
            f"'{data.name}' holds gunfeel data of format {data.gunfeel.format}, and this version reads "
            f"up to {FORMAT}. Update gunfeel."
        )
