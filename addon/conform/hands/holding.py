"""Putting one hand on the gun, on a stage."""

from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ....core.errors import AssetError
from ....core.maths.transforms import Array, rigid, scaling, transform_points
from ....core.rig.findings import distance_text
from ....core.rig.hands import places
from ....core.rig.hands.grasp import INDEX, PAD, Grasp
from ....core.rig.hands.hand import HandShape, measure_hand
from ....core.rig.hands.places import CURSOR, FORE_END, GRIP, HERE, SUPPORT
from ....core.rig.hands.stance import Sight, Stance, stance_for
from ...blender import relations
from ...blender.journal import Journal
from ...checks import body
from ...rig.base_pose import Pose
from ...rig.profile import gun_profile
from ...rig.rig import Rig
from ...rig.shapes import read_shapes
from ...rig.stage import Stage
from ..points import Anchor
from . import leaders, ties
from .posing import Poser
from .reading import read_arms, read_gun

_LOOSE, _DEEP = 0.008, 0.006  # metres from the surface and under it, from which a hold is worth a word
_NEAR = 0.1  # metres; no finger reaches a gun that is farther away
_STROKE = 0.2  # metres; a part that goes farther is no pump
_WHERE = {
    GRIP: "on the grip",
    FORE_END: "on the fore-end",
    SUPPORT: "round the other hand",
    CURSOR: "at the 3D cursor",
    HERE: "where it was",
}


@dataclass(frozen=True)
class Shown:
    """The scene as the animator sees it, where a clip may have moved the gun. It is in metres."""

    matrices: dict[Anchor, Array]  # of the rig's objects and bones
    cursor: Array

    @classmethod
    def of(cls, rig: Rig) -> "Shown":
        metres, matrices = scaling(rig.metres), {}
        for obj in rig.objects:
            matrices[Anchor(obj, None)] = world = metres @ relations.array(obj.matrix_world)
            for bone in obj.pose.bones if obj.pose else ():
                matrices[Anchor(obj, bone.name)] = world @ relations.array(bone.matrix)
        return cls(matrices, np.array(rig.scene.cursor.location) * rig.metres)


