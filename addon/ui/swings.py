"""Where the attack shapes go in the clip that is being edited: for their sweep, and the offer of a hitbox.

Drawing code may not evaluate another frame, so it reads what `sample` kept, and asks for more.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...core.ballistics.hitboxes import Hitbox
from ...core.ballistics.strike import strike_of
from ...core.control.markers import Entry, end_of, kind_of
from ...core.maths.transforms import Array
from .. import markers
from ..blender import relations
from ..blender.cache import cached, scene_stamp
from ..blender.fingerprints import fingerprint
from ..blender.journal import Journal
from ..blender.state import set_frame
from ..edits import marker_edits
from ..properties.access import shape_list_of
from ..rig.attack_shapes import attack_shapes, box_of
from ..rig.rig import Rig
from .focus import Focus, active_clip, active_rig, clip_focus, in_scene

_STEP = 0.25  # frames between samples
_MOST = 800  # samples; a longer stretch gets them further apart


class Offer(NamedTuple):
    """A shape's active frames, counted as the action does."""

    shape: Hitbox
    frame: int
    end: float


@dataclass(frozen=True)
class _Samples:
    stamp: object
    frames: Array
    bones: dict[str, Array]  # a matrix for each frame, in the armature's space


_kept: _Samples | None = None


def forget(*_: object) -> None:
    global _kept
    _kept = None


def is_behind() -> bool:
    """Whether `sample` has work to do."""
    stamp = _stamp()
    return stamp is not None and (_kept is None or _kept.stamp != stamp)


def sample() -> None:
    """Evaluates the shapes' bones through the clip, in a scene of its own that writes nothing back."""
    global _kept
    if not ((found := clip_focus()) and is_behind()):
        return
    armature, shown, (start, end) = found.armature, bpy.context.scene, _stretch(found)
    frames = np.linspace(start, end, min(math.ceil((end - start) / _STEP), _MOST) + 1)
    bones = {name: np.empty((len(frames), 4, 4)) for name in _bones(armature)}
    with Journal() as journal:
        scene = bpy.data.scenes.new("gunfeel swing")
        journal.callback(bpy.data.scenes.remove, scene)
        scene.render.fps, scene.render.fps_base = shown.render.fps, shown.render.fps_base
        scene.collection.objects.link(armature)
        for index, frame in enumerate(in_scene(armature, own) for own in frames.tolist()):
            set_frame(scene, frame)
            posed = armature.evaluated_get(cast(Depsgraph, scene.view_layers[0].depsgraph)).pose.bones
            for name, matrices in bones.items():
                matrices[index] = relations.array(posed[name].matrix)
    _kept = _Samples(_stamp(), frames, bones)


def open_shapes(found: Focus, frame: float) -> list[tuple[Hitbox, Entry]]:
    """Each shape that an event holds open at one of the action's frames, with that event."""
    shapes = {shape.name: shape for shape in attack_shapes(found.armature)}
    return [
        (shapes[box_of(entry.item)], entry)
        for entry in markers.entries(found.action)
        if box_of(entry.item) in shapes
        if entry.item.frame - 1e-4 <= frame <= (end_of(entry.item) or entry.item.frame) + 1e-4
    ]


def path_of(shape: Hitbox, start: float, end: float) -> Array:
    """The shape's two ends from one frame to another, shaped (N, 2, 3), in the armature's space.

    It is empty until the clip has been sampled.
    """
    if _kept is None or is_behind() or shape.bone not in _kept.bones:
        return np.zeros((0, 2, 3))
    ends = (_kept.bones[shape.bone] @ np.transpose([[*shape.start, 1], [*shape.end, 1]]))[:, :3]
    frames = [start, *_kept.frames[(_kept.frames > start) & (_kept.frames < end)], end]
    columns = [np.interp(frames, _kept.frames, column) for column in ends.reshape(-1, 6).T]
    return np.reshape(np.transpose(columns), (-1, 3, 2)).transpose(0, 2, 1)


def offer() -> Offer | None:
    """The active shape's fastest frames, in a sampled clip that has no hitbox."""
    found = clip_focus()
    if not found or _kept is None or len(_kept.frames) < 2 or _has_hitbox(found):
        return None
    shapes, active = attack_shapes(found.armature), shape_list_of(found.armature).active
    if active >= len(shapes) or not len(path := path_of(shapes[active], _kept.frames[0], _kept.frames[-1])):
        return None
    path = path @ relations.array(found.armature.matrix_world)[:3, :3].T
    travels = np.linalg.norm(np.diff(path, axis=0), axis=2).sum(axis=0)
    fps = Rig(cast(Scene, bpy.context.scene), None, []).fps
    if not (strike := strike_of(_kept.frames / fps, path[:, travels.argmax()])):
        return None
    # To whole frames and outward, but not for a sliver of one.
    first = max(math.floor(strike[0] * fps + 0.3), math.ceil(found.range[0]))
    return Offer(shapes[active], first, min(max(math.ceil(strike[1] * fps - 0.3), first + 1), found.range[1]))


def take_offer(offered: Offer) -> None:
    """Adds the hitbox event that opens the shape over the offered frames."""
    rig = active_rig()
    clip = active_clip(rig)
    values = {"box": offered.shape.name, "bone": offered.shape.bone}
    marker_edits.add(rig, clip, "hitbox", float(offered.frame), end=float(offered.end), values=values)


def _has_hitbox(found: Focus) -> bool:
    return any(kind_of(item) == "hitbox" for item in markers.items(found.action))


def _bones(armature: Object) -> list[str]:
    return sorted({box.bone for box in shape_list_of(armature).boxes if box.bone in armature.pose.bones})


def _stretch(found: Focus) -> tuple[float, float]:
    """The frames that are needed: those of the events that open a shape, or for an offer the whole clip."""
    opening = [item for item in markers.items(found.action) if box_of(item)]
    frames = [frame for item in opening for frame in (item.frame, end_of(item) or item.frame)]
    frames += () if frames and _has_hitbox(found) else found.range
    return min(frames), max(frames)


def _stamp() -> object:
    """All that the samples depend on, or None where there is nothing to sample."""
    found = clip_focus() if any(shape_list_of(o).boxes for o in bpy.data.objects if o.pose) else None
    if not found or not (bones := _bones(found.armature)) or found.armature.data.is_editmode:
        return None
    armature = found.armature
    rests = [relations.array(armature.data.bones[name].matrix_local).tobytes() for name in bones]
    state = armature.data.pose_position, armature.hide_viewport, in_scene(armature, 0.0)
    return found.armature_key, bones, rests, state, _stretch(found), _keys(found.action_keys)


@cached(scene_stamp)
def _keys(action_keys: tuple[tuple[str, str], ...]) -> object:
    return action_keys, [fingerprint(bpy.data.actions[key]) for key in action_keys]
