"""Where a take comes from and goes to: a YAML file, or an action that it was baked to."""

from pathlib import Path

import bpy

from ...core.control.take import Take, read_take
from ...core.data.document import parse_document, read_document
from ...core.data.file_kinds import Kind
from ...core.data.node import Node
from ...core.data.params import params_of
from ...core.data.take_limits import check_take_length
from ...core.errors import InputError, suggest
from ...core.feel import take as feel
from ...core.preview.takes import AnyTake, take_text
from ..bake.joined import joined_under
from ..markup import moveset_of
from ..properties.access import settings_of
from ..rig.rig import Rig
from .shelf import shelf

_TAKE = Kind("a take", keys=(*params_of(Take), *params_of(feel.Take)))


def current_take() -> AnyTake:
    """The take that was last recorded or loaded in the Preview panel."""
    if shelf.take is None:
        raise InputError("There is no take yet. Record one, or load one.")
    return shelf.take


def save_take(take: AnyTake, path: Path | str) -> None:
    """Writes a take as a YAML file."""
    _TAKE.write(path, take_text(take).encode())


def load_take(rig: Rig, path: Path | str) -> AnyTake:
    """Reads a YAML file as a gun's take or a character's, whichever the rig is."""
    return _read(rig, read_document(path, check_take_length))


def baked_takes() -> list[str]:
    return [
        action.name
        for action in bpy.data.actions
        if settings_of(action).take and settings_of(action).made_as == action.name
    ]


def baked_take(rig: Rig, action: str) -> AnyTake:
    """The take that the named action was baked from, reloads included."""
    if action not in baked_takes():
        raise InputError(f"There is no baked take '{action}'. {suggest(action, baked_takes())}")
    lead = bpy.data.actions[action]
    return _read(rig, parse_document(settings_of(joined_under(lead) or lead).take, action))


def _read(rig: Rig, document: Node) -> AnyTake:
    return feel.read_take(document) if rig.is_weapon else read_take(document, moveset_of(rig))