class Holding:
    """A gun and arms in their base pose. `pose` gathers what `attach` changes in it."""

    def __init__(self, stage: Stage, armature: Object, journal: Journal) -> None:
        self.stage, self.armature, self.journal = stage, armature, journal
        self.pose: Pose = {}
        self.shapes = read_shapes(stage, stage.rig.parts)
        self.skeleton, self.arms = read_arms(stage, armature, self.shapes)
        self.scale = max((arm.scale for arm in self.arms.values()), default=1.0)
        self.pieces, self.to_world, self.gun = read_gun(stage, self.shapes, self.scale)
        self.to_gun, handle = np.linalg.inv(self.to_world), self.gun.handle
        beside_grip = transform_points(self.to_world, handle.centre + np.array([2 * handle.half_width, 0, 0]))
        self.body = leaders.gun_body(stage, self.pieces, beside_grip)
        ties.check_gun_leads(stage.rig, armature, self.body)

    def attach(self, side: str, place: str, shown: Shown | None = None) -> list[str]:
        """Poses a hand and ties it to the gun. Returns what to tell the animator."""
        if side not in self.arms:
            raise AssetError(f"The {side} arm needs a forearm, a thumb and a finger that deform its skin.")
        arm = self.arms[side]
        hand, poser = measure_hand(self.skeleton, arm), Poser(self.stage, self.armature, arm)
        grip = ties.grip_bone(self.armature, poser.control, side)
        grasp = self._grasp(hand, poser, place, shown)
        placement = self.to_world @ grasp.placement
        lengths = np.linalg.norm(np.diff(arm.joints, axis=0), axis=1)
        palm = transform_points(placement, hand.middle_knuckle * (1, 0.8, 1) - (0, 0, 0.015))
        leader = grip.name if grip else self._tie(poser, self._anchor(place, palm), float(lengths.sum()))
        move = placement @ np.linalg.inv(hand.frame)
        poser.place_hand(move, grip or poser.control)
        poser.place_arm(
            self._as_shown(poser, shown) if shown and place == HERE else self._stance(side, grasp, lengths)
        )
        poser.settle_wrist(move)
        poser.bend_digits(placement[:3, :3] @ hand.turns(grasp.angles) @ np.linalg.inv(hand.frame[:3, :3]))
        self.pose |= poser.pose
        miss = float(np.linalg.norm(poser.now(arm.hand)[:3, 3] - placement[:3, 3]))
        said = f"Put the {side} hand {_WHERE[place]}. It follows '{leader}'."
        return [said, *self._doubts(hand, side, place, grasp, miss)]

    def _tie(self, poser: Poser, anchor: Anchor, reach: float) -> str:
        """Makes the hand follow the anchor, and the shoulder stay in reach. Returns the anchor's name."""
        self.pose |= ties.tie(self.stage, self.armature, poser.control, anchor, self.journal)
        ties.keep_in_reach(
            self.armature, poser.shoulder, poser.control, reach / self.stage.rig.metres, self.journal
        )
        return anchor.bone or anchor.obj.name

    def _grasp(self, hand: HandShape, poser: Poser, place: str, shown: Shown | None) -> Grasp:
        side = poser.arm.side
        if place == GRIP:
            return places.hold_grip(hand, side, self.gun)
        if place == FORE_END:
            return places.hold_fore_end(hand, side, self.gun)
        if place == SUPPORT:
            return places.support(hand, side, self.gun, self._other_hand(side))
        assert shown is not None
        to_gun = (
            self.to_gun
            @ self.stage.matrix_of(self.body.obj, self.body.bone)
            @ np.linalg.pinv(shown.matrices[self.body])
        )
        if place == CURSOR:
            point = transform_points(to_gun, shown.cursor)
            self._check_near(point, "The 3D cursor", "Shift and right-click on the gun to put it there.")
            return places.hold_at(hand, side, self.gun, point)
        move = self.to_gun @ rigid(
            self.to_world @ to_gun @ shown.matrices[Anchor(self.armature, poser.arm.hand)]
        )
        placement = move @ np.linalg.inv(rigid(poser.rest(poser.arm.hand))) @ hand.frame
        knuckle = transform_points(placement, hand.middle_knuckle)
        self._check_near(knuckle, f"The {side} hand", f"Move {poser.control.name} until the palm touches it.")
        return places.close_in_place(hand, self.gun, placement)

    def _check_near(self, point: Array, what: str, mend: str) -> None:
        if (gap := leaders.gap_to(self.gun.triangles, point)) > _NEAR:
            raise AssetError(f"{what} is {distance_text(gap)} from the gun. {mend}")

    def _other_hand(self, side: str) -> Array:
        """The other hand's triangles as it is posed now, in the gun's space."""
        others = (arm.hand for arm in self.arms.values() if arm.side != side)
        bones = {bone for hand in others for bone in (hand, *self.skeleton.below(hand))}
        pieces = [piece for piece in body.all_pieces(self.stage, self.shapes)[1] if piece.bone in bones]
        return transform_points(self.to_gun, body.triangles_of(pieces)) if pieces else np.zeros((0, 3, 3))

    def _anchor(self, place: str, palm: Array) -> Anchor:
        if place in (GRIP, SUPPORT):
            return self.body  # the nearest part may be the magazine
        part = leaders.part_under(self.stage, palm, self.pieces, self.shapes) or self.body
        leaves = place == FORE_END and not leaders.stays_on(self.stage, part, self.body, _STROKE * self.scale)
        return self.body if leaves else part

    def _stance(self, side: str, grasp: Grasp, lengths: Array) -> Stance:
        arm, ads = self.arms[side], gun_profile(self.stage.rig).ads
        sight = Sight(
            np.array(ads.hip_offset) / self.scale, float(np.tan(np.radians(ads.gun_fov or ads.fov) / 2))
        )
        has_upper_arm = any(bone in self.skeleton.skin for bone in arm.upper)
        stance = stance_for(grasp.placement, side, lengths / self.scale, has_upper_arm, sight)
        return Stance(*transform_points(self.to_world, np.array(stance)))

    def _as_shown(self, poser: Poser, shown: Shown) -> Stance:
        """The shoulder and the elbow where the animator has them."""
        into = self.stage.world(self.armature) @ np.linalg.pinv(shown.matrices[Anchor(self.armature, None)])
        bones = poser.shoulder.name, poser.pole.name if poser.pole else poser.arm.fore[0]
        return Stance(*((into @ shown.matrices[Anchor(self.armature, bone)])[:3, 3] for bone in bones))

    def _doubts(self, hand: HandShape, side: str, place: str, grasp: Grasp, miss: float) -> list[str]:
        found = []
        if place == GRIP and self.gun.trigger is None:
            found.append("No trigger was seen ahead of the grip, so the index finger's place is a guess.")
        elif place == GRIP:
            pad = transform_points(grasp.placement, hand.posed_balls(grasp.angles)[INDEX, PAD])
            if (gap := float(np.linalg.norm(pad - self.gun.index_place))) > 2 * _LOOSE:
                found.append(f"The index finger stops {distance_text(gap)} from the trigger, so check it.")
        if place == FORE_END:
            ahead = distance_text((self.gun.fore_end.centre[1] - self.gun.grip[1]) * self.scale)
            found.append(
                f"Guessed that the fore-end is {ahead} ahead of the grip. Attach Hand moves the hand."
            )
        if grasp.depth > _DEEP:
            found.append(
                f"A finger of the {side} hand is {distance_text(grasp.depth)} inside the gun, so check it."
            )
        if np.median(grasp.gaps) > _LOOSE:
            found.append(f"The {side} hand's fingers do not reach round the gun there, so check them.")
        if miss > 0.002:
            found.append(
                f"The {side} hand stops {distance_text(miss)} short of its place. "
                "Move the arms nearer, or switch this arm to IK, and attach it again."
            )
        return found
