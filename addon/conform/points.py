"""The bones that mark points on the gun: cameras, sights and the muzzle."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.maths.transforms import Array, rigid, unit
from ...core.rig import names
from ...core.rig.guess import Guess, Hints
from ...core.rig.names import CAMERA_IRON, CAMERA_OPTICAL, HP_ROOT, MUZZLE, ROOT, SIGHT, SIGHT_OPTICAL
from ..blender import relations
from ..checks.body import Piece
from ..rig.stage import Stage, staged
from ..rig.view_space import set_magnification
from .carry import sync_twin
from .edit import Edit
from .skeleton import add_bone

_SCOPE_MAGNIFICATION = 4.0


@dataclass(frozen=True)
class Anchor:
    """The object or bone that the bulk of the gun follows, and so that its sights must follow."""

    obj: Object
    bone: str | None


def find_anchor(pieces: list[Piece]) -> Anchor:
    areas: dict[Anchor, float] = defaultdict(float)
    for piece in pieces:
        areas[Anchor(piece.armature, piece.bone) if piece.armature else Anchor(piece.obj, None)] += piece.area
    anchor = max(areas, key=lambda found: areas[found])
    if anchor.bone:
        # A slide can be larger than the frame that it rides on.
        above = [
            Anchor(anchor.obj, bone.name) for bone in anchor.obj.data.bones[anchor.bone].parent_recursive
        ]
        return next((found for found in reversed(above) if found in areas), anchor)
    return next(
        (Anchor(o, None) for o in [*relations.ancestors(anchor.obj)][::-1] if Anchor(o, None) in areas),
        anchor,
    )


def find_hints(stage: Stage, pieces: list[Piece]) -> Hints:
    rig = stage.rig
    helpers = {obj.name: stage.world(obj)[:3, 3] for obj in rig.objects if obj.type in ("EMPTY", "CAMERA")}
    cameras = [obj.name for obj in rig.objects if obj.type == "CAMERA"]
    weighted = {piece.bone for piece in pieces}
    for armature in rig.armatures:
        for name, bone in stage.bones(armature).items():
            if name not in weighted and not name.endswith("_end"):
                helpers[name] = (bone.rest if names.is_camera(name) else bone.posed)[:3, 3]

    def helper(spec_name: str, pattern: str, *others: str) -> Array | None:
        named = [name for name in helpers if re.search(pattern, name, re.I) and not names.is_spec_bone(name)]
        return next((helpers[name] for name in (spec_name, *named, *others) if name in helpers), None)

    triggers = [p.points.mean(axis=0) for p in pieces if any("trigger" in names.words(n) for n in p.names)]
    scopes = [p.points for p in pieces if any(map(names.is_scope, p.names)) and len(p.points)]
    whole_gun = sum(len(points) for points in scopes) == sum(len(piece.points) for piece in pieces)
    return Hints(
        muzzle=helper(MUZZLE, "muzzle"),
        camera=helper(CAMERA_IRON, "camera|(?<![a-z])cam(?![a-z])", *cameras),
        sight=helper(SIGHT, r"^(front|iron)?[\W_]*(sight|aim[\W_]*point)"),
        trigger=triggers[0] if len(triggers) == 1 and len(pieces) > 1 else None,
        scope=np.concatenate(scopes) if scopes and not whole_gun else np.zeros((0, 3)),
    )


def frame_at(axes: Array, point: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes, point
    return matrix


def looking_at(eye: Array, aim: Array, up: Array) -> Array:
    forward = unit(aim - eye)
    right = unit(np.cross(forward, up))
    return frame_at(np.column_stack([right, forward, np.cross(right, forward)]), eye)


def guessed_points(guess: Guess) -> dict[str, Array]:
    """Each guessed point's world matrix, in metres. With no scope, both cameras are the iron one."""
    eye, aim = guess.optical or guess.iron
    points = {CAMERA_IRON: guess.iron[0], SIGHT: guess.iron[1], CAMERA_OPTICAL: eye, MUZZLE: guess.muzzle}
    points |= {SIGHT_OPTICAL: aim} if guess.optical else {}
    return {name: frame_at(guess.axes, point) for name, point in points.items()}


