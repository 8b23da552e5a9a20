"""Telling what an import or a link has brought into the open file."""

from collections.abc import Collection

import bpy
from bpy.types import ID, Object


class Arrivals:
    """The data blocks that have come since this was made."""

    def __init__(self) -> None:
        self._before = {block.session_uid for block in _users()}

    @property
    def blocks(self) -> list[ID]:
        return [block for block in _users() if block.session_uid not in self._before]

    @property
    def objects(self) -> list[Object]:
        return [obj for obj in bpy.data.objects if obj.session_uid not in self._before]

    def remove(self, but: Collection[ID] = ()) -> None:
        """Deletes them, but for those given and whatever those use."""
        users, kept = _users(), set(but)
        while more := {block for block, by in users.items() if block not in kept and by & kept}:
            kept |= more
        kept |= {block.library for block in kept if block.library}
        gone = [block for block in self.blocks if block not in kept]
        # A library takes its blocks with it, and shape keys go with their mesh.
        libraries = [block for block in gone if block.id_type == "LIBRARY"]
        bpy.data.batch_remove([block for block in gone if block.id_type not in ("LIBRARY", "KEY")])
        bpy.data.batch_remove(libraries)


def _users() -> dict[ID, set[ID]]:
    return bpy.data.user_map()  # type: ignore[call-arg]
