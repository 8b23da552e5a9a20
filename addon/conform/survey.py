"""Looking at a gun before anything is changed."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.errors import AssetError
from ...core.maths.transforms import Array, rigid
from ...core.rig import names
from ...core.rig.clusters import main_lump
from ...core.rig.guess import Guess, guess_gun
from ..blender import relations
from ..checks import body
from ..rig.rig import Rig
from ..rig.shapes import read_shapes
from ..rig.stage import staged
from . import points
from .hints import find_hints


@dataclass(frozen=True)
class Wishes:
    """What the animator has said about the gun. Directions are in the world, and the length is in metres."""

    forward: Array | None = None
    up: Array | None = None
    length: float | None = None


@dataclass(frozen=True)
class Survey:
    guess: Guess
    anchor: points.Anchor
    in_use: set[str]  # the main armature's bones that carry geometry
    has_camera: bool
    is_turned: bool  # whether the wishes overturn the way that this camera looks


def survey(rig: Rig, wishes: Wishes) -> Survey:
    with staged(rig) as stage:
        shapes = read_shapes(stage, rig.parts)
        others, arms = body.all_pieces(stage, shapes)
        pieces = body.gun_pieces(others)
        if not pieces:
            raise AssetError("There is no gun in the scene: no visible mesh has faces. Unhide the gun.")
        triangles = body.triangles_of(pieces)
        kept = main_lump(triangles)
        hints = find_hints(stage, pieces, arms, kept)
        camera = stage.bones(rig.armature).get(names.CAMERA_IRON) if rig.armature else None
        in_use = {
            bone for s in shapes if s.armature and s.armature == rig.armature for bone in s.vertices_by_bone()
        }
    if rig.armature:
        in_use |= {relations.hangs_from(obj, rig.armature) or "" for obj in rig.parts} - {""}
    forward, up, is_turned = wishes.forward, wishes.up, False
    if camera:
        _, facing, top = rigid(camera.rest)[:3, :3].T
        is_turned = any(way is not None and way @ now < 0.7 for way, now in ((forward, facing), (up, top)))
        if forward is None and (up is None or abs(up @ facing) < 0.7):
            forward = facing
        up = top if up is None and not is_turned else up
    if is_turned:
        hints = replace(hints, muzzle=None, camera=None, sight=None)
    guess = guess_gun(triangles[kept], hints, forward, up, wishes.length)
    return Survey(guess, points.find_anchor(pieces), in_use, camera is not None, bool(is_turned))


def size_factor(found: Survey, wishes: Wishes) -> float:
    """By how much the gun must grow to have the length that is wished for."""
    factor = wishes.length / found.guess.length if wishes.length else 1.0
    return 1.0 if np.isclose(factor, 1, rtol=0, atol=1e-4) else factor
