"""The part of a moveset that an armature holds: all but the clips, whose markers are on their actions."""

import functools
import json
from dataclasses import replace

from bpy.types import Library, Object

from ...core.control.moveset import Moveset
from ...core.control.moveset_yaml import moveset_data, read_moveset
from ...core.data.node import from_data
from ...core.errors import AssetError
from ..blender.relations import check_editable, original_of
from ..properties.access import moveset_record_of


def stored_moveset(armature: Object | None) -> Moveset:
    """The moveset that the armature holds, or an empty one."""
    return _parsed(moveset_record_of(armature).data, armature.name) if armature else Moveset()


def store_moveset(armature: Object, moveset: Moveset) -> None:
    check_editable(armature)
    moveset_record_of(armature).data = json.dumps(moveset_data(replace(moveset, clips={})))


def home_of_source(armature: Object) -> Library | None:
    """The file that the path of the moveset's YAML starts from. An override may have inherited its path."""
    original = original_of(armature)
    if original and moveset_record_of(original).source == moveset_record_of(armature).source:
        return home_of_source(original)
    return armature.library


@functools.lru_cache(maxsize=8)
def _parsed(text: str, owner: str) -> Moveset:
    source = f"The moveset of '{owner}'"
    try:
        return read_moveset(from_data(json.loads(text or "{}"), source))
    except (ValueError, RecursionError) as error:
        raise AssetError(f"{source} is damaged ({error}). Load it from YAML again.") from error
