"""What lies under a take: a hand-keyed clip, or only the base pose."""

from dataclasses import dataclass, replace

import numpy as np
from bpy.types import ID, Action

from ...core.feel.take import Input
from ...core.maths.transforms import Array
from ...core.rig.names import HP_ROOT
from .. import markup
from ..blender import actions, channels
from ..properties.access import settings_of
from ..rig.clips import Clip, Track
from ..rig.rig import Rig
from . import keying


@dataclass(frozen=True)
class Under:
    rig: Rig
    clip: Clip | None

    @property
    def tracks(self) -> list[Track]:
        return self.clip.tracks if self.clip else []

    @property
    def start(self) -> float:
        return self.clip.range[0] if self.clip else 0.0

    @property
    def length(self) -> float:
        """The clip's length in frames."""
        return self.clip.range[1] - self.start if self.clip else 0.0

    @property
    def duration(self) -> float:
        return self.length / self.rig.fps

    @property
    def repeats(self) -> bool:
        return bool(self.clip and self.clip.loop and self.length)

    def frames(self, duration: float) -> Array:
        """The frames at which to sample the clip, on each of its repeats within a take."""
        own = self.clip.frames() if self.clip else np.zeros(1)
        return np.unique(own + self._pass_starts(duration)[:, None] * self.rig.fps)

    def root_times(self, duration: float) -> list[float]:
        """The times at which a take needs keys to keep the clip's own motion of HP_Root."""
        if not (self.clip and self.rig.leaves_base(self.clip, self.rig.main, channels.bone_path(HP_ROOT))):
            return []
        return [time for time in (self.frames(duration) - self.start) / self.rig.fps if time < duration]

    def feel_weights(self, duration: float) -> list[Input]:
        spans = markup.feel_weight_spans(self.rig, self.clip) if self.clip else []
        every = [replace(span, at=span.at + start) for start in self._pass_starts(duration) for span in spans]
        return [span for span in every if span.at < duration]

    def values(self, owner: ID, path: str, frames: Array) -> Array:
        """A channel's values at a take's frames."""
        curves = [curve for track in self.tracks if track.owner == owner for curve in track.curves()]
        since = frames - self.start
        within = since % self.length if self.repeats else np.minimum(since, self.length)
        unkeyed = self.rig.base.get((owner, path)) or channels.read(owner, path) or ()
        return keying.evaluate(curves, path, self.start + within, unkeyed)

    def copied_tracks(self) -> dict[ID, Track]:
        """Copies the clip's actions, markers and all, and returns each owner's track on its copy."""
        if self.clip is None:
            return {}
        copies = {action: self._copy(action) for action in {track.action for track in self.clip.tracks}}
        return {
            track.owner: Track(track.owner, copies[track.action], track.slot) for track in self.clip.tracks
        }

    def _pass_starts(self, duration: float) -> Array:
        return np.arange(0, duration, self.duration) if self.repeats else np.zeros(1)

    def _copy(self, action: Action) -> Action:
        copy = action.copy()
        copy.asset_clear()
        settings_of(copy).pairings.clear()
        settings_of(copy).takes_all = False
        settings_of(copy).export, settings_of(copy).take, settings_of(copy).role = "AUTO", "", ""
        for curve in actions.curves(copy) if self.repeats else ():
            if not curve.modifiers and np.allclose(curve.range()[:], self.clip.range, atol=1e-3):
                curve.modifiers.new("CYCLES")
        return copy
