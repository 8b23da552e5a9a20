"""Clips that a preview played and blended, written as the keys of one clip."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from bpy.types import ID, Action

from ...core.control.clock import rounded
from ...core.control.log import EventFired
from ...core.control.markers import Entry
from ...core.control.timeline import Event
from ...core.maths.transforms import Array, continuous, unit
from ...core.preview.figure import added, mixed
from ...core.rig.names import HP_ROOT
from ...core.weapon.strip_keys import Run
from ..blender import actions, channels
from ..blender.owners import owners_of
from ..markers import Markers
from ..rig.clips import pair
from . import keying, own_markers, owned
from .under import Under

_STRAIGHT = 2e-7  # a key this near the line between its neighbours adds nothing
_ALL = slice(0, 4)


class Mixdown:
    """Blends clips into keys, over what is `under` them. `samples` says when each clip was sampled.

    The clip `confined` leaves alone HP_Root and all that it does not key, as a bolt's does.
    """

    def __init__(
        self, under: Under, times: Array, runs: list[Run], samples: Mapping[str, Any], confined: str = ""
    ) -> None:
        self.rig = rig = under.rig
        self.frames = under.start + times * rig.fps
        self._under, self._runs, self._confined = under, runs, confined
        self._clips = {run.clip: rig.clip(run.clip) for run in runs}
        self._sampled_at = {
            name: clip.range[0] + np.array(samples[name]) * rig.fps for name, clip in self._clips.items()
        }
        self._samples = functools.cache(self._sample)
        self._curves = {
            (name, t.owner): t.curves() for name, clip in self._clips.items() for t in clip.tracks
        }
        self._paths = {
            key: dict.fromkeys(c.data_path for c in curves) for key, curves in self._curves.items()
        }

    def values(self, owner: ID, path: str) -> Array:
        """A channel's blended values, in straight lines between each clip's samples as in the preview."""
        base = self._base(owner, path)
        values = self._under.values(owner, path, self.frames)
        quaternion = _ALL if path.endswith("rotation_quaternion") else None
        is_euler = path.endswith("rotation_euler")
        for name, additive, keys, times, weights in self._runs:
            is_keyed = path in self._paths.get((name, owner), ())
            is_root = channels.split_bone_path(path)[0] == HP_ROOT
            if (name == self._confined and is_root) or (
                not is_keyed and (additive or name == self._confined)
            ):
                continue
            frames, samples = self._sampled_at[name], self._samples(name, owner, path)
            above = np.column_stack(
                [np.interp(frames[0] + times * self.rig.fps, frames, c) for c in samples.T]
            )
            if additive:
                rest = np.array([base], float)
                above = mixed(rest, above, weights[:, None], quaternion)
                values[keys] = added(values[keys], above, rest, quaternion)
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
        made = {owner: owned.emptied(self._name(name, owner), owner) for owner in self._owners()}
        self.write_curves(made)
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

    def write_curves(self, targets: Mapping[ID, tuple[Action, str]]) -> None:
        """Keys each channel that a clip moves, in each owner's action and slot."""
        under = [(t.owner, c.data_path) for t in self._under.tracks for c in t.curves()]
        covers = any(not run.additive and run.clip != self._confined for run in self._runs)
        keyed = [(owner, path) for (_, owner), paths in self._paths.items() for path in paths]
        for owner, path in dict.fromkeys(keyed + under * covers):
            if (base := self._base(owner, path)) and not isinstance(base[0], str):
                values, group = self.values(owner, path), channels.split_bone_path(path)[0] or "Object"
                kept = self._corners(values)
                actions.write_curves(*targets[owner], path, group, self.frames[kept], values[kept])

    def action_names(self, name: str) -> list[str]:
        return [self._name(name, owner) for owner in self._owners()]

    def _owners(self) -> list[ID]:
        return list(dict.fromkeys([self.rig.main, *(owner for _, owner in self._curves)]))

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
        # By the longer gap, or two keys that nearly coincide would each hide the other's corner.
        gaps = np.diff(frames)
        turns = np.abs(np.diff(np.diff(values, axis=0) / gaps[:, None], axis=0)).max(axis=1, initial=0)
        bends = turns * np.maximum(gaps[:-1], gaps[1:]) / 2 > _STRAIGHT
        starts_frame = np.diff(np.floor(frames[:-1] + 1e-6)) > 0
        kept[1:-1] = bends | (starts_frame & (np.ptp(values, axis=0).max() > _STRAIGHT))
        return kept


def events_of(log: Iterable[EventFired], fps: float, end: float) -> list[Event]:
    """The events that fired, as those of one clip. A span that is still open closes at `end`."""
    events: dict[int, Event] = {}
    for fired in log:
        frame = rounded(fired.time * fps)
        if fired.phase in ("open", "instant"):
            closes = end * fps if fired.phase == "open" else None
            events[fired.serial] = Event(fired.type, frame, closes, fired.params)
        elif fired.phase == "close" and fired.serial in events:
            events[fired.serial] = replace(events[fired.serial], end=frame)
    return list(events.values())
