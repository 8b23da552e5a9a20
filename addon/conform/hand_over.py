"""Handing a part of the gun to a hand and back, by keys in one clip.

For each hand, a bone of the gun's armature copies the hand. Its child, the hold, is keyed to where the part
lies in that hand, and the part copies the hold while a keyed influence is on. So all that differs between
hand-overs is in the clip's own keys. Copying replaces the part's transform, so feel reaches it only once.
"""

import bpy
import numpy as np

from ...core.errors import AssetError, InputError
from ...core.maths.transforms import Array
from ...core.rig.names import HP_ROOT, SIDES
from ..blender import actions, channels, relations
from ..blender.state import object_mode
from ..edits.clip_edits import take_in_newcomers, track_for
from ..edits.pose_edits import check_keyable, clip_to_key
from ..edits.sharing import set_apart
from ..rig import base_pose
from ..rig.base_pose import HAND_OVER
from ..rig.clips import Clip
from ..rig.hand_overs import (
    GUN,
    SAME_FRAME,
    Switch,
    choose,
    hand_constraint,
    handed_over,
    holder_at,
    steps_of,
    switches,
)
from ..rig.hands import hands_of
from ..rig.parts import HELPER, Part, guess_magazine, loose_parts, part_named, placing
from ..rig.rig import Rig
from ..rig.stage import Stage, staged
from ..rig.unkeyed import unkeyed_pose
from .guard import guarded
from .part_keys import curves_at, key_part
from .skeleton import add_bone

_SEAT_WITHIN = 0.03  # metres from its place, within which a part that is let go slides home
_SEAT_FRAMES = 3  # that the slide takes
_JUMP = 2e-4  # metres


def hand_over(rig: Rig, to: str, part: str = "") -> list[str]:
    """Hands a part to the "left" or "right" hand, or back to the "gun", at the playhead of the playing clip.

    Without a `part`'s name it takes the selected one, or the one that the clip hands over, or the magazine.
    """
    if to not in (*SIDES, GUN):
        raise InputError(f"A part cannot be handed to '{to}'. Give left, right or gun.")
    clip, frame = clip_to_key(rig), rig.scene.frame_current_final
    found = part_named(rig, part) if part else _chosen(rig, clip, frame, to)
    _check(rig, clip, found, frame, to)
    pose = unkeyed_pose(rig)
    if to != GUN and not hand_constraint(found, to):
        _tie(rig, found, to)
    _follow_hands(rig)
    set_apart(clip)
    take_in_newcomers(rig, clip)
    kept = [step for step in steps_of(clip, found) if abs(step.frame - frame) > SAME_FRAME]
    _key_steps(clip, found, sorted([*kept, Switch(frame, to)]))
    notes = _fit(rig, clip, found, frame)
    _show(rig, pose, [found])
    where = "back with the gun" if to == GUN else f"in the {to} hand"
    return [f"'{found.name}' is {where} from frame {frame:g}.", *notes]


def mend_jumps(rig: Rig) -> list[str]:
    """Fits each hand-over of the playing clip again, after the hands' keys have changed."""
    clip, pose = clip_to_key(rig), unkeyed_pose(rig)
    if parts := handed_over(rig, clip):
        _follow_hands(rig)
        set_apart(clip)
    notes = [note for part in parts for note in _fit(rig, clip, part, -np.inf)]
    _show(rig, pose, parts)
    return notes


def _chosen(rig: Rig, clip: Clip, frame: float, to: str) -> Part:
    loose, handed = loose_parts(rig), {part.name: switches(clip, part) for part in handed_over(rig, clip)}
    magazine = guess_magazine(loose)
    if name := choose([part.name for part in loose], handed, magazine.name if magazine else "", frame):
        return part_named(rig, name)
    raise InputError(
        "No part is named like a magazine. Select its bone or its object. If it is only a piece of a mesh, "
        "select that in Edit Mode and press Make Part Movable."
    )


