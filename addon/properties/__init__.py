"""What gunfeel stores in a .blend. Renaming or removing a property in this package breaks users' files."""

import atexit

import bpy
from bpy.types import Action, Object, Scene

from ...core.errors import InputError
from ..blender import registry
from .access import settings_of

FORMAT = 1


def register() -> None:
    """Adds the properties to Blender unless they are there, so that scripts need not care who came first."""
    if not hasattr(bpy.types.Object, "gunfeel"):
        registry.register_package(__name__)
        if not bpy.app.binary_path:  # bpy 4.5 hangs as Python exits, if classes are still registered
            atexit.register(unregister)


def unregister() -> None:
    registry.unregister_package(__name__)


def check_format(data: Object | Action | Scene) -> None:
    """Refuses data that a later release stored in a newer format. Data without a number is format 1."""
    if (stored := settings_of(data).format) > FORMAT:
        raise InputError(
            f"'{data.name}' holds gunfeel data of format {stored}, and this version reads "
            f"up to {FORMAT}. Update gunfeel."
        )
