"""A character's root: which bone it is, which way it faces, and which clips travel."""

import math

import numpy as np

from ...core.maths.transforms import Array, rigid
from ...core.rig.root import Roots, find_roots
from ...core.rig.travel import Travel, headings, steadiest_pointer, turned
from ..blender import channels, relations
from ..blender.key_survey import survey_keys
from ..properties.access import markup_of, settings_of
from .clips import Clip
from .stage import Stage

_TO_FACE_FORWARD = {"+Y": 0, "-X": -90, "-Y": 180, "+X": 90}  # degrees to the left
_STILL, _STILL_TURN = 1e-3, math.radians(0.05)
# Hips that end nearer to their start than this share of the skeleton's size, and this angle, only sway.
_SWAY, _SWAY_TURN = 0.15, math.radians(40)


def ground_space(stage: Stage, faces: str = "") -> Array:
    """From the world to [right, forward, up], about the armature's origin. Call it in the base pose.

    `faces` counts for an armature that does not say which way it faces; without it, the preference does.
    """
    settings = settings_of(stage.rig.main)
    space = turned(np.radians(_TO_FACE_FORWARD[settings.faces if settings.facing or not faces else faces]))
    space[:3, 3] = -space[:3, :3] @ stage.world(stage.rig.main)[:3, 3]
    return space


def roots_of(stage: Stage) -> Roots:
    """The rig's root bone or hips. A gun has neither."""
    main = stage.rig.main
    bones = {} if stage.rig.is_weapon else stage.bones(main)
    return find_roots(bones, {bone.name for bone in main.data.bones if bone.use_deform})


def travel_of(stage: Stage, roots: Roots, clip: Clip) -> Travel | None:
    """How a clip travels in Blender, whether or not it is set to play in place. It may leave it playing.

    It follows the root bone. A rig without one follows its armature object, and failing that its hips.
    """
    if clip.additive or markup_of(clip.lead).layer or not (roots.root or roots.hips):
        return None
    if _may_move(stage, clip, roots.root):
        stage.play(clip)
        worlds = matrices_at(stage, roots.root, clip.frames())
        travel = Travel(roots.root, worlds[0], steadiest_pointer(worlds), rises=True)
        turns = headings(travel.moves(worlds), np.eye(3)[0])
        if np.ptp(worlds[:, :3, 3], axis=0).max() > _STILL or np.abs(turns).max() > _STILL_TURN:
            return travel
    return _of_hips(stage, roots, clip) if roots.hips and _may_move(stage, clip, roots.hips) else None


def matrices_at(stage: Stage, bone: str | None, frames: Array) -> Array:
    """A bone's world matrices at these frames of the playing clip, or without one the armature's."""
    found = []
    for frame in frames.tolist():
        stage.go(frame)
        found.append(world_of(stage, bone))
    return np.array(found)


def world_of(stage: Stage, bone: str | None) -> Array:
    return stage.bone(stage.rig.main, bone) if bone else stage.world(stage.rig.main)


def _of_hips(stage: Stage, roots: Roots, clip: Clip) -> Travel | None:
    stage.play(clip)
    ends = matrices_at(stage, roots.hips, np.array(clip.range))
    pointer = steadiest_pointer(ends)
    turns = abs(math.remainder(np.diff(headings(rigid(ends), pointer))[0], math.tau)) > _SWAY_TURN
    if turns:
        pointer = steadiest_pointer(matrices_at(stage, roots.hips, clip.frames()))
    elif math.dist(*ends[:, :2, 3]) <= _SWAY * roots.size:
        return None
    return Travel(roots.hips, ends[0], pointer if turns else None, rises=False)


def _may_move(stage: Stage, clip: Clip, bone: str | None) -> bool:
    """Whether a clip can move a bone, or without one the armature. Most key the root and hold it still."""
    main = stage.rig.main
    objects = [main, *relations.ancestors(main)]
    bones = [main.pose.bones[bone], *main.pose.bones[bone].parent_recursive] if bone else []
    prefixes = tuple(channels.bone_path(found.name) for found in bones)

    def bears_on_it(path: str) -> bool:
        return path.startswith(prefixes) or not path.startswith("pose.bones[")

    if any(holder.constraints for holder in (*objects, *bones)) or any(map(relations.parent_bone, objects)):
        return True
    if any(bears_on_it(path) for obj in objects for path in relations.driven_paths(obj)):
        return True
    curves = (curve for track in clip.tracks if track.owner in objects for curve in track.curves())
    return not survey_keys([curve for curve in curves if bears_on_it(curve.data_path)]).is_level.all()
