"""gunfeel: validate gun rigs, bake procedural feel and export engine-ready clips.

This folder is both a Blender extension and a pip package. Importing it imports nothing else, so the
solver in `gunfeel.core` works without Blender.
"""


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
