"""A character's root: which bone it is, which way it faces, and which clips travel."""

import math
from dataclasses import replace

import numpy as np
from bpy.types import PoseBone

from ...core.errors import AssetError
from ...core.maths.transforms import Array, rigid
from ...core.rig import names
from ...core.rig.root import Roots, find_roots
from ...core.rig.travel import Travel, headings, steadiest_pointer, turned
from ..blender import actions, channels, relations
from ..blender.key_survey import KeySurvey, survey_keys
from ..properties.access import markup_of, moveset_record_of, settings_of
from .clips import Clip
from .moveset import stored_moveset
from .rig import Rig
from .stage import Stage

_TO_FACE_FORWARD = {"+Y": 0, "-X": -90, "-Y": 180, "+X": 90}  # degrees to the left
_SHORT_TURN = 0.7  # the most that a key of an even turn changes by, in radians or a quaternion's parts
# Hips that end nearer to their start than this share of the skeleton's size, and this angle, only sway.
_SWAY, _SWAY_TURN = 0.15, math.radians(40)
_DELTAS = ("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale")
_FINGERS = 10  # a rig with this many bones of arms and hands, and no legs, is a pair of first-person arms


def ground_space(stage: Stage, faces: str = "") -> Array:
    """From the world to [right, forward, up], about the armature's origin. Call it in the base pose.

    `faces` counts for an armature that does not say which way it faces; without it, the preference does.
    """
    settings = settings_of(stage.rig.main)
    space = turned(np.radians(_TO_FACE_FORWARD[settings.faces if settings.facing or not faces else faces]))
    space[:3, 3] = -space[:3, :3] @ stage.world(stage.rig.main)[:3, 3]
    return space


def roots_of(stage: Stage) -> Roots:
    """The rig's root bone or hips. A gun has neither, even before it is conformed, and nor do its arms."""
    main = stage.rig.main
    bones = stage.bones(main) if _is_a_body(stage.rig) else {}
    roots = find_roots(bones, {bone.name for bone in main.data.bones if bone.use_deform})
    # A guess adds a bone to the export. Downloads come a clip to a file, and those skeletons must stay alike.
    return roots._replace(may_guess=bool(moveset_record_of(main).data))


def travel_of(stage: Stage, roots: Roots, clip: Clip) -> Travel | None:
    """How a clip travels in Blender, whether or not it is set to play in place. It may leave it playing.

    It follows the root bone. A rig without one follows its armature object, and failing that its hips.
    """
    if clip.additive or markup_of(clip.lead).layer or not (roots.root or roots.hips):
        return None
    if survey := _keys_that_move(stage.rig, clip, roots.root):
        stage.play(clip)
        travel = _followed(stage, clip, roots.root, survey)
        if travel.shifts or travel.turns:
            return travel
    if not (roots.hips and roots.may_guess and (survey := _keys_that_move(stage.rig, clip, roots.hips))):
        return None
    stage.play(clip)
    ends = matrices_at(stage, clip, roots.hips, np.array(clip.range))
    turn = np.diff(headings(rigid(ends), steadiest_pointer(ends)))[0]
    turns = abs(math.remainder(turn, math.tau)) > _SWAY_TURN
    if not turns and math.dist(*ends[:, :2, 3]) <= _SWAY * roots.size:
        return None
    travel = _followed(stage, clip, roots.hips, survey)
    return replace(travel, pointer=travel.pointer if turns else None, rises=False)


def matrices_at(stage: Stage, clip: Clip, bone: str | None, frames: Array) -> Array:
    """A bone's world matrices at these frames of the playing clip, or without one the armature's."""
    found = []
    for frame in frames.tolist():
        stage.go(frame)
        found.append(world_of(stage, bone))
    return finite(np.array(found), clip, bone)


def world_of(stage: Stage, bone: str | None) -> Array:
    return stage.matrix_of(stage.rig.main, bone)


def finite(worlds: Array, clip: Clip, bone: str | None) -> Array:
    """The matrices, or an `AssetError` if one is not a number."""
    if not np.isfinite(worlds).all():
        what = f"'{bone}'" if bone else "the armature"
        raise AssetError(
            f"In the clip '{clip.name}', the transform of {what} is not a number. "
            "Look for a huge value in its keys, drivers and constraints."
        )
    return worlds


def _is_a_body(rig: Rig) -> bool:
    if rig.is_weapon or stored_moveset(rig.main).commands:
        return not rig.is_weapon
    named = [*rig.main.data.bones.keys(), *(obj.name for obj in rig.objects)]
    return names.has_legs(named) or not (
        names.names_a_gun(named) or sum(map(names.is_arm, named)) >= _FINGERS
    )


def _followed(stage: Stage, clip: Clip, bone: str | None, survey: KeySurvey) -> Travel:
    has_mechanism = _has_mechanism(stage.rig, bone)
    frames = clip.frames(None if has_mechanism else survey)
    worlds = matrices_at(stage, clip, bone, frames)
    leaps = survey.leaps[["rotation" in curve.data_path for curve in survey.curves]]
    is_even = survey.is_straight and not has_mechanism and leaps.max(initial=0) < _SHORT_TURN
    return Travel(bone, frames, worlds, is_even, steadiest_pointer(worlds), rises=True)


def _keys_that_move(rig: Rig, clip: Clip, bone: str | None) -> KeySurvey | None:
    """The clip's keys on a bone and all above it, or None if it cannot move. Most hold the root still."""
    paths = [channels.bone_path(link.name, name) for link in _chain(rig, bone) for name in channels.REST]
    wanted = [(path, index) for path in (*paths, *channels.REST, *_DELTAS) for index in range(4)]
    tracks = [track for track in clip.layers if track.owner in (rig.main, *relations.ancestors(rig.main))]
    collections = (found for track in tracks for found in actions.curve_collections(track.action, track.slot))
    curves = (found.find(path, index=index) for found in collections for path, index in wanted)
    survey = survey_keys([curve for curve in curves if curve and not curve.mute])
    return survey if _has_mechanism(rig, bone) or not survey.is_level.all() else None


def _has_mechanism(rig: Rig, bone: str | None) -> bool:
    """Whether anything but the keys on it and above it can move a bone."""
    objects = [rig.main, *relations.ancestors(rig.main)]
    driven = (path for obj in objects for path in relations.driven_paths(obj))
    prefixes = tuple(channels.bone_path(link.name) for link in _chain(rig, bone))
    return (
        any(obj.constraints for obj in objects)
        or any(link.constraints for link in _chain(rig, bone))
        or any(obj.parent and obj.parent.type != "EMPTY" for obj in objects)
        or any(path.startswith(prefixes) or not path.startswith("pose.bones[") for path in driven)
    )


def _chain(rig: Rig, bone: str | None) -> list[PoseBone]:
    return [rig.main.pose.bones[bone], *rig.main.pose.bones[bone].parent_recursive] if bone else []
