"""Proof that a change to a rig left its clips as they were."""

from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.errors import AssetError
from ...core.rig.findings import distance_text
from ...core.transforms import Array
from ..rig import Rig
from ..stage import staged

TOLERANCE = 0.05e-3  # metres for each metre of rig

_MOST_POINTS = 20_000_000  # past this, every nth vertex is compared


@dataclass
class Baseline:
    """Where the vertices are in the base pose and on every frame of every clip."""

    parts: list[Object]
    frames: list[Array]
    stride: int
    points: list[Array]
    size: float

    @classmethod
    def of(cls, rig: Rig) -> "Baseline":
        parts = [obj for obj in rig.parts if obj.type != "EMPTY"]
        frames = [np.zeros(1), *(clip.frames() for clip in rig.own_clips)]
        with staged(rig) as stage:
            posed = np.concatenate([np.zeros((1, 3))[: not parts], *map(stage.vertices, parts)])
        stride = len(posed) * sum(map(len, frames)) // _MOST_POINTS + 1
        return cls(
            parts, frames, stride, _sample(rig, parts, frames, stride), float(np.ptp(posed, axis=0).max())
        )

    def check(self, rig: Rig, resized_by: float = 1.0) -> float:
        """The largest move, in metres for each metre of rig. Raises if it is past the tolerance."""
        worst = 0.0
        now = _sample(rig, self.parts, self.frames, self.stride)
        for clip, before, after in zip([None, *rig.own_clips], self.points, now, strict=True):
            move = float(np.linalg.norm(after - before * resized_by, axis=-1).max(initial=0))
            worst = max(worst, move / max(self.size * resized_by, 1e-9))
            if not worst <= TOLERANCE:
                where = f"the clip '{clip.name}'" if clip else "the base pose"
                raise AssetError(f"It would move vertices by {distance_text(move)} in {where}.")
        return worst


def _sample(rig: Rig, parts: list[Object], frames: list[Array], stride: int) -> list[Array]:
    def points() -> Array:
        return np.concatenate([np.zeros((0, 3)), *(stage.vertices(obj)[::stride] for obj in parts)]).astype(
            "f4"
        )

    with staged(rig) as stage:
        clips = zip([None, *rig.own_clips], frames, strict=True)
        return [np.array([points() for _ in stage.run(clip, times)]) for clip, times in clips]
