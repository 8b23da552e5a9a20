"""Everything that enabling the add-on adds to Blender."""

from contextlib import ExitStack

import bpy

from .addon import cache, properties, registry

_undo = ExitStack()


def register() -> None:
    properties.register()
    _undo.callback(properties.unregister)
    cache.register()
    _undo.callback(cache.unregister)
    for package in (f"{__package__}.operators", f"{__package__}.panels"):
        registry.register_package(package)
        _undo.callback(registry.unregister_package, package)
    _undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("gunfeel", _command))


def unregister() -> None:
    _undo.close()


def _command(arguments: list[str]) -> int:
    from .cli.main import main

    return main(arguments, "blender -c gunfeel")
