"""Comparing written models with Blender, part by part, and reporting `export-differs`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils.kdtree import KDTree

from ....core.maths.transforms import Array
from ....core.rig.findings import Finding, distance_text
from ....exporters.readback import Posed, Written
from ...blender import progress
from ...rig.rig import Rig
from .causes import BETWEEN_FRAMES, SHEAR, UNKNOWN, Cause, bears_on, causes_of, own_blocks
from .claim import Claim, Part
from .looks import Look, plan_looks
from .witness import Piece, Sight, witnessing

# Metres for each metre of rig. Between frames, an engine's straight lines stand for Blender's curves.
ON_FRAMES, BETWEEN = 0.1e-3, 1e-3

_NOISE = 2e-6  # of a point's distance from the origin; Blender works in single precision
# Frames. A step takes that long in an export, and Blender and engines pace a fast turn differently.
_LATENESS = 0.02
_MOST_SEARCHED = 5000  # points, where they cannot be paired


class _Gap(NamedTuple):
    distance: float
    look: Look
    suffix: str  # of the model's file
    fault: str = "is {distance} from where Blender shows it"
    bone: str | None = None


def differences(
    rig: Rig, claim: Claim, models: dict[str, Written], origins: dict[str, Array], thorough: bool
) -> list[Finding]:
    """A finding for each part that is off in any of the models, which are given by suffix.

    `origins` has, for each mesh, Blender's vertex at each corner of each triangle.
    """
    blocks = own_blocks([part.obj for part in claim.parts])
    causes = {p.obj: causes_of(rig, p.obj, blocks[p.obj]) + [SHEAR] * p.is_sheared for p in claim.parts}
    clips = [clip for clip in claim.clips if clip]
    looks = plan_looks(clips, [cause for found in causes.values() for cause in found], thorough)
    judges = [_Judge(claim, suffix, model, origins, rig.fps) for suffix, model in models.items()]
    worst: dict[Object, _Gap] = {}
    with witnessing(rig, list(dict.fromkeys([*causes, *(obj for obj, _ in claim.points)]))) as witness:
        size = 0.0
        for look in progress.through(looks):
            sight = witness.look(
                look.clip, look.frame, claim.left_out.get(look.clip.name) if look.clip else None
            )
            size = size or _size(sight)  # the first look is at the base pose
            for obj, gap in (found for judge in judges for found in judge.gaps(look, sight, size)):
                worst[obj] = max(worst.get(obj, gap), gap, key=_rank)
    return [_finding(obj, gap, causes.get(obj, []), len(models) > 1) for obj, gap in worst.items()]


class _Judge:
    """Measures one model."""

    def __init__(
        self, claim: Claim, suffix: str, model: Written, origins: dict[str, Array], fps: float
    ) -> None:
        self._claim, self._suffix, self._model, self._fps = claim, suffix, model, fps
        self._numbers = {clip.name: number for number, clip in enumerate(claim.clips) if clip}
        self._origins = {name: np.zeros(len(mesh.points), int) for name, mesh in model.meshes.items()}
        for name, by_point in self._origins.items():
            by_point[model.meshes[name].corners] = origins[name]

    def gaps(self, look: Look, sight: Sight, size: float) -> Iterator[tuple[Object, _Gap]]:
        """The parts and points that are off by more than the tolerance at one look."""
        tolerance, posed = size * (BETWEEN if look.is_between else ON_FRAMES), self._posed(look)
        for part in self._claim.parts:
            distance, *fault = self._distance(part, posed, sight.pieces.get(part.obj, []))
            over = distance - tolerance - part.allowance
            if over > 0 and over > self._travel(look, partial(_shipped, part)):
                yield part.obj, _Gap(distance, look, self._suffix, *fault)
        points = [source for source in self._claim.points if source in sight.heads]

        def heads(moved: Posed) -> Array:
            return np.reshape([moved.heads[self._claim.points[source]] for source in points], (-1, 3))

        distances = _distances(np.reshape([sight.heads[source] for source in points], (-1, 3)), heads(posed))
        if distances.max(initial=0) > tolerance:
            for index in np.flatnonzero(distances > tolerance + self._travel(look, heads)):
                obj, bone = points[index]
                yield obj, _Gap(float(distances[index]), look, self._suffix, bone=bone)

    def _posed(self, look: Look, shift: float = 0.0) -> Posed:
        if look.clip is None:
            return self._model.posed(None, 0.0)
        time = (look.frame + shift - look.clip.range[0]) / self._fps
        return self._model.posed(self._numbers[look.clip.name], time)

    def _travel(self, look: Look, points: Callable[[Posed], Array]) -> float:
        """How far the points move in the time by which a model may be early or late between two frames."""
        if not look.is_between:
            return 0.0
        early, late = (points(self._posed(look, shift)) for shift in (-_LATENESS, _LATENESS))
        return float(np.linalg.norm(late - early, axis=1).max(initial=0))

    def _distance(self, part: Part, posed: Posed, pieces: list[Piece]) -> tuple[float] | tuple[float, str]:
        meshes, shipped = [name for name in part.meshes if name in posed.points], _shipped(part, posed)
        if not pieces:
            return _extent(shipped), "shows {distance} of geometry that Blender does not"
        if len(pieces) == len(meshes) == 1 and len(pieces[0].points) == part.vertex_count:
            return (float(_distances(pieces[0].points[self._origins[meshes[0]]], shipped).max()),)
        shown = np.concatenate([piece.points[np.unique(piece.corners)] for piece in pieces])
        if not len(shipped):
            return _extent(shown), "lacks {distance} of geometry that Blender shows"
        return (max(_furthest(shown, shipped), _furthest(shipped, shown)),)


def _shipped(part: Part, posed: Posed) -> Array:
    return np.concatenate([np.zeros((0, 3)), *(posed.points[n] for n in part.meshes if n in posed.points)])


def _distances(shown: Array, shipped: Array) -> Array:
    """The distance between each pair of points, less what rounding explains."""
    gaps, reaches = (np.sqrt(np.einsum("ni,ni->n", rows, rows)) for rows in (shown - shipped, shown))
    return gaps - _NOISE * reaches


def _furthest(points: Array, others: Array) -> float:
    """How far any of the points is from the nearest of the others."""
    tree = KDTree(len(others))
    for index, other in enumerate(others.tolist()):
        tree.insert(other, index)
    tree.balance()
    # The outermost are where a missing or added piece shows most.
    some = np.r_[0 : len(points) : len(points) // _MOST_SEARCHED + 1, points.argmin(0), points.argmax(0)]
    nearest = [tree.find(point)[1] for point in points[some].tolist()]
    return float(_distances(points[some], others[nearest]).max())


def _extent(points: Array) -> float:
    return float(np.ptp(points, axis=0).max()) if len(points) else 0.0


def _size(sight: Sight) -> float:
    shown = [piece.points[piece.corners] for pieces in sight.pieces.values() for piece in pieces]
    return _extent(np.concatenate(shown or [np.reshape([*sight.heads.values()], (-1, 3))])) or 1.0


def _rank(gap: _Gap) -> tuple[bool, float]:
    """Orders gaps for the report. A frame that the animator can go to says more than a time between two."""
    return not gap.look.is_between, round(gap.distance, 6)


def _finding(obj: Object, gap: _Gap, causes: list[Cause], names_format: bool) -> Finding:
    clip, frame, is_between = gap.look
    cause = next(iter(bears_on(causes, clip)), BETWEEN_FRAMES if is_between else UNKNOWN)
    where = f"In the clip '{clip.name}' at frame {frame:g}" if clip else "In the base pose"
    model = f"the .{gap.suffix}" if names_format else "the export"
    fault = gap.fault.format(distance=distance_text(gap.distance))
    message = f"{where}, {model} {fault}. The likely cause is {cause.text}."
    return Finding("export-differs", "warning", obj.name, gap.bone, message, cause.fix)
