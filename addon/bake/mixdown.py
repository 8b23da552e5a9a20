"""Clips that a preview played and blended, written as the keys of one clip."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from bpy.types import ID, Action

from ...core.control.markers import Entry
from ...core.control.timeline import Event
from ...core.maths.transforms import Array, continuous, unit
from ...core.preview.figure import Play, added, mixed
from ..blender import actions, channels
from ..blender.owners import owners_of
from ..markers import Markers
from ..rig.clips import pair
from ..rig.rig import Rig
from . import keying, own_markers, owned

_STRAIGHT = 2e-7  # a key this near the line between its neighbours adds nothing
_ALL = slice(0, 4)


class Mixdown:
    """Blends clips into keys. `plays` says what plays at each time, and `samples` when each was sampled."""

    def __init__(
        self, rig: Rig, times: Array, plays: Sequence[Sequence[Play]], samples: Mapping[str, list[float]]
    ) -> None:
        self.rig, self.frames = rig, times * rig.fps
        runs: dict[tuple[int, str, bool], list[tuple[int, float, float]]] = defaultdict(list)
        for key, pose in enumerate(plays):
            for depth, play in enumerate(pose):
                runs[depth, play.clip, play.additive].append((key, play.time, play.weight))
        self._runs = {layer: np.array(runs[layer]).T for layer in sorted(runs)}
        self._clips = {name: rig.clip(name) for _, name, _ in self._runs}
        self._sampled_at = {
            name: clip.range[0] + np.array(samples[name]) * rig.fps for name, clip in self._clips.items()
        }
        self._samples = functools.cache(self._sample)
        self._curves = {
            (name, t.owner): t.curves() for name, clip in self._clips.items() for t in clip.tracks
        }

    def values(self, owner: ID, path: str) -> Array:
        """A channel's blended values, in straight lines between each clip's samples as in the preview."""
        base = self._base(owner, path)
        values = np.tile(np.array(base, float), (len(self.frames), 1))
        quaternion = _ALL if path.endswith("rotation_quaternion") else None
        is_euler = path.endswith("rotation_euler")
        for (_, name, additive), (indices, times, weights) in self._runs.items():
            keys, frames = indices.astype(int), self._sampled_at[name]
            samples = self._samples(name, owner, path)
            above = np.column_stack(
                [np.interp(frames[0] + times * self.rig.fps, frames, c) for c in samples.T]
            )
            if additive:
                values[keys] = added(values[keys], above, np.array([base]), quaternion)
                continue
            if is_euler:
                above += 2 * np.pi * np.round((values[keys] - above) / (2 * np.pi))
            values[keys] = mixed(values[keys], above, weights[:, None], quaternion)
        return continuous(values) if quaternion else np.unwrap(values, axis=0) if is_euler else values

    def write(
        self, name: str, events: Iterable[Event], moves: Mapping[str, Array] | None = None
    ) -> list[Action]:
        """Writes an action for each object, the main one first. `moves` go on top of those bones' poses."""
        marked = own_markers.after_bake(owned.local_action(name), Markers(tuple(map(Entry, events))))
        main, owners = self.rig.main, owners_of(self.rig.objects)
        paths: dict[ID, dict[str, None]] = defaultdict(dict, {main: {}})
        for (_, owner), curves in self._curves.items():
            paths[owner] |= dict.fromkeys(curve.data_path for curve in curves)
        made = {owner: owned.emptied(self._name(name, owner), owner) for owner in paths}
        for owner, (action, slot) in made.items():
            for path in paths[owner]:
                if (base := self._base(owner, path)) and not isinstance(base[0], str):
                    values, group = self.values(owner, path), channels.split_bone_path(path)[0] or "Object"
                    kept = self._corners(values)
                    actions.write_curves(action, slot, path, group, self.frames[kept], values[kept])
        for bone, matrices in (moves or {}).items():
            posed = main.pose.bones[bone]
            own = keying.read_matrices(posed, lambda path: self.values(main, path))
            keying.write_matrices(*made[main], posed, self.frames, matrices @ own)
        for owner, (action, slot) in made.items():
            owned.stamp(action, owners[owner], (0, self.frames[-1]))
            pair(made[main][0], owner, owners[owner], action, slot)
        own_markers.write(made[main][0], *marked)
        self.rig.forget_clips()
        return [action for action, _ in made.values()]

    def action_names(self, name: str) -> list[str]:
        owners = dict.fromkeys([self.rig.main, *(owner for _, owner in self._curves)])
        return [self._name(name, owner) for owner in owners]

    def _sample(self, clip: str, owner: ID, path: str) -> Array:
        curves = self._curves.get((clip, owner), [])
        samples = keying.evaluate(curves, path, self._sampled_at[clip], self._base(owner, path))
        return continuous(unit(samples)) if path.endswith("rotation_quaternion") else samples

    def _name(self, name: str, owner: ID) -> str:
        return name if owner == self.rig.main else owned.partner_name(name, owner)

    def _base(self, owner: ID, path: str) -> channels.Values:
        return self.rig.base.get((owner, path)) or channels.read(owner, path) or ()

    def _corners(self, values: Array) -> Array:
        """Which keys to keep. One in each frame stays, so that small errors cannot add up."""
        frames, kept = self.frames, np.ones(len(values), bool)
        share = ((frames[1:-1] - frames[:-2]) / (frames[2:] - frames[:-2]))[:, None]
        bends = (
            np.abs(values[:-2] + (values[2:] - values[:-2]) * share - values[1:-1]).max(axis=1) > _STRAIGHT
        )
        starts_frame = np.diff(np.floor(frames[:-1] + 1e-6)) > 0
        kept[1:-1] = bends | (starts_frame & (np.ptp(values, axis=0).max() > _STRAIGHT))
        return kept