def add_missing_points(edit: Edit, guess: Guess, anchor: Anchor, replace: bool) -> None:
    main = edit.rig.main
    wanted = guessed_points(guess)
    present = set() if replace else set(main.data.bones.keys())
    with staged(edit.rig) as stage:
        bones = stage.bones(main)
    # Whatever the animator has placed wins, and its partner is lined up with it.
    if CAMERA_IRON in present:
        view = rigid(bones[CAMERA_IRON].rest)
        ahead = max((wanted[SIGHT][:3, 3] - view[:3, 3]) @ view[:3, 1], 0.1 * guess.length)
        wanted[SIGHT] = frame_at(view[:3, :3], view[:3, 3] + ahead * view[:3, 1])
        wanted |= {} if guess.optical else {CAMERA_OPTICAL: view}
    if CAMERA_OPTICAL in present:
        wanted.pop(SIGHT_OPTICAL, None)
    wanted = {name: matrix for name, matrix in wanted.items() if name not in present}
    if not wanted:
        return
    place_points(edit, wanted, _anchor_bone(edit, anchor, guess.length), 0.04 * guess.length)
    if SIGHT_OPTICAL in wanted:
        set_magnification(main.data.bones[CAMERA_OPTICAL], _SCOPE_MAGNIFICATION)
    edit.done.append(f"{'Placed' if replace else 'Added'} {', '.join(wanted)}.")


def place_points(edit: Edit, wanted: dict[str, Array], parent: str, size: float) -> None:
    """Adds or moves bones so that they are at these world matrices, in metres, in the base pose.

    A new bone goes under Root if it is a camera, and otherwise under `parent`.
    """
    main = edit.rig.main
    with staged(edit.rig) as stage:
        posed, world = stage.bones(main), stage.world(main)
    to_armature = np.linalg.inv(world)
    with edit.bones() as bones:
        for name, matrix in wanted.items():
            old = bones.get(name)
            above = old.parent.name if old and old.parent else ROOT if names.is_camera(name) else parent
            at_rest = matrix
            if not names.is_camera(name):
                follows = posed[name if old else above]
                at_rest = follows.rest @ np.linalg.inv(follows.posed) @ matrix
            length = old.length if old else size * float(np.linalg.norm(to_armature[:3, 0]))
            deforms = bool(old and old.use_deform)
            for child in old.children if old else ():
                child.use_connect = False
            add_bone(bones, name, above, to_armature @ at_rest, length).use_deform = deforms
        sync_twin(bones)


def _anchor_bone(edit: Edit, anchor: Anchor, length: float) -> str:
    """The bone that new points hang from. A gun body that is another object gets a bone that tracks it."""
    rig, main = edit.rig, edit.rig.main
    if SIGHT in main.data.bones and main.data.bones[SIGHT].parent:
        return main.data.bones[SIGHT].parent.name
    if anchor.obj == main:
        return anchor.bone or HP_ROOT
    chain = [anchor.obj, *relations.ancestors(anchor.obj)]
    chain = chain[: chain.index(main)] if main in chain else chain
    is_still = not any(rig.leaves_base(clip, obj) for clip in rig.own_clips for obj in chain)
    if is_still and not any(relations.targets(c) for obj in chain for _, c in relations.constraints(obj)):
        return relations.hangs_from(anchor.obj, main) or HP_ROOT
    at = np.linalg.inv(edit.worlds()[main]) @ edit.posed(anchor.obj, anchor.bone)
    with edit.bones() as bones:
        name = bones.new("Gun_Body").name
        add_bone(bones, name, HP_ROOT, at, 0.1 * length / rig.metres)
    for kind, label in (("COPY_LOCATION", "Follow Location"), ("COPY_ROTATION", "Follow Rotation")):
        edit.add_constraint(main.pose.bones[name], kind, label, anchor.obj, anchor.bone or "")
    edit.done.append(f"Added the bone '{name}', which follows '{anchor.obj.name}' and carries the sights.")
    return name
