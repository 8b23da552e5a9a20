"""Everything that enabling the add-on adds to Blender."""

from contextlib import ExitStack

import bpy

from .addon import properties
from .addon.blender import cache, registry
from .addon.ui import live_forms, translation

_PACKAGES = (f"{__package__}.operators", f"{__package__}.panels")

_undo = ExitStack()


def interface_classes() -> list[type]:
    """The forms are among them once the operators have registered those."""
    listed = (cls for package in (properties.__name__, *_PACKAGES) for cls in registry.classes_in(package))
    return [*listed, *live_forms.classes()]


def register() -> None:
    translation.give_context(interface_classes())
    properties.register()
    _undo.callback(properties.unregister)
    cache.register()
    _undo.callback(cache.unregister)
    for package in _PACKAGES:
        registry.register_package(package)
        _undo.callback(registry.unregister_package, package)
    translation.register(interface_classes())
    _undo.callback(translation.unregister)
    _undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("gunfeel", _command))


def unregister() -> None:
    _undo.close()


def _command(arguments: list[str]) -> int:
    from .cli.main import main

    return main(arguments, "blender -c gunfeel")
