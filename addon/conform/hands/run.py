"""Add Arms and Attach Hand from start to end. Each does all of its work, or changes nothing."""

from pathlib import Path

import bpy
from bpy.types import Object

from ....core.data.node import keyword
from ....core.errors import AssetError, InputError, suggest
from ....core.rig import names
from ....core.rig.hands.places import FORE_END, GRIP, PLACES, SUPPORT
from ....core.rig.names import SIDES
from ...blender import relations
from ...blender.arrivals import Arrivals
from ...blender.journal import Journal
from ...blender.state import object_mode
from ...edits.clip_edits import welcome_newcomers
from ...properties.access import settings_of
from ...rig import base_pose
from ...rig.arms import forget_skins
from ...rig.clips import Clip
from ...rig.hands import control_of, hands_of
from ...rig.rig import Rig
from ...rig.shapes import read_shapes
from ...rig.stage import staged
from ..edit import Edit
from ..skeleton import listed
from .controls import make_ready
from .holding import Holding, Shown
from .loading import SAMPLE_ARMS, colour_notes, load_arms
from .reading import read_gun

SAMPLE = "sample"


def add_arms(rig: Rig, file: Path | str = SAMPLE, left_handed: bool = False) -> list[str]:
    """Gives a conformed gun arms that hold it, and returns what it did and guessed.

    `file` is a .blend, glTF or FBX file of arms, or "sample" for the add-on's own.
    """
    _check_gun(rig)
    present = [obj for obj in rig.objects if rig.role(obj) == "ARMS"]
    if present := present + [hand.armature for hand in hands_of(rig).values()]:
        name = present[0].name
        raise AssetError(
            f"The gun already has arms: '{name}'. Move a hand with Attach Hand, or delete those arms first."
        )
    path = SAMPLE_ARMS if isinstance(file, str) and keyword(file) == SAMPLE else Path(file)
    with object_mode(), Journal() as journal:
        edit, arrivals = Edit(rig, journal), Arrivals()
        journal.callback(forget_skins)
        journal.callback(arrivals.remove)
        with staged(rig) as stage:
            *_, gun = read_gun(stage, read_shapes(stage, rig.parts))
        armature, lines = load_arms(path, arrivals, rig.metres)
        lines += make_ready(armature, rig.metres, gun)
        _join(
            edit,
            armature,
            [obj for obj in arrivals.objects if obj.name in rig.scene.objects and not obj.library],
        )
        with staged(rig) as stage:
            holding = Holding(stage, armature, journal)
            sides = [side for side in (SIDES if left_handed else SIDES[::-1]) if side in holding.arms]
            for side, place in zip(
                sides, (GRIP, SUPPORT if holding.gun.is_handgun else FORE_END), strict=False
            ):
                lines += holding.attach(side, place)
        _store(rig, holding.pose)
        journal.keep()
    welcome_newcomers(rig)
    return lines + colour_notes(list(armature.children_recursive))


def attach_hand(rig: Rig, side: str, place: str = GRIP) -> list[str]:
    """Puts the "left" or "right" hand on the gun with its fingers closed, and returns what it did.

    `place` is "grip", "fore-end", "support" (round the other hand), "cursor" (at the 3D cursor) or "here"
    (where the hand is now). Only that arm's part of the base pose changes.
    """
    side, place = _one_of(side, SIDES, "side"), _one_of(place, PLACES, "place for a hand")
    _check_gun(rig)
    hand = hands_of(rig).get(side)
    if hand is None:
        raise AssetError(f"The rig has no {side} hand with fingers. Press Add Arms, which brings two.")
    if not control_of(hand.armature, hand.bone):
        raise AssetError(
            f"The {side} arm of '{hand.armature.name}' has no IK control, and one would change its clips. "
            "Delete the arms, and bring them in with Add Arms from File, which adds the controls."
        )
    relations.check_editable(hand.armature)
    with object_mode(), Journal() as journal:
        bpy.context.view_layer.update()
        shown = Shown.of(rig)
        with staged(rig) as stage:
            holding = Holding(stage, hand.armature, journal)
            lines = holding.attach(side, place, shown)
        _store(rig, holding.pose)
        journal.keep()
    if keyed := [c.name for c in rig.own_clips if _keys_any(c, holding.pose)]:
        lines.append(f"These clips have their own keys on this arm, which stay as they are: {listed(keyed)}.")
    return lines


def _keys_any(clip: Clip, pose: base_pose.Pose) -> bool:
    return any((track.owner, curve.data_path) in pose for track in clip.tracks for curve in track.curves())


def _one_of(word: str, choices: tuple[str, ...], kind: str) -> str:
    if (found := keyword(word).replace("_", "-")) not in choices:
        raise InputError(f"'{word[:60]}' is not a {kind}. {suggest(word, choices)}")
    return found


def _check_gun(rig: Rig) -> None:
    if not (
        rig.armature and {names.HP_ROOT, names.CAMERA_IRON, names.SIGHT} <= {*rig.main.data.bones.keys()}
    ):
        raise AssetError("The gun is not set up yet. Press Conform, which finds its grip.")
    relations.check_editable(rig.main)


def _join(edit: Edit, armature: Object, objects: list[Object]) -> None:
    """Makes the arms part of the rig. They hang from HP_Root, so that feel moves them with the gun."""
    rig = edit.rig
    settings_of(armature).role = "ARMS"
    # The fingers' bones lie inside the skin, where they could not be clicked.
    armature.show_in_front = True
    if relations.is_local(armature.data):
        armature.data.display_type = "STICK"
    base, shapes = rig.base, relations.bone_shapes(objects)
    edit.journal.set(rig, "objects", [*rig.objects, *(obj for obj in objects if obj not in shapes)])
    rig.forget_clips()
    edit.journal.callback(rig.forget_clips)
    edit.journal.set(rig, "base", base_pose.present([armature], []) | base)
    edit.reparent([armature], rig.main, names.HP_ROOT)


def _store(rig: Rig, pose: base_pose.Pose) -> None:
    rig.base |= pose
    base_pose.apply(pose)
    rig.store_base()
    bpy.context.view_layer.update()
