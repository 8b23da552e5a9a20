"""The bones that mark points on the gun: cameras, sights and the muzzle."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ...core.maths.transforms import Array, rigid
from ...core.rig import names
from ...core.rig.guess import Guess
from ...core.rig.names import CAMERA_IRON, CAMERA_OPTICAL, HP_ROOT, MUZZLE, ROOT, SIGHT, SIGHT_OPTICAL
from ...core.rig.sight_view import view_axes
from ..blender import channels, relations
from ..checks.body import Piece
from ..rig.stage import staged
from ..rig.view_space import MAGNIFICATION, set_magnification
from .carry import sync_twin
from .edit import Edit
from .skeleton import add_bone, bone_moves, renew_hp_root


@dataclass(frozen=True)
class Anchor:
    """An object or a bone that carries some of the gun, and that a sight or a hand can follow."""

    obj: Object
    bone: str | None

    @classmethod
    def of(cls, piece: Piece) -> "Anchor":
        """The bone that carries a piece, or else the piece's own object."""
        return cls(piece.armature, piece.bone) if piece.armature else cls(piece.obj, None)


def find_anchor(pieces: list[Piece]) -> Anchor:
    """What the bulk of the gun follows, and so what its sights must follow."""
    areas: dict[Anchor, float] = defaultdict(float)
    for piece in pieces:
        areas[Anchor.of(piece)] += piece.area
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


def frame_at(axes: Array, point: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes, point
    return matrix


def looking_at(eye: Array, aim: Array, up: Array) -> Array:
    return frame_at(view_axes(eye, aim, up), eye)


def guessed_points(guess: Guess) -> dict[str, Array]:
    """Each guessed point's world matrix, in metres. With no scope, both cameras are the iron one."""
    iron, optical = (
        looking_at(*line, guess.axes[:, 2]) for line in (guess.iron, guess.optical or guess.iron)
    )
    points = {CAMERA_IRON: iron, SIGHT: frame_at(iron[:3, :3], guess.iron[1]), CAMERA_OPTICAL: optical}
    points[MUZZLE] = frame_at(guess.axes, guess.muzzle)
    return points | ({SIGHT_OPTICAL: frame_at(optical[:3, :3], guess.optical[1])} if guess.optical else {})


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
    if replace:
        if bone_moves(edit.rig, HP_ROOT):
            renew_hp_root(edit, "clips move it, and they would change if it went to the new grip")
        wanted[HP_ROOT] = frame_at(rigid(bones[HP_ROOT].rest)[:3, :3], guess.grip)
        if SIGHT_OPTICAL in bones and not guess.optical and not _remove_scope(edit):
            wanted[SIGHT_OPTICAL] = wanted[SIGHT]
    if not wanted:
        return
    place_points(edit, wanted, _anchor_bone(edit, anchor, guess.length), 0.04 * guess.length)
    if SIGHT_OPTICAL in wanted:
        set_magnification(main.data.bones[CAMERA_OPTICAL], guess.magnification)
    edit.done.append(f"{'Placed' if replace else 'Added'} {', '.join(wanted)}.")


def _remove_scope(edit: Edit) -> bool:
    """Removes the aim point of what was wrongly taken for a scope, unless something depends on it."""
    rig, main = edit.rig, edit.rig.main
    paths = [channels.bone_path(SIGHT_OPTICAL, name) for name in channels.REST]
    is_held = any(relations.parent_bone(obj) == SIGHT_OPTICAL for obj in main.children)
    if is_held or main.data.bones[SIGHT_OPTICAL].children or any(rig.is_keyed(main, path) for path in paths):
        return False
    for path in paths:
        rig.base.pop((main, path), None)
    with edit.bones() as bones:
        bones.remove(bones[SIGHT_OPTICAL])
        if CAMERA_OPTICAL in bones:
            bones[CAMERA_OPTICAL].pop(MAGNIFICATION, None)
    return True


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
