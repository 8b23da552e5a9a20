"""What a moveset says about one clip besides its markers. It is stored on the clip's action."""

import functools
import json
from dataclasses import replace

from bpy.types import Action

from ...core.control.timeline import Timeline
from ...core.data.node import from_data
from ...core.data.params import read, to_data
from ...core.errors import AssetError
from ..properties.access import markup_of

FLOW = ("buffer", "next")


def settings_of_clip(action: Action) -> Timeline:
    """A timeline with the action's settings, and nothing else."""
    markup = markup_of(action)
    flow = _parsed(markup.flow, action.name)
    return replace(flow, late_input=markup.late_input, additive=markup.layer, in_place=markup.in_place)


def has_settings(action: Action, timeline: Timeline) -> bool:
    markup = markup_of(action)
    stored = (markup.late_input, markup.layer, markup.in_place, markup.flow)
    return stored == (timeline.late_input, timeline.additive, timeline.in_place, _flow_text(timeline))


def store_settings(action: Action, timeline: Timeline) -> None:
    if not has_settings(action, timeline):
        markup = markup_of(action)
        markup.late_input, markup.layer, markup.in_place = (
            timeline.late_input,
            timeline.additive,
            timeline.in_place,
        )
        markup.flow = _flow_text(timeline)


def _flow_text(timeline: Timeline) -> str:
    values = {name: getattr(timeline, name) for name in FLOW}
    flow = {name: to_data(value) for name, value in values.items() if value not in (None, ())}
    return json.dumps(flow) if flow else ""


@functools.lru_cache(maxsize=256)
def _parsed(text: str, owner: str) -> Timeline:
    source = f"The buffer and next of '{owner}'"
    try:
        return read(Timeline, from_data(json.loads(text or "{}"), source))
    except (ValueError, RecursionError) as error:
        raise AssetError(f"{source} are damaged ({error}). Load the moveset from YAML again.") from error
