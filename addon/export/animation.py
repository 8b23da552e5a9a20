"""An export's animations: the animator's clips sampled, and the feel fresh from the solver."""

from dataclasses import dataclass

import numpy as np

from ...core import tracks
from ...core.feel.clips import FeelClip
from ...core.model import Animation
from ...core.rig.names import HP_ROOT
from ...core.transforms import Array
from .. import channels, progress
from ..bake import keying
from ..bake.feel import combined
from ..clips import Clip
from ..stage import Stage
from ..view_space import ViewSpace
from .idle_curves import mute_idle_curves
from .sampler import Sampler
from .tree import Tree

_VISIBLE_SHEAR = 1e-3
_BATCH = 64  # frames


@dataclass
class _Run:
    """One clip's samples, or the base pose's."""

    animation: Animation
    worlds: Array  # (times, nodes, 4, 4)
    morph_weights: list[dict[int, list[float]]]


def sample_clips(
    stage: Stage, tree: Tree, sampler: Sampler, clips: list[Clip]
) -> tuple[list[Animation], list[str]]:
    """Also gives the nodes their base pose. The second list names the nodes that are left sheared."""
    with stage.without_modifiers():
        sampler.drop_riders()
        runs = [_sample(stage, sampler, clip) for clip in progress.through([None, *clips])]
    nodes, bounds = tree.nodes[: len(tree.sources)], np.cumsum([len(run.worlds) for run in runs])[:-1]
    locals_, shears = tracks.fit_tree(nodes, np.concatenate([run.worlds for run in runs]), tree.floors)
    for index, (node, local) in enumerate(zip(nodes, locals_, strict=True)):
        is_skinned = node.surface and node.surface.skin
        found = {} if is_skinned else {c: np.split(v, bounds) for c, v in tracks.channels_of(local).items()}
        if index in sampler.morphed:
            found["weights"] = [np.array([row[index] for row in run.morph_weights]) for run in runs]
        for channel, (base, *by_clip) in found.items():
            node.pose[channel] = base[0]
            for run, values in zip(runs[1:], by_clip, strict=True):
                run.animation.tracks[index, channel] = values
    sheared = [node.name for node, shear in zip(nodes, shears, strict=True) if shear > _VISIBLE_SHEAR]
    return [run.animation for run in runs[1:]], sheared


def is_offset(clip: Clip) -> bool:
    """Whether a clip is an additive bake, edited or not, that still keys nothing but HP_Root."""
    bones = {channels.split_bone_path(c.data_path)[0] for track in clip.tracks for c in track.curves()}
    return clip.additive and bones == {HP_ROOT}


def feel_animation(
    stage: Stage, tree: Tree, sampler: Sampler, view: ViewSpace, clip: Clip | FeelClip
) -> Animation:
    """Feel goes on after the constraints: it moves HP_Root's node, and the rest hangs from that."""
    rig = stage.rig
    if isinstance(clip, FeelClip):
        animation = Animation(clip.name, clip.times, rig.fps, clip.loop, clip.additive, clip.reference)
        bases = view.root_moves(clip.locations, clip.rotations) @ view.root_basis
    else:
        frames, curves = clip.frames(), [curve for track in clip.tracks for curve in track.curves()]
        animation = _described(clip, frames, rig.fps)
        offsets = keying.read_matrices(
            rig.main.pose.bones[HP_ROOT],
            lambda path: keying.evaluate(curves, path, frames, channels.REST[path.rpartition(".")[2]]),
        )
        bases = combined(offsets, view.root_basis)
    root = tree.sources.index((rig.main, HP_ROOT))
    parent = tree.nodes[root].parent
    into = np.eye(4) if parent is None else np.linalg.inv(sampler.worlds([sampler.read()])[0, parent])
    if not animation.additive:
        animation.tracks = _held(tree)
    moved = tracks.channels_of(into @ sampler.as_node(root, view.root_worlds(bases)))
    animation.tracks |= {(root, channel): moved[channel] for channel in ("translation", "rotation")}
    return animation


def _held(tree: Tree) -> dict[tuple[int, str], Array]:
    poses = enumerate(node.pose for node in tree.nodes)
    return {(index, channel): value[None] for index, pose in poses for channel, value in pose.items()}


def _sample(stage: Stage, sampler: Sampler, clip: Clip | None) -> _Run:
    frames = np.zeros(1)
    stage.play(clip)
    if clip:
        survey = clip.survey()
        frames = clip.frames(survey)
        mute_idle_curves(stage, clip, survey.levels)
    parts, readings, weights = [], [], []
    for frame in frames.tolist():
        stage.go(frame)
        readings.append(sampler.read())
        weights.append(sampler.morph_weights())
        # Readings hold every control bone, so a long clip's are not all kept.
        if len(readings) == _BATCH or len(weights) == len(frames):
            parts.append(sampler.worlds(readings))
            readings.clear()
    fps, worlds = stage.rig.fps, np.concatenate(parts)
    return _Run(_described(clip, frames, fps) if clip else Animation("", frames, fps), worlds, weights)


def _described(clip: Clip, frames: Array, fps: float) -> Animation:
    reference = clip.lead.gunfeel.reference
    is_known = clip.additive and reference >= 0
    times = (frames.astype(float) - frames[0]) / fps
    additive = clip.additive or clip.lead.gunfeel_markup.layer
    return Animation(clip.name, times, fps, clip.loop, additive, round(reference, 6) if is_known else None)
