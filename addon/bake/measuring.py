"""Measuring editable keys against the full bake, by having Blender play both."""

from collections import defaultdict

import numpy as np
from bpy.types import ID, Object

from ...core.feel.key_fit import KeyFit
from ...core.maths.transforms import Array, decompose
from ...core.rig import names
from ..blender import channels, relations
from ..rig.clips import Clip
from ..rig.stage import Stage
from .editable import Change

_WORST = 50  # instants that are played for each way of missing


def measure(
    stage: Stage,
    full: Clip,
    fitted: Clip,
    probes: Array,
    changes: list[Change],
    tolerance: float,
    counts: tuple[int, int],
) -> KeyFit:
    """Plays both clips at those of the `probes` at which their curves differ most."""
    rig, squares = stage.rig, defaultdict[tuple[ID, str], Array](lambda: np.zeros(len(probes)))
    units = {(change.owner, change.path): change.unit for change in changes}
    for change in changes:
        squares[change.owner, change.path] += change.misses**2
    sizes = {channel: np.sqrt(square) for channel, square in squares.items()}
    metres = {channel: size * units[channel] for channel, size in sizes.items()}
    own = [size for (owner, _), size in metres.items() if owner in rig.objects] or [np.zeros(len(probes))]
    root = [size for (_, path), size in metres.items() if channels.split_bone_path(path)[0] == names.HP_ROOT]
    whole = np.flatnonzero(probes == probes.round())
    scores = [np.sum(own, axis=0), np.max(own, axis=0), *root]
    picked = [
        rows[np.argsort(-score[rows])[:_WORST]]
        for score in scores
        for rows in (np.arange(len(probes)), whole)
    ]
    frames = probes[np.unique(np.concatenate(picked))]

    def played(clip: Clip) -> Array:
        return np.array([np.concatenate([*map(stage.posed, rig.armatures)]) for _ in stage.run(clip, frames)])

    (places, turns, _), (new_places, new_turns, _) = decompose(played(full)), decompose(played(fitted))
    distances = 1000 * np.linalg.norm(new_places - places, axis=-1)
    chords = np.minimum(*(np.linalg.norm(new_turns + sign * turns, axis=-1) for sign in (1, -1)))
    angles = np.degrees(4 * np.arcsin(np.nan_to_num(chords) / 2))
    is_fast = np.max([*own, *metres.values()], axis=0) > 2 * tolerance
    fast = tuple(np.unique(np.floor(probes[is_fast])).astype(int).tolist())
    overall = float(distances.max()), float(distances[frames == frames.round()].max(initial=0))
    if not rig.is_weapon:
        return KeyFit(fitted.name, *counts, *overall, float(angles.max()), fast)
    bones = rig.main.pose.bones.keys()
    muzzle = bones.index(names.muzzle(bones))
    aims = [bones.index(aim) for _, aim in names.sights(bones).values()]
    at_muzzle, sights, grip = (
        float(distances[:, rows].max()) for rows in (muzzle, aims, bones.index(names.HP_ROOT))
    )
    return KeyFit(
        fitted.name,
        *counts,
        *overall,
        float(angles[:, muzzle].max()),
        fast,
        at_muzzle,
        sights,
        grip,
        _camera(sizes),
    )


def _camera(sizes: dict[tuple[ID, str], Array]) -> float | None:
    """The view's greatest miss in degrees. The camera's turning and the player's add up."""
    view = [
        (path, size) for (o, path), size in sizes.items() if isinstance(o, Object) and relations.view_role(o)
    ]
    turns = np.degrees(2 * sum(size for path, size in view if path == "rotation_quaternion"))
    return (
        float(max([np.max(turns), *(size.max() for path, size in view if "fov" in path)])) if view else None
    )
