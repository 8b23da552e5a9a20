"""An edit that is kept only if it leaves every clip as it was."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...core.errors import AssetError
from ..blender.journal import Journal
from ..blender.state import object_mode
from ..rig import base_pose
from ..rig.clips import remember_owners
from ..rig.rig import Rig
from .edit import Edit
from .measure import Baseline


@contextmanager
def guarded(rig: Rig, is_measured: bool = True) -> Iterator[Edit]:
    with object_mode(), Journal() as journal:
        baseline = Baseline.of(rig) if is_measured else None
        edit = Edit(rig, journal)
        try:
            yield edit
            if baseline and edit.done:
                baseline.check(rig)
        except AssetError as error:
            raise AssetError(f"Nothing was changed. {error}") from error
        journal.keep()
    if edit.done and base_pose.is_stored(rig.main):
        remember_owners(rig.clips, rig.objects)
        rig.store_base()
