"""Telling a bake's markers from the animator's, on an action that holds no record of them.

Entries keep the order in which they were added, so the bake's come first.
"""

import itertools

import bpy
import numpy as np
from bpy.types import Action

from ...core.control.event_library import built_in_types
from ...core.control.markers import Entry, kind_of
from ...core.control.timeline import Event
from ...core.errors import InputError
from ...core.feel.take import parse_take
from ...core.rig.names import HP_ROOT
from .. import markers
from ..blender import actions, channels
from ..markers import Markers
from ..properties.access import settings_of
from . import owned

_NEAR = 1e-3  # frames


def guess_baked(action: Action) -> Markers:
    settings, present = settings_of(action), markers.everything(action)
    if not (settings.take and present):
        return Markers()
    if not settings.inputs:
        return Markers(_played(action, present.entries))
    # A gun's take has the markers of the clip under it, and then its shots.
    first = next((index for index, entry in enumerate(present.entries) if kind_of(entry.item) == "fire"), 0)
    shots = _shots(action, present.entries[first:])
    return Markers((*present.entries[: first if shots and settings.over else 0], *shots))


def _shots(action: Action, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The first run of `fire` events, less those at its end that the take cannot have fired."""
    run = list(itertools.takewhile(lambda entry: kind_of(entry.item) == "fire", _in_order(entries)))
    while run and not _ends_on_a_shot(action, [entry.item.frame for entry in run]):
        run.pop()
    plain = built_in_types()["fire"].defaults()
    return tuple(entry for entry in run if entry.item == Event("fire", entry.item.frame, None, plain))


def _ends_on_a_shot(action: Action, frames: list[float]) -> bool:
    last, path = frames[-1], channels.bone_path(HP_ROOT, "location")
    keys = [actions.keys(curve)[:, 0] for curve in actions.curves(action) if curve.data_path == path]
    has_key = bool(keys) and np.abs(keys[0] - last).min(initial=1) < _NEAR
    if not has_key and not owned.is_edited(action):
        return False
    # Markers are placed by hand on whole frames. A burst goes on, evenly, after the trigger is let go.
    is_even = len(frames) > 2 and abs(last - 2 * frames[-2] + frames[-3]) < _NEAR
    return abs(last - round(last)) > _NEAR or is_even or _is_trigger_held(action, last)


def _is_trigger_held(action: Action, frame: float) -> bool:
    try:
        take = parse_take(settings_of(action).take, action.name)
    except InputError:
        return False
    render = bpy.context.scene.render
    time = (frame - action.frame_range[0]) * render.fps_base / render.fps
    lines = [line for line in take.input if line.fire is not None and line.at < time + 1e-4]
    is_tapped = any(line.fire and line.at > time - 1e-4 for line in lines)
    return is_tapped or bool(lines and lines[-1].fire)


def _played(action: Action, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The events of a combo or of a take's reloads, which are all copies of some hand-keyed clip's."""
    clips = [
        clip
        for clip in bpy.data.actions
        if not settings_of(clip).fingerprint or settings_of(clip).made_as != clip.name
    ]
    sources = [item for clip in clips if clip != action for item in markers.items(clip)]

    def is_copy(entry: Entry) -> bool:
        event = entry.item
        return isinstance(event, Event) and any(
            isinstance(item, Event)
            and item.type == event.type
            and item.params.items() <= event.params.items()
            for item in sources
        )

    run = list(_in_order(entries) if settings_of(action).made_as else entries)
    while run and not is_copy(run[-1]):
        run.pop()
    return tuple(run)


def _in_order(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The first entries, for as long as their frames do not go back."""
    pairs = enumerate(itertools.pairwise(entries), 1)
    return entries[: next((index for index, (a, b) in pairs if b.item.frame < a.item.frame), None)]