def _check(rig: Rig, clip: Clip, part: Part, frame: float, to: str) -> None:
    if not rig.is_weapon:
        raise AssetError("The gun is not rigged yet. Press Conform first.")
    if clip.is_baked:
        raise InputError(f"'{clip.name}' is a bake. Hand the part over in one of your own clips.")
    relations.check_editable(part.obj)
    for track in (track for track in clip.all_tracks if track.owner in (part.obj, rig.main)):
        check_keyable(track.action)
        if (animation := actions.animation_of(track.owner)) and animation.use_tweak_mode:
            raise InputError("A strip is being tweaked. Click the clip in the Clips panel first.")
    if to == GUN:
        if holder_at(switches(clip, part), frame) == GUN:
            raise InputError(f"No hand holds '{part.name}' at frame {frame:g}. Hand it to one earlier on.")
        return
    if (hand := hands_of(rig).get(to)) is None:
        raise InputError(f"The rig has no {to} hand. Press Add Arms, in the Hands panel.")
    if part in placing(Part(hand.armature, hand.bone)):
        raise InputError(
            f"The {to} hand follows '{part.name}', by a parent or a constraint, so the part cannot follow "
            "the hand too. Choose another part, or key this one and let it lead the hand."
        )
    with staged(rig) as stage:
        _go(stage, clip, frame)
        sizes = np.linalg.norm(stage.matrix_of(*part)[:3, :3], axis=0)
    if sizes.min() < 1e-9:
        raise InputError(
            f"'{part.name}' is scaled to nothing at frame {frame:g}. Hand it over where it shows."
        )


def _tie(rig: Rig, part: Part, side: str) -> None:
    """Adds the bones and the constraint, which is off. That changes no clip."""
    main, follower = rig.main, _follower(side)
    # A connected bone cannot leave its parent. Location keys that it ignored would then move it.
    is_connected = bool(part.bone) and part.holder.bone.use_connect
    if is_connected and part.obj != main:
        raise InputError(f"The bone '{part.bone}' is connected to its parent. Untick Connected in Edit Mode.")
    with guarded(rig, is_measured=is_connected) as edit:
        with edit.bones() as bones:
            root, is_new = bones[HP_ROOT], follower not in bones
            place, length = relations.array(root.matrix), root.length / 8
            if is_new:
                add_bone(bones, follower, HP_ROOT, place, length)
            hold = bones.new(f"{HELPER}{part.name[:14]}_in_{side}").name
            add_bone(bones, hold, follower, relations.array(bones[follower].matrix), length)
            if is_connected:
                bones[part.bone].use_connect = False
        edit.add_constraint(part.holder, "COPY_TRANSFORMS", f"{HAND_OVER} {side}", main, hold).influence = 0
        edit.done.append(f"Added {hold}.")
    # The part may never have been keyed, and must stay where it is in every other clip.
    places = {(part.obj, part.path(n)): channels.read(part.obj, part.path(n)) or () for n in channels.REST}
    rig.base = places | rig.base
    rig.store_base()


def _follower(side: str) -> str:
    return f"{HELPER}Copy_{side[0].upper()}"


def _follow_hands(rig: Rig) -> None:
    """Has each bone that copies a hand do so. The arms may be others than those that it was made for."""
    for side, hand in hands_of(rig).items():
        if bone := rig.main.pose.bones.get(_follower(side)):
            copies = bone.constraints[0] if bone.constraints else bone.constraints.new("COPY_TRANSFORMS")
            copies.target, copies.subtarget = hand.armature, hand.bone


def _key_steps(clip: Clip, part: Part, wanted: list[Switch]) -> None:
    """Rewrites the influences, which jump from key to key."""
    track, start = track_for(clip, part.obj, part.obj), clip.range[0]
    steps = [Switch(start, GUN)] * (wanted[0].frame > start + SAME_FRAME) + wanted
    frames = np.array([step.frame for step in steps])
    for side in (side for side in SIDES if hand_constraint(part, side)):
        path, values = hand_constraint(part, side).path_from_id("influence"), [[s.to == side] for s in steps]
        actions.write_curves(track.action, track.slot, path, part.name, frames, np.array(values, float))
        for point in curves_at(track, path)[0].keyframe_points:
            point.interpolation = "CONSTANT"


