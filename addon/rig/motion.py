"""Sampling where each clip takes its character, its attack shapes and its sockets."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from ...core.ballistics.capsule import Capsule
from ...core.ballistics.hitboxes import Hitbox
from ...core.control.motion import Motion, Path
from ...core.control.moveset import Moveset
from ...core.control.timeline import Timeline
from ...core.maths.key_reduction import needed_keys
from ...core.maths.tracing import JUMP, traced
from ...core.maths.transforms import Array, rigid
from ...core.rig.travel import Travel
from ..blender.state import object_mode
from .attack_shapes import attack_shapes
from .clips import Clip
from .rig import Rig
from .root import finite, ground_space, matrices_at, roots_of, travel_of, world_of
from .stage import Stage, staged

SHAPE_ERROR, ROOT_ERROR = 2e-3, 0.5e-3  # metres; the root's turn counts at 1 m from it

# Of that error, what dropping keys may use. The rest is for the curve between the instants that were sampled.
_REDUCTION = 0.7
_SLIGHT_TURN = 0.05  # an even turn of fewer radians bends no path by as much as the error


def with_motion(rig: Rig, moveset: Moveset, faces: str = "") -> Moveset:
    """The moveset with each clip's `motion` as Blender evaluates it. The scene is left as it was.

    `faces` is as for `ground_space`.
    """
    with object_mode(), staged(rig, geometry=False) as stage:
        tracer, clips = Tracer(stage, faces), dict(moveset.clips)
        for clip in (clip for clip in rig.clips if clip.name in clips and not clip.too_long()):
            motion = tracer.motion(clip, clips[clip.name], travel_of(stage, tracer.roots, clip))
            clips[clip.name] = replace(clips[clip.name], motion=motion)
    return replace(moveset, clips=clips)


class Tracer:
    """Traces the paths of clips. Make it with the stage in the base pose."""

    def __init__(self, stage: Stage, faces: str = "") -> None:
        self.roots = roots_of(stage)
        self._stage, self._space, rig = stage, ground_space(stage, faces), stage.rig
        self._shapes = {s.name: s for s in attack_shapes(rig.main) if s.bone in rig.main.data.bones}
        self._armatures = {bone.name: obj for obj in rig.armatures[::-1] for bone in obj.data.bones}

    def motion(self, clip: Clip, timeline: Timeline, travel: Travel | None) -> Motion:
        """One clip's paths. An event that names no shape or bone of the rig gets none."""
        spans, shots = self._frames_of_events(clip, timeline)
        left_out, kept = (travel, None) if timeline.in_place else (None, travel)
        if not (kept or spans or shots):
            return Motion()
        if self._stage.playing is not clip:
            self._stage.play(clip)
        frames = clip.frames() if spans else np.zeros(0)
        return Motion(
            self._root(clip, kept) if kept else None,
            {name: self._shape(clip, self._shapes[name], spans[name], frames, left_out) for name in spans},
            {bone: self._socket(clip, bone, np.unique(shots[bone]), left_out) for bone in shots},
        )

    def _frames_of_events(
        self, clip: Clip, timeline: Timeline
    ) -> tuple[Mapping[str, list[tuple[float, float]]], Mapping[str, list[float]]]:
        """Each shape's spans and each socket's shots, in the action's own frames."""
        spans: dict[str, list[tuple[float, float]]] = {}
        shots: dict[str, list[float]] = {}

        def in_action(frame: float) -> float:
            return float(np.clip(clip.range[0] + frame / timeline.fps * self._stage.rig.fps, *clip.range))

        for event in timeline.events:
            box, socket = event.params.get("box", ""), event.params.get("socket", "")
            if event.type in ("hitbox", "parry") and box in self._shapes:
                end = event.frame if event.end is None else max(event.end, event.frame)
                spans.setdefault(box, []).append((in_action(event.frame), in_action(end)))
            elif event.type == "projectile" and socket in self._armatures:
                shots.setdefault(socket, []).append(in_action(event.frame))
        return spans, shots

    def _root(self, clip: Clip, travel: Travel) -> Path:
        def places(worlds: Array) -> Array:
            moves = self._space @ travel.moves(worlds) @ np.linalg.inv(self._space)
            return np.column_stack([moves[:, :3, 3], np.arctan2(moves[:, 0, 1], moves[:, 1, 1])])[:, None]

        def measure(at: Array) -> Array:
            return places(matrices_at(self._stage, clip, travel.bone, at))

        turns = np.abs(np.diff(rigid(travel.worlds)[:, :3, :3], axis=0)).max(axis=(1, 2))
        doubtful = turns > _SLIGHT_TURN if travel.is_even else None
        frames, points = traced(measure, travel.frames, places(travel.worlds), ROOT_ERROR, doubtful, _minus)
        values = np.column_stack([points[:, 0, :3], np.unwrap(points[:, 0, 3])])
        keep = needed_keys(frames, values, lambda rows: rows[:, None], ROOT_ERROR * _REDUCTION)
        values[:, 3] = np.degrees(values[:, 3])
        return self._path(clip, frames[keep], values[keep])

    def _shape(
        self, clip: Clip, shape: Hitbox, spans: list[tuple[float, float]], frames: Array, less: Travel | None
    ) -> Path:
        capsule, place = Capsule(shape.start, shape.end, shape.radius), self._placer(clip, shape.bone, less)

        def measure(at: Array) -> Array:
            placed = map(capsule.carried, place(at))
            return np.array([(start, end, (radius, 0, 0)) for start, end, radius in placed])

        runs = []
        for start, end in _joined(spans):
            times = np.unique([start, *frames[(frames > start + JUMP) & (frames < end - JUMP)], end])
            times, points = traced(measure, times, measure(times), SHAPE_ERROR)
            rows = points.reshape(-1, 9)
            keep = needed_keys(times, rows, lambda rows: rows.reshape(-1, 3, 3), SHAPE_ERROR * _REDUCTION)
            runs.append((times[keep], rows[keep, :7]))
        return self._path(clip, *map(np.concatenate, zip(*runs, strict=True)))

    def _socket(self, clip: Clip, bone: str, frames: Array, less: Travel | None) -> Path:
        return self._path(clip, frames, self._placer(clip, bone, less)(frames)[:, :3, 3])

    def _placer(self, clip: Clip, bone: str, less: Travel | None) -> Callable[[Array], Array]:
        """A way to get a bone's matrices in the fighter's space at any frames, less a travel."""

        def place(frames: Array) -> Array:
            worlds, roots = [], []
            for frame in frames.tolist():
                self._stage.go(frame)
                worlds.append(self._stage.bone(self._armatures[bone], bone))
                roots += [world_of(self._stage, less.bone)] if less else []
            found = finite(np.array(worlds), clip, bone)
            if less:
                found = np.linalg.inv(less.moves(np.array(roots), on_ground=True)) @ found
            return np.asarray(self._space @ found)

        return place

    def _path(self, clip: Clip, frames: Array, values: Array) -> Path:
        """Keys in seconds, rounded so that a manifest stays short and reads back as it was."""
        times, rows = np.unique(((frames - clip.range[0]) / self._stage.rig.fps).round(7), return_index=True)
        return Path(tuple(map(tuple, (np.column_stack([times, values[rows].round(5)]) + 0.0).tolist())))


def _joined(spans: list[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    """The spans in order, with those that overlap as one."""
    (start, end), *others = sorted(spans)
    for opens, closes in others:
        if opens > end:
            yield start, end
            start = opens
        end = max(end, closes)
    yield start, end


def _minus(places: Array, others: Array) -> Array:
    """The difference of places and yaws, turning the short way."""
    difference = np.asarray(places - others)
    difference[..., 3] = (difference[..., 3] + np.pi) % (2 * np.pi) - np.pi
    return difference
