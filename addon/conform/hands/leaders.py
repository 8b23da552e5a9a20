"""Which part of the gun a hand follows."""

import math
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ....core.maths.transforms import Array, rigid
from ....core.rig import names
from ...blender import relations
from ...checks.body import Piece
from ...rig.shapes import Shape
from ...rig.stage import Stage
from ..points import Anchor, find_anchor

_STILL = 0.001  # metres


def gun_body(stage: Stage, pieces: list[Piece], beside_grip: Array) -> Anchor:
    """What the bulk of the gun follows. A slide or a magazine may hang there too, but not at the grip."""
    bulk = find_anchor(pieces)
    own = [piece for piece in pieces if Anchor.of(piece) == bulk]
    return _leader(stage, min(own, key=lambda piece: gap_to(piece.triangles, beside_grip)))


def part_under(stage: Stage, palm: Array, pieces: list[Piece], shapes: list[Shape]) -> Anchor | None:
    """The part that a palm lies on, such as a pump, unless a hand cannot follow it."""
    piece = min(pieces, key=lambda piece: gap_to(piece.triangles, palm))
    part = _leader(stage, piece)
    holder = part.obj.pose.bones[part.bone] if part.bone else part.obj
    # A magazine may follow the hand, which would make a circle.
    return part if _is_rigid(piece, shapes) and not (holder.constraints or piece.obj.constraints) else None


def _leader(stage: Stage, piece: Piece) -> Anchor:
    """A piece's bone or, if it is an object that moves by itself or is meant to, that object."""
    itself, carrier = Anchor(piece.obj, None), Anchor.of(piece)
    if relations.skin_of(piece.obj):
        return carrier
    is_loose = names.is_fore_end(piece.obj.name) or not stays_on(stage, itself, carrier, _STILL)
    return itself if is_loose else carrier


def stays_on(stage: Stage, part: Anchor, body: Anchor, travel: float) -> bool:
    """Whether a part keeps within `travel` of its place in every clip, as a pump does and no rocket."""

    def on_body() -> Array:
        return np.linalg.pinv(rigid(stage.matrix_of(body.obj, body.bone))) @ stage.matrix_of(
            part.obj, part.bone
        )

    home = on_body()
    from_home, corners = np.linalg.pinv(home), home[:, 3:] + 0.1 * np.eye(4)[:, :3]
    for clip in stage.rig.own_clips if part != body else ():
        moves = np.array([on_body() for _ in stage.run(clip, np.linspace(*clip.range, 12))]) @ from_home
        is_resized = not np.allclose(np.linalg.det(moves), 1, atol=0.05)
        if is_resized or np.linalg.norm(moves @ corners - corners, axis=1).max() > travel:
            return False
    return True


def gap_to(triangles: Array, point: Array) -> float:
    corners = np.arange(3 * len(triangles)).reshape(-1, 3)
    tree: Any = BVHTree.FromPolygons(triangles.reshape(-1, 3).tolist(), corners.tolist())
    gap = tree.find_nearest(point.tolist())[3]
    return math.inf if gap is None else gap


def _is_rigid(piece: Piece, shapes: list[Shape]) -> bool:
    """Whether a piece moves as far as its bone does, which one that is half weighted to it does not."""
    shape = next(shape for shape in shapes if shape.obj == piece.obj)
    if not (shape.armature and piece.bone):
        return True
    is_led = shape.bones[:, 0] == shape.armature.pose.bones.find(piece.bone)
    return bool(np.median(shape.weights[is_led, 0]) > 0.9)
