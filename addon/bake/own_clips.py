"""The gun's own clips in a preview or a take: finding them, and joining the idle and the reloads.

A take goes over one clip, so those two are joined into an action `under_take_…`. That action keeps the take
as it was recorded. The take's own action keeps what the solver was given, which has no reloads.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from bpy.types import Action

from ...core.control.timeline import Event
from ...core.data.document import parse_document
from ...core.data.formats import without_format
from ...core.data.params import read
from ...core.errors import AssetError
from ...core.feel.take import Input, Take, take_yaml
from ...core.maths.transforms import Array
from ...core.preview.hands import Hands
from .. import markers, markup
from ..blender import relations
from ..blender.key_survey import KeySurvey
from ..properties.access import settings_of
from ..rig.clips import Clip
from ..rig.rig import Rig
from . import own_markers, owned
from .bolt import BOLT_WORDS
from .mixdown import Mixdown

FIRE_WORDS = {"fire", "shoot", "shot"}

_FINE, _LONGEST_FINE = 10, 600  # samples a frame, and frames


class _FineClip(Clip):
    """A clip that is sampled between its frames too."""

    def frames(self, survey: KeySurvey | None = None) -> Array:
        frames = super().frames(survey)
        if len(frames) > _LONGEST_FINE:
            return frames
        gaps = [
            np.linspace(a, b, 1 + math.ceil((b - a) * _FINE - 1e-3)) for a, b in itertools.pairwise(frames)
        ]
        return np.unique(np.concatenate([frames, *gaps]))


def finely_if_constrained(rig: Rig, clip: Clip) -> Clip:
    """Has the clip sampled between frames on a rig with constraints, which move bones in curves."""
    is_constrained = any(any(relations.constraints(obj)) for obj in rig.objects)
    return _FineClip(clip.name, clip.lead, clip.tracks) if is_constrained else clip


def idle_and_reload(rig: Rig) -> tuple[Clip | None, Clip | None]:
    return rig.clip_named_with({"idle"}), rig.clip_named_with({"reload"})


def hands_of(rig: Rig) -> tuple[Hands, list[Clip]]:
    """Finds the gun's idle, reload, bolt and fire clips by their names."""
    idle, reload = idle_and_reload(rig)
    bolt, fire = rig.clip_named_with(BOLT_WORDS), rig.clip_named_with(FIRE_WORDS)
    clips = {clip.name: clip for clip in (idle, reload, bolt, fire) if clip}
    if reload:
        clips[reload.name] = finely_if_constrained(rig, reload)
    if bolt:  # a bake follows the curves of this one, since it stretches it
        clips[bolt.name] = _FineClip(bolt.name, bolt.lead, bolt.tracks)
    times = {name: ((clip.frames() - clip.range[0]) / rig.fps).tolist() for name, clip in clips.items()}
    spans = tuple(markup.feel_weight_spans(rig, reload)) if reload else ()
    named = [clip.name if clip else "" for clip in (idle, reload, bolt, fire)]
    return Hands(times, named[0], named[1], named[2], named[3], spans), list(clips.values())


def join(rig: Rig, take: Take, hands: Hands, name: str, force: bool) -> Clip:
    """Writes the idle and the take's reloads as one clip, with the reloads' events."""
    times = hands.key_times(take.duration)
    mix = Mixdown(rig, times, [hands.plays(time) for time in times.tolist()], hands.times)
    # The old one may move objects that the new one does not. An action that was paired by hand stays.
    former = [old.name for old in owned.with_partners(owned.local_action(name)) if old.name.startswith(name)]
    replaced = owned.local_actions([*mix.action_names(name), *former])
    if not force and (edited := next(filter(owned.is_edited, replaced), None)):
        raise AssetError(f"'{edited.name}' has been edited. Rename it, or use Replace Edited (--force).")
    made = mix.write(name, _reload_events(rig, hands, take.duration))
    for action in made:  # to a bake, it is a hand-keyed clip
        settings_of(action).made_as, settings_of(action).export = "", "NO"
    settings_of(made[0]).take = take_yaml(take)
    own_markers.remove_actions(set(replaced) - set(made), made[0])
    rig.forget_clips()
    return rig.clip(name)


def is_joined(action: Action) -> bool:
    """Whether `join` made the action."""
    return bool(settings_of(action).take) and not settings_of(action).made_as


def joined_under(lead: Action | None) -> Action | None:
    """The action that was joined for this baked take. One borrowed from another take does not count."""
    under = lead and owned.local_action(settings_of(lead).over)
    return under if lead and under and is_joined(under) and _controls(under) == _controls(lead) else None


def stored_take(action: Action) -> Take:
    """The take that an action keeps. Unlike in a file, a late reload's spans may start after its end."""
    return read(Take, without_format(parse_document(settings_of(action).take, action.name)))


def _controls(action: Action) -> tuple[float, list[Input]]:
    """A stored take's length and input, less what its reloads add."""
    take = stored_take(action)
    return take.duration, [replace(line, reload=None) for line in take.input if not line.feel_weight]


def _reload_events(rig: Rig, hands: Hands, duration: float) -> Iterator[Event]:
    """Each reload's events at its time in the take, except `feel_weight` spans, which go to the solver."""
    for start in hands.reloads:
        clip, last = rig.clip(hands.reload), duration * rig.fps
        shift = start * rig.fps - clip.range[0]
        for item in markers.items(clip.lead):
            if isinstance(item, Event) and item.type != "feel_weight" and item.frame + shift <= last:
                end = None if item.end is None else min(item.end + shift, last)
                yield replace(item, frame=item.frame + shift, end=end)
