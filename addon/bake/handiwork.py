"""The animator's clips that a weapon plays in a take, blended into keys over what lies under it."""

import functools
from collections.abc import Callable, Iterator

import numpy as np
from bpy.types import ID

from ...core.control.markers import Item, moved
from ...core.feel.take_keys import Outline
from ...core.maths.transforms import Array
from ...core.rig.names import HP_ROOT
from ...core.weapon.clips import GunClips
from ...core.weapon.moveset import ammo_times
from ...core.weapon.strip_keys import Run, key_times, runs_of_strips
from ..blender import channels
from ..rig.clips import Track
from .mixdown import Mixdown, events_of
from .sampling import gun_clips_to_sample
from .under import Under


class Handiwork:
    def __init__(self, under: Under, clips: GunClips, outline: Outline, duration: float) -> None:
        if under.clip:  # it is shown in place of the reloads
            hidden = {name for role, name in clips.roles.items() if role.startswith("reload")}
            outline = outline._replace(
                strips=[strip for strip in outline.strips if strip.clip not in hidden],
                events=[event for event in outline.events if event.clip not in hidden],
            )
        self.under, self._clips, self._outline, self._duration = under, clips, outline, duration
        rig, played = under.rig, {strip.clip for strip in outline.strips}
        self.played = [clip for clip in gun_clips_to_sample(rig) if clip.name in played] if played else []
        self._samples = {clip.name: (clip.frames() - clip.range[0]) / rig.fps for clip in self.played}
        below = (under.frames(duration) - under.start) / rig.fps
        self._times = np.union1d(key_times(outline.strips, self._samples, duration), below[below < duration])

    def root_times(self) -> list[float]:
        """The times at which the take needs keys to keep the clips' own motion of HP_Root."""
        return self._times.tolist() if self._moves_root() else self.under.root_times(self._duration)

    def root_values(self, times: Array) -> Callable[[str], Array]:
        """A function that gives the values of one of HP_Root's channels at these times."""
        runs = runs_of_strips(self._outline.strips, times) if self._moves_root() else []
        return functools.partial(self._mixdown(times, runs).values, self.under.rig.main)

    def write(self, tracks: dict[ID, Track]) -> None:
        if self.played:
            mixdown = self._mixdown(self._times, runs_of_strips(self._outline.strips, self._times))
            mixdown.write_curves({o: (t.action, t.slot) for o, t in tracks.items()})

    def events(self) -> Iterator[Item]:
        """The clips' events at their frames in the take, but for what its keys already hold."""
        start, fps, timelines = self.under.start, self.under.rig.fps, self._clips.timelines
        own = (
            fired
            for fired in self._outline.events
            if fired.clip and fired.type != "feel_weight"
            if fired.type != "ammo" or ammo_times(timelines[fired.clip])
        )
        for event in events_of(own, fps, self._duration):
            yield moved(event, lambda frame: start + frame)

    def _moves_root(self) -> bool:
        rig, bolt = self.under.rig, self._clips.roles.get("bolt")
        root = channels.bone_path(HP_ROOT)
        return any(clip.name != bolt and rig.leaves_base(clip, rig.main, root) for clip in self.played)

    def _mixdown(self, times: Array, runs: list[Run]) -> Mixdown:
        return Mixdown(self.under, times, runs, self._samples, self._clips.roles.get("bolt", ""))