def _fit(rig: Rig, clip: Clip, part: Part, since: float) -> list[str]:
    """Keys what takes the part over at each switch, to stand where the part is. Returns what still jumps."""
    notes, steps = [], [Switch(-np.inf, GUN), *switches(clip, part), Switch(np.inf, GUN)]
    for obj in (part.obj, rig.main):
        track = track_for(clip, obj, obj)
        clip.tracks += [track] * (track not in clip.tracks)
    clip.spare = [track for track in clip.spare if track not in clip.tracks]
    with object_mode(), staged(rig) as stage, stage.without_modifiers():
        # With the constraints off, the part shows where its own keys put it.
        for constraint in filter(None, (hand_constraint(part, side) for side in SIDES)):
            stage.journal.set(constraint, "mute", True)
        for before, (frame, to), after in zip(steps, steps[1:], steps[2:], strict=False):
            if frame < since - SAME_FRAME:
                continue
            giver, taker = _carrier(part, before.to), _carrier(part, to)
            _go(stage, clip, frame)
            place = stage.matrix_of(*giver)
            taken = _basis(stage, taker) @ np.linalg.pinv(stage.matrix_of(*taker)) @ place
            key_part(stage, clip, giver, frame, None)
            key_part(stage, clip, taker, frame, taken, None if to == GUN else after.frame)
            if to == GUN:
                _seat(stage, clip, part, frame)
            _go(stage, clip, frame)
            if (jump := _distance(stage.matrix_of(*taker), place)) > _JUMP:
                notes.append(
                    f"'{part.name}' jumps by {jump * 1000:.1f} mm at frame {frame:g}: "
                    "another constraint or a driver moves it there, or a scale is uneven."
                )
    return notes


def _go(stage: Stage, clip: Clip, frame: float) -> None:
    stage.play(clip)  # afresh, since its keys have changed
    stage.go(frame)


def _carrier(part: Part, holder: str) -> Part:
    """What places the part while it is with this holder: a hold, or the part itself."""
    return part if holder == GUN else Part(*relations.targets(hand_constraint(part, holder))[0])


def _seat(stage: Stage, clip: Clip, part: Part, frame: float) -> None:
    """Slides a part home that is let go close to its place, unless it has later keys."""
    track, end = track_for(clip, part.obj, part.obj), min(frame + _SEAT_FRAMES, clip.range[1])
    curves = [curve for name in channels.REST for curve in curves_at(track, part.path(name))]
    if end <= frame or any(curve.range()[1] > frame + SAME_FRAME for curve in curves):
        return
    _go(stage, clip, frame)
    place, now = stage.matrix_of(*part), _basis(stage, part)
    home = relations.array(part.holder.matrix_basis)  # the stage holds the base pose
    if 1e-6 < _distance(place @ np.linalg.pinv(now) @ home, place) < _SEAT_WITHIN:
        key_part(stage, clip, part, end, home)


def _basis(stage: Stage, part: Part) -> Array:
    return relations.array(Part(part.obj.evaluated_get(stage.depsgraph), part.bone).holder.matrix_basis)


def _distance(first: Array, second: Array) -> float:
    """How far apart two placings put the part's origin, or a point 10 cm from it, in metres."""
    change = first @ np.linalg.pinv(second)
    points = second[:3, 3] + np.vstack([np.zeros(3), 0.1 * np.eye(3)])
    return float(np.linalg.norm(points @ change[:3, :3].T + change[:3, 3] - points, axis=1).max())


def _show(rig: Rig, pose: base_pose.Pose, parts: list[Part]) -> None:
    """Plays the clip's new keys at the playhead, under whatever was posed without keys."""
    clip = clip_to_key(rig)
    for track in (t for t in clip.tracks if t.owner in (rig.main, *(part.obj for part in parts))):
        actions.assign(track.owner, track.action, track.slot)
    rig.scene.frame_set(rig.scene.frame_current, subframe=rig.scene.frame_subframe)
    base_pose.apply(pose)
    bpy.context.view_layer.update()
    rig.forget_clips()
