"""Proof that a change to a rig left its clips as they were."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.errors import AssetError
from ...core.maths.transforms import Array
from ...core.rig.findings import distance_text
from ..blender import actions, relations
from ..blender.owners import owners_of
from ..rig.rig import Rig
from ..rig.stage import Stage, staged
from .telling_frames import is_plain, telling_frames

TOLERANCE = 0.05e-3  # metres for each metre of rig

_MOST_POINTS = 20_000_000  # past this, every nth vertex is compared
_MOST_VALUES = 1_000_000  # curves times frames; past this, a plain rig is measured on its telling frames
_MARGIN = 4  # how much larger a move may be on the frames between those
# After the armature, these give each pose its own number of vertices, and depend on nothing but the mesh.
_RECOUNTING = {"BEVEL", "DECIMATE", "EDGE_SPLIT", "REMESH", "WELD"}


class TooCloseError(Exception):
    """The telling frames come too near the tolerance to vouch for the others."""


@dataclass
class Baseline:
    """Where the vertices are in the base pose and on the frames of every clip."""

    parts: list[Object]
    frames: list[Array]
    stride: int
    points: list[list[Array]]
    size: float
    has_every_frame: bool

    @classmethod
    def of(cls, rig: Rig, every_frame: bool = True) -> "Baseline":
        parts, clips = [obj for obj in rig.parts if obj.type != "EMPTY"], rig.own_clips
        may_skip = not every_frame and _is_large(rig) and is_plain(rig)
        telling = [telling_frames(rig, clip) if may_skip else None for clip in clips]
        frames = [np.zeros(1), *(c.frames() if f is None else f for c, f in zip(clips, telling, strict=True))]
        with staged(rig) as stage:
            _prepare(stage, parts)
            posed = np.concatenate([np.zeros((1, 3))[: not parts], *map(stage.vertices, parts)])
            stride = len(posed) * sum(map(len, frames)) // _MOST_POINTS + 1
            points = list(_sample(stage, parts, frames, stride))
        size = float(np.ptp(posed, axis=0).max())
        return cls(parts, frames, stride, points, size, all(found is None for found in telling))

    def check(self, rig: Rig, resized_by: float = 1.0) -> float:
        """Measures again. Returns the largest move per metre of rig, and raises if it is too large."""
        worst = 0.0
        with staged(rig) as stage:
            _prepare(stage, self.parts)
            now = _sample(stage, self.parts, self.frames, self.stride)
            for clip, before, after in zip([None, *rig.own_clips], self.points, now, strict=True):
                where = f"the clip '{clip.name}'" if clip else "the base pose"
                if list(map(len, before)) != list(map(len, after)):
                    raise AssetError(
                        f"It would change the number of vertices that a modifier makes in {where}."
                    )
                gaps = np.concatenate(after) - np.concatenate(before) * resized_by
                move = float(np.linalg.norm(gaps, axis=-1).max(initial=0))
                share = move / max(self.size * resized_by, 1e-9)
                if not share <= TOLERANCE:
                    raise AssetError(f"It would move vertices by {distance_text(move)} in {where}.")
                worst = max(worst, share)
        if worst * _MARGIN > TOLERANCE and not self.has_every_frame:
            raise TooCloseError
        return worst


def _is_large(rig: Rig) -> bool:
    values = 0.0
    for clip in rig.own_clips:
        count = sum(len(found) for t in clip.tracks for found in actions.curve_collections(t.action, t.slot))
        values += count * (clip.range[1] - clip.range[0] + 1)
    return values > _MOST_VALUES


def _prepare(stage: Stage, parts: list[Object]) -> None:
    for obj in parts:
        stack, skins = list(obj.modifiers), relations.armature_modifiers(obj)
        for modifier in stack[stack.index(skins[-1]) :] if skins else ():
            if modifier.type in _RECOUNTING:
                stage.journal.set(modifier, "show_viewport", False)
    for owner in owners_of(stage.rig.objects):
        actions.empty_strips(owner, stage.journal)
    stage.go(0)


def _sample(stage: Stage, parts: list[Object], frames: list[Array], stride: int) -> Iterator[list[Array]]:
    """For the base pose and each clip, the vertices on each frame."""
    for clip, times in zip([None, *stage.rig.own_clips], frames, strict=True):
        stage.play(clip)
        points: list[Array] = []
        for time in times.tolist():
            if points:  # the first frame is the clip's start, where `play` has gone
                stage.go(time)
            found = [np.zeros((0, 3)), *(stage.vertices(obj)[::stride] for obj in parts)]
            points.append(np.concatenate(found).astype("f4"))
        yield points
