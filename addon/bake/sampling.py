"""Where a clip is sampled, so that the preview, a bake and a game blend the same poses."""

import itertools
import math

import numpy as np

from ...core.maths.transforms import Array
from ...core.weapon.clips import SHOT_ROLES
from ..blender import relations
from ..blender.key_survey import KeySurvey
from ..rig.clips import Clip
from ..rig.rig import Rig
from ..rig.roles import playable_clips, role_names

_FINE, _LONGEST_FINE = 10, 600  # samples a frame, and frames


class FineClip(Clip):
    """A clip that is sampled between its frames too."""

    def frames(self, survey: KeySurvey | None = None) -> Array:
        frames = super().frames(survey)
        if frames[-1] - frames[0] > _LONGEST_FINE:
            return frames
        gaps = [
            np.linspace(a, b, 1 + math.ceil((b - a) * _FINE - 1e-3)) for a, b in itertools.pairwise(frames)
        ]
        return np.unique(np.concatenate([frames, *gaps]))


def finely(clip: Clip) -> Clip:
    return FineClip(clip.name, clip.lead, clip.tracks, clip.polish)


def finely_if_constrained(rig: Rig, clip: Clip) -> Clip:
    """Has the clip sampled between frames on a rig with constraints, which move bones in curves."""
    return finely(clip) if any(any(relations.constraints(obj)) for obj in rig.objects) else clip


def finely_if_curved(rig: Rig, clip: Clip) -> Clip:
    """The same, and also for a clip whose keys are not joined by straight lines."""
    return finely_if_constrained(rig, clip) if clip.survey().is_straight else finely(clip)


def gun_clips_to_sample(rig: Rig) -> list[Clip]:
    """Each clip that a weapon may play. A shot's are short or stretched, so they are followed closely."""
    roles = role_names(rig)

    def sampled(clip: Clip) -> Clip:
        role = roles.get(clip.name)
        if role in SHOT_ROLES:
            return finely(clip)
        return finely_if_constrained(rig, clip) if role != "idle" else clip

    return [sampled(clip) for clip in playable_clips(rig)]
