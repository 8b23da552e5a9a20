"""What a file says about its gun beside the shape: names, helpers, hands and moving parts."""

import re

import numpy as np

from ...core.maths.transforms import Array, unit
from ...core.maths.triangles import areas
from ...core.rig import names
from ...core.rig.clusters import box_of, size_of
from ...core.rig.guess import Hints
from ...core.rig.shape.signs import Clues
from ..blender import relations
from ..checks.body import Piece, glass_of, triangles_of
from ..rig.arms import hand_bones
from ..rig.stage import Stage

# Where parts lie, by a word in their names: 1 for ahead or above, and -1 for behind or below.
_AHEAD = {"barrel": 1, "suppressor": 1, "silencer": 1, "handguard": 1, "stock": -1, "butt": -1, "hammer": -1}
_ABOVE = {"scope": 1, "sight": 1, "slide": 1, "trigger": -1, "grip": -1, "magazine": -1, "mag": -1}
_CYCLING = {"slide", "bolt", "pump", "charging"}


def find_hints(stage: Stage, pieces: list[Piece], arms: list[Piece], kept: Array) -> Hints:
    """Gathers what the rig's names and clips say about the gun, for Conform's guess.

    `kept` says which of the pieces' triangles the guess will see.
    """
    helpers, triangles = _helpers(stage, pieces), triangles_of(pieces)
    box = box_of(triangles[kept].reshape(-1, 3))

    def helper(spec_name: str, pattern: str) -> Array | None:
        named = [name for name in helpers if re.search(pattern, name, re.I) and not names.is_spec_bone(name)]
        return next((helpers[name] for name in (spec_name, *named) if name in helpers), None)

    def toward(point: Array, worth: float) -> Array:
        offset = point - box.mean(axis=0)
        return np.asarray(unit(offset) * worth * min(np.linalg.norm(offset) / (0.2 * size_of(box)), 1))

    def sides(table: dict[str, int]) -> list[Array]:
        found = {word: _part_named(pieces, {word}) for word in table}
        return [toward(_middle(part), 1.5 * table[word]) for word, part in found.items() if part]

    muzzle, trigger = helper(names.MUZZLE, "muzzle"), _part_named(pieces, {"trigger"})
    ahead, above = [*sides(_AHEAD), *_cycling(stage, pieces, size_of(box))], sides(_ABOVE)
    ahead += [] if muzzle is None else [toward(muzzle, 3)]
    hands = _hands(arms)
    if hands and min(np.linalg.norm(hand - box.mean(axis=0)) for hand in hands) < 0.5 * size_of(box):
        # The arms come from behind, and the hands hold from below.
        ahead.append(2 * unit(np.mean(hands, axis=0) - _middle(arms)))
        above.append(toward(_middle(arms), -1))
    is_scope = np.concatenate([np.full(len(p.triangles), any(map(names.is_scope, p.names))) for p in pieces])
    return Hints(
        muzzle=muzzle,
        camera=helper(names.CAMERA_IRON, "camera|(?<![a-z])cam(?![a-z])"),
        sight=helper(names.SIGHT, r"^(front|iron)?[\W_]*(sight|aim[\W_]*point)"),
        trigger=_middle(trigger) if trigger else None,
        hands=hands,
        scope=None if is_scope.all() else is_scope[kept],
        glass=glass_of(pieces)[kept],
        clues=Clues(ahead, above),
    )


def _helpers(stage: Stage, pieces: list[Piece]) -> dict[str, Array]:
    """The places of empties, cameras and bare bones, by name. One that holds geometry is only a folder."""
    rig = stage.rig
    folders = {parent for obj in rig.parts for parent in relations.ancestors(obj)}
    helpers = {
        f"{obj.name} camera" if obj.type == "CAMERA" else obj.name: stage.world(obj)[:3, 3]
        for obj in rig.objects
        if obj.type in ("EMPTY", "CAMERA") and obj not in folders
    }
    weighted = {piece.bone for piece in pieces}
    for armature in rig.armatures:
        for name, bone in stage.bones(armature).items():
            if name not in weighted and "end" not in names.words(name):
                helpers[name] = (bone.rest if names.is_camera(name) else bone.posed)[:3, 3]
    return helpers


def _part_named(pieces: list[Piece], wanted: set[str]) -> list[Piece]:
    """The pieces that have one of the words in their name, unless they are most of the gun."""
    found = [piece for piece in pieces if any(names.words(name) & wanted for name in piece.names)]
    return found if sum(piece.area for piece in found) < 0.6 * sum(piece.area for piece in pieces) else []


def _middle(pieces: list[Piece]) -> Array:
    triangles = triangles_of(pieces)
    return np.asarray(np.average(triangles.mean(axis=1), axis=0, weights=areas(triangles)))


def _hands(arms: list[Piece]) -> list[Array]:
    """The middle of each hand, with its fingers."""
    hands = [
        (skin, hand) for skin in dict.fromkeys(p.armature for p in arms) if skin for hand in hand_bones(skin)
    ]
    groups = (
        [
            p
            for p in arms
            if p.armature == skin and p.bone and relations.is_under(skin.data.bones[p.bone], hand.name)
        ]
        for skin, hand in hands
    )
    return [_middle(group) for group in groups if group]


def _cycling(stage: Stage, pieces: list[Piece], size: float) -> list[Array]:
    """The way ahead, as told by a slide or a bolt, which travels back when the gun fires or reloads."""
    part, body = _part_named(pieces, _CYCLING), max(pieces, key=lambda p: p.area * (not _is_cycling(p)))
    clip = stage.rig.clip_named_with({"fire", "shoot", "shot"}) or stage.rig.clip_named_with({"reload"})
    if not (part and clip):
        return []
    moving = max(part, key=lambda piece: piece.area)

    def matrices() -> list[Array]:
        return [
            stage.bone(p.armature, p.bone) if p.armature and p.bone else stage.world(p.obj)
            for p in (body, moving)
        ]

    (still, start), centre = matrices(), np.append(_middle([moving]), 1)
    moves = []
    for _ in stage.run(clip, np.linspace(*clip.range, 13)):
        frame, now = matrices()
        moves.append((still @ np.linalg.pinv(frame) @ now @ np.linalg.pinv(start) @ centre - centre)[:3])
    farthest = max(moves, key=lambda move: float(np.linalg.norm(move)))
    return [-3 * unit(farthest)] if 0.01 * size < np.linalg.norm(farthest) < 0.4 * size else []


def _is_cycling(piece: Piece) -> bool:
    return any(names.words(name) & _CYCLING for name in piece.names)
