"""Blending the animator's bolt or pump clip into a take."""

import numpy as np
from bpy.types import ID

from ...core.feel.clips import FeelClip
from ...core.feel.fire import FireParams
from ...core.maths.transforms import Array
from ...core.rig import names
from ..blender import actions, channels
from ..rig.clips import Clip, Track
from ..rig.rig import Rig
from . import keying
from .under import Under

BOLT_WORDS = {"bolt", "pump", "rechamber"}


def bolt_clip(rig: Rig) -> Clip | None:
    return rig.clip_named_with(BOLT_WORDS)


def blend_in_bolt(
    bolt: Clip, tracks: dict[ID, Track], under: Under, take: FeelClip, fire: FireParams
) -> None:
    """Blends the clip in after each shot, stretched to the bolt time. HP_Root is left to the feel."""
    fps, (first, last) = under.rig.fps, bolt.range
    starts, length = under.start + np.array(take.bolts) * fps, fire.bolt_time * fps
    # Stretched keys fall between frames, so it is followed at tenths of a frame, as the preview does.
    tenths = np.linspace(0, 1, 1 + 10 * min(max(round(last - first), 4), 600))
    fade = np.linspace(0, min(fire.bolt_blend * fps / length, 0.5), 17)
    shares = np.concatenate([(bolt.frames() - first) / max(last - first, 1e-9), tenths, fade, 1 - fade])
    frames = np.concatenate([under.frames(take.duration), (starts[:, None] + shares * length).ravel()])
    frames = np.unique(frames.round(4))
    since = frames - starts[np.maximum(np.searchsorted(starts, frames, "right") - 1, 0)]
    weights = np.clip(np.minimum(since, length - since) / min(fire.bolt_blend * fps, length / 2), 0, 1)
    within = first + np.clip(since / length, 0, 1) * (last - first)
    for track in bolt.tracks:
        curves, target = track.curves(), tracks[track.owner]
        for path in dict.fromkeys(curve.data_path for curve in curves):
            bone, unkeyed = channels.split_bone_path(path)[0], under.rig.base.get((track.owner, path))
            if unkeyed and not isinstance(unkeyed[0], str) and bone != names.HP_ROOT:
                below = under.values(track.owner, path, frames)
                values = _mixed(below, keying.evaluate(curves, path, within, unkeyed), weights, path)
                actions.write_curves(target.action, target.slot, path, bone or "Object", frames, values)


def _mixed(below: Array, above: Array, weights: Array, path: str) -> Array:
    if path.endswith("rotation_quaternion"):
        above = above * np.where((below * above).sum(axis=1, keepdims=True) < 0, -1, 1)
    return below + (above - below) * weights[:, None]
